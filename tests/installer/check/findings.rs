//! The checks that depend on what the engine loads, and when.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::{ADVICE, rule};
use crate::sandbox::{CONFIG, Sandbox};

const NONE: [&str; 0] = [];

fn reworded() -> String {
    ADVICE.replace("reason", "cause")
}

/// Text of about this many tokens that is no other's twin.
fn filler(word: &str, tokens: usize) -> String {
    format!("{word:3} ").repeat(tokens)
}

#[test]
fn only_what_the_options_load_is_checked() {
    let stale = "See [this](gone.md).";
    let project = Sandbox::with(&[
        ("team/a.md", stale),
        ("team/old.md", stale),
        ("notes/b.md", stale),
        ("web/CLAUDE.md", "@../docs/imported.md"),
        ("docs/imported.md", "Read [that](lost.md)."),
        ("tests/fixtures/CLAUDE.md", "@gone.md and [this](gone.md)"),
        ("../home/.config/opencode/rules/mine.md", &rule("globs: '*.py'", stale)),
    ]);
    project.configure(&json!({ "additionalRuleDirectories": "team", "excludeRules": ["team/old.md"] }));
    assert_eq!(project.findings(""), ["stale-path docs/imported.md:1", "stale-path team/a.md:1"]);
}

#[test]
fn a_message_may_be_cut_within_an_emoji() {
    let project = Sandbox::new();
    project.write(".opencode/rules/a.md", rule(&format!("trigger: {}\u{1f600}", "x".repeat(39)), "Text."));
    project.write(".opencode/rules/b.md", r"Never write \ud83d or \\ud83d alone.");
    assert_eq!(project.findings(""), ["bad-rule .opencode/rules/a.md:2"]);
}

