//! Reading a project, and the configs around it, into plain data.

mod copies;
#[cfg(test)]
mod fake;
mod package;
mod tree;

use std::path::PathBuf;

pub use package::{FileState, Package};

use super::{Error, Operation, PluginCopy, Request};
use crate::paths::{self, finds_anything};
use crate::project::configs::{Classifier, ConfigGroup, Configs, Role};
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
    pub absent_sources: Vec<PathBuf>,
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
            absent_sources: absent_sources(project, request),
            copies,
            other_rules: other_rules(project, request),
            configs,
            package,
            leftovers,
        }
    }

    /// Whether the project has a copy of its own, or an entry for one that has gone missing.
    pub fn is_installed(&self) -> bool {
        self.package.as_ref().is_ok_and(|package| package.receipt.is_some())
            || self.configs.own.entries().any(|(_, entry)| entry.role == Role::Own)
    }

    /// The copy that OpenCode loads here, unless it loads none or one from npm.
    pub fn running_copy(&self) -> Option<PluginCopy> {
        let own = self.package.as_ref().ok().filter(|package| package.missing_directories == 0);
        let first = self.configs.entries_in_load_order().into_iter().find_map(|(config, entry)| match &entry.role {
            Role::Own => own.map(|own| {
                let version = own.receipt.as_ref().map(|receipt| receipt.version.clone());
                let (package, config) = (own.directory.clone(), config.path.clone());
                Some(PluginCopy { package, config, version, loads_late: false, must_inherit: true })
            }),
            Role::OtherCopy(package) => Some(self.copies.iter().find(|copy| copy.package == *package).cloned()),
            Role::Legacy => Some(None),
            _ => None,
        });
        first.flatten().filter(|_| self.configs.disabling_entry().is_none())
    }

    /// The copy from outside that serves this project, unless the project has one of its own.
    pub fn inheritable(&self) -> Option<&PluginCopy> {
        let is_outer = |copy: &&PluginCopy| {
            self.configs.own.find(&copy.config).is_none() || self.project.outer_package_owner(&copy.package).is_some()
        };
        self.overriding_copy.as_ref().filter(is_outer).filter(|_| !self.is_installed())
    }
}

/// Whether `project` has our install, an entry of ours, or a broken config that may hold one.
pub fn concerns_us(project: &Project, request: &Request) -> bool {
    if project.has_receipt() || (request.operation == Operation::Uninstall && project.has_leftovers()) {
        return true;
    }
    let configs = ConfigGroup::read(project.configs(), &Classifier::new(project, &request.replaces));
    let is_ours = |role: &Role| {
        matches!(role, Role::Own | Role::Legacy)
            || role.other_package().is_some_and(|package| project.outer_package_owner(package).is_some())
    };
    configs.entries().any(|(_, entry)| is_ours(&entry.role))
        || configs.unreadable.iter().any(|unreadable| unreadable.may_mention_us)
}

fn other_rules(project: &Project, request: &Request) -> Vec<&'static str> {
    // Only `install` and those who just look speak of them.
    let is_asked = project.scope == Scope::Project && (request.operation == Operation::Install || request.dry_run);
    if is_asked { editors::rule_paths_in(&project.root) } else { Vec::new() }
}

fn absent_sources(project: &Project, request: &Request) -> Vec<PathBuf> {
    let asked_for = edited(serde_json::json!({}), &request.options);
    let sources = as_list(&asked_for[RULE_DIRECTORIES])
        .iter()
        .filter_map(|source| Some(paths::expand_home(source.as_str()?.trim())));
    // A relative path in the global options counts from each project's root, so there is nowhere to look.
    let sources = sources.filter(|source| project.scope == Scope::Project || source.is_absolute());
    sources.filter(|source| !finds_anything(&project.root, source)).map(|source| project.root.join(source)).collect()
}
