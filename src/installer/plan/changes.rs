//! A plan as plain data.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use semver::Version;

use crate::installer::Notice;

#[derive(Default)]
pub struct Plan {
    /// The changes, in order. Each stage is flushed to disk before the next one starts.
    pub stages: Vec<Vec<Change>>,
    /// Temporary files of a killed run, to be deleted first.
    pub leftovers: Vec<PathBuf>,
    /// The entry that the project has afterwards.
    pub entry: Option<ProjectEntry>,
    pub removed_entries: Vec<OldEntry>,
    pub migrated_entries: Vec<OldEntry>,
    /// The config and the text of each entry that goes back into `instructions`.
    pub restored: Vec<(PathBuf, String)>,
    pub previous_version: Option<Version>,
    /// The version of the project's own package afterwards.
    pub version: Option<Version>,
    /// The path of each edited file, and the path of its backup.
    pub backups: Vec<(PathBuf, PathBuf)>,
    pub notices: Vec<Notice>,
}

pub struct ProjectEntry {
    pub config: PathBuf,
    pub spec: String,
    /// The package that `spec` leads to: the project's own, or one that it inherits.
    pub package: PathBuf,
    pub options: serde_json::Value,
}

/// An entry as it stood before the plan.
pub struct OldEntry {
    pub config: PathBuf,
    pub spec: String,
    pub source: String,
}

impl Plan {
    /// Frees the old contents of package files. No report needs them, and a recursive run keeps every project's plan.
    pub fn forget_package_contents(&mut self) {
        for change in self.stages.iter_mut().flatten().filter(|change| change.kind == FileKind::Package) {
            if let Action::Write { old: Some(old), .. } | Action::Remove { old } = &mut change.action {
                *old = Vec::new();
            }
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.stages.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.stages.is_empty()
    }

    /// Returns the package that the project's entry names, unless that is its `own`.
    pub fn inherited(&self, own: &Path) -> Option<&Path> {
        self.entry.as_ref().map(|entry| entry.package.as_path()).filter(|package| *package != own)
    }
}

/// One action on one file or directory.
pub struct Change {
    /// What is written. For a symlinked config this is the link's target.
    pub path: PathBuf,
    pub kind: FileKind,
    pub action: Action,
}

impl Change {
    /// Returns the symbolic link through which this config is written, if there is one.
    pub fn link(&self) -> Option<&Path> {
        match &self.kind {
            FileKind::Config(config) if *config != self.path => Some(config),
            _ => None,
        }
    }
}

#[derive(PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum FileKind {
    /// The config that OpenCode knows by this path.
    Config(PathBuf),
    Package,
    /// A backup of the file at this path.
    Backup(PathBuf),
    /// A file that `check --fix` repairs.
    Repaired,
}

/// `old` is what the survey read. If the file has changed since then, the action fails instead of overwriting it.
pub enum Action {
    Write {
        old: Option<Vec<u8>>,
        new: Cow<'static, [u8]>,
    },
    Remove {
        old: Vec<u8>,
    },
    /// Removes a directory if it holds nothing but what the plan removes.
    Prune,
}
