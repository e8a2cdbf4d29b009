//! `instructions`: what the plugin sends when it applies need not go with every request.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use crate::bundle::NAME;
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{Coverage, KeptFile, Obstacle};
use crate::installer::removed_instructions::{INSTRUCTIONS, is_removable};
use crate::installer::{Notice, SettingEdit};
use crate::migrate::context::{Context, Settings};
use crate::migrate::proposal::{Action, Decision, Outcome, Proposal};
use crate::project::Scope;
use crate::project::options::EDITORS;
use crate::wording::count;

pub fn instructions(context: &Context, options: &Value) -> Outcome {
    let removed_earlier = removed_before_upgrade(context);
    let listed = context.configs.iter().flat_map(Settings::instructions);
    let entries =
        Vec::from_iter(listed.chain(removed_earlier.iter().map(|(_, entry)| *entry)).collect::<BTreeSet<_>>());
    if entries.is_empty() {
        return Ok(Proposal::default());
    } else if let Some(reason) = reason_to_skip(context) {
        return Err(reason.into());
    }
    let answers = context.ask(|engine| engine.judge_instructions(options, &entries, context.files()))?;
    let coverages: HashMap<_, _> = entries.into_iter().zip(answers).collect();

    let mut proposal = Proposal::default();
    for config in &context.configs {
        let (mut seen, mut removed) = (HashSet::new(), Vec::new());
        for (entry, coverage) in
            config.instructions().filter(|entry| seen.insert(*entry)).filter_map(|entry| coverages.get_key_value(entry))
        {
            let decision = judge(entry, coverage);
            let is_needless = decision.action == Action::Remove;
            if config.is_own {
                removed.extend(is_needless.then(|| (*entry).to_owned()));
                proposal.decisions.push(decision);
            } else if is_needless {
                proposal
                    .decisions
                    .push(Action::Keep.on(*entry, format!("it is in `{}`, which is not edited", config.name)));
            }
        }
        if !removed.is_empty() {
            proposal.edit_config(&config.path, SettingEdit::RemoveInstructions(removed));
        }
    }
    for (config, entry) in removed_earlier {
        let kept = coverages.get(entry).and_then(|coverage| coverage.first_kept.as_ref());
        if let Some(KeptFile { path, obstacle: Obstacle::NoSourceCode }) = kept {
            let reason = format!("without it, `{path}` is sent only for work in its folder, which has no source code");
            proposal.decisions.push(Action::Restore.on(entry, reason));
            proposal.edit_config(&config.path, SettingEdit::Push { list: INSTRUCTIONS, value: entry.into() });
        }
    }
    Ok(proposal)
}

/// The entries that an earlier run took out, each with its config. Version 0.2.0 took out too many, so they are judged
/// again until `editors` is set.
fn removed_before_upgrade<'a>(context: &'a Context) -> Vec<(&'a Settings, &'a str)> {
    let receipt = context.survey.package.as_ref().ok().and_then(|package| package.receipt.as_ref());
    let records =
        receipt.filter(|_| context.entry.options.get(EDITORS).is_none()).map(|found| &found.removed_instructions);
    let mut seen: HashSet<_> = context.configs.iter().flat_map(Settings::instructions).collect();
    (context.configs.iter().filter(|config| config.is_own))
        .flat_map(|config| {
            let of_config = records.into_iter().flatten().filter(|record| record.config == config.name);
            of_config.flat_map(|record| &record.entries).map(move |entry| (config, entry.as_str()))
        })
        .filter(|(_, entry)| seen.insert(entry))
        .collect()
}

fn reason_to_skip(Context { install, survey, .. }: &Context) -> Option<Diagnostic> {
    if survey.project.scope == Scope::Global {
        let message = "the global config serves every project, and each has its own files".to_owned();
        let fix = format!("run `{NAME} migrate` in a project");
        return Some(Diagnostic::new(Severity::Note, "outside-project", message, fix));
    }
    let warning = |code, message: &str, fix: &str| Diagnostic::new(Severity::Warning, code, message.into(), fix.into());
    if install.inherited(&survey.project.package()).is_some() {
        return Some(warning(
            "no-receipt",
            "this project inherits its package, so it has no receipt from which `uninstall` could put entries back",
            "take the entries that name rules and instruction files out of `instructions` by hand",
        ));
    }
    install.notices.iter().any(|notice| notice.stops_plugin() || matches!(notice, Notice::Shadowed(_))).then(|| {
        warning(
            "plugin-inactive",
            "OpenCode would not load this copy of the plugin, so nothing would send the files",
            "follow the other warnings, then run the command again",
        )
    })
}

fn judge(entry: &str, coverage: &Coverage) -> Decision {
    let files = coverage.files;
    if entry.contains("://") {
        // A URL may hold a token, and this output gets logged.
        return Action::Keep.on(without_secrets(entry), "it is a URL");
    }
    let reason = match &coverage.first_kept {
        Some(KeptFile { path, obstacle }) => {
            let (file, advice) = match files {
                1 => ("it".to_owned(), ""),
                _ => (format!("`{path}`"), "; list such files one by one, and run this again"),
            };
            match obstacle {
                Obstacle::NotDelivered => format!("the plugin would not send all of {file}{advice}"),
                Obstacle::NoSourceCode => {
                    format!(
                        "the plugin would send {file} only for work in its folder, which has no source code{advice}"
                    )
                }
            }
        }
        None if files == 0 => "it names no file with any text".to_owned(),
        None if !is_removable(entry) => "it is not a plain path within the project".to_owned(),
        None if files == 1 => return Action::Remove.on(entry, "the plugin sends it when it applies"),
        None => {
            let files = count(files, "file");
            return Action::Remove.on(entry, format!("the plugin sends each of its {files} when it applies"));
        }
    };
    Action::Keep.on(entry, reason)
}

fn without_secrets(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let address = rest.split(['?', '#']).next().unwrap_or_default();
    format!(
        "{scheme}://{}",
        address.split_once('@').filter(|(user, _)| !user.contains('/')).map_or(address, |(_, address)| address)
    )
}
