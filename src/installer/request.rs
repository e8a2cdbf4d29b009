//! What the user asks the installer to do.

use std::path::PathBuf;

use serde_json::Value;

use super::PluginCopy;
use crate::project::options::OptionEdit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Operation {
    /// The bundled package, and an entry for it.
    #[default]
    Install,
    /// The same, where the plugin is in use already.
    Update,
    /// The entry that is there, and the package as it is.
    Configure,
    /// Neither.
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
    /// Other npm names to treat as legacy entries.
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

/// Keys are those of the config's top level.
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
    /// For looking at a project: whatever an update would change is out of order.
    pub fn read_only() -> Self {
        Self { operation: Operation::Update, dry_run: true, ..Self::default() }
    }
}

/// What the same recursive run has done above this project. After a dry run the disk cannot tell.
#[derive(Clone, Debug, Default)]
pub struct AncestorChanges {
    /// The ancestors' copies, which are the bundled one now.
    pub installed: Vec<PluginCopy>,
    /// The configs that have no legacy entry any more.
    pub migrated: Vec<PathBuf>,
    /// The packages that were uninstalled.
    pub uninstalled: Vec<PathBuf>,
}
