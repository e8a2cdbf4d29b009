//! What a check returns.

use std::path::Path;

use crate::diagnostic::Location;

/// A diagnostic that still lacks its check's code and severity.
pub struct Finding {
    pub location: Option<Location>,
    pub message: String,
    pub details: Vec<String>,
    pub fix: String,
}

impl Finding {
    pub fn new(path: &Path, line: Option<usize>, message: String, fix: impl Into<String>) -> Self {
        Self {
            location: Some(Location { line, ..Location::file(path) }),
            message,
            details: Vec::new(),
            fix: fix.into(),
        }
    }

    /// Adds the first few of `details`, and says how many more there are.
    pub fn listing(mut self, mut details: Vec<String>) -> Self {
        const SHOWN: usize = 5;

        if details.len() > SHOWN + 1 {
            let more = details.drain(SHOWN..).count();
            details.push(format!("and {more} more"));
        }
        self.details = details;
        self
    }
}
