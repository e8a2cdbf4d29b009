//! Plans the changes to the plugin lists in the configs.

use serde_json::json;

use super::choice::{Choice, choose_config};
use super::draft::Draft;
use super::{Change, OldEntry, Plan, ProjectEntry};
use crate::installer::receipt::CreatedInConfig;
use crate::installer::survey::Survey;
use crate::installer::{Error, Operation, PluginCopy, Request};
use crate::paths::{local_spec, with_slashes};
use crate::project::configs::{Config, EntryInConfig, PluginEntry, Role, options_of};
use crate::project::options::{OptionEdit, edited};

impl Plan {
    /// Leaves the project with exactly one entry, and returns a stage for each config. The config that gets the entry
    /// is written first, so that a run that is killed halfway cannot lose the options.
    pub(super) fn register(
        &mut self,
        survey: &Survey,
        request: &Request,
        choice: &Choice,
        created: &mut CreatedInConfig,
    ) -> Result<Vec<Vec<Change>>, Error> {
        // The receipt's `created` describes the config that has the entry now. If the entry moves, that config is
        // cleaned up and the record starts afresh.
        let changes_config = !choice.target.entries.iter().any(|entry| choice.names_package(entry));
        let created_in_old_config = if changes_config { std::mem::take(created) } else { CreatedInConfig::default() };

        let mut draft = Draft::of(choice.target);
        self.entry = Some(write_entry(&mut draft, choice, &request.options, created)?);
        draft.remove(&choice.entries_to_remove_from(choice.target))?;
        let mut stages = vec![Vec::from_iter(draft.finish()?)];
        for config in survey.configs.own.readable.iter().filter(|config| !choice.is_target(config)) {
            let had_entry = config.entries.iter().any(|entry| entry.role == Role::Own);
            let created = if had_entry { created_in_old_config } else { CreatedInConfig::default() };
            remove_entries(&mut stages, config, &choice.entries_to_remove_from(config), created)?;
        }

        self.migrated_entries.extend(choice.kept.filter(|(_, entry)| !choice.names_package(entry)).map(OldEntry::from));
        self.removed_entries.extend(choice.others.iter().copied().map(OldEntry::from));
        Ok(stages)
    }

    /// Removes every entry that names the project's package, or an outer package that no longer exists.
    pub(super) fn unregister(
        &mut self,
        survey: &Survey,
        request: &Request,
        created: CreatedInConfig,
    ) -> Result<(), Error> {
        let is_ours = |entry: &&PluginEntry| match &entry.role {
            Role::Own | Role::MissingCopy(_) => true,
            Role::OtherCopy(package) => request.ancestors.uninstalled.contains(package),
            _ => false,
        };
        for config in &survey.configs.own.readable {
            let entries: Vec<_> = config.entries.iter().filter(is_ours).collect();
            self.removed_entries.extend(entries.iter().map(|entry| OldEntry::from((config, *entry))));
            remove_entries(&mut self.stages, config, &entries, created)?;
        }
        Ok(())
    }
}

impl From<EntryInConfig<'_>> for OldEntry {
    fn from((config, entry): EntryInConfig) -> Self {
        Self { config: config.path.clone(), spec: entry.spec.clone(), source: config.node(entry).source() }
    }
}

/// Writes the project's one entry into the draft of its config.
fn write_entry(
    draft: &mut Draft,
    choice: &Choice,
    edits: &[OptionEdit],
    created: &mut CreatedInConfig,
) -> Result<ProjectEntry, Error> {
    // An entry that already works keeps its spelling.
    let working = choice.kept.filter(|(config, entry)| choice.is_target(config) && choice.names_package(entry));
    let spec =
        working.map_or_else(|| local_spec(&choice.target.path, &choice.package), |(_, entry)| entry.spec.clone());
    let index = match choice.kept {
        None if edits.is_empty() => draft.add(&json!(spec), created)?,
        None => draft.add(&json!({ "package": spec, "options": edited(json!({}), edits) }), created)?,
        Some((config, entry)) => {
            let index = if choice.entry_to_move().is_some() {
                draft.add_copy(config.node(entry), created)?
            } else {
                entry.index
            };
            draft.normalize(index, working.is_none().then_some(&spec))?;
            index
        }
    };
    // Only another plugin's entry can add options. Validation has shown that our own entries all have the same ones.
    let replaces_other_plugin = choice.others.iter().chain(&choice.kept).any(|(_, entry)| entry.is_other_plugin());
    for options in choice
        .others
        .iter()
        .filter(|_| replaces_other_plugin)
        .filter_map(|(config, entry)| options_of(config.node(entry)))
    {
        draft.merge(index, options)?;
    }
    let options = draft.configure(index, edits, *created)?;
    Ok(ProjectEntry { config: choice.target.path.clone(), spec, package: choice.package.clone(), options })
}

/// Builds the error that refuses a second copy. It shows the entry with which the project can inherit the first.
pub fn shadowed(survey: &Survey, request: &Request, copy: &PluginCopy, is_ancestor: bool) -> Error {
    let legacy = survey.configs.own.entries().find(|(_, entry)| entry.role == Role::Legacy);
    if request.operation == Operation::Update && legacy.is_none() && request.options.is_empty() {
        return Error::NotInstalled(survey.project.root.clone());
    }
    let config = match choose_config(survey, request, legacy, copy.is_named_in_dot_directory) {
        Ok(config) => config.path.clone(),
        Err(error) => return error,
    };
    let spec = if is_ancestor { local_spec(&config, &copy.package) } else { with_slashes(&copy.package) };
    let options =
        edited(legacy.and_then(|(config, entry)| config.options(entry)).unwrap_or(json!({})), &request.options);
    let entry = json!({ "package": spec, "options": options }).to_string();
    Error::Shadowed { copy: Box::new(copy.clone()), config, entry }
}

fn remove_entries(
    stages: &mut Vec<Vec<Change>>,
    config: &Config,
    entries: &[&PluginEntry],
    created: CreatedInConfig,
) -> Result<(), Error> {
    if entries.is_empty() {
        return Ok(());
    }
    Draft::revise(stages, config, |draft| draft.remove(entries).and_then(|()| draft.remove_created(created)))
}
