//! What a step decided, and why.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Put an entry or a setting into the form that works today.
    Rewrite,
    /// Load a folder or a file.
    List,
    /// Take an element out of a list in the config.
    Remove,
    /// Leave a file out through `excludeRules`.
    Exclude,
    /// Leave a folder or a file unloaded.
    Omit,
    /// Leave something as it is that might have been changed.
    Keep,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub action: Action,
    /// An entry, a setting, or a path from the root.
    pub subject: String,
    pub reason: String,
    /// The files that this leaves out.
    pub twins: Vec<Twin>,
}

/// A file that is left out, and the one that says it instead. Both are paths from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twin {
    pub path: String,
    pub holder: String,
    pub percent: usize,
}

impl Action {
    pub fn on(self, subject: impl Into<String>, reason: impl Into<String>) -> Decision {
        Decision { action: self, subject: subject.into(), reason: reason.into(), twins: Vec::new() }
    }

    pub fn is_change(self) -> bool {
        !matches!(self, Self::Omit | Self::Keep)
    }
}
