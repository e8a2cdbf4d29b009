//! A copy of the plugin that a config names.

use std::path::PathBuf;

use semver::Version;

use crate::project::Project;

const FIRST_TO_SERVE_OTHERS: Version = Version::new(0, 2, 0);

/// A copy of the plugin, and the first entry that names it.
#[derive(Clone, Debug)]
pub struct PluginCopy {
    pub package: PathBuf,
    pub config: PathBuf,
    pub version: Option<Version>,
    /// Whether an entry for it is in an ancestor's `.opencode` directory. Its options then replace
    /// those in this project's `opencode.json`, which OpenCode loads earlier.
    pub loads_late: bool,
    /// Whether it is an ancestor's in the same working tree, or the project's own config names it.
    pub must_inherit: bool,
}

impl PluginCopy {
    pub fn serves_other_installs(&self) -> bool {
        self.version.as_ref().is_some_and(|version| *version >= FIRST_TO_SERVE_OTHERS)
    }

    /// Returns the command that updates this copy, if only its age keeps `project` from having its own.
    pub fn update_command(&self, project: &Project) -> Option<String> {
        project.outer_package_owner(&self.package).filter(|_| !self.must_inherit).map(|owner| owner.command("update"))
    }
}
