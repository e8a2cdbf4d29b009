//! What `doctor` finds in files, and how it takes OpenCode's answers. The e2e tests ask the real one.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{CONFIG, ENTRY, Finished, GLOBAL, INDEX, Run, Sandbox};

/// Asserts the findings as `severity code`, and the exit code that they imply.
#[track_caller]
fn assert_reports(finished: Finished, expected: &[&str]) -> Run {
    let run = finished.exits(expected.iter().any(|finding| finding.starts_with("error")).into());
    let report = run.json();
    let findings = report["findings"].as_array().unwrap();
    let found: Vec<_> = findings
        .iter()
        .map(|finding| format!("{} {}", finding["severity"], finding["code"]).replace('"', ""))
        .collect();
    assert_eq!(found, expected);
    assert!(findings.iter().all(|finding| finding["fix"] != ""));
    run
}

#[track_caller]
fn assert_finds(project: &Sandbox, expected: &[&str]) -> Run {
    assert_reports(project.run("doctor --json"), expected)
}

#[test]
fn a_sound_project_has_no_findings() {
    let project = Sandbox::installed();
    project.succeed("doctor").says("OpenCode 2.2.5").says("Plugin active").says("no problems");
    assert_finds(&project, &[]);
}

#[test]
fn each_entry_that_keeps_the_plugin_from_loading_is_found() {
    let project = Sandbox::installed();
    let cases: [(&str, &[&str]); 10] = [
        (r#""./.opencode/toolkit", "-opencode-toolkit""#, &["error disabled"]),
        (r#""./.opencode/toolkit", "-*""#, &["error disabled"]),
        (r#""-*", "./.opencode/toolkit", "-other""#, &[]),
        (r#""./.opencode/toolkit", "-""#, &["error fatal-entry"]),
        (r#""./.opencode/toolkit", "file://./other""#, &["error fatal-entry"]),
        (r#""./.opencode/toolkit", "opencode-toolkit@1""#, &["error legacy-entry"]),
        (r#""./.opencode/toolkit", "./.opencode/toolkit/""#, &["error not-current", "error duplicate-entry"]),
        (r#"["./.opencode/toolkit", {}]"#, &["error not-current", "error skipped-entry"]),
        (r#"{"package": "./.opencode/toolkit", "options": 1}"#, &["error not-current", "error wrong-type"]),
        (r#""./.opencode/toolkit", "opencode-rules@latest""#, &["warning rules-sent-twice"]),
    ];
    for (entries, expected) in cases {
        assert_finds(project.write(CONFIG, format!(r#"{{"plugins": [{entries}]}}"#)), expected);
    }
}

#[test]
fn a_path_that_is_taken_for_an_npm_name_is_respelled() {
    let project = Sandbox::installed();
    for spec in [".opencode/toolkit", r".\.opencode\toolkit", "~/../project/.opencode/toolkit"] {
        project.write(CONFIG, json!({ "plugins": [spec] }).to_string());
        assert_finds(&project, &["error not-current", "error misspelled-path"])
            .says(r#"spell it \"./.opencode/toolkit\""#);
    }
}

#[test]
fn every_level_is_checked() {
    let legacy = r#"{"plugins": ["opencode-toolkit"]}"#;
    for path in [
        "../opencode.jsonc",
        "../etc/opencode.json",
        "../etc/opencode.jsonc",
        "../.opencode/opencode.json",
        &format!("{GLOBAL}/opencode.json"),
        &format!("{GLOBAL}/cli.json"),
    ] {
        let project = Sandbox::installed();
        assert_finds(project.write(path, legacy), &["error legacy-entry"]);
        assert_finds(project.write(path, "{'a': 1}"), &["error invalid-syntax"]);
        assert_finds(project.write(path, "// nothing"), &["warning empty-config"]);
    }
    let project = Sandbox::installed();
    project.write("../extra.json", legacy);
    for (name, value) in [("OPENCODE_CONFIG", "../extra.json"), ("OPENCODE_CONFIG_CONTENT", legacy)] {
        assert_reports(project.finish(project.command("doctor --json").env(name, value)), &["error legacy-entry"]);
    }
    project.succeed("install --global");
    assert_finds(&project, &[]);
    assert_finds(project.age(&format!("{GLOBAL}/toolkit")), &["error older-copy"]).says("update --global");
}

#[test]
fn the_state_of_the_package_is_checked() {
    assert_finds(&Sandbox::new(), &["error not-current"]).says("opencode-toolkit install");
    assert_finds(Sandbox::installed().remove(INDEX), &["error not-current"]);
    assert_finds(&Sandbox::outdated(), &["warning not-current"]);
    assert_finds(Sandbox::installed().write(".opencode/toolkit/receipt.json", ""), &["error corrupt-receipt"]);
    assert_finds(
        &Sandbox::with_config(r#"{"plugins": ["../.opencode/toolkit"]}"#),
        &["error not-current", "error dangling-entry"],
    );
}

#[test]
fn a_missing_or_v1_opencode_is_a_problem() {
    let project = Sandbox::installed();
    assert_reports(project.finish(project.command("doctor --json").env("PATH", "")), &["error opencode-missing"]);
    assert_finds(project.write("../home/version", "1.18.33\n"), &["error opencode-v1"]);
    assert!(!project.exists("../home/call"), "V1 is asked nothing but its version");
}

#[test]
fn opencodes_answer_is_passed_on() {
    let project = Sandbox::installed();
    assert_finds(project.write("../home/answer", r#"{"type":"rpc.unavailable"}"#), &["error plugin-inactive"]);
    assert_finds(project.write("../home/answer", "out of memory"), &["error opencode-failed"]).says("out of memory");
    let problem =
        json!({ "kind": "option", "path": null, "line": null, "message": "did you mean", "fix": "rename it" });
    let answer = json!({ "output": { "directories": [], "rules": [], "instructions": [], "problems": [problem] } });
    assert_finds(project.write("../home/answer", format!("noise\n{answer}\n")), &["error bad-option"])
        .says("did you mean");
}

#[test]
fn warnings_are_counted_too() {
    let project = Sandbox::installed();
    project.write("opencode.jsonc", "").succeed("doctor").says("Found 1 warning").omits("no problems");
    project.remove(INDEX).run("doctor").exits(1).says("Found 1 error and 1 warning");
}

#[test]
fn an_opencode_that_may_not_load_instructions_is_offered_the_plugin_instead() {
    let project = Sandbox::installed();
    let instructions = json!(["docs/*.md", "https://example.com/a.md", "style.md"]);
    project.write(CONFIG, json!({ "instructions": instructions, "plugins": [ENTRY] }).to_string());
    assert_finds(project.write("../home/version", "2.1.2\n"), &[]);
    assert_finds(project.write("../home/version", "2.0.24\n"), &["warning instructions-unverified"])
        .says("opencode-toolkit install --rules-dir 'docs/*.md' --rules-dir style.md");
}

#[test]
fn opencode_is_asked_whether_a_disabled_mcp_server_is_off() {
    let project = Sandbox::installed();
    let configure = |policies: Value| {
        let config = json!({ "mcp": { "docs": { "enabled": false } }, "policies": policies, "plugins": [ENTRY] });
        project.write(CONFIG, config.to_string())
    };
    let answer = |status: &str| {
        let servers = json!([{ "name": "docs", "status": status }, { "name": "docs_v2", "status": "connected" }]);
        let lists =
            json!({ "directories": [], "rules": [], "instructions": [], "problems": [], "mcpServers": servers });
        project.write("../home/answer", json!({ "output": lists }).to_string())
    };
    let deny = json!({ "action": "integration.use", "resource": "mcp:docs", "effect": "deny" });
    assert_finds(configure(json!([deny])), &["warning mcp-unverified"]);
    assert_finds(answer("disabled"), &[]);
    assert_finds(answer("connected"), &["error mcp-server-runs"]).says("ignores the policy");
    assert_finds(configure(json!([])), &["warning mcp-server-runs", "note not-migrated"]);
}
