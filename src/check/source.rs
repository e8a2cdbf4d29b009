//! The text of a file that findings point into.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::project::read_file;

/// Each file that a finding can be in, by its path.
pub type Sources = HashMap<PathBuf, Arc<Source>>;

/// A file as it is written, with `\n` for every line break.
pub struct Source {
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    /// A file that cannot be read is empty here, since the engine reports it.
    pub fn read(path: &Path) -> Self {
        let (bytes, _) = read_file(path).ok().flatten().unzip();
        Self::new(&encoding_rs::UTF_8.decode(&bytes.unwrap_or_default()).0)
    }

    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect();
        Self { text, line_starts }
    }

    /// Lines count from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.get(*self.line_starts.get(number.checked_sub(1)?)?..)?.lines().next()
    }
}
