//! Compares a project with what this binary would install.

use std::fmt;
use std::path::PathBuf;

use semver::Version;
use serde_json::json;

use super::plan::{self, Plan, ProjectEntry};
use super::survey::{FileState, Package, Survey};
use super::{Error, Notice, PluginCopy, Request};
use crate::bundle;
use crate::diagnostic::Location;
use crate::jsonc::Node;
use crate::project::Project;
use crate::project::configs::{Role, options_of};
use crate::project::options::{EDITORS, EXCLUSIONS, RULE_DIRECTORIES};

/// If several states apply, the first one is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum State {
    /// An npm entry is waiting to be migrated.
    Legacy,
    NotInstalled,
    /// Installed by a newer binary than this one.
    Newer,
    Edited,
    Outdated,
    /// Files or the entry are missing, or the entry needs repair.
    Incomplete,
    /// The install is sound, but OpenCode would not run it. A notice says why.
    Inactive,
    Current,
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Legacy => "listed by its npm name instead of a local path",
            Self::NotInstalled => "not installed",
            Self::Newer => "newer than this binary",
            Self::Edited => "edited since it was installed",
            Self::Outdated => "outdated",
            Self::Incomplete => "incomplete: its files or its entry need repair",
            Self::Inactive => "installed, but OpenCode would not run it",
            Self::Current => "installed and current",
        })
    }
}

pub struct Status {
    pub project: Project,
    pub state: State,
    pub entry: Option<ProjectEntry>,
    /// The project whose package the entry leads to: this one, or one that it inherits from.
    pub owner: Project,
    pub installed_version: Option<Version>,
    pub edited: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
    pub legacy: Vec<(Location, String)>,
    pub runs: Option<PluginCopy>,
    /// Another copy that runs here instead of one of the project's own, unless the project's entry names it.
    pub shadowed_by: Option<PluginCopy>,
    /// Whether the entry's options are all that keeps the state from being current.
    pub has_only_bad_options: bool,
    pub notices: Vec<Notice>,
}

impl Status {
    pub fn of(survey: &Survey, request: &Request) -> Result<Self, Error> {
        let project = &survey.project;
        let mut notices = plan::validate_configs(survey, request)?;

        let inherited_package = survey.inheritable().map(|copy| &copy.package);
        let listed = survey.configs.own.entries().filter(|(_, entry)| match inherited_package {
            Some(_) => entry.role.other_package() == inherited_package,
            None => entry.role == Role::Own,
        });
        let listed = listed.last();
        let entry = listed.map(|(config, entry)| ProjectEntry {
            config: config.path.clone(),
            spec: entry.spec.clone(),
            package: inherited_package.cloned().unwrap_or_else(|| project.package()),
            options: options_of(config.node(entry)).map_or(json!({}), Node::to_value),
        });
        let own_version = survey.package.as_ref().ok().and_then(|package| Some(&package.receipt.as_ref()?.version));
        notices.extend(plan::obstacles(survey, request, entry.as_ref(), own_version));
        // Once the options name any editor or folder, only the rule engine can tell what is missing. `doctor` asks it.
        let has_chosen = |entry: &ProjectEntry| {
            [EDITORS, RULE_DIRECTORIES, EXCLUSIONS].iter().any(|key| entry.options.get(key).is_some())
        };
        notices.extend(plan::other_rules(survey, &json!({})).filter(|_| !entry.as_ref().is_some_and(has_chosen)));
        let inherited_from = entry.as_ref().and_then(|entry| project.outer_package_owner(&entry.package));
        let inherited = inherited_from.as_ref().map(|owner| Package::read(owner, false));
        let package = inherited.as_ref().unwrap_or(&survey.package).as_ref().map_err(Error::clone)?;
        let is_installed = survey.is_installed() || inherited.is_some();

        let legacy = survey.configs.own.entries().filter(|(_, entry)| entry.role == Role::Legacy);
        let mut status = Self {
            project: project.clone(),
            state: State::NotInstalled,
            entry,
            installed_version: package.receipt.as_ref().map(|receipt| receipt.version.clone()),
            edited: package.paths_in(&FileState::Edited),
            missing: if is_installed { package.missing_paths() } else { Vec::new() },
            legacy: legacy
                .take(plan::MAX_LISTED)
                .map(|(config, entry)| (config.location(entry), entry.spec.clone()))
                .collect(),
            runs: survey.running_copy(),
            shadowed_by: (survey.overriding_copy.as_ref().or(survey.copies.first().filter(|_| !is_installed)))
                .filter(|_| inherited.is_none())
                .cloned(),
            owner: inherited_from.unwrap_or_else(|| project.clone()),
            has_only_bad_options: false,
            notices,
        };
        let update = Plan::new(survey, request);
        let needs_no_update = update.as_ref().is_ok_and(Plan::is_empty);
        status.state = status.determine_state(package, is_installed, needs_no_update);
        // A newer plugin may have options that this binary does not know.
        let bad_options = listed.filter(|_| status.state != State::Newer).map(plan::bad_options).unwrap_or_default();
        if status.state == State::Current && !bad_options.is_empty() {
            (status.state, status.has_only_bad_options) = (State::Incomplete, true);
        }
        if status.state == State::Current && status.notices.iter().any(Notice::stops_plugin) {
            status.state = State::Inactive;
        }
        status.notices.extend(bad_options);
        // The state already expresses these three refusals, so only the others become notices.
        let refusal = update.err().filter(|error| {
            !matches!(error, Error::NotInstalled(_) | Error::EditedFiles { .. } | Error::Downgrade { .. })
        });
        status.notices.extend(refusal.map(Notice::NonFatal));
        Ok(status)
    }

    fn determine_state(&self, package: &Package, is_installed: bool, needs_no_update: bool) -> State {
        let version_order =
            self.installed_version.as_ref().map(|installed| installed.cmp_precedence(&bundle::version()));
        let is_listed = self.entry.is_some() || package.receipt.as_ref().is_some_and(|receipt| receipt.custom_config);
        if !self.legacy.is_empty() {
            State::Legacy
        } else if !is_installed {
            State::NotInstalled
        } else if version_order.is_some_and(std::cmp::Ordering::is_gt) {
            State::Newer
        } else if !self.edited.is_empty() {
            State::Edited
        } else if package.receipt.as_ref().is_some_and(|receipt| !receipt.matches_bundle()) {
            State::Outdated
        } else if is_listed && needs_no_update && self.missing.is_empty() {
            State::Current
        } else {
            State::Incomplete
        }
    }

    /// Returns the command that brings the project closer to [`State::Current`], if this binary has one.
    pub fn next_command(&self) -> Option<String> {
        match self.state {
            State::Current | State::Newer | State::Inactive => None,
            State::Incomplete if self.has_only_bad_options => None,
            State::NotInstalled if self.shadowed_by.is_some() => None,
            State::NotInstalled => Some(self.project.command("install")),
            State::Incomplete if self.entry.is_none() => Some(self.project.command("install")),
            State::Incomplete if self.missing.is_empty() => Some(self.project.command("update")),
            State::Legacy => Some(self.project.command("update")),
            State::Edited => Some(self.owner.command("update --force")),
            State::Outdated | State::Incomplete => Some(self.owner.command("update")),
        }
    }
}
