//! Whether git would ignore a path that need not exist.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use path_clean::PathClean;

use super::{Repository, split};

const FILE_NAME: &str = ".gitignore";

pub struct Ignored<'a> {
    root: &'a Path,
    /// By the directory that has the file.
    rules: HashMap<PathBuf, Gitignore>,
}

impl<'a> Ignored<'a> {
    pub fn of(Repository { root, files, .. }: &'a Repository) -> Self {
        let within = files.iter().map(|file| split(file)).filter(|(_, name)| *name == FILE_NAME);
        let top = super::git_root(root).unwrap_or(root);
        let above = root.ancestors().take_while(|directory| directory.starts_with(top)).map(Path::to_owned);
        let read = |directory: PathBuf| {
            let mut builder = GitignoreBuilder::new(".");
            // A line that is no pattern is passed over, as git does.
            builder.add(Some(directory.join(FILE_NAME)).filter(|file| file.is_file())?);
            Some((directory, builder.build().ok()?))
        };
        Self { root, rules: within.map(|(directory, _)| root.join(directory)).chain(above).filter_map(read).collect() }
    }

    /// `path` counts from the root, and may be a file or a directory.
    pub fn has(&self, path: &str) -> bool {
        let path = self.root.join(path.trim_start_matches('/')).clean();
        let verdict = |directory: &Path| {
            let way = path.strip_prefix(directory).ok()?;
            Some(self.rules.get(directory)?.matched_path_or_any_parents(way, true)).filter(|found| !found.is_none())
        };
        path.ancestors().skip(1).find_map(verdict).as_ref().is_some_and(Match::is_ignore)
    }
}
