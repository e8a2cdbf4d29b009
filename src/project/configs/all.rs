//! Every config that OpenCode loads for a project.

use std::path::Path;

use super::{Classifier, Config, ConfigGroup, EntryInConfig, Role, options_of};
use crate::jsonc::Node;
use crate::project::options::RULE_DIRECTORIES;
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
        Self {
            project: project.clone(),
            outer: ConfigGroup::read(outer_paths, &classifier),
            last: ConfigGroup::of(inline.into_iter().chain(system.map(|path| Config::read(path, &classifier)))),
            tui: ConfigGroup::read(config_paths::tui_config().filter(|path| path.exists()), &classifier),
            own,
        }
    }

    /// Builds the configs of a project that has none but its `own`.
    #[cfg(test)]
    pub fn only(project: &Project, own: ConfigGroup) -> Self {
        let none = ConfigGroup::default;
        Self { project: project.clone(), own, outer: none(), last: none(), tui: none() }
    }

    /// Whether one of the project's configs lists the plugin, by its path or by its npm name.
    pub fn has_entry(&self) -> bool {
        self.own.entries().any(|(_, entry)| matches!(entry.role, Role::Own | Role::Legacy))
    }

    /// All the configs that were read.
    pub fn groups(&self) -> [&ConfigGroup; 4] {
        [&self.outer, &self.own, &self.last, &self.tui]
    }

    /// The entries in configs that are not the project's.
    pub fn entries_outside(&self) -> impl Iterator<Item = EntryInConfig<'_>> {
        [&self.outer, &self.last, &self.tui].into_iter().flat_map(ConfigGroup::entries)
    }

    /// Every config that OpenCode reads for this project, in its order.
    pub fn in_load_order(&self) -> Vec<&Config> {
        let mut configs: Vec<_> = self.outer.readable.iter().chain(&self.own.readable).collect();
        configs.sort_by_key(|config| config_paths::is_in_dot_directory(&config.path));
        configs.extend(&self.last.readable);
        configs
    }

    pub fn entries_in_load_order(&self) -> Vec<EntryInConfig<'_>> {
        let configs = self.in_load_order().into_iter();
        configs.flat_map(|config| config.entries.iter().map(move |entry| (config, entry))).collect()
    }

    /// The rule directories that `cli.json` gives the sidebar.
    pub fn tui_rule_directories(&self) -> Vec<String> {
        let ours = self.tui.entries().filter(|(_, entry)| matches!(entry.role, Role::Own | Role::OtherCopy(_)));
        let list = ours.last().and_then(|(config, entry)| options_of(config.node(entry))?.get(RULE_DIRECTORIES));
        list.into_iter().flat_map(Node::children).filter_map(Node::as_string).collect()
    }

    /// The `-id` entry that switches the plugin off: one that comes after all of the plugin's own.
    pub fn disabling_entry(&self) -> Option<EntryInConfig<'_>> {
        let entries = self.entries_in_load_order();
        let mut switches = entries
            .into_iter()
            .filter(|(_, entry)| matches!(entry.role, Role::Own | Role::OtherCopy(_) | Role::Legacy | Role::Disable));
        let is_listed = switches.any(|(_, entry)| entry.role != Role::Disable);
        switches.next_back().filter(|(_, entry)| is_listed && entry.role == Role::Disable)
    }
}
