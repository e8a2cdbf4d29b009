//! A project's files as git would see them, and the other editors' files among them.

mod endings;
mod ignored;
pub mod instructions;
mod sources;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{WalkBuilder, WalkState};

pub use endings::Endings;
pub use ignored::Ignored;
pub use sources::Source;

use crate::installer::paths::with_slashes;

/// Never the project's own, whatever its ignore files say.
const NEVER_WALKED: [&str; 3] = [".git", "node_modules", ".opencode/toolkit"];

/// Directories that hold other people's code, or the inputs of tests.
const FOREIGN: [&str; 13] = [
    "vendor",
    "vendored",
    "third_party",
    "third-party",
    "thirdparty",
    "bower_components",
    "fixture",
    "fixtures",
    "test-fixtures",
    "test_fixtures",
    "testdata",
    "test-data",
    "snapshots",
];

/// Paths in it are relative to the root, with forward slashes.
pub struct Repository {
    pub root: PathBuf,
    /// Sorted. A link is a file, whatever it leads to.
    pub files: Vec<String>,
    /// The root among them, as `""`.
    pub directories: BTreeSet<String>,
}

impl Repository {
    /// Leaves out what git ignores and what cannot be listed, and follows no link.
    pub fn walk(root: &Path) -> Self {
        let in_git = git_root(root).is_some();
        let walk = WalkBuilder::new(root)
            .hidden(false)
            .ignore(false)
            .require_git(in_git)
            .parents(in_git)
            .filter_entry(|entry| !NEVER_WALKED.iter().any(|name| entry.path().ends_with(name)))
            .build_parallel();
        let (sender, entries) = mpsc::channel();
        walk.run(|| {
            Box::new(|entry| {
                sender.send(entry).ok();
                WalkState::Continue
            })
        });
        let (mut files, mut directories) = (Vec::new(), BTreeSet::new());
        for entry in entries.try_iter().flatten() {
            let path = with_slashes(entry.path().strip_prefix(root).unwrap_or(entry.path()));
            if entry.file_type().is_some_and(|kind| kind.is_dir()) {
                directories.insert(path);
            } else {
                files.push(path);
            }
        }
        files.sort_unstable();
        Self { root: root.to_owned(), files, directories }
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.files.binary_search_by(|file| file.as_str().cmp(path)).is_ok()
    }

    /// Whether `path` is in vendored code, a test's fixtures or another repository, such as a submodule.
    pub fn is_foreign(&self, path: &str) -> bool {
        let is_named_so = |part: &str| FOREIGN.iter().any(|name| part.trim_matches('_').eq_ignore_ascii_case(name));
        path.split('/').any(is_named_so)
            || ancestors(path).any(|directory| !directory.is_empty() && self.root.join(directory).join(".git").exists())
    }
}

pub fn git_root(start: &Path) -> Option<&Path> {
    start.ancestors().find(|directory| directory.join(".git").exists())
}

/// `path`, each directory above it, and last the root, as `""`.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| split(path).0))
}

/// A path's directory and its name.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn join(directory: &str, path: &str) -> String {
    if directory.is_empty() { path.to_owned() } else { format!("{directory}/{path}") }
}
