//! Deciding what to change. Nothing here touches the disk.

mod amend;
mod change;
mod checks;
mod choice;
mod draft;
mod entries;
mod files;
mod notices;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use semver::Version;

pub use change::{Action, Change, Subject};
pub use checks::{bad_options, check_configs, check_entry};
pub use notices::{obstacles, other_rules};

use super::receipt::{Created, CreatedInConfig, Receipt};
use super::survey::{Package, Provider, Role, Survey};
use super::{Error, Goal, Notice, Request, Scope};
use choice::Choice;

/// How many entries are described one by one. Finding an entry's line takes a pass over its file.
pub const MAX_LISTED: usize = 100;

#[derive(Default)]
pub struct Plan {
    /// The changes in order. Each stage is on disk for good before the next one starts.
    pub stages: Vec<Vec<Change>>,
    /// Temporary files of a killed run, to be deleted first.
    pub leftovers: Vec<PathBuf>,
    /// The entry that the project has afterwards.
    pub entry: Option<Registration>,
    pub removed_entries: Vec<OldEntry>,
    pub migrated_entries: Vec<OldEntry>,
    /// Each entry that goes back into `instructions`, after its config.
    pub restored: Vec<(PathBuf, String)>,
    pub previous_version: Option<Version>,
    /// The version of the project's own package afterwards.
    pub version: Option<Version>,
    /// Each edited file, and where it is kept.
    pub backups: Vec<(PathBuf, PathBuf)>,
    pub notices: Vec<Notice>,
}

pub struct Registration {
    pub config: PathBuf,
    pub spec: String,
    /// The package that `spec` leads to: the project's own, or one that it inherits.
    pub package: PathBuf,
    pub options: serde_json::Value,
}

/// An entry as it stood before the plan.
pub struct OldEntry {
    pub config: PathBuf,
    pub spec: String,
    pub source: String,
}

impl Plan {
    pub fn new(survey: &Survey, request: &Request) -> Result<Self, Error> {
        let package = survey.package.as_ref().map_err(Error::clone)?;
        let mut plan = Self {
            leftovers: survey.leftovers.clone(),
            previous_version: package.receipt.as_ref().map(|receipt| receipt.version.clone()),
            notices: check_configs(survey, request)?,
            ..Self::default()
        };
        match (request.goal, survey.inheritable()) {
            (Goal::Uninstall, _) => plan.uninstall(survey, request, package)?,
            (_, Some(provider)) => plan.inherit(survey, request, provider)?,
            (_, None) => plan.install(survey, request, package)?,
        }
        plan.stages.retain(|stage| !stage.is_empty());
        plan.notices.extend(notices::about(&plan, survey, request));
        Ok(plan)
    }

    /// The package comes before its entry: a running OpenCode does not retry a plugin that it could not load.
    fn install(&mut self, survey: &Survey, request: &Request, package: &Package) -> Result<(), Error> {
        let has_entry = survey.has_entry();
        let is_absent = match request.goal {
            Goal::Update => !has_entry && package.receipt.is_none(),
            Goal::Configure => package.receipt.is_none(),
            Goal::Install | Goal::Uninstall => false,
        };
        if is_absent {
            return Err(Error::NotInstalled(survey.project.root.clone()));
        }
        let (mut created, mut custom_config) = package.receipt.as_ref().map_or_else(
            || (Created { directories: files::directories_to_own(package), ..Created::default() }, false),
            |receipt| (receipt.created, receipt.custom_config),
        );

        // A bare `update` does not bring back an entry that the user took out.
        let mut config_stages = Vec::new();
        if has_entry || request.goal == Goal::Install || request.config.is_some() || !request.options.is_empty() {
            if custom_config && !has_entry && request.config.is_none() {
                return Err(Error::ConfigRequired(package.directory.clone()));
            }
            let choice = Choice::make(survey, request, None)?;
            config_stages = self.register(survey, request, &choice, &mut created.config)?;
            custom_config = !survey.project.configs().contains(&choice.home.path);
        } else if !custom_config {
            self.notices.push(Notice::NoEntry(package.directory.clone()));
        }
        let mut withdrawals = package.receipt.as_ref().map(|receipt| receipt.withdrawals.clone()).unwrap_or_default();
        amend::amend(&mut config_stages, survey, &request.amendments, &mut withdrawals)?;
        let receipt = if let Some(receipt) = package.receipt.clone().filter(|_| request.goal == Goal::Configure) {
            receipt.with(created, custom_config)
        } else {
            self.write_package(package, request)?;
            Receipt::new(created, custom_config)
        };
        // The receipt follows the files: until then the old one still vouches for the old ones.
        self.write_receipt(package, &receipt.recording(withdrawals));
        self.stages.extend(config_stages);
        Ok(())
    }

    /// Gives the project no copy of its own, since OpenCode would not load one, but an entry for `provider`'s.
    fn inherit(&mut self, survey: &Survey, request: &Request, provider: &Provider) -> Result<(), Error> {
        // Only a path to an ancestor's package means the same in every clone.
        let owner = survey.project.outer_owner(&provider.package);
        let is_ancestor = owner.is_some_and(|owner| owner.scope == Scope::Project);
        let has_entry = survey.configs.entries().any(|(_, entry)| match entry.role {
            Role::Legacy => is_ancestor,
            _ => entry.role.other_package() == Some(&provider.package),
        });
        if !has_entry {
            return Err(entries::shadowed(survey, request, provider, is_ancestor));
        }
        let choice = Choice::make(survey, request, Some(provider))?;
        self.stages = self.register(survey, request, &choice, &mut CreatedInConfig::default())?;
        amend::amend(&mut self.stages, survey, &request.amendments, &mut Vec::new())
    }

    /// The entry goes before its package, so that no config ever names half of one.
    fn uninstall(&mut self, survey: &Survey, request: &Request, package: &Package) -> Result<(), Error> {
        let created = package.receipt.as_ref().map(|receipt| receipt.created).unwrap_or_default();
        self.unregister(survey, request, created.config)?;
        match &package.receipt {
            Some(receipt) if receipt.custom_config && request.config.is_none() && self.removed_entries.is_empty() => {
                Err(Error::ConfigRequired(package.directory.clone()))
            }
            Some(receipt) => {
                self.restore(survey, &receipt.withdrawals)?;
                let directories = survey.project.creatable_directories().into_iter().take(created.directories);
                self.remove_package(package, request, directories)
            }
            None => {
                if package.missing_directories == 0 && !self.removed_entries.is_empty() {
                    self.notices.push(Notice::NoReceipt(package.directory.clone()));
                }
                Ok(())
            }
        }
    }

    /// Frees what no report needs, since a recursive run keeps a plan for every project.
    pub fn forget_package_contents(&mut self) {
        for change in self.stages.iter_mut().flatten().filter(|change| change.subject == Subject::Package) {
            if let Action::Write { old: Some(old), .. } | Action::Remove { old } = &mut change.action {
                *old = Vec::new();
            }
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.stages.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.stages.is_empty()
    }

    /// Whether the project's entry leads to a package other than `own`.
    pub fn inherited(&self, own: &Path) -> Option<&Path> {
        self.entry.as_ref().map(|entry| entry.package.as_path()).filter(|package| *package != own)
    }
}
