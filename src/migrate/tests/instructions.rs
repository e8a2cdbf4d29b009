use std::path::Path;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};

use super::{always, config, facts, run, scoped};
use crate::installer::SettingEdit;
use crate::migrate::facts::{Facts, SkipReason};

const BOTH: [&str; 2] = ["editor-rules", "instructions"];

/// A project whose config lists `entries`, each with the files that it names.
fn project(entries: &[(&str, &[&str])], options: Value) -> Facts {
    let files = [
        always("web/AGENTS.md", "w"),
        scoped(".claude/rules/a.md", "ab", "*.ts"),
        scoped(".cursor/rules/a.mdc", "a", "*.ts"),
    ];
    let sized = |paths: &[&str]| paths.iter().map(|path| (Path::new("/shop").join(path), 400)).collect();
    let listed: Vec<_> = entries.iter().map(|(entry, _)| entry).collect();
    Facts {
        configs: vec![config("opencode.json", json!({ "instructions": listed }))],
        instructions: entries.iter().map(|(entry, paths)| ((*entry).to_owned(), sized(paths))).collect(),
        ..facts(&files, options)
    }
}

#[test]
fn only_entries_whose_every_file_is_delivered_are_taken_out() {
    let facts = project(
        &[
            ("**/AGENTS.md", &["web/AGENTS.md", "node_modules/x/AGENTS.md"]),
            (".cursor/rules/*.mdc", &[".cursor/rules/a.mdc"]),
            ("docs/style.md", &["docs/style.md"]),
            ("web/*.md", &["web/AGENTS.md", "web/README.md"]),
            ("../shop/web/AGENTS.md", &["web/AGENTS.md"]),
            ("https://me:secret@example.com/a.md?token=secret", &[]),
            ("gone.md", &[]),
        ],
        json!({}),
    );
    let (proposal, decisions) = run(&facts, &BOTH);
    let edits: Vec<_> = proposal.config_edits.into_iter().map(|config_edit| config_edit.edit).collect();
    assert_eq!(edits, [SettingEdit::RemoveInstructions(vec!["**/AGENTS.md".into(), ".cursor/rules/*.mdc".into()])]);
    assert_data_eq!(
        decisions,
        str![[r#"
List .claude/rules: it has 1 rule for Claude Code
Omit .cursor/rules: `.claude/rules/a.md` holds 100% of it
Remove **/AGENTS.md: the plugin sends it when it applies
Remove .cursor/rules/*.mdc: the plugin sends it when it applies
Keep docs/style.md: the plugin does not deliver it
Keep web/*.md: the plugin does not deliver `web/README.md`; list such files one by one, and run this again
Keep ../shop/web/AGENTS.md: it is not a plain path within the project
Keep https://example.com/a.md: it is a URL
Keep gone.md: it names no file with any text

"#]]
    );
}

#[test]
fn alone_the_step_goes_by_what_is_loaded_today() {
    let removes = |options| {
        let facts = project(&[(".cursor/rules/*", &[".cursor/rules/a.mdc"])], options);
        !run(&facts, &["instructions"]).0.is_empty()
    };
    assert!(!removes(json!({})));
    assert!(removes(json!({ "additionalRuleDirectories": ".claude/rules" })));
    assert!(!removes(json!({ "additionalRuleDirectories": ".cursor/rules", "excludeRules": ".cursor/rules/a.mdc" })));
}

#[test]
fn a_config_that_is_not_the_projects_is_only_named() {
    let mut facts = project(&[("web/AGENTS.md", &["web/AGENTS.md"]), ("a.md", &["a.md"])], json!({}));
    facts.configs[0] = config("/home/opencode.json", facts.configs[0].value.take());
    let (proposal, decisions) = run(&facts, &["instructions"]);
    assert!(proposal.is_empty());
    assert_data_eq!(
        decisions,
        str![[r#"
Keep web/AGENTS.md: it is in `/home/opencode.json`, which is not edited

"#]]
    );
}

#[test]
fn nothing_is_taken_out_that_could_not_be_put_back_or_would_not_be_delivered() {
    for (skip_reason, code) in [(SkipReason::Inherited, "no-receipt"), (SkipReason::Inactive, "plugin-inactive")] {
        let facts =
            Facts { skip_reason: Some(skip_reason), ..project(&[("web/AGENTS.md", &["web/AGENTS.md"])], json!({})) };
        let (proposal, decisions) = run(&facts, &["instructions"]);
        assert_eq!((proposal.is_empty(), decisions), (true, format!("instructions: {code}\n")));
    }
}
