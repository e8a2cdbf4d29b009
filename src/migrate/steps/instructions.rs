//! `instructions`: what the plugin delivers when it applies need not go with every request.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Outcome, Proposal};
use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::Kind;
use crate::installer::SettingEdit;
use crate::installer::removed_instructions::is_removable;
use crate::migrate::facts::{Facts, SkipReason};
use crate::migrate::library::{Library, Presence};
use crate::migrate::{Action, Decision};
use crate::paths::with_slashes;
use crate::wording::count;

pub fn instructions(facts: &Facts, proposal: &mut Proposal) -> Outcome {
    if facts.configs.iter().all(|config| config.instructions().next().is_none()) {
        return Ok(Vec::new());
    } else if let Some(skip_reason) = facts.skip_reason {
        return Err(explain(skip_reason).into());
    }
    let library = facts.library.as_ref().map_err(Box::clone)?;
    let loaded = proposal.loaded.clone().unwrap_or_else(|| {
        library.files.iter().map(|file| file.is_live() && file.presence != Presence::Unlisted).collect()
    });
    let delivery = Delivery::new(&facts.root, library, loaded);

    let mut decisions = Vec::new();
    for config in &facts.configs {
        let (mut seen, mut removed) = (HashSet::new(), Vec::new());
        for entry in config.instructions().filter(|entry| seen.insert(*entry)) {
            let mut decision = delivery.judge(entry, &facts.instructions[entry]);
            match (decision.action, config.is_own) {
                (Action::Remove, true) => removed.push(entry.to_owned()),
                (Action::Remove, false) => {
                    decision = Action::Keep.on(entry, format!("it is in `{}`, which is not edited", config.name));
                }
                (_, true) => {}
                (_, false) => continue,
            }
            decisions.push(decision);
        }
        if !removed.is_empty() {
            proposal.edit_config(&config.path, SettingEdit::RemoveInstructions(removed));
        }
    }
    Ok(decisions)
}

fn explain(skip_reason: SkipReason) -> Diagnostic {
    let (code, message, fix) = match skip_reason {
        SkipReason::Inherited => (
            "no-receipt",
            "this project inherits its package, so it has no receipt from which `uninstall` could put entries back",
            "take the entries that name rules and instruction files out of `instructions` by hand",
        ),
        SkipReason::Inactive => (
            "plugin-inactive",
            "OpenCode would not load this copy of the plugin, so nothing would deliver the files",
            "follow the other warnings, then run the command again",
        ),
    };
    Diagnostic::new(Severity::Warning, code, message.into(), fix.into())
}

/// What the plugin will deliver.
struct Delivery<'a> {
    root: &'a Path,
    library: &'a Library,
    loaded: Vec<bool>,
    by_path: HashMap<&'a str, usize>,
}

impl<'a> Delivery<'a> {
    fn new(root: &'a Path, library: &'a Library, loaded: Vec<bool>) -> Self {
        let files = library.files.iter().zip(0..).filter(|(file, _)| file.kind != Kind::Import);
        Self { root, library, loaded, by_path: files.map(|(file, index)| (file.path.as_str(), index)).collect() }
    }

    fn judge(&self, entry: &str, files: &[(PathBuf, usize)]) -> Decision {
        let relative = |path: &PathBuf| with_slashes(path.strip_prefix(self.root).unwrap_or(path));
        let paths = files.iter().filter(|(_, size)| *size > 0).map(|(path, _)| relative(path));
        // A glob such as `**/AGENTS.md` catches those of dependencies by accident.
        let is_meant = |path: &String| entry.contains("node_modules") || !path.contains("node_modules/");
        let (delivered, others): (Vec<_>, Vec<_>) = paths.filter(is_meant).partition(|path| {
            let file = self.by_path.get(path.as_str());
            file.is_some_and(|file| self.library.is_delivered(*file, |file| self.loaded[file]))
        });
        let reason = match (&delivered[..], others.first()) {
            _ if entry.contains("://") => "it is a URL".to_owned(),
            ([], None) => "it names no file with any text".to_owned(),
            ([], Some(_)) => "the plugin does not deliver it".to_owned(),
            (_, Some(other)) => {
                format!("the plugin does not deliver `{other}`; list such files one by one, and run this again")
            }
            _ if !is_removable(entry) => "it is not a plain path within the project".to_owned(),
            ([_], None) => return Action::Remove.on(entry, "the plugin sends it when it applies"),
            (_, None) => {
                let files = count(delivered.len(), "file");
                return Action::Remove.on(entry, format!("the plugin sends each of its {files} when it applies"));
            }
        };
        // A URL may hold a token, and this output gets logged.
        Action::Keep.on(if entry.contains("://") { without_secrets(entry) } else { entry.to_owned() }, reason)
    }
}

fn without_secrets(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let address = rest.split(['?', '#']).next().unwrap_or_default();
    format!(
        "{scheme}://{}",
        address.split_once('@').filter(|(user, _)| !user.contains('/')).map_or(address, |(_, address)| address)
    )
}
