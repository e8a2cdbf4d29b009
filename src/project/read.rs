//! Reads files that may be missing, huge, or not regular files at all.

use std::fs::{FileType, Metadata};
use std::io::{ErrorKind, Read};
use std::path::Path;

use fs_err::File;

use super::{Error, MAX_FILE_SIZE};

/// Reads a regular file of a bounded size, following links. `None` means that nothing is at `path`.
pub fn read_file(path: &Path) -> Result<Option<(Vec<u8>, Metadata)>, Error> {
    // The type is checked before the file is opened, because opening a FIFO would block.
    let metadata = match fs_err::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return if path.is_symlink() { Err(Error::DanglingLink(path.to_owned())) } else { Ok(None) };
        }
        Err(error) => return Err(Error::reading(path)(error)),
    };
    if !metadata.is_file() {
        return Err(not_a_file(path, metadata.file_type()));
    }
    let size = usize::try_from(metadata.len()).ok().filter(|size| *size <= MAX_FILE_SIZE);
    let contents = read_regular(path, size.ok_or_else(|| Error::TooLarge(path.to_owned()))?)?;
    Ok(Some((contents, metadata)))
}

/// Reads a file that is known to be regular. `likely_size` only saves reallocations.
pub fn read_regular(path: &Path, likely_size: usize) -> Result<Vec<u8>, Error> {
    let mut contents = Vec::with_capacity(likely_size + 1);
    let file = File::open(path).map_err(Error::reading(path))?;
    file.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut contents).map_err(Error::reading(path))?;
    if contents.len() > MAX_FILE_SIZE { Err(Error::TooLarge(path.to_owned())) } else { Ok(contents) }
}

pub fn not_a_file(path: &Path, file_type: FileType) -> Error {
    let kind = match file_type {
        _ if file_type.is_dir() => "a directory",
        _ if file_type.is_symlink() => "a symbolic link",
        _ => "a FIFO, socket or device",
    };
    Error::NotAFile { path: path.to_owned(), kind }
}
