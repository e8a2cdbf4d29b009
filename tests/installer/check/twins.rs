//! `twin`: copies that have drifted, or that have lost their conditions.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::{ADVICE, NONE, rule};
use crate::sandbox::{CONFIG, Sandbox};

fn advice_and(line: &str) -> String {
    format!("{ADVICE}\n- {line}\n")
}

#[test]
fn two_versions_of_a_statement_are_shown_side_by_side() {
    let project =
        Sandbox::with(&[("AGENTS.md", &advice_and("Always squash")), ("CLAUDE.md", &advice_and("Never squash"))]);
    assert_eq!(project.findings(""), ["twin CLAUDE.md:3"]);
    let run = project.run_on_node("check").exits(0);
    run.says("`CLAUDE.md:3` says: Never squash").says("`AGENTS.md:3` says: Always squash");
    project.write("AGENTS.md", advice_and("Always squash <!-- toolkit-ignore twin -->"));
    assert_eq!(project.findings(""), NONE);
}

#[test]
fn only_a_changed_statement_is_drift() {
    for (first, second, has_drifted) in [
        ("Keep `n < 20` in every loop", "Keep `n >= 20` in every loop", true),
        ("提交之前必须运行测试", "提交之前不要运行测试", true),
        ("Always squash", "Always squash", false),
        ("Always squash", "**always**   squash.", false),
        ("Always squash", "Always squash\n- Synced on Monday", false),
        ("Always squash", "Prefer plain CSS", false),
        ("Skills are in `.claude/skills`", "Skills are in `.cursor/skills`", false),
    ] {
        let project = Sandbox::with(&[("AGENTS.md", &advice_and(first)), ("CLAUDE.md", &advice_and(second))]);
        assert_eq!(project.findings(""), Vec::from_iter(has_drifted.then_some("twin CLAUDE.md:3")), "{second}");
    }
}

#[test]
fn drift_matters_only_if_one_request_can_have_both() {
    for (first, second, are_together) in [
        ("globs: '*.ts'", "globs: src/**", true),
        ("globs: '*.ts'", "globs: '*.css'", false),
        ("alwaysApply: true", "globs: '*.css'", true),
        ("globs: '*.ts'", "keywords: style", true),
        ("agent: plan", "agent: build", false),
        ("alwaysApply: true", "trigger: manual", false),
    ] {
        let project = Sandbox::with(&[
            ("src/a.ts", ""),
            ("a.css", ""),
            (".opencode/rules/a.md", &rule(first, &advice_and("Use pnpm"))),
            (".opencode/rules/b.md", &rule(second, &advice_and("Use yarn"))),
        ]);
        let expected = Vec::from_iter(are_together.then_some("twin .opencode/rules/b.md:6"));
        assert_eq!(project.findings(""), expected, "{first} and {second}");
    }
}

#[test]
fn a_nested_instruction_file_may_overrule_the_one_above() {
    let [root, nested] = ["Use pnpm", "Use yarn"].map(advice_and);
    let project = Sandbox::with(&[("AGENTS.md", &root), ("legacy/AGENTS.md", &nested), ("legacy/a.js", "")]);
    assert_eq!(project.findings(""), NONE);
}

#[test]
fn a_copy_without_the_conditions_is_reported_and_so_is_a_rule_in_instructions() {
    let project = Sandbox::with(&[
        ("a.sql", ""),
        (".opencode/rules/sql.md", &rule("globs: '*.sql'", ADVICE)),
        ("docs/sql.md", ADVICE),
    ]);
    assert_eq!(project.findings(""), NONE);
    project.write(CONFIG, r#"{ "instructions": ["docs/*.md", "https://example.org/a.md"] }"#);
    assert_eq!(project.findings(""), ["twin docs/sql.md"]);
    project.write(CONFIG, r#"{ "instructions": [".opencode/rules/*.md"] }"#);
    assert_eq!(project.findings(""), ["twin .opencode/rules/sql.md"]);
}

#[test]
fn two_folders_of_copies_make_one_finding() {
    let project = Sandbox::new();
    for number in 0..50 {
        let text = |verb: &str| format!("- Name part {number}\n- Test part {number}\n- {verb} squash part {number}\n");
        project.write(&format!(".claude/rules/{number}.md"), text("Always"));
        project.write(&format!(".roo/rules/{number}.md"), text("Never"));
    }
    project.configure(&json!({ "editors": ["claude", "roo"] }));
    assert_eq!(project.findings(""), ["twin .roo/rules/0.md:3"]);
    project.run_on_node("check").exits(0).says("49 more pairs");
}
