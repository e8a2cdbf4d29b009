//! Names the installer's temporary files.
//!
//! Each one is beside the file that it stands for, so that a rename never crosses file systems. The names are fixed, so
//! that the next run finds what a killed one left. The installer's lock keeps two runs from using them at once.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

const INCOMING: &str = ".opencode-toolkit-new";
const OUTGOING: &str = ".opencode-toolkit-old";

/// Returns the path at which the new contents of `path` are prepared.
pub fn incoming(path: &Path) -> PathBuf {
    beside(path, INCOMING)
}

/// Returns the path at which the old contents of `path` are kept until the whole change has succeeded.
pub fn outgoing(path: &Path) -> PathBuf {
    beside(path, OUTGOING)
}

pub fn is_temporary(name: &OsStr) -> bool {
    [INCOMING, OUTGOING].iter().any(|suffix| name.as_encoded_bytes().ends_with(suffix.as_bytes()))
}

/// Returns the temporary files of `path` that exist.
pub fn leftovers(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [incoming(path), outgoing(path)].into_iter().filter(|path| path.symlink_metadata().is_ok())
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_file_name(OsString::from_iter([".".as_ref(), path.file_name().unwrap_or_default(), OsStr::new(suffix)]))
}
