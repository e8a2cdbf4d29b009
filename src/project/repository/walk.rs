//! Lists the files of a project that git does not ignore.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::WalkState;

use super::ancestors;
use crate::paths::with_slashes;
use crate::project::git::{self, Ignores};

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
        let walk = git::walk(root)
            .ignore(false)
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

    /// Tells whether git would ignore `path`, which may be a file or a directory and need not exist.
    pub fn is_ignored(&self, path: &str, ignores: &Ignores) -> bool {
        ignores.find(&path_clean::clean(self.root.join(path.trim_start_matches('/'))), true).is_some()
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.files.binary_search_by(|file| file.as_str().cmp(path)).is_ok()
    }

    /// Whether `path` is in vendored code, a test's fixtures or another repository, such as a submodule.
    pub fn is_foreign(&self, path: &str) -> bool {
        let is_named_so = |part: &str| FOREIGN.iter().any(|name| part.trim_matches('_').eq_ignore_ascii_case(name));
        path.split('/').any(is_named_so)
            || ancestors(path).any(|directory| !directory.is_empty() && git::is_root(&self.root.join(directory)))
    }
}