#[test]
fn a_nested_file_is_checked_before_anything_touches_it() {
    let project = Sandbox::with(&[("a/CLAUDE.md", "Hello.\n@./gone.md\n"), ("b/AGENTS.md", &"x".repeat(300_000))]);
    assert_eq!(project.findings(""), ["broken-import a/CLAUDE.md:2", "bad-instructions b/AGENTS.md"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_link_to_nothing_is_a_broken_import() {
    let project = Sandbox::new();
    project.link("CLAUDE.md", "gone.md").link(".opencode/rules/a.md", "gone.md").link("web/AGENTS.md", "gone.md");
    let broken = ["broken-import .opencode/rules/a.md", "broken-import CLAUDE.md", "broken-import web/AGENTS.md"];
    assert_eq!(project.findings(""), broken);
}

#[test]
fn a_glob_is_dead_if_none_of_its_rule_matches_within_its_package() {
    let project = Sandbox::with(&[
        (".gitignore", "dist\n"),
        ("src/a.ts", ""),
        ("web/a.css", ""),
        (".opencode/rules/one-of-two.md", &rule("globs: '*.py, *.ts'", "One.")),
        (".opencode/rules/content.md", &rule("globs: '*.ts'\nfileContains: never", "Two.")),
        (".opencode/rules/ignored.md", &rule("globs: dist/**", "Three.")),
        (".opencode/rules/negated.md", &rule("globs: '*.ts, !src/**'", "Four.")),
        ("web/.cursor/rules/css.mdc", &rule("globs: '*.css'", "Five.")),
        ("web/.cursor/rules/ts.mdc", &rule("description: Types\nglobs: '*.ts'", "Six.")),
        ("web/.cursor/rules/always.mdc", &rule("globs: '*.py'\nalwaysApply: true", "Seven.")),
    ]);
    project.configure(&json!({ "additionalRuleDirectories": ["web/.cursor/rules"] }));
    assert_eq!(
        project.findings(""),
        ["dead-glob .opencode/rules/negated.md:2", "dead-glob web/.cursor/rules/ts.mdc:3"]
    );
}

#[test]
fn the_budgets_count_what_one_request_carries() {
    let project = Sandbox::with(&[
        ("AGENTS.md", &filler("a", 6000)),
        ("style.md", &filler("b", 3000)),
        (CONFIG, r#"{ "instructions": ["*.md"] }"#),
        ("web/AGENTS.md", &filler("c", 7000)),
        ("web/a.css", ""),
        ("api/a.py", ""),
        (".opencode/rules/css.md", &rule("globs: '*.css'", &filler("d", 8000))),
        (".opencode/rules/py.md", &rule("globs: '*.py'", &filler("e", 12_000))),
    ]);
    assert_eq!(project.findings(""), NONE);
    project.write("style.md", filler("b", 5000));
    assert_eq!(project.findings(""), ["too-heavy .opencode/rules/css.md", "too-heavy AGENTS.md"]);
    project.run_on_node("check").exits(0).says("once `web/a.css` is touched").says("7000  web/AGENTS.md");
    assert_eq!(project.findings("--always-budget 12000 --touch-budget 27000"), NONE);
}

#[test]
fn a_file_is_held_to_its_own_editors_limit() {
    let project = Sandbox::with(&[
        (".windsurf/rules/long.md", &"a".repeat(12_001)),
        (".windsurf/rules/wide.md", &"é".repeat(12_000)),
        (".cursor/rules/long.mdc", &"b".repeat(12_001)),
    ]);
    project.configure(&json!({ "additionalRuleDirectories": [".windsurf/rules", ".cursor/rules"] }));
    assert_eq!(project.findings("--always-budget 20000"), ["too-heavy .windsurf/rules/long.md"]);
}

#[test]
fn twins_are_reported_only_if_one_request_can_have_both() {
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
            (".opencode/rules/a.md", &rule(first, ADVICE)),
            (".opencode/rules/b.md", &rule(second, &reworded())),
        ]);
        let expected = Vec::from_iter(are_together.then_some("twin .opencode/rules/b.md"));
        assert_eq!(project.findings(""), expected, "{first} and {second}");
    }
}

#[test]
fn the_twin_is_the_file_that_the_other_holds() {
    let project = Sandbox::with(&[
        (".opencode/rules/a.md", ADVICE),
        (".opencode/rules/b.md", &format!("{ADVICE}Review your own change before you ask another person to read it.")),
    ]);
    assert_eq!(project.findings(""), ["twin .opencode/rules/a.md"]);
}

#[test]
fn a_claude_md_is_no_twin_of_the_agents_md_beside_it_but_a_listed_file_is() {
    let project = Sandbox::with(&[("AGENTS.md", ADVICE), ("CLAUDE.md", &reworded()), ("docs/style.md", &reworded())]);
    assert_eq!(project.findings(""), NONE);
    project.write(CONFIG, r#"{ "instructions": ["AGENTS.md", "docs/*.md", "https://example.org/a.md"] }"#);
    assert_eq!(project.findings(""), ["twin docs/style.md"]);
}

#[test]
fn unloaded_rules_are_found_unless_they_are_twins_or_not_the_projects() {
    let steps = (1..30).map(|step| step.to_string()).collect::<Vec<_>>().join(" ");
    let project = Sandbox::with(&[
        ("AGENTS.md", ADVICE),
        (".gitignore", "scratch\n"),
        (".cursorrules", "Use tabs."),
        ("GEMINI.md", "Think first."),
        ("api/AGENTS.md", &format!("{steps}\n\nAsk first.")),
        ("api/GEMINI.md", &format!("{steps}\n\nAsk twice.")),
        (".github/copilot-instructions.md", &reworded()),
        (".clinerules/workflows/release.md", "Tag it."),
        ("web/.kiro/steering/ui.md", "Prefer plain CSS."),
        ("scratch/.cursor/rules/a.mdc", "Ignored."),
        ("vendor/a/.cursor/rules/a.mdc", "Vendored."),
        ("tests/__fixtures__/a/.cursor/rules/a.mdc", "A fixture."),
        ("module/.git", "gitdir: ../.git/modules/module"),
        ("module/.cursorrules", "A submodule's."),
    ]);
    assert_eq!(
        project.findings(""),
        ["not-loaded .cursorrules", "not-loaded GEMINI.md", "not-loaded web/.kiro/steering"]
    );
    for finding in project.run_on_node("check --json").exits(0).json()["findings"].as_array().unwrap() {
        let command = finding["fix"].as_str().unwrap().split('`').nth(1).unwrap();
        project.succeed(command.trim_start_matches("opencode-toolkit "));
    }
    assert_eq!(project.findings(""), NONE);
}

#[test]
#[cfg_attr(windows, ignore = "needs symbolic links")]
fn a_folder_behind_a_link_is_found_once() {
    let project = Sandbox::with(&[(".cursor/rules/a.md", "Use tabs."), ("ai/rules/b.md", "Be brief.")]);
    project.link(".claude/rules", "../.cursor/rules").link(".roo", "ai");
    assert_eq!(project.findings(""), ["not-loaded .cursor/rules", "not-loaded .roo/rules"]);
}
