use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

pub fn mode(metadata: &Metadata) -> u32 {
    metadata.mode()
}

pub fn chmod(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

pub fn link(path: &Path, target: &str) {
    symlink(target, path).unwrap();
}

/// Takes the lock that a run takes.
pub fn lock(directory: &Path) -> File {
    let handle = File::open(directory).unwrap();
    handle.lock().unwrap();
    handle
}

/// Closing is not enough while another test's child, not yet started, holds a copy of the handle.
#[expect(clippy::needless_pass_by_value, reason = "it has to match its Windows version")]
pub fn unlock(handle: File) {
    handle.unlock().unwrap();
}

/// The least that a program needs, with `programs` first on its PATH.
pub fn environment(home: &Path, programs: &Path) -> Vec<(&'static str, OsString)> {
    vec![("HOME", home.into()), ("PATH", format!("{}:/usr/bin:/bin", programs.display()).into())]
}

/// `text` as if `directory` were `/`.
pub fn as_root(text: &str, directory: &str) -> String {
    text.replace(directory, "")
}
