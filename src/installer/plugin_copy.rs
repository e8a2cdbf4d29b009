//! A copy of the plugin that a config names.

use std::path::PathBuf;

use semver::Version;

/// A copy of the plugin, and the first entry that names it.
#[derive(Clone, Debug)]
pub struct PluginCopy {
    pub package: PathBuf,
    pub config: PathBuf,
    pub version: Option<Version>,
    /// Whether an entry for it is in an ancestor's `.opencode` directory. Its options then replace
    /// those in this project's `opencode.json`, which OpenCode loads earlier.
    pub is_named_in_dot_directory: bool,
    /// Whether it is an ancestor's in the same working tree, or the project's own config names it.
    pub must_inherit: bool,
}

impl PluginCopy {
    /// Describes a copy that has no say in where the project's entry goes.
    pub fn new(package: PathBuf, config: PathBuf, version: Option<Version>) -> Self {
        Self { package, config, version, is_named_in_dot_directory: false, must_inherit: false }
    }
}
