//! Finds the project, and the config, that a command line means.

use std::path::{Path, PathBuf};

use super::config_paths::{self, DOT_DIRECTORY};
use super::{Error, Project, git};
use crate::paths::{self, resolve_parent};

impl Project {
    /// Returns the project whose root is exactly `directory`.
    pub fn at(directory: &Path) -> Result<Self, Error> {
        let root = dunce::simplified(&fs_err::canonicalize(directory).map_err(Error::reading(directory))?).to_owned();
        if root.is_dir() { Ok(Self::new(root)) } else { Err(Error::NotADirectory(root)) }
    }

    /// Returns the project that the current directory belongs to.
    pub fn discover() -> Result<Self, Error> {
        let start = Self::at(Path::new("."))?.root;
        let git_root = git::root(&start);
        let home = paths::home();
        let is_in_range = |directory: &&Path| match git_root {
            Some(git_root) => directory.starts_with(git_root),
            // A config in the home directory does not make everything below it one project.
            None => *directory == start || Some(*directory) != home.as_deref(),
        };
        let nearest = (start.ancestors().take_while(is_in_range))
            .filter(|directory| !directory.ends_with(DOT_DIRECTORY))
            .map(|directory| Self::new(directory.to_owned()))
            .find(Self::has_install_or_config);
        let project = nearest.unwrap_or_else(|| Self::new(git_root.unwrap_or(&start).to_owned()));
        Ok(project.found_without_flags())
    }

    pub fn global() -> Result<Self, Error> {
        Ok(Self::new(config_paths::global_directory().ok_or(Error::NoGlobalDirectory)?.to_owned()))
    }

    /// Checks that the absolute `path` is a config within the project. If it is one of the usual four, reached through
    /// a link, this returns the name by which OpenCode finds it.
    pub fn config_at(&self, path: &Path) -> Result<PathBuf, Error> {
        let path = resolve_parent(path);
        if let Some(usual) = self.configs().into_iter().find(|config| resolve_parent(config) == path) {
            return Ok(usual);
        }
        match path
            .parent()
            .filter(|directory| directory.starts_with(&self.root) && !directory.starts_with(self.package()))
        {
            None => Err(Error::OutsideProject(path)),
            Some(directory) if !directory.is_dir() => Err(Error::NotADirectory(directory.to_owned())),
            Some(_) => Ok(path),
        }
    }
}
