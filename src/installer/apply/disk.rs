//! The functions that write to the disk. Each passes a [`checkpoint`], at which a test can make it fail or stop.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use fs_err::{self as fs, OpenOptions};

use super::fault::checkpoint;
use crate::installer::Error;
use crate::project::temporary;

/// Clears the owner's bits from the umask. Otherwise we could write files that the owner can neither use nor delete.
pub fn clear_owner_bits_of_umask() {
    #[cfg(unix)]
    {
        use rustix::fs::Mode;
        use rustix::process::umask;

        static DONE: std::sync::Once = std::sync::Once::new();
        // The mask can be read only by setting it.
        DONE.call_once(|| _ = umask(umask(Mode::RWXG | Mode::RWXO) - Mode::RWXU));
    }
}

pub fn create_directory(path: &Path) -> io::Result<()> {
    checkpoint()?;
    fs::create_dir(path)
}

/// Creates a file. If there is a `template`, the new file gets its owner, permissions and extended attributes.
pub fn create_file(path: &Path, contents: &[u8], template: Option<&Path>) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    if template.is_some() {
        fs_err::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    checkpoint()?;
    let mut file = options.write(true).create_new(true).open(path)?;
    checkpoint()?;
    file.write_all(contents)?;
    if let Some(template) = template {
        checkpoint()?;
        copy_attributes(template, file.file())?;
    }
    // Windows can flush only through a handle that may write.
    if cfg!(unix) { Ok(()) } else { file.sync_all() }
}

#[cfg(unix)]
fn copy_attributes(template: &Path, file: &std::fs::File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    use crate::installer::error::OwnerNotKept;

    const ACL: &str = "system.posix_acl_access";

    let (wanted, actual) = (fs::metadata(template)?, file.metadata()?);
    if (wanted.uid(), wanted.gid()) != (actual.uid(), actual.gid()) {
        fchown(file, Some(wanted.uid()), Some(wanted.gid()))
            .map_err(|error| io::Error::new(error.kind(), OwnerNotKept(error)))?;
    }
    // An access list inherited from the directory could grant more than the template's does.
    file.remove_xattr(ACL).ok();
    for name in xattr::list(template).into_iter().flatten() {
        let copied = xattr::get(template, &name).and_then(|value| file.set_xattr(&name, &value.unwrap_or_default()));
        // Only the access list is essential. Other attributes, such as security labels, may be reserved for the system.
        if name == ACL {
            copied?;
        }
    }
    file.set_permissions(wanted.permissions())
}

#[cfg(not(unix))]
fn copy_attributes(template: &Path, file: &std::fs::File) -> io::Result<()> {
    file.set_permissions(fs::metadata(template)?.permissions())
}

/// Makes the contents of `path` available at `backup` too, while `path` stays where it is.
pub fn link_or_copy(path: &Path, backup: &Path) -> io::Result<()> {
    checkpoint()?;
    // Not every file system has hard links.
    fs::hard_link(path, backup).or_else(|_| create_file(backup, &fs::read(path)?, Some(path)))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    checkpoint()?;
    fs::rename(from, to)
}

/// Runs `check`, and immediately afterwards renames `from` to `to`.
pub fn rename_if(from: &Path, to: &Path, check: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
    checked_rename(from, to, check, Error::writing(to))
}

/// Runs `check`, and immediately afterwards moves `path` to a temporary name from which it can be restored.
pub fn move_aside_if(path: &Path, check: impl Fn() -> Result<(), Error>) -> Result<(), Error> {
    checked_rename(path, &temporary::outgoing(path), check, Error::writing(path))
}

fn checked_rename(
    from: &Path,
    to: &Path,
    check: impl Fn() -> Result<(), Error>,
    failed: impl Fn(io::Error) -> Error,
) -> Result<(), Error> {
    checkpoint().map_err(&failed)?;
    check()?;
    fs::rename(from, to).map_err(failed)
}

/// Tells whether we may delete files in `directory`. Renaming the whole directory would succeed even if we may not.
pub fn can_empty(directory: &Path) -> bool {
    #[cfg(unix)]
    return rustix::fs::access(directory, rustix::fs::Access::WRITE_OK).is_ok();
    #[cfg(not(unix))]
    return directory.exists();
}

/// Deletes a temporary file or tree.
pub fn delete(path: &Path) -> io::Result<()> {
    checkpoint()?;
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        _ => fs::remove_file(path),
    }
}

/// Waits until these files and directories would survive a power cut.
pub fn flush(paths: &[&Path]) -> Result<(), Error> {
    // On Windows `create_file` has flushed each file, and a directory cannot be flushed.
    let Some(first) = paths.first().filter(|_| cfg!(unix)) else { return Ok(()) };
    checkpoint().map_err(Error::writing(first))?;
    paths.iter().try_for_each(|path| match fs::File::open(path).and_then(|file| file.sync_all()) {
        // Some file systems cannot flush a directory, and there is nothing more to ask of them.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        outcome => outcome.map_err(Error::writing(path)),
    })
}
