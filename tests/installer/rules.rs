//! `rules`, with the real rule engine. The e2e tests compare its answer to OpenCode's.

use serde_json::json;
use snapbox::{IntoData, assert_data_eq, file, str};

use crate::sandbox::{CONFIG, ENTRY, Sandbox};

fn with_rules() -> Sandbox {
    let project = Sandbox::with(&[
        (".git/HEAD", "ref: refs/heads/release/1\n"),
        ("../home/.config/opencode/rules/style.md", "Be brief."),
        (".opencode/rules/bad.md", "---\nos: amiga\n---\nNever sent."),
        (".opencode/rules/css.md", "---\nname: 様式\u{1b}[2J\nglobs: '*.css'\n---\nPrefer plain CSS."),
        (".opencode/rules/old.md", "Use jQuery."),
        (".opencode/rules/release.md", "---\nbranch: release/*\n---\nOnly fixes go here."),
        (".opencode/rules/testing.md", "---\nkeywords: test\n---\nTest first."),
        (".opencode/rules/types.md", "---\nglobs: '*.ts'\n---\nUse types."),
        ("src/AGENTS.md", "Mind the sources."),
        ("src/CLAUDE.md", "Mind them twice."),
    ]);
    project.configure(&json!({ "excludeRules": ["old.md", "src/CLAUDE.md"] }));
    project
}

#[test]
fn rules_are_listed_and_then_the_problems() {
    assert_data_eq!(
        with_rules().run_on_node("rules").exits(0).stdout,
        str![[r#"
NAME           SCOPE    TOKENS  SOURCE                             CONDITION
style          global        3  ~/.config/opencode/rules/style.md  always
様式\u{1b}[2J  project       5  .opencode/rules/css.md             *.css
old            project       3  .opencode/rules/old.md             always (excluded by `excludeRules`)
release        project       5  .opencode/rules/release.md         branch: release/*
testing        project       3  .opencode/rules/testing.md         keywords: test
types          project       3  .opencode/rules/types.md           *.ts
5 rules, about 19 tokens; 1 excluded
error: `/project/.opencode/rules/bad.md:2`: skipped: `os` cannot be "amiga"
  help: use one of linux, darwin, win32, macos, windows

"#]]
        .raw()
    );
}

#[test]
fn a_trial_shows_what_applies_to_a_path_from_the_current_directory() {
    let project = with_rules();
    let mut command = project.command_on_node("rules --file a.ts --prompt '--test \"it\"'");
    let run = project.finish(command.current_dir(project.remove(".opencode/rules/bad.md").path("src")));
    assert_data_eq!(
        run.exits(0).stdout,
        str![[r#"
NAME       SCOPE    TOKENS  SOURCE                             WHY
style      global        3  ~/.config/opencode/rules/style.md  always applies
release    project       5  .opencode/rules/release.md         the branch matches release/*
testing    project       3  .opencode/rules/testing.md         the prompt has the keyword test
types      project       3  .opencode/rules/types.md           src/a.ts was touched
AGENTS.md  folder        5  src/AGENTS.md                      src/a.ts was touched
NAME       SCOPE   TOKENS  SOURCE         WHY NOT
CLAUDE.md  folder       4  src/CLAUDE.md  excluded by `excludeRules`
4 rules and 1 instruction file would apply, about 19 tokens; 2 rules would not (`--all` says why)

"#]]
        .raw()
    );
}

#[test]
fn all_says_why_each_other_rule_does_not_apply() {
    let run = with_rules().remove(".opencode/rules/bad.md").run_on_node("rules --file a.ts --all");
    assert_data_eq!(
        run.exits(0).stdout,
        str![[r#"
NAME     SCOPE    TOKENS  SOURCE                             WHY
style    global        3  ~/.config/opencode/rules/style.md  always applies
release  project       5  .opencode/rules/release.md         the branch matches release/*
types    project       3  .opencode/rules/types.md           a.ts was touched
NAME           SCOPE    TOKENS  SOURCE                      WHY NOT
様式\u{1b}[2J  project       5  .opencode/rules/css.md      not met: globs: *.css
old            project       3  .opencode/rules/old.md      excluded by `excludeRules`
testing        project       3  .opencode/rules/testing.md  not met: keywords: test
3 rules and 0 instruction files would apply, about 11 tokens; 3 rules would not, about 11 tokens

"#]]
        .raw()
    );
}

#[test]
fn json_has_every_rule_with_its_verdict() {
    let run = with_rules().run_on_node("rules --file src/a.ts --json");
    assert_data_eq!(run.exits(0).stdout, file!["fixtures/rules.json.txt"].raw());
}

#[test]
fn the_rules_of_a_nested_repository_are_listed_and_those_of_fixtures_are_not() {
    let project = Sandbox::with(&[
        (".git/HEAD", "ref: refs/heads/main\n"),
        ("api/.git/HEAD", "ref: refs/heads/main\n"),
        ("api/.claude/rules/routes.md", "Version each route."),
        ("fixtures/.claude/rules/sample.md", "A sample."),
    ]);
    project.configure(&json!({ "editors": ["claude"] }));
    project.run_on_node("rules").exits(0).says("api/.claude/rules/routes.md").omits("sample.md");
}

#[test]
fn a_missing_opencode_or_plugin_is_named() {
    let project = Sandbox::new();
    project.refuse("rules --opencode ./absent").says("OpenCode was not found: there is no program `./absent`");
    project.refuse("rules").says("it is not installed, or did not load");
    project.succeed("install");
    project.write(CONFIG, json!({ "plugins": [ENTRY, "-opencode-toolkit"] }).to_string());
    project.refuse("rules").says("it is not installed, or did not load");
}

#[test]
fn a_config_that_does_not_parse_is_named_with_its_line() {
    Sandbox::installed().write(CONFIG, "{\n,").refuse("rules").says("opencode.json:2");
}
