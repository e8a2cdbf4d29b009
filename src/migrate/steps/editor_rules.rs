//! `editor-rules`: names the editors whose files the plugin should read, in place of what 0.2.0 listed and excluded.

use std::collections::HashSet;

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{AddedTokens, Editor, EditorPath, Exclusion, ListedEntry, Upgrade};
use crate::installer::Notice;
use crate::migrate::context::Context;
use crate::migrate::proposal::{Action, Decision, Outcome, Proposal};
use crate::project::options::{Definition, EDITORS, EXCLUSIONS, OptionEdit, RULE_DIRECTORIES, as_list, value_at};
use crate::wording::count;

const INSTRUCTION_NAMES: &str = "autoDiscovery.patterns";
const MAX_NAMED_PATHS: usize = 4;

pub fn editor_rules(context: &Context, options: &Value) -> Outcome {
    if options[EDITORS].as_str().is_some_and(|text| text.starts_with('{')) {
        let message =
            format!("`{EDITORS}` is a placeholder, which may stand for a list, so nothing can be added to it");
        return Err(Diagnostic::new(Severity::Warning, "wrong-type", message, "write it as a list".into()).into());
    }
    let plan = context.ask(|engine| engine.plan_editors(options, &context.choices.editors, context.files()))?;

    let mut proposal = Proposal::default();
    let mut others = Vec::new();
    for editor in &plan.editors {
        let Some(tokens) = editor.tokens else {
            others.push(editor.id.clone());
            continue;
        };
        let is_listed = as_list(&options[EDITORS]).iter().any(|id| id.as_str().map(str::trim) == Some(&editor.id));
        let action = if is_listed { Action::Keep } else { Action::List };
        proposal.decisions.push(action.on(&editor.id, describe(editor, tokens)));
        proposal.option_edits.extend((!is_listed).then(|| OptionEdit::Add(EDITORS.into(), editor.id.clone())));
    }
    if let Some(upgrade) = plan.upgrade {
        replace_old_options(upgrade, options, &mut proposal);
    }
    proposal.decisions.extend(plan.not_sent.into_iter().map(|file| Action::Omit.on(file.path, file.reason)));
    proposal.notices.extend((!others.is_empty()).then_some(Notice::OtherEditors(others)));
    Ok(Proposal { editors: plan.editors, ..proposal })
}

fn describe(Editor { paths, .. }: &Editor, tokens: AddedTokens) -> String {
    if paths.is_empty() {
        return "the project has no rules for it".to_owned();
    }
    let name = |EditorPath { path, files }: &EditorPath| match files {
        1 => format!("`{path}`"),
        _ => format!("{} in `{path}`", count(*files, "file")),
    };
    let mut found: Vec<_> = paths.iter().take(MAX_NAMED_PATHS).map(name).collect();
    let more: usize = paths.iter().skip(MAX_NAMED_PATHS).map(|path| path.files).sum();
    found.extend((more > 0).then(|| format!("and {more} more")));
    let (first, all) = (count(tokens.first_request, "token"), tokens.all_files);
    format!("{}; adds {first} to a first request, and {all} in all", found.join(", "))
}

fn replace_old_options(Upgrade { entries, exclusions, patterns }: Upgrade, options: &Value, proposal: &mut Proposal) {
    let covered = format!("`{EDITORS}` now covers it");
    let entries = entries.into_iter().map(|ListedEntry { entry, needed_for }| match needed_for {
        Some(path) => Action::Keep.on(entry, format!("without this entry, `{path}` would no longer be sent")),
        None => Action::Remove.on(entry, &covered),
    });
    let patterns = patterns.into_iter().map(|name| Action::Remove.on(name, &covered));
    let lists: [(_, Vec<_>); 3] = [
        (RULE_DIRECTORIES, entries.collect()),
        (INSTRUCTION_NAMES, patterns.collect()),
        (EXCLUSIONS, exclusions.into_iter().map(judge_exclusion).collect()),
    ];
    for (key, decisions) in lists {
        let removed = decisions.iter().filter(|decision| decision.action == Action::Remove);
        proposal.option_edits.extend(without(
            options,
            key,
            &removed.map(|decision| decision.subject.as_str()).collect(),
        ));
        proposal.decisions.extend(decisions);
    }
}

/// The edit that takes elements out of a list option. The option goes if its default is all that is left.
fn without(options: &Value, key: &str, removed: &HashSet<&str>) -> Option<OptionEdit> {
    let list = as_list(value_at(options, key).filter(|_| !removed.is_empty())?);
    let stays = |element: &&Value| !element.as_str().is_some_and(|text| removed.contains(text.trim()));
    let rest: Value = list.iter().filter(stays).cloned().collect();
    let is_default = Definition::of(key).is_ok_and(|definition| definition.default == rest);
    Some(if is_default { OptionEdit::Unset(key.into()) } else { OptionEdit::Set(key.into(), rest) })
}

fn judge_exclusion(Exclusion { glob, near_duplicate }: Exclusion) -> Decision {
    let (action, reason) = match near_duplicate {
        Some(_) => (Action::Remove, "it was excluded as a near-duplicate, and now only its repeated text is left out"),
        None => (Action::Keep, "it stays excluded, since it is not one file that a loaded one nearly repeats"),
    };
    Decision { near_duplicates: Vec::from_iter(near_duplicate), ..action.on(glob, reason) }
}
