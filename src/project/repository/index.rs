//! The paths that git tracks.

use std::io;
use std::path::Path;

use super::git_program;
use crate::project::git;

const SUBMODULE_MODE: &str = "160000";
const SKIP_WORKTREE_TAG: &str = "S";

pub struct Tracked {
    pub path: String,
    pub is_submodule: bool,
    /// Whether git expects no file on disk, as for one that lies outside a sparse checkout.
    pub may_be_absent: bool,
}

/// Lists what git tracks below `root`. The list is empty outside a repository, and before anything is added.
pub fn tracked_paths(root: &Path) -> io::Result<Vec<Tracked>> {
    // In a worktree or a submodule, `.git` is a file that says where the index is.
    let has_index = |top: &Path| top.join(".git").is_file() || top.join(".git/index").exists();
    if !git::root(root).is_some_and(has_index) {
        return Ok(Vec::new());
    }
    let listing = git_program::run(root, &["ls-files", "-z", "-t", "--stage"], "")?;
    Ok(listing.split('\0').filter_map(parse).collect())
}

/// Reads a record of the form `TAG MODE OBJECT STAGE<tab>PATH`.
fn parse(record: &str) -> Option<Tracked> {
    let (fields, path) = record.split_once('\t')?;
    let mut fields = fields.split(' ');
    let (tag, mode) = (fields.next()?, fields.next()?);
    Some(Tracked {
        path: path.to_owned(),
        is_submodule: mode == SUBMODULE_MODE,
        may_be_absent: tag == SKIP_WORKTREE_TAG,
    })
}
