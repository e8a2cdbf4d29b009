//! `check`, with the real rule engine on the Node.js of this machine.

mod findings;
mod output;
mod prose;
mod runtime;

use std::process::Command;

use serde_json::{Value, json};

use crate::sandbox::{CONFIG, ENTRY, Finished, Run, Sandbox};

/// Long enough that a changed word leaves it a twin.
const ADVICE: &str = "Name each function for what it gives back, and keep it short enough to read at a glance. \
    Return early rather than nesting conditions, and let errors travel up to the one place that can explain them. \
    Write the test first when you fix a fault, so that you have seen it fail for the right reason.\n";

impl Sandbox {
    /// Like `command`, with only the directory of Node.js on PATH.
    pub fn command_on_node(&self, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        command.env("PATH", which::which("node").unwrap().parent().unwrap());
        command
    }

    pub fn run_on_node(&self, arguments: &str) -> Finished {
        self.finish(&mut self.command_on_node(arguments))
    }

    /// Installs the plugin, and gives it `options`.
    pub fn configure(&self, options: &Value) -> &Self {
        self.succeed("install");
        self.write(CONFIG, format!("{:#}\n", json!({ "plugins": [{ "package": ENTRY, "options": options }] })))
    }

    /// Each finding of `check` as `CODE PATH:LINE`.
    fn findings(&self, flags: &str) -> Vec<String> {
        let describe = |finding: &Value| {
            let path = finding["path"].as_str().unwrap_or_default().trim_start_matches("/project/");
            let line = finding["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
            format!("{} {path}{line}", finding["code"].as_str().unwrap())
        };
        let fails = |finding: &Value| finding["severity"] == "error" || flags.contains("--strict");
        let expected = |run: &Run| run.json()["findings"].as_array().unwrap().iter().any(fails).into();
        let report = self.run_on_node(&format!("check --json {flags}")).exits_as(expected).json();
        assert_eq!(report["error"], Value::Null);
        report["findings"].as_array().unwrap().iter().map(describe).collect()
    }
}

fn rule(front_matter: &str, body: &str) -> String {
    format!("---\n{front_matter}\n---\n{body}")
}
