//! Reads files below a directory without ever following a link.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::io;
use std::path::{Path, PathBuf};

use crate::project::{Error, read_regular, temporary};

pub enum Found {
    Nothing,
    File(Vec<u8>),
    /// This path is not a regular file, or it is a parent that is not a directory.
    Obstacle(PathBuf, FileType),
}

/// Enough for most of the package's files.
const LIKELY_SIZE: usize = 16 << 10;

/// A directory tree in which each directory is listed when it is first needed.
pub struct Tree<'a> {
    pub root: &'a Path,
    /// The key is the directory's path with a final slash, such as `rules/`, and is empty for the root.
    listings: BTreeMap<String, BTreeMap<OsString, FileType>>,
    /// The temporary files in the directories listed so far.
    pub leftovers: Vec<PathBuf>,
}

impl<'a> Tree<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, listings: BTreeMap::new(), leftovers: Vec::new() }
    }

    pub fn look_up(&mut self, name: &str) -> Result<Found, Error> {
        let mut start = 0;
        for part in name.split('/') {
            let Some(file_type) = self.file_type(&name[..start], part)? else { return Ok(Found::Nothing) };
            let end = start + part.len();
            if !(if end < name.len() { file_type.is_dir() } else { file_type.is_file() }) {
                return Ok(Found::Obstacle(self.path_of(&name[..end]), file_type));
            }
            start = end + 1;
        }
        match read_regular(&self.path_of(name), LIKELY_SIZE) {
            // A dry run takes no lock, so another run may have removed it since the listing.
            Err(_) if self.path_of(name).try_exists().is_ok_and(|exists| !exists) => Ok(Found::Nothing),
            contents => contents.map(Found::File),
        }
    }

    fn path_of(&self, name: &str) -> PathBuf {
        let mut path = self.root.to_owned();
        path.extend(name.split_terminator('/'));
        path
    }

    fn file_type(&mut self, start: &str, name: &str) -> Result<Option<FileType>, Error> {
        if !self.listings.contains_key(start) {
            let directory = self.path_of(start);
            let listing = list(&directory).map_err(Error::reading(&directory))?;
            let leftovers = listing.keys().filter(|name| temporary::is_temporary(name));
            self.leftovers.extend(leftovers.map(|name| directory.join(name)));
            self.listings.insert(start.to_owned(), listing);
        }
        Ok(self.listings.get(start).and_then(|listing| listing.get(OsStr::new(name))).copied())
    }
}

fn list(directory: &Path) -> io::Result<BTreeMap<OsString, FileType>> {
    match fs_err::read_dir(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
        entries => entries?.map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?)))).collect(),
    }
}
