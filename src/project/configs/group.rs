//! Several config files that OpenCode loads one after another.

use std::path::{Path, PathBuf};

use super::{Classifier, Config, PluginEntry, Role, UnreadableConfig};

/// An entry, with the config that it stands in.
pub type EntryInConfig<'a> = (&'a Config, &'a PluginEntry);

/// Several configs, in the order in which OpenCode loads them.
#[derive(Default)]
pub struct ConfigGroup {
    pub readable: Vec<Config>,
    pub unreadable: Vec<UnreadableConfig>,
}

impl ConfigGroup {
    pub fn read(paths: impl IntoIterator<Item = PathBuf>, classifier: &Classifier) -> Self {
        Self::of(paths.into_iter().map(|path| Config::read(path, classifier)))
    }

    pub fn of(results: impl IntoIterator<Item = Result<Config, Box<UnreadableConfig>>>) -> Self {
        let mut configs = Self::default();
        for result in results {
            match result {
                Ok(config) => configs.add(config),
                Err(unreadable) => configs.unreadable.push(*unreadable),
            }
        }
        configs
    }

    /// Adds `config`. If several paths lead to one file, only one of them is kept, so that the file is edited once.
    fn add(&mut self, mut config: Config) {
        let priority = |config: &Config| (config.entries.iter().any(|entry| entry.role == Role::Own), !config.is_link);
        match self.readable.iter_mut().find(|known| known.target == config.target) {
            Some(known) => {
                if priority(&config) > priority(known) {
                    std::mem::swap(known, &mut config);
                }
                known.aliases.extend(config.aliases.into_iter().chain([config.path]));
            }
            None => self.readable.push(config),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = EntryInConfig<'_>> {
        self.readable.iter().flat_map(Config::located_entries)
    }

    pub fn find(&self, path: &Path) -> Option<&Config> {
        self.readable.iter().find(|config| config.path == path || config.aliases.iter().any(|alias| alias == path))
    }
}
