//! Every config that OpenCode loads for a project.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::entry::is_copy_of_plugin;
use super::{Classifier, Config, ConfigGroup, EntryInConfig, Role};
use crate::bundle::NAME;
use crate::project::{Project, Scope, config_paths};

pub struct Configs {
    pub(super) project: Project,
    /// The project's configs in OpenCode's order, including those that do not exist yet. Only these are ever written.
    pub own: ConfigGroup,
    /// The global config, `$OPENCODE_CONFIG`, and the configs in the directories above the project.
    pub outer: ConfigGroup,
    /// `$OPENCODE_CONFIG_CONTENT` and the system's configs, which OpenCode loads after the project's.
    pub last: ConfigGroup,
    /// The TUI's `cli.json`.
    pub tui: ConfigGroup,
    /// The first copy of the plugin in a directory such as `.opencode/plugins`. It needs no entry, and loads before all.
    pub auto_loaded: Option<PathBuf>,
}

impl Configs {
    /// Reads the configs of `project`, with `custom` among its own. Entries for the npm packages in
    /// `replaced` count as legacy entries of this plugin. A config that cannot be read is recorded as such.
    pub fn read(project: &Project, custom: Option<&Path>, replaced: &[String]) -> Self {
        let classifier = Classifier::new(project, replaced);
        let own_paths = project.configs_with(custom);
        let mut outer_paths = match project.scope {
            Scope::Project => config_paths::outer_configs(&project.root),
            Scope::Global => config_paths::extra_config().into_iter().collect(),
        };
        outer_paths.retain(|path| !own_paths.contains(path) && path.exists());
        let own = ConfigGroup::read(own_paths, &classifier);

        let inline = config_paths::inline_config().map(|bytes| {
            Config::from_bytes(format!("${}", config_paths::INLINE_CONFIG).into(), &bytes, None, &classifier)
        });
        let system =
            config_paths::system_configs().into_iter().filter(|path| path.exists() && own.find(path).is_none());
        let mut configs = Self {
            auto_loaded: auto_loaded_copy(project),
            project: project.clone(),
            outer: ConfigGroup::read(outer_paths, &classifier),
            last: ConfigGroup::of(inline.into_iter().chain(system.map(|path| Config::read(path, &classifier)))),
            tui: ConfigGroup::read(config_paths::tui_config().filter(|path| path.exists()), &classifier),
            own,
        };
        configs.mark_enabling_entries();
        configs
    }

    /// Builds the configs of a project that has none but its `own`.
    #[cfg(test)]
    pub fn only(project: &Project, own: ConfigGroup) -> Self {
        let none = ConfigGroup::default;
        Self { project: project.clone(), own, outer: none(), last: none(), tui: none(), auto_loaded: None }
    }

    /// Tells whether one of the project's configs lists the plugin, by its path or by its npm name.
    pub fn has_entry(&self) -> bool {
        self.own.entries().any(|(_, entry)| matches!(entry.role, Role::Own | Role::Legacy))
    }

    /// Returns all the configs that were read.
    pub fn groups(&self) -> [&ConfigGroup; 4] {
        [&self.outer, &self.own, &self.last, &self.tui]
    }

    /// Returns the entries in configs that are not the project's.
    pub fn entries_outside(&self) -> impl Iterator<Item = EntryInConfig<'_>> {
        [&self.outer, &self.last, &self.tui].into_iter().flat_map(ConfigGroup::entries)
    }

    /// Lists the project's configs and those around it, in the order in which OpenCode reads them.
    pub fn in_load_order(&self) -> Vec<&Config> {
        let mut configs: Vec<_> = self.outer.readable.iter().chain(&self.own.readable).collect();
        configs.sort_by_key(|config| config_paths::is_in_dot_directory(&config.path));
        configs.extend(&self.last.readable);
        configs
    }

    /// Like [`Self::in_load_order`], but leaves out the configs that the environment tells OpenCode to skip.
    pub fn loaded(&self) -> Vec<&Config> {
        let mut configs = self.in_load_order();
        if config_paths::project_configs_disabled_by().is_some() {
            configs.retain(|Config { path, .. }| {
                path.parent() == config_paths::global_directory()
                    || config_paths::extra_config().as_ref() == Some(path)
                    || self.last.find(path).is_some()
            });
        }
        configs
    }

    pub fn loaded_entries(&self) -> Vec<EntryInConfig<'_>> {
        self.loaded().into_iter().flat_map(Config::located_entries).collect()
    }

    /// Finds the `-id` entry that switches the plugin off, unless a later entry switches it on again.
    pub fn disabling_entry(&self) -> Option<EntryInConfig<'_>> {
        let mut switch = Switch::new(self);
        for (config, entry) in self.loaded_entries() {
            switch.pass((config, entry));
        }
        switch.disabled_by
    }

    /// Our bare name is an npm entry, except where it names a copy that an earlier entry has switched off.
    /// So `["-*", "opencode-toolkit"]` is an allow-list, and OpenCode fetches nothing for it.
    fn mark_enabling_entries(&mut self) {
        let (mut switch, mut enabling) = (Switch::new(self), HashSet::new());
        for (config, entry) in self.in_load_order().into_iter().flat_map(Config::located_entries) {
            if entry.spec == NAME && switch.disabled_by.is_some() {
                enabling.insert((config.path.clone(), entry.list, entry.index));
            }
            switch.pass((config, entry));
        }
        for config in [&mut self.outer, &mut self.own, &mut self.last].into_iter().flat_map(|group| &mut group.readable)
        {
            for entry in config.entries.iter_mut().filter(|entry| entry.spec == NAME) {
                if enabling.contains(&(config.path.clone(), entry.list, entry.index)) {
                    entry.role = Role::Enable;
                }
            }
        }
    }
}

/// Follows whether the plugin is on or off as OpenCode goes through the entries.
struct Switch<'a> {
    has_copy: bool,
    disabled_by: Option<EntryInConfig<'a>>,
}

impl<'a> Switch<'a> {
    fn new(configs: &Configs) -> Self {
        Self { has_copy: configs.auto_loaded.is_some(), disabled_by: None }
    }

    fn pass(&mut self, (config, entry): EntryInConfig<'a>) {
        self.has_copy |= entry.role.loads_plugin();
        if entry.role == Role::Disable && self.has_copy {
            self.disabled_by = Some((config, entry));
        } else if entry.role == Role::Enable || entry.role.loads_plugin() {
            self.disabled_by = None;
        }
    }
}

fn auto_loaded_copy(project: &Project) -> Option<PathBuf> {
    config_paths::plugin_directories(&project.root).into_iter().find_map(|directory| {
        let plugins = directory.read_dir().ok()?.flatten().map(|plugin| plugin.path());
        plugins.filter(|plugin| is_copy_of_plugin(plugin)).min()
    })
}
