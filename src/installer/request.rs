use std::path::PathBuf;

use super::Settings;
use super::survey::Provider;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Goal {
    #[default]
    Install,
    Update,
    Uninstall,
}

/// What the user wants done to one project.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub goal: Goal,
    pub dry_run: bool,
    /// Back up edited files instead of refusing, and allow a downgrade.
    pub force: bool,
    /// The absolute path of the config to use, in place of the usual choice.
    pub config: Option<PathBuf>,
    /// Other npm names to treat as legacy entries.
    pub adopt: Vec<String>,
    pub settings: Settings,
    pub upstream: Upstream,
}

/// What the same recursive run has done above this project. After a dry run the disk cannot tell.
#[derive(Clone, Debug, Default)]
pub struct Upstream {
    /// The copy that an ancestor loads now.
    pub provider: Option<Provider>,
    /// The packages that were uninstalled.
    pub vacated: Vec<PathBuf>,
}
