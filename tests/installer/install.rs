use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{CONFIG, ENTRY, RECEIPT, Sandbox, VERSION, in_repository};

#[test]
fn an_empty_project_gets_the_package_and_a_config() {
    let project = Sandbox::new();
    project
        .succeed("install")
        .says("Created opencode.json")
        .says(&format!("Installed opencode-toolkit {VERSION} in /project"));
    assert_eq!(project.read(CONFIG), "{\n  \"plugins\": [\"./.opencode/toolkit\"]\n}\n");
    project.assert_current(".opencode/toolkit");
}

#[test]
fn a_second_run_changes_nothing() {
    let project = Sandbox::installed();
    for command in ["install", "update"] {
        project.leaves_alone(command, 0).says("is up to date");
    }
}

#[test]
fn the_result_is_the_same_wherever_and_whenever_it_is_made() {
    let (first, second) = (Sandbox::installed(), Sandbox::installed());
    assert_eq!(first.snapshot(), second.snapshot());
    std::fs::rename(&first.root, first.path("../moved")).unwrap();
    first.mkdir(".").leaves_alone("status --check -C ../moved", 0);
}

#[test]
fn the_receipt_records_what_was_created() {
    let mut receipt = Sandbox::installed().json(RECEIPT);
    assert!(receipt["files"].take()["index.js"].as_str().unwrap().starts_with("sha256:"));
    let created = json!({ "directories": 2, "configFile": false, "rootObject": false, "pluginsKey": true });
    assert_eq!(
        receipt,
        json!({ "format": 2, "version": VERSION, "customConfig": false, "created": created, "files": null })
    );
}

#[test]
fn the_plugin_has_the_version_of_the_crate() {
    let manifest: Value =
        serde_json::from_slice(&std::fs::read(in_repository("src/plugin/package.json")).unwrap()).unwrap();
    assert_eq!(manifest["version"], VERSION);
}

#[test]
fn the_config_is_chosen_by_its_entry_then_its_list_then_its_name() {
    const NAMES: [&str; 4] = ["opencode.jsonc", "opencode.json", ".opencode/opencode.jsonc", ".opencode/opencode.json"];
    let chosen =
        |files: &[(&str, &str)]| Sandbox::with(files).succeed("install --json").json()["entry"]["config"].take();
    for first in 0..NAMES.len() {
        let files: Vec<_> = NAMES[first..].iter().map(|name| (*name, "{}")).collect();
        assert_eq!(chosen(&files), format!("/project/{}", NAMES[first]));
    }
    assert_eq!(chosen(&[(NAMES[0], "{}"), (NAMES[3], r#"{"plugin": []}"#)]), "/project/.opencode/opencode.json");
    let files = [(NAMES[0], r#"{"plugins": []}"#), (NAMES[2], r#"{"plugin": ["opencode-toolkit"]}"#)];
    assert_eq!(chosen(&files), "/project/.opencode/opencode.jsonc");
}

#[test]
fn the_entry_is_relative_to_its_config() {
    for (config, entry) in
        [("opencode.jsonc", ENTRY), (".opencode/opencode.json", "./toolkit"), ("ci/team.json", "../.opencode/toolkit")]
    {
        let project = Sandbox::new();
        let before = project.mkdir("ci").snapshot();
        project.succeed(&format!("install --config {config}")).says(&format!("`{entry}` in {config}"));
        assert_eq!(project.json(config), json!({ "plugins": [entry] }));
        project.succeed(&format!("uninstall --config {config}"));
        assert_eq!(project.snapshot(), before);
    }
}

#[test]
fn a_config_of_another_name_is_not_forgotten() {
    let project = Sandbox::with(&[("team.json", "{}")]);
    project.succeed("install --config team.json");
    project.leaves_alone("update", 0).omits("warning");
    for command in ["uninstall", "install", "update --memory off"] {
        project.refuse(command).says("--config FILE");
    }
    project.refuse("install --config absent/team.json").says("`/project/absent` is not a directory");
}

#[test]
fn naming_another_config_moves_the_entry_with_its_options() {
    let project = Sandbox::new();
    project.succeed("install --allow-rule-commands");
    project.succeed("install --config .opencode/opencode.jsonc");
    let entry = json!({ "package": "./toolkit", "options": { "allowRuleCommands": true } });
    assert_eq!(project.json(".opencode/opencode.jsonc"), json!({ "plugins": [entry] }));
    project.succeed("uninstall");
    assert_eq!(project.snapshot(), Sandbox::new().snapshot());
}

#[test]
fn a_dry_run_shows_the_diff_and_then_the_package_as_one_line() {
    let project = Sandbox::with_config("{\r\n  \"model\": \"m\"\r\n}\r\n");
    let diff = "--- a/opencode.json\n+++ b/opencode.json\n@@ -1,3 +1,4 @@\n {\n-  \"model\": \"m\"\n+  \"model\": \"m\",\n+  \"plugins\": [\"./.opencode/toolkit\"]\n }\n";
    let files = project.leaves_alone("install --dry-run --json", 0).json()["changes"].as_array().unwrap().len() - 1;
    let rest = format!(
        " Would write {files} files to .opencode/toolkit/
       Entry `./.opencode/toolkit` in opencode.json
   Would add opencode-toolkit {VERSION} in /project (dry run, nothing written)
"
    );
    assert_eq!(project.leaves_alone("install --dry-run", 0).stdout, [diff, &rest].concat());

    let project = Sandbox::outdated();
    project.leaves_alone("update --dry-run", 0).says("Would remove 1 file from .opencode/toolkit/");
    project.leaves_alone("uninstall --dry-run", 0).says("-  \"plugins\"").says("Would remove 4 files");
}
