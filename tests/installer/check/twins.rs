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
        ("Assert `a != b` there", "Assert `a = b` there", true),
        ("Prefer tabs over spaces", "Prefer spaces over tabs", true),
        ("Follow [the style](https://a.org/airbnb) too", "Follow [this style](https://a.org/google) too", true),
        ("Ask for version 2025-12-01", "Ask for version 2026-01-01", true),
        ("Apps use packages. Packages never use apps.", "Apps use packages; packages may use apps.", true),
        ("Apps use packages. Packages never use apps.", "Apps use packages — packages never use apps.", false),
        ("Apps use packages; never add a cycle.", "Apps use packages. Do not add a cycle.", false),
        ("For more, see [flow.md](https://a.org/flow.md)", "For more, see [the guide](https://a.org/b/flow.md)", false),
        ("Squash, and never rebase", "Never squash, and rebase", true),
        ("Never push, and never rebase", "Never push, and rebase", true),
        ("Squash when you merge", "Squash when you merge a release", true),
        ("CI checks this with `check-limits`", "CI checks the limits with `check-limits`", false),
        ("See the guide and the checklist", "See the checklist and the guide", false),
        ("It has `serve` / `watch`", "It has `serve` + `watch`", false),
        ("Think in `notes/<task>/`", "Think in `notes/<task-folder>/`", false),
        ("Last synced on 2025-12-01", "Last synced on 2026-01-01", false),
        ("Always squash", "Always squash!", false),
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
fn opposite_statements_are_drift_wherever_they_stand() {
    let project = Sandbox::with(&[
        ("AGENTS.md", &format!("Always squash.\n\n{ADVICE}")),
        ("CLAUDE.md", &advice_and("Never squash.")),
    ]);
    assert_eq!(project.findings(""), ["twin CLAUDE.md:3"]);
}

#[test]
fn the_most_telling_difference_is_shown_even_at_the_end_of_a_long_line() {
    let filler = "and so on ".repeat(30);
    let text = |adverb: &str, runner: &str| {
        advice_and(&format!("Be {adverb} brief {filler}{filler}\n- Test {filler}with `{runner}`"))
    };
    let project = Sandbox::with(&[("AGENTS.md", &text("very", "jest")), ("CLAUDE.md", &text("", "vitest"))]);
    project.run_on_node("check").exits(0).says("with `jest`").says("with `vitest`");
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
