//! The step `instructions`: which entries go.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::{advice, rule};
use crate::sandbox::{CONFIG, Sandbox};

#[test]
fn an_entry_goes_only_if_the_plugin_sends_all_of_it_when_it_applies() {
    let going = [
        "web/AGENTS.md",
        "packages/*/AGENTS.md",
        "{web,api}/@(AGENTS).md",
        "CLAUDE.md",
        ".cursor/rules/*.mdc",
        ".opencode/memories/sql.md",
        ".opencode/memories/tone.md",
    ];
    let staying = [
        ".opencode/AGENTS.md",
        "docs/CLAUDE.md",
        "**/AGENTS.md",
        ".opencode/memories/sql-and-more.md",
        ".opencode/memories/part-of-python.md",
        ".opencode/memories/sql-always.md",
        "docs/*.md",
        "missing.md",
        "https://example.com/rules.md",
    ];
    let python = format!("---\npaths: '*.py'\n---\n{}\n- Use type hints.\n", advice("style"));
    let project = Sandbox::with(&[
        (CONFIG, &json!({ "instructions": ([&going[..], &staying].concat()) }).to_string()),
        ("CLAUDE.md", &advice("tone")),
        ("web/AGENTS.md", &advice("pages")),
        ("web/src/a.ts", ""),
        ("packages/empty/AGENTS.md", &advice("nothing")),
        (".cursor/rules/types.mdc", &rule("globs: *.ts", "types")),
        (".claude/rules/sql.md", &rule("paths: '*.sql'", "queries")),
        (".claude/rules/python.md", &python),
        (".opencode/AGENTS.md", &advice("everything")),
        (".opencode/plugins/a.js", ""),
        (".opencode/memories/sql.md", &advice("queries")),
        (".opencode/memories/tone.md", &advice("tone")),
        (".opencode/memories/sql-and-more.md", &(advice("queries") + "\nNever drop a table.\n")),
        (".opencode/memories/part-of-python.md", &advice("style")),
        (".opencode/memories/sql-always.md", &rule("alwaysApply: true", "queries")),
        ("docs/CLAUDE.md", &advice("prose")),
        ("docs/conf.py", ""),
    ]);
    project.migrate("");
    assert_eq!(project.json(CONFIG)["instructions"], json!(staying));
}

#[test]
fn a_file_that_only_one_person_has_does_not_replace_the_teams() {
    let project = Sandbox::with(&[
        (CONFIG, r#"{"instructions": ["tone.md", "types.md"]}"#),
        (".gitignore", "mine.md\n"),
        ("tone.md", &advice("tone")),
        ("types.md", &advice("types")),
        (".opencode/rules/mine.md", &advice("tone")),
        ("../home/.config/opencode/rules/types.md", &advice("types")),
    ]);
    project.migrate("");
    assert_eq!(project.json(CONFIG)["instructions"], json!(["tone.md", "types.md"]));
}

#[test]
fn an_emptied_list_goes_and_uninstall_brings_it_back() {
    let config = "{\n  \"instructions\": [\"*/AGENTS.md\"],\n  \"model\": \"m\"\n}\n";
    let project = Sandbox::with(&[(CONFIG, config), ("web/AGENTS.md", &advice("pages"))]);
    project.migrate("");
    assert_eq!(project.json(CONFIG).get("instructions"), None);
    project.succeed("uninstall");
    assert_eq!(project.read(CONFIG), config);
}

#[test]
fn the_credentials_in_a_url_are_not_printed() {
    let project = Sandbox::with_config(r#"{"instructions": ["https://me:hunter2@example.com/a.md?token=hunter2"]}"#);
    project.migrate("").says("https://example.com/a.md: it is a URL").omits("hunter2");
}

#[test]
fn an_entry_that_should_not_have_gone_comes_back_until_editors_are_chosen() {
    for (choice, expected) in
        [("config unset editors", json!(["docs/AGENTS.md"])), ("config set editors []", json!(null))]
    {
        let project = Sandbox::with(&[
            (CONFIG, r#"{"instructions": ["docs/AGENTS.md", "web/AGENTS.md"]}"#),
            ("docs/AGENTS.md", &advice("prose")),
            ("docs/a.ts", ""),
            ("web/AGENTS.md", &advice("pages")),
            ("web/a.ts", ""),
        ]);
        project.migrate("");
        assert_eq!(project.json(CONFIG)["instructions"], json!(null));

        // The project is now as 0.2.0 left one whose `docs` never had source code.
        project.remove("docs/a.ts");
        project.succeed(choice);
        project.migrate("");
        project.migrate("");
        assert_eq!(project.json(CONFIG)["instructions"], expected);

        project.succeed("uninstall");
        assert_eq!(project.json(CONFIG), json!({ "instructions": ["docs/AGENTS.md", "web/AGENTS.md"] }));
    }
}
