//! What only `doctor` reports. Variant names are the `code`s of `--json`, so they are fixed.

use semver::Version;
use thiserror::Error;

use crate::bundle::NAME;
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::installer::status::State;
use crate::installer::{self, Notice, update_or_delete};
use crate::project::Project;
use crate::project::configs::RULES_PLUGIN;
use crate::wording::shell_word;

/// The oldest OpenCode on which `instructions` was seen to work. 2.0.24 is reported not to load it.
pub const FIRST_WITH_INSTRUCTIONS: Version = Version::new(2, 1, 2);

#[derive(Debug, Error, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub enum Finding {
    /// Other commands report this too. It keeps its own code.
    #[error(transparent)]
    Notice(#[from] Notice),
    #[error("`{0}` lists the plugin a second time, and only one of the entries counts")]
    DuplicateEntry(Location),
    #[error(
        "OpenCode skips the entry at `{0}`: a `[name, options]` pair only works under `plugin`, and an object only under `plugins`"
    )]
    SkippedEntry(Location),
    #[error("the entry `{spec}` at `{location}` stops OpenCode from loading any plugin")]
    FatalEntry { location: Location, spec: String },
    #[error("the entry `{spec}` at `{location}` names a package that does not exist")]
    DanglingEntry { location: Location, spec: String },
    #[error("OpenCode takes `{spec}` at `{location}` for an npm name, not a path")]
    MisspelledPath { location: Location, spec: String, correct: String },
    #[error("`{0}` loads the sidebar from another copy of the plugin")]
    OtherSidebar(Location),
    #[error("`{0}` lists `{RULES_PLUGIN}`, which reads the same rule files, so rules would be sent twice")]
    RulesSentTwice(Location),
    #[error("OpenCode ignores `{0}`, which is empty or has only comments")]
    EmptyConfig(Location),
    #[error("the plugin is {state}")]
    NotCurrent { state: State, next: Option<String> },
    #[error(
        "OpenCode {version} may not load the `instructions` at `{location}`: that setting was only seen to work from {FIRST_WITH_INSTRUCTIONS} on"
    )]
    InstructionsUnverified { location: Location, version: Version, paths: Vec<String> },
    #[error("OpenCode starts the MCP server `{name}`, although `{location}` switches it off")]
    McpServerRuns { name: String, location: Location, has_policy: bool },
    #[error("cannot tell whether OpenCode obeys `{0}`, which switches an MCP server off")]
    McpUnverified(Location),
}

impl From<installer::Error> for Finding {
    fn from(error: installer::Error) -> Self {
        Self::Notice(Notice::NonFatal(error))
    }
}

impl Finding {
    pub fn explain(&self, severity: Severity, project: &Project) -> Diagnostic {
        let (location, fix) = match self {
            Self::Notice(notice) => return Diagnostic { severity, ..notice.explain(project) },
            Self::DuplicateEntry(location) => {
                (Some(location), "keep one entry, with all the options that you want, and delete the other".into())
            }
            Self::SkippedEntry(location) => {
                (Some(location), r#"write it under `plugins` as {"package": PATH, "options": {...}}"#.into())
            }
            Self::FatalEntry { location, .. } => (Some(location), "delete that entry".into()),
            Self::DanglingEntry { location, .. } => {
                (Some(location), "install the plugin at that path, or delete the entry".into())
            }
            Self::MisspelledPath { location, correct, .. } => {
                (Some(location), format!("spell it {}", serde_json::json!(correct)))
            }
            Self::OtherSidebar(location) => {
                (Some(location), "keep both copies at the same version, or delete that entry".into())
            }
            Self::RulesSentTwice(location) => {
                (Some(location), update_or_delete(project, location, &format!("update --from {RULES_PLUGIN}")))
            }
            Self::EmptyConfig(location) => (Some(location), "write `{}` into it, or delete it".into()),
            Self::InstructionsUnverified { location, paths, .. } => {
                let flags: Vec<_> = paths.iter().map(|path| format!("--rules-dir {}", shell_word(path))).collect();
                let owner = project.config_owner(&location.path).unwrap_or_else(|| project.clone());
                (
                    Some(location),
                    format!(
                        "upgrade OpenCode, or let the plugin send the files: run `{}`",
                        owner.command(&format!("install {}", flags.join(" ")))
                    ),
                )
            }
            Self::McpServerRuns { location, has_policy: true, .. } => (
                Some(location),
                "this OpenCode ignores the policy; upgrade it, or switch the server off where it is defined".into(),
            ),
            Self::McpServerRuns { location, .. } => (
                Some(location),
                format!(
                    "run `{}` to add a policy, or switch the server off where it is defined",
                    project.command("migrate --only v1-settings")
                ),
            ),
            Self::McpUnverified(location) => {
                (Some(location), "update the copy of the plugin that runs, or look at `opencode mcp list`".into())
            }
            Self::NotCurrent { next: Some(command), .. } => (None, format!("run `{command}`")),
            Self::NotCurrent { next: None, .. } => (None, format!("upgrade {NAME}")),
        };
        Diagnostic { location: location.cloned(), ..Diagnostic::new(severity, self.into(), self.to_string(), fix) }
    }
}
