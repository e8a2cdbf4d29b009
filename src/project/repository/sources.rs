//! Finding the known editors' folders and files in a repository.

use std::collections::HashSet;

use super::{Repository, ancestors, join, split};
use crate::paths::resolve;
use crate::project::editors::{self, KnownPath, Shape};

/// A folder or a file that an editor reads.
#[derive(Debug)]
pub struct EditorSource {
    pub editor: &'static str,
    pub shape: Shape,
    /// As the table has it, such as `.cursor/rules`.
    pub name: &'static str,
    /// The directory that it serves, which is `""` for the root.
    pub package: String,
    /// `name` within `package`.
    pub path: String,
}

impl Repository {
    /// Every known editor's folders and files, sorted by path, whether or not they are loaded. Of
    /// several ways to the same one, the way without a link stays.
    pub fn sources(&self) -> Vec<EditorSource> {
        let known_paths: Vec<_> = editors::known_paths().collect();
        let mut sources = Vec::new();
        for entry in self.directories.iter().chain(&self.files) {
            let (package, first) = split(entry);
            let starts_here =
                |name: &str| name.strip_prefix(first).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            for &KnownPath { editor, shape, name } in known_paths.iter().filter(|known| starts_here(known.name)) {
                let path = join(package, name);
                sources.push(EditorSource { editor, shape, name, package: package.to_owned(), path });
            }
        }
        sources.retain(|source| self.has_source(source) && !self.is_foreign(&source.package));
        sources.sort_by_cached_key(|source| {
            let path = self.root.join(&source.path);
            (resolve(&path) != path, source.package.len())
        });
        let mut seen = HashSet::new();
        sources.retain(|source| seen.insert(resolve(&self.root.join(&source.path))));
        sources.sort_by(|a, b| a.path.cmp(&b.path));
        sources
    }

    fn has_source(&self, source: &EditorSource) -> bool {
        // The walk stops at a link, so what lies behind one counts if the link is not ignored.
        let is_walked =
            self.directories.contains(&source.path) || ancestors(&source.path).any(|path| self.has_file(path));
        let path = self.root.join(&source.path);
        is_walked && if source.shape == Shape::Folder { path.is_dir() } else { path.is_file() }
    }
}
