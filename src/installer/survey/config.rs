use std::fs::Metadata;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::entry::{Classifier, Entry, List, options_of};
use super::read_file;
use crate::installer::paths::resolve;
use crate::installer::{Error, Notice, Place};
use crate::jsonc::{Document, Kind, Node};

/// One config file, or the place for one.
pub struct Config {
    pub path: PathBuf,
    /// Where the bytes are: `path` with its links resolved.
    pub target: PathBuf,
    pub is_link: bool,
    /// The other names under which OpenCode finds the same file.
    pub aliases: Vec<PathBuf>,
    /// `None` if the file does not exist.
    pub attributes: Option<Attributes>,
    pub document: Document,
    pub has_list: bool,
    /// The entries that concern this plugin, in OpenCode's order.
    pub entries: Vec<Entry>,
    pub duplicate_keys: Vec<Notice>,
}

#[derive(Clone, Copy, Default)]
pub struct Attributes {
    /// By the owner's mode bit, so that root is refused like anybody else.
    pub is_read_only: bool,
    pub has_hard_links: bool,
    /// Whether the user who runs this may not change its mode.
    pub has_other_owner: bool,
}

impl From<&Metadata> for Attributes {
    #[cfg(unix)]
    fn from(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;

        let user = rustix::process::geteuid();
        Self {
            is_read_only: metadata.mode() & 0o200 == 0,
            has_hard_links: metadata.nlink() > 1,
            has_other_owner: !user.is_root() && metadata.uid() != user.as_raw(),
        }
    }

    #[cfg(not(unix))]
    fn from(metadata: &Metadata) -> Self {
        Self { is_read_only: metadata.permissions().readonly(), has_hard_links: false, has_other_owner: false }
    }
}

pub struct Unreadable {
    pub path: PathBuf,
    pub error: Error,
    /// Whether an entry of ours may be in it, as far as its raw bytes tell.
    pub may_mention_us: bool,
}

impl Config {
    pub(super) fn read(path: PathBuf, classifier: &Classifier) -> Result<Self, Box<Unreadable>> {
        match read_file(&path).map(Option::unzip) {
            Ok((bytes, metadata)) => {
                Self::from_bytes(path, &bytes.unwrap_or_default(), metadata.as_ref().map(Attributes::from), classifier)
            }
            Err(error) => {
                let may_mention_us = matches!(error, Error::ReadFailed { .. } | Error::TooLarge(_));
                Err(Box::new(Unreadable { path, error, may_mention_us }))
            }
        }
    }

    pub(super) fn from_bytes(
        path: PathBuf,
        bytes: &[u8],
        attributes: Option<Attributes>,
        classifier: &Classifier,
    ) -> Result<Self, Box<Unreadable>> {
        Self::parse(&path, bytes.to_vec(), attributes, classifier)
            .map_err(|error| Box::new(Unreadable { path, error, may_mention_us: classifier.is_mentioned_in(bytes) }))
    }

    fn parse(
        path: &Path,
        bytes: Vec<u8>,
        attributes: Option<Attributes>,
        classifier: &Classifier,
    ) -> Result<Self, Error> {
        let document = Document::parse(bytes)
            .map_err(|error| Error::InvalidSyntax { place: Place::at(path, error.position), cause: error.cause })?;
        let (mut has_list, mut entries, mut duplicate_keys) = (false, Vec::new(), Vec::new());
        if let Some(root) = document.root() {
            require(path, root, "the top-level value", Kind::Object)?;
            for list in [List::V1, List::V2] {
                let Some((earlier, node)) = root.get_all(list.key()).enumerate().last() else { continue };
                if earlier > 0 {
                    duplicate_keys
                        .push(Notice::DuplicateKey { place: Place::at(path, node.position()), key: list.key() });
                }
                if list == List::V2 {
                    require(path, node, "`plugins`", Kind::Array)?;
                }
                if node.kind() == Kind::Array {
                    has_list = true;
                    entries.extend(classifier.entries(path, list, node));
                }
            }
        }
        Ok(Self {
            path: path.to_owned(),
            target: resolve(path),
            is_link: path.is_symlink(),
            aliases: Vec::new(),
            attributes,
            document,
            has_list,
            entries,
            duplicate_keys,
        })
    }

    pub fn exists(&self) -> bool {
        self.attributes.is_some()
    }

    pub fn is_jsonc(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "jsonc")
    }

    pub fn node(&self, entry: &Entry) -> Node<'_> {
        self.document.node(entry.mark)
    }

    /// The entry's options, unless it has none or they are `{}`.
    pub fn options(&self, entry: &Entry) -> Option<Value> {
        options_of(self.node(entry)).map(Node::to_value).filter(|options| *options != json!({}))
    }

    pub fn place(&self, entry: &Entry) -> Place {
        Place::at(&self.path, self.node(entry).position())
    }
}

/// Refuses a value of the config at `path` that is not the container it has to be.
pub fn require(path: &Path, node: Node, subject: &str, kind: Kind) -> Result<(), Error> {
    if node.kind() == kind {
        return Ok(());
    }
    let expected = if kind == Kind::Array { "a list" } else { "an object" };
    Err(Error::WrongType { place: Place::at(path, node.position()), subject: subject.to_owned(), expected })
}
