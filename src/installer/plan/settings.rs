//! The changes to a config's own settings, which come on top of those to its plugin lists.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::json;

use super::draft::Draft;
use super::{Action, Change, FileKind, Plan};
use crate::installer::removed_instructions::{self, INSTRUCTIONS, RemovedInstructions};
use crate::installer::survey::Survey;
use crate::installer::{ConfigEdit, Error, Notice, SettingEdit};
use crate::jsonc::{Document, EditError, Kind, Node};
use crate::project;
use crate::project::configs::Config;

/// Adds `config_edits` to the `stages` of the configs, and what they take out of `instructions` to `record`.
pub fn edit(
    stages: &mut Vec<Vec<Change>>,
    survey: &Survey,
    config_edits: &[ConfigEdit],
    record: &mut Vec<RemovedInstructions>,
) -> Result<(), Error> {
    for ConfigEdit { config, edit } in config_edits {
        let config = survey.configs.own.find(config).ok_or_else(|| project::Error::OutsideProject(config.clone()))?;
        revise(stages, config, |root| match edit {
            SettingEdit::RemoveInstructions(entries) => {
                let (document, cuts) = member(root, INSTRUCTIONS)?.cut_strings(entries)?;
                let removed = RemovedInstructions {
                    config: survey.project.relative(&config.path),
                    entries: entries.clone(),
                    cuts,
                };
                // A run that was killed before it saved the config has recorded the same.
                record.retain(|earlier| *earlier != removed);
                record.push(removed);
                Ok(document)
            }
            SettingEdit::Nest { key, under } => root.nest(key, under),
            SettingEdit::Push { list, value } => push(root, list, value),
        })?;
        if removed_instructions::fault(record).is_some() {
            return Err(project::Error::TooLarge(config.path.clone()).into());
        }
    }
    Ok(())
}

impl Plan {
    /// Puts back what `record` says was taken out, the latest first.
    pub(super) fn restore(&mut self, survey: &Survey, record: &[RemovedInstructions]) -> Result<(), Error> {
        for RemovedInstructions { config, entries, cuts } in record.iter().rev() {
            // Only a config that was read anyway is written. If it has been renamed, the entry went with it.
            let existing = |path: PathBuf| survey.configs.own.find(&path).filter(|config| config.exists());
            let config = existing(survey.project.root.join(config))
                .or_else(|| existing(self.removed_entries.first()?.config.clone()));
            let list = |config: &Config| config.document.root()?.get(INSTRUCTIONS).map(Node::kind);
            let Some(config) = config.filter(|config| list(config).is_none_or(|kind| kind == Kind::Array)) else {
                self.notices.push(Notice::NotRestored(entries.clone()));
                continue;
            };
            revise(&mut self.stages, config, |root| {
                let list = root.get(INSTRUCTIONS);
                let present: HashSet<_> =
                    list.into_iter().flat_map(Node::children).filter_map(Node::as_string).collect();
                let missing: Vec<_> = entries.iter().filter(|entry| !present.contains(*entry)).collect();
                self.restored.extend(missing.iter().map(|entry| (config.path.clone(), (*entry).clone())));
                if let Some(exact) = list.and_then(|list| list.restore_strings(entries, cuts)) {
                    return Ok(exact);
                }
                missing.into_iter().try_fold(root.document().clone(), |document, entry| {
                    push(document.root().ok_or(EditError::WrongTarget)?, INSTRUCTIONS, &json!(entry))
                })
            })?;
        }
        Ok(())
    }
}

/// Edits `config` as `stages` leave it. It is still written once: in its stage, or else in a new last one.
fn revise(
    stages: &mut Vec<Vec<Change>>,
    config: &Config,
    edit: impl FnOnce(Node) -> Result<Document, EditError>,
) -> Result<(), Error> {
    let kind = FileKind::Config(config.path.clone());
    let position = stages.iter().position(|stage| stage.iter().any(|change| change.kind == kind));
    let planned = position.and_then(|position| stages.remove(position).pop());
    let mut draft = match planned.map(|change| change.action) {
        Some(Action::Write { new, .. }) => Draft::resume(config, new.into_owned())?,
        Some(Action::Remove { .. } | Action::Prune) => Draft::resume(config, Vec::new())?,
        None => Draft::of(config),
    };
    draft.edit_root(edit)?;
    stages.insert(position.unwrap_or(stages.len()), Vec::from_iter(draft.finish()?));
    Ok(())
}

fn member<'a>(root: Node<'a>, key: &str) -> Result<Node<'a>, EditError> {
    root.get(key).ok_or(EditError::WrongTarget)
}

fn push(root: Node, key: &str, value: &serde_json::Value) -> Result<Document, EditError> {
    root.get(key).map_or_else(|| root.insert(key, &json!([value])), |list| list.push(value))
}
