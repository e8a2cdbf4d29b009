//! Which directory a command works on, and where things stand in it.

use std::path::{Path, PathBuf};

use super::host::{self, DOT_DIRECTORY};
use super::paths::{resolve_parent, with_slashes};
use super::survey::Provider;
use super::{Error, NAME, receipt, scratch, shell_word};

const PACKAGE_NAME: &str = "toolkit";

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
    implied: bool,
}

impl Project {
    /// The project in exactly `directory`.
    pub fn at(directory: &Path) -> Result<Self, Error> {
        let root = dunce::simplified(&fs_err::canonicalize(directory).map_err(Error::reading(directory))?).to_owned();
        if root.is_dir() { Ok(Self::new(root)) } else { Err(Error::NotADirectory(root)) }
    }

    /// The project that the current directory belongs to.
    pub fn discover() -> Result<Self, Error> {
        let start = Self::at(Path::new("."))?.root;
        let git_root = start.ancestors().find(|directory| directory.join(".git").exists());
        let home = host::home();
        let within_reach = |directory: &&Path| match git_root {
            Some(git_root) => directory.starts_with(git_root),
            // A config in the home directory does not make everything below it one project.
            None => *directory == start || Some(*directory) != home.as_deref(),
        };
        let nearest = (start.ancestors().take_while(within_reach))
            .filter(|directory| !directory.ends_with(DOT_DIRECTORY))
            .map(|directory| Self::new(directory.to_owned()))
            .find(Self::is_marked);
        let project = nearest.unwrap_or_else(|| Self::new(git_root.unwrap_or(&start).to_owned()));
        Ok(Self { implied: true, ..project })
    }

    pub fn global() -> Result<Self, Error> {
        Ok(Self::new(host::global_directory().ok_or(Error::NoGlobalDirectory)?.to_owned()))
    }

    /// The project at a `root` that is already absolute and free of links.
    pub fn new(root: PathBuf) -> Self {
        let scope = if host::global_directory() == Some(&root) { Scope::Global } else { Scope::Project };
        Self { root, scope, implied: false }
    }

    /// A stand-in for wording a message before the real project is known.
    pub fn anywhere() -> Self {
        Self { root: PathBuf::new(), scope: Scope::Project, implied: true }
    }

    pub fn package(&self) -> PathBuf {
        match self.scope {
            Scope::Project => self.root.join(DOT_DIRECTORY).join(PACKAGE_NAME),
            Scope::Global => self.root.join(PACKAGE_NAME),
        }
    }

    /// The package's directory and those above it that install may have to create.
    pub fn creatable_directories(&self) -> Vec<PathBuf> {
        let creatable = |directory: &&Path| self.scope == Scope::Global || *directory != self.root;
        self.package().ancestors().take_while(creatable).map(Path::to_owned).collect()
    }

    /// The configs that belong to this project, in the order in which OpenCode loads them.
    pub fn configs(&self) -> Vec<PathBuf> {
        let mut configs = host::configs_in(&self.root).to_vec();
        if self.scope == Scope::Project {
            configs.extend(host::configs_in(&self.root.join(DOT_DIRECTORY)));
        }
        configs
    }

    /// The config at the absolute `path`, under the name by which OpenCode finds it if it has one.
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

    /// The project above this one, or the global one, whose package is at `package`.
    pub fn outer_owner(&self, package: &Path) -> Option<Self> {
        self.outer_projects().find(|outer| outer.package() == package)
    }

    /// This project or an outer one, whichever has `config` among its own.
    pub fn config_owner(&self, config: &Path) -> Option<Self> {
        let mut projects = std::iter::once(self.clone()).chain(self.outer_projects());
        projects.find(|project| project.configs().iter().any(|own| own == config))
    }

    fn outer_projects(&self) -> impl Iterator<Item = Self> {
        let roots = self.root.ancestors().chain(host::global_directory());
        roots.filter(|root| *root != self.root).map(|root| Self::new(root.to_owned()))
    }

    /// A command line that runs `arguments` on this project from the current directory.
    pub fn command(&self, arguments: &str) -> String {
        match self.scope {
            Scope::Global => format!("{NAME} {arguments} --global"),
            Scope::Project if self.implied => format!("{NAME} {arguments}"),
            Scope::Project => format!("{NAME} {arguments} -C {}", shell_word(&self.root.to_string_lossy())),
        }
    }

    /// The command that brings `provider` to a version that can serve this project's own install, if that is all it takes.
    pub fn update_of(&self, provider: &Provider) -> Option<String> {
        self.outer_owner(&provider.package).filter(|_| !provider.is_kin).map(|owner| owner.command("update"))
    }

    /// `path` from the root if it is within the project, with forward slashes.
    pub fn relative(&self, path: &Path) -> String {
        with_slashes(path.strip_prefix(&self.root).unwrap_or(path))
    }

    /// Whether a killed run has left temporary files that are all there is of a project.
    pub fn has_leftovers(&self) -> bool {
        (self.configs().iter().chain(&self.creatable_directories()))
            .any(|path| scratch::leftovers(path).next().is_some())
    }

    pub fn has_receipt(&self) -> bool {
        self.package().join(receipt::FILE_NAME).symlink_metadata().is_ok()
    }

    /// Whether this directory has an install or a config.
    pub fn is_marked(&self) -> bool {
        self.configs().iter().any(|config| config.symlink_metadata().is_ok())
            || self.has_receipt()
            || self.has_leftovers()
    }
}
