//! How the other commands lead to `migrate`.

use serde_json::json;

use super::rule;
use crate::sandbox::Sandbox;

#[test]
fn install_and_status_point_to_migrate_until_rules_are_listed() {
    let project = Sandbox::with(&[(".cursor/rules/a.mdc", "A"), (".windsurfrules", "B"), ("CLAUDE.md", "C")]);
    let note = "note: found other editors' rules in `.cursor/rules`, `.windsurfrules`\n  \
        help: to use them in OpenCode, run `opencode-toolkit migrate`\n";
    for command in ["status", "install", "status --check"] {
        assert_eq!(project.succeed(command).stderr, note, "{command}");
    }
    project.succeed("update").omits("toolkit migrate");
    project.succeed("install --rules-dir .cursor/rules").says("rules in `.windsurfrules`\n");
    project.succeed("status").omits("toolkit migrate");
}

#[test]
fn doctor_points_to_migrate_while_it_would_change_something() {
    let project = Sandbox::new();
    project.write(".cursor/rules/a.mdc", rule("globs: *.ts", "types"));
    project.write(".claude/rules/a.md", rule("paths: '*.ts'", "types"));
    project.configure(&json!({ "additionalRuleDirectories": [".cursor/rules", ".claude/rules"] }));
    let doctor = || {
        let node = which::which("node").unwrap();
        let path = [crate::sandbox::fixture(""), node.parent().unwrap().to_owned(), "/usr/bin".into(), "/bin".into()];
        project.finish(project.command("doctor").env("PATH", std::env::join_paths(path).unwrap())).exits(0)
    };
    doctor().says(".cursor/rules: `editors` now covers it").says("run `opencode-toolkit migrate`");
    project.migrate("");
    doctor().omits("toolkit migrate");
}
