//! What releases 0.1.0 and 0.2.0 wrote and printed still holds. `fixtures/released` and `fixtures/released-0.2.0`
//! each have a project that the release's own binary set up, and a transcript of its `--json`.

use std::process::Command;

use pretty_assertions::assert_eq;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::sandbox::{RECEIPT, Sandbox, VERSION, fixture};

const FIRST: &str = "released";
const SECOND: &str = "released-0.2.0";

fn unpack(release: &str) -> Sandbox {
    let project = Sandbox::new();
    let mut tar = Command::new("tar");
    assert!(
        tar.arg("-xzf")
            .arg(fixture(release).join("project.tar.gz"))
            .current_dir(&project.root)
            .status()
            .unwrap()
            .success()
    );
    project
}

#[test]
#[cfg_attr(windows, ignore = "needs tar")]
fn an_install_by_0_1_is_updated_with_the_config_untouched() {
    let project = unpack(FIRST);
    let (config, created) = (project.read("opencode.jsonc"), project.json(RECEIPT)["created"].take());
    let status = project.succeed("status --json").json();
    assert_eq!(
        json!([status["state"], status["installedVersion"], status["edited"], status["missing"]]),
        json!(["outdated", "0.1.0", [], []])
    );
    project.succeed("update").says(&format!("0.1.0 -> {VERSION}"));
    project.assert_current(".opencode/toolkit");
    assert_eq!((project.read("opencode.jsonc"), project.json(RECEIPT)["created"].take()), (config, created));
}

#[test]
#[cfg_attr(windows, ignore = "needs tar")]
fn an_install_by_0_1_is_removed_without_a_trace() {
    for commands in [&["uninstall"][..], &["update", "uninstall"], &["config set rulesBeforeWrite true", "uninstall"]] {
        let project = unpack(FIRST);
        for command in commands {
            project.succeed(command);
        }
        assert_eq!(
            project.snapshot(),
            Sandbox::with(&[("opencode.jsonc", "{\n  // Ours.\n  \"model\": \"m\"\n}\n")]).snapshot()
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs tar")]
fn config_leaves_an_older_package_alone() {
    let project = unpack(FIRST);
    let report = project.succeed("config set memory.project true --json").json();
    assert_eq!(json!([report["version"], report["changes"].as_array().unwrap().len()]), json!(["0.1.0", 1]));
}

#[test]
#[cfg_attr(windows, ignore = "needs tar")]
fn what_migrate_of_0_2_took_out_comes_back_byte_for_byte() {
    let original = "{\n  // Ours.\n  \"instructions\": [\n    \"docs/style.md\",\n    \"packages/*/AGENTS.md\", // One for each package.\n    \".cursor/rules/*.mdc\"\n  ]\n}\n";
    for commands in
        [&["uninstall"][..], &["update", "config set rulesBeforeWrite true", "uninstall"], &["migrate", "uninstall"]]
    {
        let project = unpack(SECOND);
        assert_eq!(json!([project.json(RECEIPT)["format"], project.json(RECEIPT)["version"]]), json!([2, "0.2.0"]));
        for command in commands {
            project.run_on_node(command).exits(0);
        }
        assert_eq!(project.read("opencode.jsonc"), original);
        assert!(!project.exists(".opencode"));
    }
}

#[derive(Deserialize)]
struct Step {
    write: Map<String, Value>,
    arguments: String,
    exit: i32,
    output: Value,
}

#[test]
#[cfg_attr(windows, ignore = "needs a shell script for OpenCode")]
fn the_json_of_each_release_is_still_there() {
    replay(FIRST);
    replay(SECOND);
}

fn replay(release: &str) {
    let project = Sandbox::new();
    for line in std::fs::read_to_string(fixture(release).join("transcript.jsonl")).unwrap().lines() {
        let step: Step = serde_json::from_str(line).unwrap();
        for (path, contents) in &step.write {
            project.write(path, contents.as_str().unwrap());
        }
        // What these report follows the plugin's decisions, which may change. Their fields may not.
        let runs_engine = ["migrate", "check", "rules"].iter().any(|name| step.output["command"] == *name);
        let finished = if runs_engine { project.run_on_node(&step.arguments) } else { project.run(&step.arguments) };
        let now = finished.exits(step.exit).json();
        let mut was = step.output.clone();
        // The options that `migrate` chooses are values too.
        if let Some(options) = was.pointer_mut("/entry/options").filter(|_| runs_engine) {
            *options = json!({});
        }
        let holds = if runs_engine { keeps_fields } else { keeps };
        assert!(holds(&was, &now), "{}\nwas {:#}\nis {now:#}", step.arguments, step.output);
    }
}

/// Whether `now` has every field of `released` with the same type, and the same codes and names.
fn keeps_fields(released: &Value, now: &Value) -> bool {
    const FIXED: [&str; 3] = ["command", "code", "name"];
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => released.iter().all(|(key, old)| {
            now.get(key)
                .is_some_and(|new| if FIXED.contains(&key.as_str()) { old == new } else { keeps_fields(old, new) })
        }),
        (Value::Array(released), Value::Array(now)) => {
            let may_go = |old: &Value| now.is_empty() && FIXED.iter().all(|key| old.get(key).is_none());
            released.iter().all(|old| may_go(old) || now.iter().any(|new| keeps_fields(old, new)))
        }
        (Value::Null, _) => true,
        _ => std::mem::discriminant(released) == std::mem::discriminant(now),
    }
}

/// Whether `now` has every field and element of `released`, with the same values but for wording and versions.
fn keeps(released: &Value, now: &Value) -> bool {
    const FREE: [&str; 9] = [
        "message",
        "fix",
        "description",
        "severity",
        "script",
        "version",
        "previousVersion",
        "installedVersion",
        "bundledVersion",
    ];
    // Of the package's files, only the entry point is sure to stay.
    let is_retired = |element: &Value| {
        element["kind"] == "package" && element["path"].as_str().is_some_and(|path| !path.ends_with("toolkit/index.js"))
    };
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => released.iter().all(|(key, old)| {
            let is_free = FREE.contains(&key.as_str()) || *old == "/fixtures/opencode";
            now.get(key).is_some_and(|new| if is_free && old.is_string() { new.is_string() } else { keeps(old, new) })
        }),
        (Value::Array(released), Value::Array(now)) => {
            released.iter().all(|old| is_retired(old) || now.iter().any(|new| keeps(old, new)))
        }
        _ => released == now,
    }
}
