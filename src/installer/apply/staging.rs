//! Writes new contents under temporary names, before anything visible changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::disk;
use crate::installer::Error;
use crate::installer::plan::{Action, FileKind, Plan};
use crate::project::temporary;

/// The paths whose new contents are waiting at [`temporary::incoming`]. If a file's directories do not exist yet, the
/// outermost missing one is staged instead, so that one rename makes it appear with everything in it.
#[derive(Default)]
pub struct Staging<'a> {
    roots: BTreeSet<&'a Path>,
}

impl<'a> Staging<'a> {
    pub fn prepare(&mut self, plan: &'a Plan) -> Result<(), Error> {
        let mut files = Vec::new();
        let mut directories = BTreeSet::new();
        for change in plan.changes() {
            let Action::Write { old, new } = &change.action else { continue };
            let failed = Error::writing(&change.path);
            let root = self.claim_root(&change.path);
            let mut staged = temporary::incoming(root);
            for part in change.path.strip_prefix(root).into_iter().flatten() {
                if directories.insert(staged.clone()) {
                    disk::create_directory(&staged).map_err(&failed)?;
                }
                staged.push(part);
            }
            let template = match &change.kind {
                FileKind::Backup(original) => Some(original),
                _ => old.is_some().then_some(&change.path),
            };
            disk::create_file(&staged, new, template.map(PathBuf::as_path)).map_err(&failed)?;
            files.push(staged);
        }
        disk::flush(&files.iter().chain(&directories).map(PathBuf::as_path).collect::<Vec<_>>())
    }

    /// Returns the staged file or directory that has to be renamed for `path` to appear.
    pub fn root_of(&self, path: &'a Path) -> &'a Path {
        self.known_root(path).unwrap_or(path)
    }

    pub fn roots(&self) -> impl Iterator<Item = &'a Path> {
        self.roots.iter().copied()
    }

    fn known_root(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().find(|ancestor| self.roots.contains(ancestor))
    }

    fn claim_root(&mut self, path: &'a Path) -> &'a Path {
        let outermost_missing = || path.ancestors().skip(1).take_while(|directory| !directory.exists()).last();
        let root = self.known_root(path).or_else(outermost_missing).unwrap_or(path);
        self.roots.insert(root);
        root
    }
}
