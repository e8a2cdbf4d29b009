use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{CONFIG, INDEX, Sandbox, VERSION};

#[test]
fn a_current_project_is_described() {
    let project = Sandbox::new();
    project.succeed("install --allow-rule-commands");
    let expected = format!(
        "     Project /project
       State installed and current
      Config opencode.json
       Entry ./.opencode/toolkit
     Options {{\"allowRuleCommands\":true}}
   Installed {VERSION}
     Bundled {VERSION}
"
    );
    assert_eq!(project.leaves_alone("status --check", 0).stdout, expected);
}

#[test]
fn the_json_has_the_documented_shape() {
    let project = Sandbox::outdated();
    project
        .write(INDEX, "mine")
        .remove(".opencode/toolkit/retired")
        .write("opencode.jsonc", r#"{"plugin": ["opencode-toolkit@1"]}"#);
    let package = "/project/.opencode/toolkit";
    let expected = json!({
        "command": "status",
        "ok": true,
        "error": null,
        "project": { "root": "/project", "scope": "project" },
        "state": "legacy",
        "entry": { "config": "/project/opencode.json", "spec": "./.opencode/toolkit", "package": package, "options": {} },
        "installedVersion": "0.0.1",
        "bundledVersion": VERSION,
        "edited": [format!("{package}/index.js")],
        "missing": [format!("{package}/retired/old.js")],
        "legacyEntries": [{ "config": "/project/opencode.jsonc", "spec": "opencode-toolkit@1" }],
        "runs": { "config": "/project/opencode.json", "package": package, "version": "0.0.1" },
        "shadowedBy": null,
        "next": "opencode-toolkit update",
        "notices": [],
    });
    assert_eq!(project.succeed("status --json").json(), expected);
}

/// Asserts the state, that `--check` fails in it, and that the suggested command ends it.
#[track_caller]
fn assert_state(project: &Sandbox, state: &str, next: &str) {
    let report = project.leaves_alone("status --check --json", 1).json();
    assert_eq!((&report["state"], &report["next"]), (&json!(state), &json!(format!("opencode-toolkit {next}"))));
    project.succeed("status").says(&format!("Next opencode-toolkit {next}"));
    project.succeed(next);
    project.succeed("status --check");
}

#[test]
fn each_state_names_the_command_that_ends_it() {
    assert_state(&Sandbox::new(), "not-installed", "install");
    assert_state(&Sandbox::with_config(r#"{"plugin": ["opencode-toolkit"]}"#), "legacy", "update");
    assert_state(&Sandbox::outdated(), "outdated", "update");
    assert_state(Sandbox::installed().write(INDEX, "mine"), "edited", "update --force");
    assert_state(Sandbox::installed().remove(INDEX), "incomplete", "update");
    assert_state(Sandbox::installed().remove(".opencode"), "incomplete", "update");
    assert_state(Sandbox::installed().write(CONFIG, "{}"), "incomplete", "install");
    assert_state(
        Sandbox::installed().write(CONFIG, r#"{"plugins": [["./.opencode/toolkit"]]}"#),
        "incomplete",
        "update",
    );
}

#[test]
fn a_newer_install_is_not_current() {
    let project = Sandbox::installed();
    let report = project
        .edit_receipt(|receipt| receipt["version"] = json!("99.0.0"))
        .run("status --check --json")
        .exits(1)
        .json();
    assert_eq!((&report["state"], &report["next"]), (&json!("newer"), &Value::Null));
}
