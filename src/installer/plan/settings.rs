//! Plans the changes to OpenCode's own settings, such as `instructions`, as opposed to its plugin lists.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::draft::Draft;
use super::{Change, Plan};
use crate::installer::removed_instructions::{self, INSTRUCTIONS, RemovedInstructions};
use crate::installer::survey::Survey;
use crate::installer::{ConfigEdit, Error, Notice, SettingEdit};
use crate::jsonc::{Document, EditError, Kind, Node};
use crate::project;
use crate::project::configs::{Config, Role};

/// Adds `edits` to the planned `stages`, and notes in `record` what they take out of `instructions`.
pub fn edit(
    stages: &mut Vec<Vec<Change>>,
    survey: &Survey,
    edits: &[ConfigEdit],
    record: &mut Vec<RemovedInstructions>,
) -> Result<(), Error> {
    for ConfigEdit { config, edit } in edits {
        let config = survey.configs.own.find(config).ok_or_else(|| project::Error::OutsideProject(config.clone()))?;
        let edit_root = |root: Node| match edit {
            SettingEdit::RemoveInstructions(entries) => {
                let (document, removed) = remove_instructions(root, entries, survey.project.relative(&config.path))?;
                // A run that was killed before it saved the config has already recorded this.
                record.retain(|earlier| *earlier != removed);
                record.push(removed);
                Ok(document)
            }
            SettingEdit::Nest { key, under } => root.nest(key, under),
            SettingEdit::Push { list, value } => push(root, list, value),
        };
        Draft::revise(stages, config, |draft| draft.edit_root(edit_root))?;
        if removed_instructions::invalid_because(record).is_some() {
            return Err(project::Error::TooLarge(config.path.clone()).into());
        }
    }
    Ok(())
}

fn remove_instructions(
    root: Node,
    entries: &[String],
    config: String,
) -> Result<(Document, RemovedInstructions), EditError> {
    let (shortened, cuts) = root.get(INSTRUCTIONS).ok_or(EditError::WrongTarget)?.cut_strings(entries)?;
    let (without_list, list) = shortened.root().and_then(|root| root.cut_empty_list(INSTRUCTIONS)).unzip();
    Ok((without_list.unwrap_or(shortened), RemovedInstructions { config, entries: entries.to_vec(), cuts, list }))
}

impl Plan {
    /// Puts back what `record` says was taken out of `instructions`, starting with the latest.
    pub(super) fn restore_instructions(
        &mut self,
        survey: &Survey,
        record: &[RemovedInstructions],
    ) -> Result<(), Error> {
        for removed in record.iter().rev() {
            let Some(config) = config_to_restore(survey, removed) else {
                self.notices.push(Notice::NotRestored(removed.entries.clone()));
                continue;
            };
            Draft::revise(&mut self.stages, config, |draft| {
                draft.edit_root(|root| match (&removed.list, root.get(INSTRUCTIONS)) {
                    (Some(list), None) => root.restore_empty_list(INSTRUCTIONS, list),
                    _ => Ok(root.document().clone()),
                })?;
                draft.edit_root(|root| {
                    let (document, added) = restore_entries(root, removed)?;
                    self.restored.extend(added.into_iter().map(|entry| (config.path.clone(), entry.clone())));
                    Ok(document)
                })
            })?;
        }
        Ok(())
    }
}

/// A receipt is not trusted, so this only ever picks one of the project's configs. If the recorded
/// one is gone it was probably renamed, and the plugin's entry went with it.
fn config_to_restore<'a>(survey: &'a Survey, removed: &RemovedInstructions) -> Option<&'a Config> {
    let own = &survey.configs.own;
    let recorded = own.find(&survey.project.root.join(&removed.config)).filter(|config| config.exists());
    let config = recorded.or_else(|| Some(own.entries().find(|(_, entry)| entry.role == Role::Own)?.0))?;
    config.setting(INSTRUCTIONS).is_none_or(|list| list.kind() == Kind::Array).then_some(config)
}

/// Restores the exact bytes if the list is as it was left, and otherwise appends. Also returns the entries that were missing.
fn restore_entries<'a>(root: Node, removed: &'a RemovedInstructions) -> Result<(Document, Vec<&'a String>), EditError> {
    let list = root.get(INSTRUCTIONS);
    let present: HashSet<_> = list.into_iter().flat_map(Node::children).filter_map(Node::as_string).collect();
    let missing: Vec<_> = removed.entries.iter().filter(|entry| !present.contains(*entry)).collect();
    let append =
        |document: Document, entry| push(document.root().ok_or(EditError::WrongTarget)?, INSTRUCTIONS, &json!(entry));
    let document = match list.and_then(|list| list.restore_strings(&removed.entries, &removed.cuts)) {
        Some(exact) => exact,
        None => missing.iter().try_fold(root.document().clone(), append)?,
    };
    Ok((document, missing))
}

fn push(root: Node, key: &str, value: &Value) -> Result<Document, EditError> {
    root.get(key).map_or_else(|| root.insert(key, &json!([value])), |list| list.push(value))
}
