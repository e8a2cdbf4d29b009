//! Reading a project, and the configs around it, into plain data.

mod config;
mod configs;
mod copies;
mod effective;
mod entry;
mod file;
#[cfg(test)]
mod imagined;
mod package;
mod tree;

use std::path::PathBuf;

pub use config::{Config, Unreadable, require};
pub use configs::Listed;
pub use copies::Provider;
pub use entry::{Entry, List, RULES_PLUGIN, Role, options_of, spec_of};
pub use file::{MAX_FILE_SIZE, read_file};
pub use package::{FileState, Package};

use super::options::{RULE_DIRECTORIES, as_list, edited};
use super::paths::finds_anything;
use super::{Error, Goal, Project, Request, Scope, host, scratch};
use crate::editors;
use crate::jsonc::Node;
use configs::Configs;
use entry::Classifier;

pub struct Survey {
    pub project: Project,
    /// The project's configs in OpenCode's order, those that do not exist yet included.
    pub configs: Configs,
    /// The other configs that OpenCode loads here. They are never written.
    pub outer: Configs,
    /// The config in the environment, then the system's, which OpenCode loads after the project's.
    pub last: Configs,
    /// The TUI's `cli.json`, which is never written either.
    pub tui: Configs,
    pub package: Result<Package, Error>,
    /// The other copies of the plugin that these configs name.
    pub copies: Vec<Provider>,
    /// The one of them that the project can only inherit.
    pub provider: Option<Provider>,
    /// The folders and files of other editors' rules in the root.
    pub other_rules: Vec<&'static str>,
    /// The rule folders, files and globs that were asked for and find nothing.
    pub absent_sources: Vec<PathBuf>,
    /// Temporary files of a run that was killed.
    pub leftovers: Vec<PathBuf>,
}

impl Survey {
    /// Reads everything that a plan depends on. What cannot be read is recorded, for the plan to judge.
    pub fn take(project: &Project, request: &Request) -> Self {
        let classifier = Classifier::new(project, &request.adopt);
        let own_paths = config_paths(project, request);
        let mut outer_paths = match project.scope {
            Scope::Project => host::outer_configs(&project.root),
            Scope::Global => host::extra_config().into_iter().collect(),
        };
        outer_paths.retain(|path| !own_paths.contains(path) && path.exists());
        let configs = Configs::read(own_paths, &classifier);
        let outer = Configs::read(outer_paths, &classifier);
        let package = Package::read(project, request.force);

        let targets = configs.readable.iter().map(|config| config.target.clone());
        let mut leftovers: Vec<_> =
            (targets.chain(project.creatable_directories())).flat_map(|path| scratch::leftovers(&path)).collect();
        leftovers.extend(package.iter().flat_map(|package| package.leftovers.clone()));

        let read_inline =
            |bytes: Vec<u8>| Config::from_bytes(format!("${}", host::INLINE_CONFIG).into(), &bytes, None, &classifier);
        let system = host::system_configs().into_iter().filter(|path| path.exists() && configs.find(path).is_none());
        let system = system.map(|path| Config::read(path, &classifier));
        let last = Configs::of(host::inline_config().map(read_inline).into_iter().chain(system));
        let copies = copies::find(project, [&outer, &configs, &last], &request.upstream);
        Self {
            project: project.clone(),
            provider: copies::provider(project, &copies, &last, &request.upstream),
            absent_sources: absent_sources(project, request),
            copies,
            last,
            tui: Configs::read(host::tui_config().filter(|path| path.exists()), &classifier),
            other_rules: other_rules(project, request),
            configs,
            outer,
            package,
            leftovers,
        }
    }

    /// Whether the project has a copy of its own, or an entry for one that has gone missing.
    pub fn is_installed(&self) -> bool {
        self.package.as_ref().is_ok_and(|package| package.receipt.is_some())
            || self.configs.entries().any(|(_, entry)| entry.role == Role::Own)
    }

    /// Whether one of the project's configs lists the plugin, by its path or by its npm name.
    pub fn has_entry(&self) -> bool {
        self.configs.entries().any(|(_, entry)| matches!(entry.role, Role::Own | Role::Legacy))
    }

