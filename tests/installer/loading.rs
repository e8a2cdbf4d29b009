//! A sound install that OpenCode would still not run. `tests/e2e/cli-install.test.js` asks the real one.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{CONFIG, ENTRY, GLOBAL, Sandbox};

fn codes(diagnostics: &Value) -> Vec<&str> {
    diagnostics.as_array().unwrap().iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

/// Asserts that every command gives the one reason why the plugin does not run, or none.
#[track_caller]
fn assert_reason(project: &Sandbox, variables: &[(&str, &str)], code: Option<&str>) {
    let report = |command: &str, exit| {
        project.finish(project.command(&format!("{command} --json")).envs(variables.iter().copied())).exits(exit).json()
    };
    let (expected, failure) = (Vec::from_iter(code), code.is_some().into());
    let status = report("status --check", failure);
    assert_eq!(codes(&status["notices"]), expected);
    assert_eq!(status["state"], if code.is_some() { "inactive" } else { "current" });
    assert_eq!(codes(&report("doctor", failure)["findings"]), expected);
    for command in ["install", "migrate --only v1-settings"] {
        let report = report(command, 0);
        assert_eq!((codes(&report["notices"]), &report["changed"]), (expected.clone(), &json!(false)));
    }
}

#[test]
fn an_allow_list_is_not_an_npm_entry() {
    let project = Sandbox::installed();
    for switch in [["-*", "opencode-toolkit"], ["-opencode-toolkit", "*"]] {
        project.write(CONFIG, json!({ "plugins": [ENTRY, switch[0], switch[1]] }).to_string());
        assert_reason(&project, &[], None);
    }
    project.write(CONFIG, json!({ "plugins": [ENTRY, "-*"] }).to_string());
    assert_reason(&project, &[], Some("disabled"));
    project.write(".opencode/opencode.json", r#"{"plugins": ["opencode-toolkit"]}"#).leaves_alone("update", 0);
    assert_reason(&project, &[], None);
    project.succeed("uninstall").says("the npm entry `opencode-toolkit`");
}

#[test]
fn an_allow_list_for_the_global_copy_is_left_alone() {
    let project = Sandbox::with_config(r#"{"plugins": ["-*", "opencode-toolkit"]}"#);
    project.succeed("update --dry-run").says(r#"+{"plugins": ["-*", "./.opencode/toolkit"]}"#);
    project.succeed("install --global");
    project.refuse("update").says("is not installed");
    project.leaves_alone("update --recursive", 0).says("0 projects");
}

#[test]
fn of_two_entries_update_keeps_the_one_that_switches_the_plugin_on() {
    let project = Sandbox::installed();
    for later in [ENTRY, "opencode-toolkit@1"] {
        project.write(CONFIG, json!({ "plugins": [ENTRY, "-*", later] }).to_string()).succeed("update");
        assert_eq!(project.json(CONFIG)["plugins"], json!(["-*", ENTRY]));
    }
}

#[test]
fn a_copy_in_a_plugins_directory_wins() {
    for directory in [".opencode/plugins", ".opencode/plugin", "../.opencode/plugins", &format!("{GLOBAL}/plugins")] {
        let project = Sandbox::installed();
        project.write(&format!("{directory}/old/index.js"), "");
        assert_reason(&project, &[], None);
        project.write(&format!("{directory}/old/package.json"), r#"{"name": "opencode-toolkit", "version": "0.2.0"}"#);
        assert_reason(&project, &[], Some("auto-loaded-copy"));
        assert_eq!(project.succeed("status --json").json()["runs"]["version"], "0.2.0");
    }
}

#[test]
fn a_policy_can_deny_the_plugin() {
    let policy = |resource, effect| json!({ "action": "integration.use", "resource": resource, "effect": effect });
    let (deny, allow) = (policy("plugin:*", "deny"), policy("plugin:*/.opencode/tool?it", "allow"));
    let short = json!({ "action": "plugin.use", "resource": "*", "effect": "deny" });
    let project = Sandbox::installed();
    for (global, own, is_denied) in [
        (json!([]), json!([deny]), true),
        (json!([]), json!([short]), true),
        (json!([]), json!([policy("skill:*", "deny"), policy("plugin:other", "deny")]), false),
        (json!([]), json!([deny, allow]), false),
        (json!([deny]), json!([allow]), true),
        (json!([allow]), json!([deny]), false),
    ] {
        project.write(&format!("{GLOBAL}/opencode.json"), json!({ "policies": global }).to_string());
        project.write(CONFIG, json!({ "plugins": [ENTRY], "policies": own }).to_string());
        assert_reason(&project, &[], is_denied.then_some("denied-by-policy"));
    }
}

#[test]
fn a_variable_can_switch_the_projects_configs_off() {
    let (first, second) = ("OPENCODE_DISABLE_PROJECT_CONFIG", "OPENCODE_CONFIG_PROJECT_DISABLE");
    let project = Sandbox::installed();
    for variables in [&[(first, "1")][..], &[(second, "true")], &[(first, "0"), (second, "1")]] {
        assert_reason(&project, variables, Some("project-config-disabled"));
    }
    for variables in [&[(first, "yes")][..], &[(first, "1"), (second, "0")]] {
        assert_reason(&project, variables, None);
    }
    project.succeed("install --global");
    project.finish(project.command("status --check --global").env(first, "1")).exits(0);
}

#[test]
fn an_older_copy_that_runs_is_named_with_its_update() {
    let project = Sandbox::new();
    project.succeed("install --global");
    project.age(&format!("{GLOBAL}/toolkit"));
    project.succeed("install").says("which is older (0.1.0)").says("run `opencode-toolkit update --global`");
    assert_reason(&project, &[], Some("older-copy"));

    project.write("app/opencode.json", r#"{"plugins": ["../.opencode/toolkit"]}"#);
    project.run("status --check -C app").exits(1).says("update --global");

    project.succeed("update --global");
    assert_reason(&project, &[], None);
    project.age(".opencode/toolkit").succeed("status").omits("older");
}
