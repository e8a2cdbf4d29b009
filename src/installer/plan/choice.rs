//! Which entry stays, and in which config.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::validate::{validate_agreement, validate_entry};
use crate::installer::survey::Survey;
use crate::installer::{Error, PluginCopy, Request};
use crate::project::configs::{Config, EntryInConfig, PluginEntry, PluginList, Role};
use crate::project::{self, config_paths};

/// What becomes of the entries that are ours.
pub struct Choice<'a> {
    /// Where the one remaining entry has to lead.
    pub package: PathBuf,
    is_inherited: bool,
    /// The config that gets the entry.
    pub home: &'a Config,
    /// The entry that it is made from, if there is one.
    pub keeper: Option<EntryInConfig<'a>>,
    pub others: Vec<EntryInConfig<'a>>,
}

impl<'a> Choice<'a> {
    /// Chooses for the project's own package, or for the one that it inherits from `copy`.
    pub fn make(survey: &'a Survey, request: &Request, copy: Option<&PluginCopy>) -> Result<Self, Error> {
        let inherited = copy.map(|copy| copy.package.as_path());
        let mut ours: Vec<EntryInConfig> = (survey.configs.own.entries())
            .filter(|(_, entry)| {
                leads_to(inherited, entry) || matches!(entry.role, Role::Legacy | Role::MissingCopy(_))
            })
            .collect();
        ours.iter().try_for_each(|(config, entry)| validate_entry(config, entry, &request.options))?;
        validate_agreement(&ours, &request.options)?;

        // The entry with options is kept, then one that no `-id` follows, then the one that needs the least change.
        let all = survey.configs.loaded_entries();
        let last_disable = all.iter().rposition(|(_, entry)| entry.role == Role::Disable).unwrap_or_default();
        let disabled: HashSet<_> = all[..last_disable].iter().map(|(_, entry)| std::ptr::from_ref(*entry)).collect();
        let worth = |(config, entry): EntryInConfig| {
            let is_requested = request.config.as_ref() == Some(&config.path);
            (
                config.options(entry).is_some(),
                is_requested,
                !disabled.contains(&std::ptr::from_ref(entry)),
                config.node(entry).has_comments(),
                leads_to(inherited, entry),
                entry.list,
            )
        };
        let keeper = (0..ours.len()).min_by_key(|&index| Reverse(worth(ours[index]))).map(|index| ours.remove(index));
        let has_options =
            keeper.is_some_and(|(config, entry)| config.options(entry).is_some()) || !request.options.is_empty();
        let must_load_late = has_options && copy.is_some_and(|copy| copy.loads_late);
        Ok(Self {
            package: inherited.map_or_else(|| survey.project.package(), Path::to_owned),
            is_inherited: inherited.is_some(),
            home: choose_config(survey, request, keeper, must_load_late)?,
            keeper,
            others: ours,
        })
    }

    pub fn leads_there(&self, entry: &PluginEntry) -> bool {
        leads_to(self.is_inherited.then_some(&self.package), entry)
    }

    pub fn is_home(&self, config: &Config) -> bool {
        config.path == self.home.path
    }

    /// The keeper, if it is not under `plugins` in its home yet.
    pub fn must_move(&self) -> Option<EntryInConfig<'a>> {
        self.keeper.filter(|(config, entry)| !self.is_home(config) || entry.list != PluginList::V2)
    }

    /// The entries to take out of `config`.
    pub fn surplus_in(&self, config: &Config) -> Vec<&'a PluginEntry> {
        let leaving = self.others.iter().copied().chain(self.must_move());
        leaving.filter(|(of, _)| of.path == config.path).map(|(_, entry)| entry).collect()
    }
}

/// Whether `entry` leads to the `inherited` package, or without one to the project's own.
fn leads_to(inherited: Option<&Path>, entry: &PluginEntry) -> bool {
    match inherited {
        Some(package) => entry.role.other_package().is_some_and(|other| other == package),
        None => entry.role == Role::Own,
    }
}

pub fn choose_config<'a>(
    survey: &'a Survey,
    request: &Request,
    keeper: Option<EntryInConfig<'a>>,
    must_load_late: bool,
) -> Result<&'a Config, Error> {
    let configs = &survey.configs.own;
    let suits = |config: &&Config| !must_load_late || config_paths::is_in_dot_directory(&config.path);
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
        None => keeper
            .map(|(config, _)| config)
            .filter(suits)
            .or_else(|| configs.readable.iter().filter(suits).min_by_key(preference)),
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
