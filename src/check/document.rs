//! The files that the checks look at.

use std::sync::Arc;

use super::markdown::{self, Mention};
use super::source::Source;
use crate::engine::{Delivery, Text};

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
