//! What release 0.1.0 wrote and printed still holds. `fixtures/released` has a project that its binary
//! installed into, and a transcript of its `--json`.

use std::process::Command;

use pretty_assertions::assert_eq;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::sandbox::{RECEIPT, Sandbox, VERSION, fixture};

fn released_install() -> Sandbox {
    let project = Sandbox::new();
    let mut tar = Command::new("tar");
    assert!(
        tar.arg("-xzf").arg(fixture("released/project.tar.gz")).current_dir(&project.root).status().unwrap().success()
    );
    project
}

#[test]
#[cfg_attr(windows, ignore = "needs tar")]
fn its_install_is_updated_with_the_config_untouched() {
    let project = released_install();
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
fn its_install_is_removed_without_a_trace() {
    for commands in [&["uninstall"][..], &["update", "uninstall"], &["config set rulesBeforeWrite true", "uninstall"]] {
        let project = released_install();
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
fn config_leaves_its_package_alone() {
    let project = released_install();
    let report = project.succeed("config set memory.project true --json").json();
    assert_eq!(json!([report["version"], report["changes"].as_array().unwrap().len()]), json!(["0.1.0", 1]));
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
fn its_json_is_still_there() {
    let project = Sandbox::new();
    for line in std::fs::read_to_string(fixture("released/transcript.jsonl")).unwrap().lines() {
        let step: Step = serde_json::from_str(line).unwrap();
        for (path, contents) in &step.write {
            project.write(path, contents.as_str().unwrap());
        }
        let now = project.run(&step.arguments).exits(step.exit).json();
        assert!(keeps(&step.output, &now), "{}\nwas {:#}\nis {now:#}", step.arguments, step.output);
    }
}

/// Whether `now` has every field and element of `released`, with the same values but for wording and versions.
fn keeps(released: &Value, now: &Value) -> bool {
    const FREE: [&str; 8] =
        ["message", "fix", "severity", "script", "version", "previousVersion", "installedVersion", "bundledVersion"];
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
