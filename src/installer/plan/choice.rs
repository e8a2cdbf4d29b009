//! Chooses which of the plugin's entries stays, and in which config.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::validate::{validate_agreement, validate_entry};
use crate::installer::survey::Survey;
use crate::installer::{Error, PluginCopy, Request};
use crate::project::configs::{Config, EntryInConfig, PluginEntry, PluginList, Role};
use crate::project::{self, config_paths};

/// What happens to the plugin's entries in a project's configs.
pub struct Choice<'a> {
    /// The package that the remaining entry must name.
    pub package: PathBuf,
    is_inherited: bool,
    /// The config that gets the entry.
    pub target: &'a Config,
    /// The existing entry that is kept, if there is one.
    pub kept: Option<EntryInConfig<'a>>,
    pub others: Vec<EntryInConfig<'a>>,
}

impl<'a> Choice<'a> {
    /// Chooses the entry for the project's own package, or for `copy` if the project inherits that.
    pub fn make(survey: &'a Survey, request: &Request, copy: Option<&PluginCopy>) -> Result<Self, Error> {
        let inherited = copy.map(|copy| copy.package.as_path());
        let mut ours: Vec<EntryInConfig> = (survey.configs.own.entries())
            .filter(|(_, entry)| names(inherited, entry) || matches!(entry.role, Role::Legacy | Role::MissingCopy(_)))
            .collect();
        ours.iter().try_for_each(|(config, entry)| validate_entry(config, entry, &request.options))?;
        validate_agreement(&ours, &request.options)?;

        // The entry with options is kept, then one that no `-id` follows, then the one that needs the least change.
        let all = survey.configs.loaded_entries();
        let last_disable = all.iter().rposition(|(_, entry)| entry.role == Role::Disable).unwrap_or_default();
        let disabled: HashSet<_> = all[..last_disable].iter().map(|(_, entry)| std::ptr::from_ref(*entry)).collect();
        let priority = |(config, entry): EntryInConfig| {
            let is_requested = request.config.as_ref() == Some(&config.path);
            (
                config.options(entry).is_some(),
                is_requested,
                !disabled.contains(&std::ptr::from_ref(entry)),
                config.node(entry).has_comments(),
                names(inherited, entry),
                entry.list,
            )
        };
        let kept = (0..ours.len()).min_by_key(|&index| Reverse(priority(ours[index]))).map(|index| ours.remove(index));
        let has_options =
            kept.is_some_and(|(config, entry)| config.options(entry).is_some()) || !request.options.is_empty();
        let needs_dot_directory = has_options && copy.is_some_and(|copy| copy.is_named_in_dot_directory);
        Ok(Self {
            package: inherited.map_or_else(|| survey.project.package(), Path::to_owned),
            is_inherited: inherited.is_some(),
            target: choose_config(survey, request, kept, needs_dot_directory)?,
            kept,
            others: ours,
        })
    }

    pub fn names_package(&self, entry: &PluginEntry) -> bool {
        names(self.is_inherited.then_some(&self.package), entry)
    }

    pub fn is_target(&self, config: &Config) -> bool {
        config.path == self.target.path
    }

    /// Returns the kept entry if it is not yet under `plugins` in the chosen config.
    pub fn entry_to_move(&self) -> Option<EntryInConfig<'a>> {
        self.kept.filter(|(config, entry)| !self.is_target(config) || entry.list != PluginList::V2)
    }

    /// Returns the entries to take out of `config`.
    pub fn entries_to_remove_from(&self, config: &Config) -> Vec<&'a PluginEntry> {
        let leaving = self.others.iter().copied().chain(self.entry_to_move());
        leaving.filter(|(of, _)| of.path == config.path).map(|(_, entry)| entry).collect()
    }
}

/// Tells whether `entry` names the `inherited` package or, if there is none, the project's own.
fn names(inherited: Option<&Path>, entry: &PluginEntry) -> bool {
    match inherited {
        Some(package) => entry.role.other_package().is_some_and(|other| other == package),
        None => entry.role == Role::Own,
    }
}

pub fn choose_config<'a>(
    survey: &'a Survey,
    request: &Request,
    kept: Option<EntryInConfig<'a>>,
    needs_dot_directory: bool,
) -> Result<&'a Config, Error> {
    let configs = &survey.configs.own;
    let is_eligible = |config: &&Config| !needs_dot_directory || config_paths::is_in_dot_directory(&config.path);
    let preference = |config: &&Config| {
        // An existing `.jsonc` beats the `.json` beside it; a new config is a `.json`.
        (
            !config.exists(),
            !config.has_list,
            config_paths::is_in_dot_directory(&config.path),
            config.is_jsonc() != config.exists(),
        )
    };
    let chosen = match &request.config {
        Some(path) => configs.find(path),
        None => kept
            .map(|(config, _)| config)
            .filter(is_eligible)
            .or_else(|| configs.readable.iter().filter(is_eligible).min_by_key(preference)),
    };
    let fallback: &Path = request.config.as_ref().unwrap_or(&survey.project.root);
    chosen.ok_or_else(|| {
        configs
            .unreadable
            .first()
            .map_or_else(|| project::Error::OutsideProject(fallback.to_owned()), |first| first.error.clone())
            .into()
    })
}
