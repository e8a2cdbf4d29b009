//! Tells a project's own files from those that it only keeps.

use std::collections::HashSet;

use super::{Repository, split};

impl Repository {
    /// The files that are in no fixture, no vendored code and no other repository.
    pub fn own_files(&self) -> Vec<String> {
        let directories = self.directories.iter().map(String::as_str);
        let foreign: HashSet<_> = directories.filter(|directory| self.is_foreign(directory)).collect();
        self.files.iter().filter(|file| !foreign.contains(split(file).0)).cloned().collect()
    }
}
