//! The directory that a command works on, and the paths of the package and the configs in it.

use std::path::{Path, PathBuf};

use super::config_paths::{self, DOT_DIRECTORY};
use super::temporary;
use crate::bundle::NAME;
use crate::paths::with_slashes;
use crate::wording::shell_word;

const PACKAGE_NAME: &str = "toolkit";
/// The file in the package that records what was installed.
pub const RECEIPT_NAME: &str = "receipt.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    Project,
    /// OpenCode's config directory, which serves every project.
    Global,
}

#[derive(Clone, Debug)]
pub struct Project {
    /// An absolute path without links.
    pub root: PathBuf,
    pub scope: Scope,
    /// Whether a command finds this project from the current directory, with no flag.
    needs_no_flag: bool,
}

impl Project {
    /// Builds the project at `root`, which must already be absolute and free of links.
    pub fn new(root: PathBuf) -> Self {
        let scope = if config_paths::global_directory() == Some(&root) { Scope::Global } else { Scope::Project };
        Self { root, scope, needs_no_flag: false }
    }

    /// Marks this as the project around the current directory, so that suggested commands need no `-C`.
    pub(super) fn found_without_flags(self) -> Self {
        Self { needs_no_flag: true, ..self }
    }

    /// Builds a dummy project, for wording an error that occurs before the real one is known.
    pub fn unknown() -> Self {
        Self { root: PathBuf::new(), scope: Scope::Project, needs_no_flag: true }
    }

    pub fn package(&self) -> PathBuf {
        match self.scope {
            Scope::Project => self.root.join(DOT_DIRECTORY).join(PACKAGE_NAME),
            Scope::Global => self.root.join(PACKAGE_NAME),
        }
    }

    /// Lists the package's directory, and the directories above it that `install` may have to create.
    pub fn creatable_directories(&self) -> Vec<PathBuf> {
        let creatable = |directory: &&Path| self.scope == Scope::Global || *directory != self.root;
        self.package().ancestors().take_while(creatable).map(Path::to_owned).collect()
    }

    /// Returns the configs that belong to this project, in the order in which OpenCode loads them.
    pub fn configs(&self) -> Vec<PathBuf> {
        let mut configs = config_paths::configs_in(&self.root).to_vec();
        if self.scope == Scope::Project {
            configs.extend(config_paths::configs_in(&self.root.join(DOT_DIRECTORY)));
        }
        configs
    }

    /// Returns the project's configs, and `custom` too if it is not one of them.
    pub fn configs_with(&self, custom: Option<&Path>) -> Vec<PathBuf> {
        let mut paths = self.configs();
        paths.extend(custom.map(Path::to_owned).filter(|path| !paths.contains(path)));
        paths
    }

    /// Finds the ancestor project, or the global one, whose package is at `package`.
    pub fn outer_package_owner(&self, package: &Path) -> Option<Self> {
        self.outer_projects().find(|outer| outer.package() == package)
    }

    /// Finds the project, this one or an outer one, that `config` belongs to.
    pub fn config_owner(&self, config: &Path) -> Option<Self> {
        let mut projects = std::iter::once(self.clone()).chain(self.outer_projects());
        projects.find(|project| project.configs().iter().any(|own| own == config))
    }

    fn outer_projects(&self) -> impl Iterator<Item = Self> {
        let roots = self.root.ancestors().chain(config_paths::global_directory());
        roots.filter(|root| *root != self.root).map(|root| Self::new(root.to_owned()))
    }

    /// Builds the command line that would run `arguments` on this project from the current directory.
    pub fn command(&self, arguments: &str) -> String {
        match self.scope {
            Scope::Global => format!("{NAME} {arguments} --global"),
            Scope::Project if self.needs_no_flag => format!("{NAME} {arguments}"),
            Scope::Project => format!("{NAME} {arguments} -C {}", shell_word(&self.root.to_string_lossy())),
        }
    }

    /// Formats `path` with forward slashes, and relative to the root if it is within the project.
    pub fn relative(&self, path: &Path) -> String {
        with_slashes(path.strip_prefix(&self.root).unwrap_or(path))
    }

    /// Tells whether a killed run has left temporary files. They may be the only sign of an install.
    pub fn has_leftovers(&self) -> bool {
        (self.configs().iter().chain(&self.creatable_directories()))
            .any(|path| temporary::leftovers(path).next().is_some())
    }

    pub fn has_receipt(&self) -> bool {
        self.package().join(RECEIPT_NAME).symlink_metadata().is_ok()
    }

    /// Tells whether this directory has an install or a config.
    pub fn has_install_or_config(&self) -> bool {
        self.configs().iter().any(|config| config.symlink_metadata().is_ok())
            || self.has_receipt()
            || self.has_leftovers()
    }
}
