//! Reading files below a directory without ever following a link.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::io;
use std::path::{Path, PathBuf};

use super::read_file;
use crate::installer::{Error, scratch};

pub enum Found {
    Nothing,
    File(Vec<u8>),
    /// Something other than a file at the path, or other than a directory on the way to it.
    Obstacle(PathBuf, FileType),
}

/// A directory tree that is listed only as far as it is asked about.
pub struct Tree<'a> {
    pub root: &'a Path,
    listings: BTreeMap<PathBuf, BTreeMap<OsString, FileType>>,
    /// The temporary files in the directories listed so far.
    pub leftovers: Vec<PathBuf>,
}

impl<'a> Tree<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, listings: BTreeMap::new(), leftovers: Vec::new() }
    }

    pub fn look_up(&mut self, name: &str) -> Result<Found, Error> {
        let mut path = self.root.to_owned();
        let mut parts = name.split('/').peekable();
        while let Some(part) = parts.next() {
            let Some(file_type) = self.file_type(&path, part)? else { return Ok(Found::Nothing) };
            path.push(part);
            if !(if parts.peek().is_some() { file_type.is_dir() } else { file_type.is_file() }) {
                return Ok(Found::Obstacle(path, file_type));
            }
        }
        Ok(read_file(&path)?.map_or(Found::Nothing, |(contents, _)| Found::File(contents)))
    }

    fn file_type(&mut self, directory: &Path, name: &str) -> Result<Option<FileType>, Error> {
        if !self.listings.contains_key(directory) {
            let listing = list(directory).map_err(Error::reading(directory))?;
            let leftovers = listing.keys().filter(|name| scratch::is_scratch(name));
            self.leftovers.extend(leftovers.map(|name| directory.join(name)));
            self.listings.insert(directory.to_owned(), listing);
        }
        Ok(self.listings.get(directory).and_then(|listing| listing.get(OsStr::new(name))).copied())
    }
}

fn list(directory: &Path) -> io::Result<BTreeMap<OsString, FileType>> {
    match fs_err::read_dir(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
        entries => entries?.map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?)))).collect(),
    }
}
