//! Decides what to change. Nothing here touches the disk.

mod changes;
mod choice;
mod draft;
mod entries;
mod files;
mod notices;
mod settings;
#[cfg(test)]
mod tests;
mod validate;

pub use changes::{Action, Change, FileKind, OldEntry, Plan, ProjectEntry};
pub use notices::{obstacles, other_rules};
pub use validate::{MAX_LISTED, bad_options, validate_configs, validate_entry};

use super::receipt::{Created, CreatedInConfig, Receipt};
use super::survey::{Package, Survey};
use super::{Error, Notice, Operation, PluginCopy, Request};
use crate::project::Scope;
use crate::project::configs::Role;
use choice::Choice;

impl Plan {
    pub fn new(survey: &Survey, request: &Request) -> Result<Self, Error> {
        let package = survey.package.as_ref().map_err(Error::clone)?;
        let mut plan = Self {
            leftovers: survey.leftovers.clone(),
            previous_version: package.receipt.as_ref().map(|receipt| receipt.version.clone()),
            notices: validate_configs(survey, request)?,
            ..Self::default()
        };
        match (request.operation, survey.inheritable()) {
            (Operation::Uninstall, _) => plan.uninstall(survey, request, package)?,
            (_, Some(copy)) => plan.inherit(survey, request, copy)?,
            (_, None) => plan.install(survey, request, package)?,
        }
        plan.stages.retain(|stage| !stage.is_empty());
        plan.notices.extend(notices::for_plan(&plan, survey, request));
        Ok(plan)
    }

    /// The package is written before its entry, because a running OpenCode does not retry a plugin that it could not
    /// load.
    fn install(&mut self, survey: &Survey, request: &Request, package: &Package) -> Result<(), Error> {
        let has_entry = survey.configs.has_entry();
        let is_absent = match request.operation {
            Operation::Update => !has_entry && package.receipt.is_none(),
            Operation::Configure => package.receipt.is_none(),
            Operation::Install | Operation::Uninstall => false,
        };
        if is_absent {
            return Err(Error::NotInstalled(survey.project.root.clone()));
        }
        let (mut created, mut custom_config) = package.receipt.as_ref().map_or_else(
            || (Created { directories: files::count_created_directories(package), ..Created::default() }, false),
            |receipt| (receipt.created, receipt.custom_config),
        );

        // A bare `update` does not bring back an entry that the user took out.
        let mut config_stages = Vec::new();
        if has_entry
            || request.operation == Operation::Install
            || request.config.is_some()
            || !request.options.is_empty()
        {
            if custom_config && !has_entry && request.config.is_none() {
                return Err(Error::ConfigRequired(package.directory.clone()));
            }
            let choice = Choice::make(survey, request, None)?;
            config_stages = self.register(survey, request, &choice, &mut created.config)?;
            custom_config = !survey.project.configs().contains(&choice.target.path);
        } else if !custom_config {
            self.notices.push(Notice::NoEntry(package.directory.clone()));
        }
        let mut removed_instructions =
            package.receipt.as_ref().map(|receipt| receipt.removed_instructions.clone()).unwrap_or_default();
        settings::edit(&mut config_stages, survey, &request.config_edits, &mut removed_instructions)?;
        let receipt =
            if let Some(receipt) = package.receipt.clone().filter(|_| request.operation == Operation::Configure) {
                receipt.with_config(created, custom_config)
            } else {
                self.write_package(package, request)?;
                Receipt::new(created, custom_config)
            };
        // The receipt is written after the files. Until then the old receipt is needed to recognise the old files as
        // unedited.
        self.write_receipt(package, &receipt.with_removed_instructions(removed_instructions));
        self.stages.extend(config_stages);
        Ok(())
    }

    /// Gives the project an entry for an ancestor's `copy` instead of a package of its own, which OpenCode would not
    /// load.
    fn inherit(&mut self, survey: &Survey, request: &Request, copy: &PluginCopy) -> Result<(), Error> {
        // A relative path to an ancestor's package works in every clone. A path to any other copy would not.
        let owner = survey.project.outer_package_owner(&copy.package);
        let is_ancestor = owner.is_some_and(|owner| owner.scope == Scope::Project);
        let has_entry = survey.configs.own.entries().any(|(_, entry)| match entry.role {
            Role::Legacy => is_ancestor,
            _ => entry.role.other_package() == Some(&copy.package),
        });
        if !has_entry {
            return Err(entries::shadowed(survey, request, copy, is_ancestor));
        }
        let choice = Choice::make(survey, request, Some(copy))?;
        self.stages = self.register(survey, request, &choice, &mut CreatedInConfig::default())?;
        settings::edit(&mut self.stages, survey, &request.config_edits, &mut Vec::new())
    }

    /// The entry is removed before its package, so that no config ever names a half-deleted package.
    fn uninstall(&mut self, survey: &Survey, request: &Request, package: &Package) -> Result<(), Error> {
        let created = package.receipt.as_ref().map(|receipt| receipt.created).unwrap_or_default();
        // This comes first, so that a restored list can take its layout from the `plugins` beside it.
        if let Some(receipt) = &package.receipt {
            self.restore_instructions(survey, &receipt.removed_instructions)?;
        }
        self.unregister(survey, request, created.config)?;
        match &package.receipt {
            Some(receipt) if receipt.custom_config && request.config.is_none() && self.removed_entries.is_empty() => {
                Err(Error::ConfigRequired(package.directory.clone()))
            }
            Some(_) => {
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
}
