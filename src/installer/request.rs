//! What the user asks the installer to do.

use std::path::PathBuf;

use serde_json::Value;

use super::PluginCopy;
use crate::project::options::OptionEdit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Operation {
    /// Write the bundled package, and add an entry for it.
    #[default]
    Install,
    /// Do the same, but only in a project that already uses the plugin.
    Update,
    /// Edit the entry's options, and leave the package as it is.
    Configure,
    /// Remove the entry and the package.
    Uninstall,
}

/// The state that the user wants one project in.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub operation: Operation,
    pub dry_run: bool,
    /// Back up edited files instead of refusing, and allow a downgrade.
    pub force: bool,
    /// The absolute path of the config to use, in place of the usual choice.
    pub config: Option<PathBuf>,
    /// Other npm packages whose entries are replaced by ours, with their options.
    pub replaces: Vec<String>,
    pub options: Vec<OptionEdit>,
    pub config_edits: Vec<ConfigEdit>,
    pub ancestors: AncestorChanges,
}

/// A change to OpenCode's own settings in one of the project's configs.
#[derive(Clone, Debug)]
pub struct ConfigEdit {
    pub config: PathBuf,
    pub edit: SettingEdit,
}

/// Each key here is a top-level key of the config.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingEdit {
    /// Takes entries out of `instructions`, for `uninstall` to put back.
    RemoveInstructions(Vec<String>),
    Nest {
        key: &'static str,
        under: &'static str,
    },
    Push {
        list: &'static str,
        value: Value,
    },
}

impl Request {
    /// Builds the request of a command that only looks. It is a dry run of `update`, so its plan is whatever needs
    /// repair.
    pub fn read_only() -> Self {
        Self { operation: Operation::Update, dry_run: true, ..Self::default() }
    }
}

/// What a recursive run has done to this project's ancestors. It is passed down because after a dry run the disk does
/// not show it.
#[derive(Clone, Debug, Default)]
pub struct AncestorChanges {
    /// The ancestors' copies that now have the bundled version.
    pub installed: Vec<PluginCopy>,
    /// The configs that have no legacy entry any more.
    pub migrated: Vec<PathBuf>,
    /// The packages that were uninstalled.
    pub uninstalled: Vec<PathBuf>,
}
