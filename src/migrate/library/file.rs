//! One file of the library.

use std::path::PathBuf;

use crate::engine::Kind;
use crate::project::repository::ancestors;

#[derive(Clone, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct File {
    /// From the root, as is `package`, the directory to which it is confined.
    pub path: String,
    pub package: String,
    pub kind: Kind,
    pub sent: String,
    pub reach: Reach,
    pub presence: Presence,
    /// The editor's folder or file that it belongs to, among the library's sources.
    pub source: Option<usize>,
    pub imports: Vec<PathBuf>,
    pub has_hooks: bool,
    pub has_front_matter: bool,
    /// Whether excluding it would change another file too, or have no effect.
    pub is_anchored: bool,
    /// Whether git ignores it, so that teammates may not have it.
    pub is_ignored: bool,
}

/// When a file is sent, within its package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    Always,
    /// For the files that match these globs, which have no braces.
    Files(Vec<String>),
    /// Under these conditions, of which no more is known than their wording.
    Other(Vec<String>),
    Offered,
    Named,
    /// Never, because of `excludeRules`.
    Excluded,
}

/// How today's options load a file. Of two equal files the greater stays, since that takes the fewest edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Unlisted,
    /// By an entry that names its editor's folder or itself, which can be taken out.
    Listed,
    /// By default, or by an entry of another kind.
    Fixed,
}

impl File {
    /// Whether it is there for more than its words, or is not the plugin's to leave out.
    pub(super) fn is_pinned(&self) -> bool {
        self.has_hooks || self.is_anchored || self.kind == Kind::Import
    }

    /// Whether it has anything to give, now or once it is listed.
    pub fn is_live(&self) -> bool {
        self.reach != Reach::Excluded && (self.has_hooks || !self.sent.is_empty() || !self.imports.is_empty())
    }

    pub(super) fn encloses(&self, other: &Self) -> bool {
        ancestors(&other.package).any(|directory| directory == self.package)
    }
}
