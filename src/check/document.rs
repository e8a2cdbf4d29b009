//! The files that the checks look at.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::markdown::{self, Mention};
use crate::engine::{Delivery, Text};
use crate::installer::survey::read_file;

/// A file that the model can get.
pub struct Document {
    pub text: Text,
    /// Whether OpenCode's `instructions` lists it, rather than the plugin loading it.
    pub is_listed: bool,
    /// Its path from the root, if it is the project's own and so speaks of this repository.
    pub own_path: Option<String>,
    pub source: Arc<Source>,
    /// Empty unless it is the project's own prose.
    pub mentions: Vec<Mention>,
}

impl Document {
    pub fn new(text: Text, is_listed: bool, own_path: Option<String>) -> Self {
        let source = Arc::new(Source::read(&text.path));
        let is_prose = text.path.extension().is_none_or(|extension| {
            ["md", "mdc", "mdx", "markdown", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        });
        let is_checked = is_prose && own_path.is_some() && text.delivery != Delivery::Excluded;
        let mentions = if is_checked { markdown::mentions(&source) } else { Vec::new() };
        Self { text, is_listed, own_path, source, mentions }
    }
}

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
