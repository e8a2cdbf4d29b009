use std::env;
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::os::windows::fs::{OpenOptionsExt, symlink_dir, symlink_file};
use std::path::Path;

use sha2::{Digest, Sha256};

/// Windows knows only whether the owner may write.
pub fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o644 }
}

pub fn chmod(path: &Path, mode: u32) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(mode & 0o200 == 0);
    fs::set_permissions(path, permissions).unwrap();
}

pub fn link(path: &Path, target: &str) {
    let target = target.replace('/', "\\");
    let is_directory = path.parent().unwrap().join(&target).is_dir();
    if is_directory { symlink_dir(target, path) } else { symlink_file(target, path) }.unwrap();
    assert!(path.is_symlink(), "this system only pretends to make symbolic links");
}

/// Takes the lock that a run takes.
pub fn lock(directory: &Path) -> File {
    let hash = base16ct::lower::encode_string(&Sha256::digest(directory.to_string_lossy().to_lowercase()));
    let path = env::temp_dir().join(format!("opencode-toolkit-sha256-{hash}.lock"));
    File::options().write(true).create_new(true).share_mode(0).open(path).unwrap()
}

pub fn unlock(handle: File) {
    drop(handle);
}

/// The least that a program needs, with `programs` first on its PATH.
pub fn environment(home: &Path, programs: &Path) -> Vec<(&'static str, OsString)> {
    let system = Path::new(&env::var_os("SystemRoot").unwrap()).join("System32");
    let path = env::join_paths([programs, &system, which::which("node").unwrap().parent().unwrap()]).unwrap();
    let inherited = ["SystemRoot", "PATHEXT", "TEMP"].map(|name| (name, env::var_os(name).unwrap()));
    [("USERPROFILE", home.into()), ("PATH", path)].into_iter().chain(inherited).collect()
}

/// `text` as if `directory` were `/`, and the paths below it had forward slashes.
pub fn as_root(text: &str, directory: &str) -> String {
    // As JSON, a message and a config's entry spell it.
    [r"\\", r"\", "/"].into_iter().fold(text.to_owned(), |text, separator| {
        let directory = directory.replace('\\', separator);
        let mut pieces = text.split(&directory);
        let start = pieces.next().unwrap().to_owned();
        pieces.fold(start, |done, piece| {
            let (path, rest) = piece.split_at(piece.find(['`', '"', '\n']).unwrap_or(piece.len()));
            done + &path.replace(separator, "/") + rest
        })
    })
}
