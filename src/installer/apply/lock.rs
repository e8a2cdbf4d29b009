//! Makes concurrent runs take turns.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::installer::{Error, Request};
use crate::paths::resolve;
use crate::project::Project;
use crate::project::config_paths::DOT_DIRECTORY;

/// Holds operating-system locks on a project's directory and on the directories that its configs link into, which other
/// projects may share. The system releases them when the process ends, however it ends.
pub struct Lock {
    _held: Vec<File>,
}

impl Lock {
    pub fn acquire(project: &Project, request: &Request, on_wait: &dyn Fn()) -> Result<Self, Error> {
        loop {
            // Every run locks in sorted order, so no two can wait for each other.
            let wanted = directories(project, request);
            let lock = |path: &PathBuf| {
                lock(path, on_wait).map_err(|cause| Error::LockFailed { path: path.clone(), cause: cause.to_string() })
            };
            let held = wanted.iter().map(lock).collect::<Result<_, _>>();
            // The run that we waited for may have created or removed one of these directories. In that case we start
            // again.
            if directories(project, request) == wanted {
                return Ok(Self { _held: held? });
            }
        }
    }
}

fn directories(project: &Project, request: &Request) -> BTreeSet<PathBuf> {
    let links = project.configs_with(request.config.as_deref()).into_iter().filter(|path| path.is_symlink());
    // The global directory may not exist yet, and a run may create or remove `.opencode`, so an ancestor is locked.
    let lockable_ancestor = |path: PathBuf| {
        let mut candidates = path.ancestors().filter(|path| !path.ends_with(DOT_DIRECTORY));
        candidates.find(|path| path.is_dir()).map(Path::to_owned)
    };
    links.map(|link| resolve(&link)).chain([project.root.clone()]).filter_map(lockable_ancestor).collect()
}

#[cfg(unix)]
fn lock(directory: &Path, on_wait: &dyn Fn()) -> io::Result<File> {
    let handle = File::open(directory)?;
    if handle.try_lock().is_err() {
        on_wait();
        handle.lock()?;
    }
    Ok(handle)
}

/// Windows cannot lock a directory, so this opens a file exclusively, which Windows deletes when the handle closes. The
/// file is in the temporary directory, because inside `directory` it would block `uninstall --global`.
#[cfg(windows)]
fn lock(directory: &Path, on_wait: &dyn Fn()) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use crate::fingerprint::fingerprint;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let name = fingerprint(directory.to_string_lossy().to_lowercase().as_bytes()).replace(':', "-");
    let path = std::env::temp_dir().join(format!("opencode-toolkit-{name}.lock"));
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let announce = std::sync::Once::new();
    loop {
        match options.open(&path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => announce.call_once(on_wait),
            outcome => return outcome,
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}
