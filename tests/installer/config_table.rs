//! The binary's side of `tests/fixtures/configs.json`. `tests/plugin/config-table.test.js` has the plugin's.

use std::collections::BTreeMap;

use pretty_assertions::assert_eq;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::sandbox::{GLOBAL, Sandbox};

/// Each case has a package in the project and a global one, and no config but those in `files`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Case {
    name: String,
    #[serde(default)]
    env: BTreeMap<String, String>,
    /// Text or JSON by its path from the project. `ROOT_URL_PATH` in it stands for the path part of the project's URL.
    files: BTreeMap<String, Value>,
    /// Effective values by their dotted keys.
    options: BTreeMap<String, Value>,
    #[serde(default)]
    mistakes: Vec<Mistake>,
    sidebar_folders: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Mistake {
    message: String,
    fix: String,
}

impl Case {
    fn all() -> Vec<Self> {
        serde_json::from_str(include_str!("../fixtures/configs.json")).unwrap()
    }

    fn project(&self) -> Sandbox {
        let project = Sandbox::new();
        for directory in [".opencode", GLOBAL] {
            project.write(&format!("{directory}/toolkit/index.js"), "");
            project.write(&format!("{directory}/toolkit/package.json"), r#"{"name": "opencode-toolkit"}"#);
        }
        let url = url::Url::from_file_path(&project.root).unwrap();
        for (path, contents) in &self.files {
            let text = contents.as_str().map_or_else(|| contents.to_string(), str::to_owned);
            project.write(path, text.replace("ROOT_URL_PATH", url.path()));
        }
        project
    }

    fn report(&self, project: &Sandbox, command: &str, code: i32) -> Value {
        project.finish(project.command_on_node(&format!("{command} --json")).envs(&self.env)).exits(code).json()
    }

    /// The binary adds the mistake's location before the message, and a command after the fix.
    #[track_caller]
    fn assert_mistakes(&self, diagnostics: &Value) {
        let is_option = |diagnostic: &&Value| diagnostic["code"] == "bad-option";
        let found: Vec<_> = diagnostics.as_array().unwrap().iter().filter(is_option).collect();
        assert_eq!(found.len(), self.mistakes.len(), "{}: {found:#?}", self.name);
        for Mistake { message, fix } in &self.mistakes {
            let is_it = |diagnostic: &&Value| {
                diagnostic["severity"] == "error"
                    && diagnostic["message"].as_str().unwrap().ends_with(message)
                    && diagnostic["fix"].as_str().unwrap().starts_with(fix)
            };
            assert!(found.iter().any(is_it), "{}: {message}: {found:#?}", self.name);
        }
    }
}

#[test]
fn the_effective_options_are_those_of_the_table() {
    for case in Case::all() {
        let report = case.report(&case.project(), "config get", 0);
        for (key, expected) in &case.options {
            let option = report["options"].as_array().unwrap().iter().find(|option| option["key"] == *key).unwrap();
            assert_eq!(option["value"], *expected, "{}: {key}", case.name);
        }
        case.assert_mistakes(&report["notices"]);
    }
}

#[test]
fn every_command_reports_a_mistake_alike() {
    for case in Case::all().iter().filter(|case| !case.mistakes.is_empty()) {
        let project = case.project();
        for (command, code, field) in [("status", 0, "notices"), ("rules", 0, "problems"), ("check", 1, "findings")] {
            case.assert_mistakes(&case.report(&project, command, code)[field]);
        }
    }
}

#[test]
fn the_sidebars_folders_are_those_of_the_table() {
    for case in Case::all() {
        let Some(expected) = &case.sidebar_folders else { continue };
        let report = case.report(case.project().write("side/a.md", "A."), "rules", 0);
        let undelivered = report["rules"].as_array().unwrap().iter().filter(|rule| rule["deliverable"] == false);
        let folders: Vec<_> = undelivered.map(|rule| &rule["directory"]).collect();
        assert_eq!(
            json!(folders),
            json!(expected.iter().map(|name| format!("/project/{name}")).collect::<Vec<_>>()),
            "{}",
            case.name
        );
    }
}
