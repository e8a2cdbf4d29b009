//! Plugin options set by flags.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::{CONFIG, Sandbox};

fn options(project: &Sandbox) -> Value {
    project.json(CONFIG)["plugins"][0]["options"].take()
}

#[test]
fn a_new_entry_is_laid_out_like_the_file() {
    let project = Sandbox::with_config("{\n\t\"model\": \"m\"\n}\n");
    project.succeed("install --rules-dir a --rules-dir b --memory session");
    let expected = r#"{
  "model": "m",
  "plugins": [
    {
      "package": "./.opencode/toolkit",
      "options": {
        "additionalRuleDirectories": ["a", "b"],
        "memory": {
          "enabled": true
        }
      }
    }
  ]
}
"#;
    assert_eq!(project.read(CONFIG), expected.replace("  ", "\t"));
    project.leaves_alone("update --rules-dir ./a/ --memory session", 0);
}

#[test]
fn a_string_entry_becomes_an_object() {
    let project = Sandbox::installed();
    project.succeed("update --allow-rule-commands");
    assert_eq!(options(&project), json!({ "allowRuleCommands": true }));
}

#[test]
fn only_the_named_keys_change() {
    let config = |options: &str| {
        format!(r#"{{ "plugins": [{{ "package": "./.opencode/toolkit", "options": {{ {options} }} }}] }}"#)
    };
    let project = Sandbox::with_config(config(
        r#""x": 1.0, "additionalRuleDirectories": ["a" /* c */], "memory": { "enabled": false /* d */, "ttlDays": 7 }"#,
    ));
    project.succeed("update --rules-dir b --memory project");
    let expected = r#""x": 1.0, "additionalRuleDirectories": ["a" /* c */, "b"], "memory": { "enabled": true /* d */, "ttlDays": 7, "project": true }"#;
    assert_eq!(project.read(CONFIG), config(expected));
}

#[test]
fn each_memory_level_takes_back_the_wider_one() {
    let project = Sandbox::new();
    for (level, enabled, shared) in [("project", true, true), ("session", true, false), ("off", false, false)] {
        project.succeed(&format!("install --memory {level}"));
        assert_eq!(options(&project), json!({ "memory": { "enabled": enabled, "project": shared } }));
    }
}

#[test]
fn an_option_of_another_type_is_not_replaced() {
    let project =
        Sandbox::with_config(r#"{"plugin": [["opencode-toolkit", {"memory": true, "additionalRuleDirectories": 1}]]}"#);
    project.refuse("update --memory off").says("`memory` is not an object");
    project.refuse("update --rules-dir b").says("`additionalRuleDirectories` is not a list");
}

#[test]
fn a_rules_directory_is_written_from_the_project_root() {
    let project = Sandbox::with(&[("app/rules/a.md", "")]);
    let absolute = project.path("docs").display().to_string();
    project.succeed_in(
        "app",
        &format!(r#"install --rules-dir rules --rules-dir '{absolute}' --rules-dir ~/mine --rules-dir 'a"\{{env:X}}'"#),
    );
    assert_eq!(options(&project)["additionalRuleDirectories"], json!(["app/rules", "docs", "~/mine", r#"a"\{env:X}"#]));
    assert!(!project.read(CONFIG).contains("{env:"));
}

#[test]
fn a_rules_directory_that_is_a_string_becomes_a_list() {
    let project = Sandbox::with_config(r#"{"plugin": [["opencode-toolkit", {"additionalRuleDirectories": "a"}]]}"#);
    project.succeed("update --rules-dir ./a");
    assert_eq!(options(&project)["additionalRuleDirectories"], "a");
    project.succeed("update --rules-dir b");
    assert_eq!(options(&project)["additionalRuleDirectories"], json!(["a", "b"]));
}

#[test]
fn a_file_or_a_glob_is_noted_only_if_it_finds_nothing() {
    let project = Sandbox::with(&[(".cursorrules", ""), ("apps/[id]/.cursor/rules/a.mdc", "")]);
    let is_noted = |source: &str| {
        project.succeed(&format!("install --dry-run --rules-dir '{source}'")).stderr.contains("does not exist")
    };
    let found = [".cursorrules", "apps/[id]", "apps/*/.cursor/rules", "**/*.mdc", "{apps,libs}/*", "@(apps|libs)/*"];
    assert_eq!(found.map(is_noted), [false; 6]);
    assert_eq!([".cursorules", "apps/*/.kiro", "libs/*", "~/absent"].map(is_noted), [true; 4]);

    project
        .write("apps/.clinerules", "")
        .succeed_in("apps", "install --rules-dir .clinerules --rules-dir '*/.cursor/rules'");
    assert_eq!(options(&project)["additionalRuleDirectories"], json!(["apps/.clinerules", "apps/*/.cursor/rules"]));
}