    /// The copy from outside that serves this project, unless the project has one of its own.
    pub fn inheritable(&self) -> Option<&Provider> {
        let is_outer = |provider: &&Provider| {
            self.configs.find(&provider.config).is_none() || self.project.outer_owner(&provider.package).is_some()
        };
        self.provider.as_ref().filter(is_outer).filter(|_| !self.is_installed())
    }

    /// All the configs that were read.
    pub fn levels(&self) -> [&Configs; 4] {
        [&self.outer, &self.configs, &self.last, &self.tui]
    }

    /// The entries in configs that are not the project's.
    pub fn entries_outside(&self) -> impl Iterator<Item = Listed<'_>> {
        [&self.outer, &self.last, &self.tui].into_iter().flat_map(Configs::entries)
    }

    /// Every config that OpenCode reads for this project, in its order.
    pub fn configs_in_load_order(&self) -> Vec<&Config> {
        let mut configs: Vec<_> = self.outer.readable.iter().chain(&self.configs.readable).collect();
        configs.sort_by_key(|config| host::loads_late(&config.path));
        configs.extend(&self.last.readable);
        configs
    }

    pub fn entries_in_load_order(&self) -> Vec<Listed<'_>> {
        let configs = self.configs_in_load_order().into_iter();
        configs.flat_map(|config| config.entries.iter().map(move |entry| (config, entry))).collect()
    }

    /// The rule directories that `cli.json` gives the sidebar.
    pub fn tui_rule_directories(&self) -> Vec<String> {
        let ours = self.tui.entries().filter(|(_, entry)| matches!(entry.role, Role::Own | Role::OtherCopy(_)));
        let list = ours.last().and_then(|(config, entry)| options_of(config.node(entry))?.get(RULE_DIRECTORIES));
        list.into_iter().flat_map(Node::children).filter_map(Node::as_string).collect()
    }

    /// The `-id` entry that switches the plugin off: one that comes after all of the plugin's own.
    pub fn disabler(&self) -> Option<Listed<'_>> {
        let entries = self.entries_in_load_order();
        let mut switches = entries
            .into_iter()
            .filter(|(_, entry)| matches!(entry.role, Role::Own | Role::OtherCopy(_) | Role::Legacy | Role::Disabler));
        let is_listed = switches.any(|(_, entry)| entry.role != Role::Disabler);
        switches.next_back().filter(|(_, entry)| is_listed && entry.role == Role::Disabler)
    }
}

/// Whether `project` has our install, an entry of ours, or a broken config that may hold one.
pub fn concerns_us(project: &Project, request: &Request) -> bool {
    if project.has_receipt() || (request.goal == Goal::Uninstall && project.has_leftovers()) {
        return true;
    }
    let configs = Configs::read(project.configs(), &Classifier::new(project, &request.adopt));
    let is_ours = |role: &Role| {
        matches!(role, Role::Own | Role::Legacy)
            || role.other_package().is_some_and(|package| project.outer_owner(package).is_some())
    };
    configs.entries().any(|(_, entry)| is_ours(&entry.role))
        || configs.unreadable.iter().any(|unreadable| unreadable.may_mention_us)
}

/// The configs that `request` may write to.
pub fn config_paths(project: &Project, request: &Request) -> Vec<PathBuf> {
    let mut paths = project.configs();
    paths.extend(request.config.clone().filter(|path| !paths.contains(path)));
    paths
}

fn other_rules(project: &Project, request: &Request) -> Vec<&'static str> {
    // Only `install` and those who just look speak of them.
    let is_asked = project.scope == Scope::Project && (request.goal == Goal::Install || request.dry_run);
    if is_asked { editors::rule_places(&project.root) } else { Vec::new() }
}

fn absent_sources(project: &Project, request: &Request) -> Vec<PathBuf> {
    let asked_for = edited(serde_json::json!({}), &request.options);
    let sources = as_list(&asked_for[RULE_DIRECTORIES])
        .iter()
        .filter_map(|source| Some(host::expand_home(source.as_str()?.trim())));
    // A relative path in the global options counts from each project's root, so there is nowhere to look.
    let sources = sources.filter(|source| project.scope == Scope::Project || source.is_absolute());
    sources.filter(|source| !finds_anything(&project.root, source)).map(|source| project.root.join(source)).collect()
}
