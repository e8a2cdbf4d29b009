//! Reads a project, and the configs around it, into plain data.

mod copies;
#[cfg(test)]
mod fake;
mod package;
mod tree;

use std::path::{Path, PathBuf};

pub use package::{FileState, Package};

use super::{Error, Operation, PluginCopy, Request};
use crate::diagnostic::Location;
use crate::paths::{self, matches_any_path};
use crate::project::configs::{Config, Configs, Integration, PluginEntry, Role};
use crate::project::options::{RULE_DIRECTORIES, as_list, edited};
use crate::project::{Project, Scope, editors, temporary};

pub struct Survey {
    pub project: Project,
    pub configs: Configs,
    pub package: Result<Package, Error>,
    /// The other copies of the plugin that these configs name.
    pub copies: Vec<PluginCopy>,
    /// The one of them that the project can only inherit.
    pub overriding_copy: Option<PluginCopy>,
    /// The folders and files of other editors' rules in the root.
    pub other_rules: Vec<&'static str>,
    /// The rule folders, files and globs that were asked for and find nothing.
    pub missing_rule_paths: Vec<PathBuf>,
    /// Temporary files of a run that was killed.
    pub leftovers: Vec<PathBuf>,
}

impl Survey {
    /// Reads everything that a plan depends on. What cannot be read is recorded, for the plan to judge.
    pub fn take(project: &Project, request: &Request) -> Self {
        let configs = Configs::read(project, request.config.as_deref(), &request.replaces);
        let package = Package::read(project, request.force);

        let targets = configs.own.readable.iter().map(|config| config.target.clone());
        let mut leftovers: Vec<_> =
            (targets.chain(project.creatable_directories())).flat_map(|path| temporary::leftovers(&path)).collect();
        leftovers.extend(package.iter().flat_map(|package| package.leftovers.clone()));

        let copies = copies::find(project, &configs, &request.ancestors);
        Self {
            project: project.clone(),
            overriding_copy: copies::overriding_copy(project, &copies, &configs.last, &request.ancestors),
            missing_rule_paths: missing_rule_paths(project, request),
            copies,
            other_rules: other_rules(project, request),
            configs,
            package,
            leftovers,
        }
    }

    /// Tells whether the project has a copy of its own, or an entry for one that has gone missing.
    pub fn is_installed(&self) -> bool {
        self.package.as_ref().is_ok_and(|package| package.receipt.is_some())
            || self.configs.own.entries().any(|(_, entry)| entry.role == Role::Own)
    }

    /// Finds the copy that OpenCode runs here. There is none if the plugin is switched off or comes from npm.
    pub fn running_copy(&self) -> Option<PluginCopy> {
        let own = self.package.as_ref().ok().filter(|package| package.missing_directories == 0);
        let own_copy = |config: &Config| {
            let version = own?.receipt.as_ref().map(|receipt| receipt.version.clone());
            Some(PluginCopy::new(own?.directory.clone(), config.path.clone(), version))
        };
        let entries = self.configs.loaded_entries().into_iter();
        let before_npm = entries.take_while(|(_, entry)| entry.role != Role::Legacy);
        let listed = before_npm.filter_map(|(config, entry)| match entry.role {
            Role::Own => own_copy(config),
            _ => self.other_copy(entry).cloned(),
        });
        let first =
            self.auto_loaded_copy().into_iter().chain(listed).find(|copy| self.denying_policy(&copy.package).is_none());
        first.filter(|_| self.configs.disabling_entry().is_none())
    }

    /// Finds the first other copy that OpenCode loads before the project's own entry, which is or will be in `config`.
    pub fn copy_listed_before(&self, config: &Path) -> Option<&PluginCopy> {
        let configs = self.configs.loaded();
        let position = configs.iter().position(|loaded| loaded.path == config)?;
        let earlier =
            configs[..=position].iter().flat_map(|config| &config.entries).take_while(|entry| entry.role != Role::Own);
        earlier.filter_map(|entry| self.other_copy(entry)).find(|copy| self.denying_policy(&copy.package).is_none())
    }

    /// Its `config` is the directory that OpenCode finds it in.
    pub fn auto_loaded_copy(&self) -> Option<PluginCopy> {
        let package = self.configs.auto_loaded.clone()?;
        Some(PluginCopy::new(package.clone(), package.parent()?.to_owned(), copies::version_of(&package)))
    }

    pub fn denying_policy(&self, package: &Path) -> Option<Location> {
        Some(self.configs.denying_policy(Integration::Plugin, &paths::with_slashes(package))?.location())
    }

    fn other_copy(&self, entry: &PluginEntry) -> Option<&PluginCopy> {
        self.copies.iter().find(|copy| entry.role.other_package() == Some(&copy.package))
    }

    /// Returns the outer copy that this project has to inherit, unless the project has its own install.
    pub fn inheritable(&self) -> Option<&PluginCopy> {
        let is_outer = |copy: &&PluginCopy| {
            self.configs.own.find(&copy.config).is_none() || self.project.outer_package_owner(&copy.package).is_some()
        };
        self.overriding_copy.as_ref().filter(is_outer).filter(|_| !self.is_installed())
    }
}

/// Tells whether `project` has an install, an entry for the plugin, or an unreadable config that may hold one.
pub fn uses_plugin(project: &Project, request: &Request) -> bool {
    if project.has_receipt() || (request.operation == Operation::Uninstall && project.has_leftovers()) {
        return true;
    }
    let configs = Configs::read(project, None, &request.replaces).own;
    let is_ours = |role: &Role| {
        matches!(role, Role::Own | Role::Legacy)
            || role.other_package().is_some_and(|package| project.outer_package_owner(package).is_some())
    };
    configs.entries().any(|(_, entry)| is_ours(&entry.role))
        || configs.unreadable.iter().any(|unreadable| unreadable.may_mention_plugin)
}

fn other_rules(project: &Project, request: &Request) -> Vec<&'static str> {
    // Only `install` and the read-only commands mention other editors' rules.
    let is_asked = project.scope == Scope::Project && (request.operation == Operation::Install || request.dry_run);
    if is_asked { editors::rule_paths_in(&project.root) } else { Vec::new() }
}

fn missing_rule_paths(project: &Project, request: &Request) -> Vec<PathBuf> {
    let asked_for = edited(serde_json::json!({}), &request.options);
    let sources = as_list(&asked_for[RULE_DIRECTORIES])
        .iter()
        .filter_map(|source| Some(paths::expand_home(source.as_str()?.trim())));
    // A relative path in the global options counts from each project's root, so there is nowhere to look.
    let sources = sources.filter(|source| project.scope == Scope::Project || source.is_absolute());
    sources.filter(|source| !matches_any_path(&project.root, source)).map(|source| project.root.join(source)).collect()
}
