//! Turning npm entries into the local one.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::sandbox::{CONFIG, ENTRY, Sandbox};

#[track_caller]
fn assert_migrates(before: &str, after: &str) {
    for command in ["update", "install"] {
        let project = Sandbox::with_config(before);
        project.succeed(command);
        assert_eq!(project.read(CONFIG), after.replace("PATH", ENTRY));
        project.leaves_alone("update", 0);
    }
}

#[test]
fn an_entry_under_plugins_changes_in_place() {
    for spec in [
        "opencode-toolkit",
        "opencode-toolkit@1.2.3",
        "opencode-toolkit@latest",
        "opencode-toolkit@^1 || 2",
        r"opencode\u002dtoolkit",
    ] {
        assert_migrates(
            &format!(r#"{{"plugins": ["a", "{spec}" /* c */, "b"]}}"#),
            r#"{"plugins": ["a", "PATH" /* c */, "b"]}"#,
        );
    }
    assert_migrates(
        r#"{"plugins": [{"options": {/* c */ "n": 1.0}, "package": "opencode-toolkit"}, "b"]}"#,
        r#"{"plugins": [{"options": {/* c */ "n": 1.0}, "package": "PATH"}, "b"]}"#,
    );
    assert_migrates(
        r#"{"plugins": [["opencode-toolkit", {"a": {env:A}}]]}"#,
        r#"{"plugins": [{ "package": "PATH", "options": {"a": {env:A}} }]}"#,
    );
}

#[test]
fn an_entry_under_plugin_moves_with_its_options_and_their_comments() {
    assert_migrates(r#"{"plugin": ["opencode-toolkit", "a"]}"#, r#"{"plugin": ["a"], "plugins": ["PATH"]}"#);
    assert_migrates(
        r#"{
  "plugin": [
    "a",
    [
      "opencode-toolkit@1",
      {
        // why
        "memory": { "enabled": true }
      }
    ]
  ]
}"#,
        r#"{
  "plugin": [
    "a"
  ],
  "plugins": [
    {
      "package": "PATH",
      "options": {
        // why
        "memory": { "enabled": true }
      }
    }
  ]
}"#,
    );
}

#[test]
fn one_entry_remains_and_it_has_the_options() {
    let project = Sandbox::with(&[
        (CONFIG, r#"{"plugin": ["opencode-toolkit"], "plugins": ["./.opencode/toolkit", "a", "opencode-toolkit@2"]}"#),
        ("opencode.jsonc", r#"{"plugins": [{"package": "opencode-toolkit", "options": {}}]}"#),
        (".opencode/opencode.json", r#"{"plugin": [["opencode-toolkit", {"a": 1, "b": 2}]]}"#),
        (".opencode/opencode.jsonc", r#"{"plugins": [{"package": "opencode-toolkit", "options": {"b": 2, "a": 1}}]}"#),
    ]);
    project.succeed("update");
    assert_eq!(project.json(CONFIG), json!({ "plugin": [], "plugins": ["a"] }));
    assert_eq!(project.json("opencode.jsonc"), json!({ "plugins": [] }));
    assert_eq!(project.json(".opencode/opencode.json"), json!({ "plugin": [] }));
    assert_eq!(
        project.json(".opencode/opencode.jsonc"),
        json!({ "plugins": [{ "package": "./toolkit", "options": { "a": 1, "b": 2 } }] })
    );
}

#[test]
fn conflicting_options_are_refused_and_both_shown() {
    let project = Sandbox::with(&[
        (CONFIG, r#"{"plugin": [["opencode-toolkit", {"a": 1}]]}"#),
        (".opencode/opencode.json", r#"{"plugins": [{"package": "./toolkit", "options": {"a": 2}}]}"#),
    ]);
    let run = project.refuse("update").says(r#"/project/opencode.json:1:13: ["opencode-toolkit", {"a": 1}]"#);
    run.says(r#"/project/.opencode/opencode.json:1:14: {"package": "./toolkit", "options": {"a": 2}}"#);
}

#[test]
fn a_malformed_entry_of_ours_is_refused() {
    Sandbox::with_config(r#"{"plugin": [["opencode-toolkit", 1]]}"#)
        .refuse("update")
        .says(":1:34`: `options` is not an object");
    Sandbox::with_config(r#"{"plugin": [["opencode-toolkit", {}, {}]]}"#).refuse("update").says("not a pair");
}

#[test]
fn look_alikes_are_other_peoples() {
    let project = Sandbox::with_config(
        r#"{
  // "plugins": ["opencode-toolkit"],
  "plugins": [
    "opencode-toolkit-extra", "@acme/opencode-toolkit", "my-opencode-toolkit", "opencode-rules",
    "opencode-toolkit@git+https://example.com/a.git", "opencode-toolkit@acme/fork", "opencode-toolkit@npm:other",
    "github:acme/opencode-toolkit", "./opencode-toolkit", ["other", { "package": "opencode-toolkit" }]
  ],
  "mcp": { "plugins": ["opencode-toolkit"] }
}"#,
    );
    project.refuse("update").says("is not installed");
}

#[test]
fn another_package_is_adopted_only_on_request() {
    let project =
        Sandbox::with_config(r#"{"plugin": [["opencode-rules@0.6.4", {"additionalRuleDirectories": ["docs"]}]]}"#);
    project.succeed("install");
    assert!(project.read(CONFIG).contains("opencode-rules"));
    project.succeed("update --from opencode-rules").says("`run` commands").says("update --allow-rule-commands");
    let entry = json!({ "package": ENTRY, "options": { "additionalRuleDirectories": ["docs"] } });
    assert_eq!(project.json(CONFIG), json!({ "plugin": [], "plugins": [entry] }));

    let project = Sandbox::with_config(r#"{"plugins": ["@acme/toolkit@2"]}"#);
    project.run("update --from @acme/toolkit@2").exits(2);
    project.succeed("update --from @acme/toolkit").omits("--allow-rule-commands");
    assert_eq!(project.json(CONFIG), json!({ "plugins": [ENTRY] }));
}

#[test]
fn an_adopted_entrys_options_join_ours_unless_they_clash() {
    let config = |theirs: &str| {
        format!(
            r#"{{"plugin": [["opencode-rules", {theirs}]], "plugins": [{{"package": "{ENTRY}", "options": {{"a": 1}}}}]}}"#
        )
    };
    let project = Sandbox::with_config(config(r#"{"a": 2}"#));
    project.refuse("update --from opencode-rules").says("different options");
    project.write(CONFIG, config(r#"{"a": 1, "b": [2.0]}"#)).succeed("update --from opencode-rules");
    assert_eq!(
        project.read(CONFIG),
        r#"{"plugin": [], "plugins": [{"package": "./.opencode/toolkit", "options": {"a": 1, "b": [2.0]}}]}"#
    );
}

#[test]
fn a_legacy_entry_outside_the_project_is_reported_and_left() {
    let legacy = r#"{"plugin": ["opencode-toolkit"]}"#;
    for outside in ["../opencode.json", "../home/.config/opencode/opencode.jsonc", "../home/.config/opencode/cli.json"]
    {
        let project = Sandbox::with(&[(outside, legacy)]);
        project.succeed("install").says(&format!("`{}:1:13` has the legacy npm entry", &outside[2..]));
        assert_eq!(project.read(outside), legacy);
    }
}
