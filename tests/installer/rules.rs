//! Our side of `rules`. The e2e tests run it against the real plugin.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn with_rules() -> Sandbox {
    let project = Sandbox::new();
    let rule = |name: &str, directory: &str, scope: &str, summary: &str, active: bool| {
        let directory = project.path(directory);
        json!({
            "name": name, "path": directory.join("a.md"), "directory": directory, "scope": scope, "summary": summary,
            "conditions": [], "tokens": 12, "active": active, "reason": "it matched", "deliverable": true, "later": 1,
        })
    };
    let rules = [
        rule("style", "../home/rules", "global", "always", true),
        rule("ts\u{1b}[2J", "rules", "project", "*.ts", false),
    ];
    let instructions = json!([{ "path": project.path("src/AGENTS.md"), "tokens": 3, "reason": "above src/a.ts" }]);
    let problems = json!([{ "kind": "rule", "path": project.path("bad.md"), "line": 2, "message": "no such key", "fix": "drop it" }]);
    let output = json!({ "directories": [], "rules": rules, "instructions": instructions, "problems": problems });
    project.write("../home/answer", json!({ "output": output }).to_string());
    project
}

#[test]
fn rules_are_listed_and_then_the_problems() {
    let run = with_rules().succeed("rules");
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!(
        lines,
        [
            r"NAME         SCOPE    TOKENS  SOURCE        CONDITION",
            r"style        global       12  ~/rules/a.md  always",
            r"ts\u{1b}[2J  project      12  rules/a.md    *.ts",
            r"2 rules, about 24 tokens",
            r"warning: `/project/bad.md:2`: no such key",
            r"  help: drop it",
        ]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs a stand-in that can record its arguments")]
fn a_trial_is_asked_in_the_project_and_shows_what_applies() {
    let project = with_rules();
    let run = project.succeed_in("src", "rules --file a.ts --prompt '--say \"hi\"'");
    run.says("it matched").says("src/AGENTS.md  above src/a.ts").says("1 rule would not").omits("*.ts");
    let call = project.read("../home/call");
    assert_eq!(call.lines().next(), project.root.to_str());
    let input =
        json!({ "files": [project.path("src/a.ts")], "prompt": "--say \"hi\"", "additionalRuleDirectories": [] });
    assert_eq!(serde_json::from_str::<Value>(call.lines().last().unwrap()).unwrap(), json!({ "input": input }));
}

#[test]
fn a_missing_opencode_or_plugin_is_named() {
    let project = Sandbox::with(&[("../home/answer", r#"{"type":"rpc.unavailable"}"#)]);
    project.refuse("rules --opencode ./absent").says("OpenCode was not found: there is no program `./absent`");
    project.run("rules").exits(1).says("it is not installed, or did not load");
}
