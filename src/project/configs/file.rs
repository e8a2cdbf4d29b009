//! One config file.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Classifier, PluginEntry, PluginList, options_of};
use crate::diagnostic::Location;
use crate::jsonc::{Document, Kind, Node};
use crate::paths::resolve;
use crate::project::{Error, read_file};

/// One config file, which may not exist yet.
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
    pub entries: Vec<PluginEntry>,
    /// Each plugin list whose key is written more than once, and where the one that counts is.
    pub duplicate_keys: Vec<(PluginList, Location)>,
}

#[derive(Clone, Copy, Default)]
pub struct Attributes {
    /// This goes by the owner's write bit, so that root is refused like anybody else.
    pub is_read_only: bool,
    pub has_hard_links: bool,
    /// Whether the file belongs to someone else, so that the current user cannot make it writable.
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

pub struct UnreadableConfig {
    pub path: PathBuf,
    pub error: Error,
    /// Whether the raw bytes mention the plugin, so that the file may hold an entry for it.
    pub may_mention_plugin: bool,
}

impl Config {
    pub fn read(path: PathBuf, classifier: &Classifier) -> Result<Self, Box<UnreadableConfig>> {
        match read_file(&path).map(Option::unzip) {
            Ok((bytes, metadata)) => {
                Self::from_bytes(path, &bytes.unwrap_or_default(), metadata.as_ref().map(Attributes::from), classifier)
            }
            Err(error) => {
                let may_mention_plugin = matches!(error, Error::ReadFailed { .. } | Error::TooLarge(_));
                Err(Box::new(UnreadableConfig { path, error, may_mention_plugin }))
            }
        }
    }

    pub fn from_bytes(
        path: PathBuf,
        bytes: &[u8],
        attributes: Option<Attributes>,
        classifier: &Classifier,
    ) -> Result<Self, Box<UnreadableConfig>> {
        Self::parse(&path, bytes.to_vec(), attributes, classifier).map_err(|error| {
            Box::new(UnreadableConfig { path, error, may_mention_plugin: classifier.is_mentioned_in(bytes) })
        })
    }

    fn parse(
        path: &Path,
        bytes: Vec<u8>,
        attributes: Option<Attributes>,
        classifier: &Classifier,
    ) -> Result<Self, Error> {
        let document = Document::parse(bytes).map_err(|error| Error::InvalidSyntax {
            location: Location::at(path, error.position),
            cause: error.cause,
        })?;
        let (mut has_list, mut entries, mut duplicate_keys) = (false, Vec::new(), Vec::new());
        if let Some(root) = document.root() {
            require(path, root, "the top-level value", Kind::Object)?;
            for list in [PluginList::V1, PluginList::V2] {
                let Some((earlier, node)) = root.get_all(list.key()).enumerate().last() else { continue };
                if earlier > 0 {
                    duplicate_keys.push((list, Location::at(path, node.position())));
                }
                if list == PluginList::V2 {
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

    /// Returns the value of a top-level key.
    pub fn setting(&self, key: &str) -> Option<Node<'_>> {
        self.document.root()?.get(key)
    }

    pub fn is_jsonc(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "jsonc")
    }

    /// Lists the entries, each together with this config.
    pub fn located_entries(&self) -> impl Iterator<Item = (&Self, &PluginEntry)> {
        self.entries.iter().map(move |entry| (self, entry))
    }

    pub fn node(&self, entry: &PluginEntry) -> Node<'_> {
        self.document.node(entry.id)
    }

    /// Returns the entry's options, unless it has none or they are `{}`.
    pub fn options(&self, entry: &PluginEntry) -> Option<Value> {
        options_of(self.node(entry)).map(Node::to_value).filter(|options| *options != json!({}))
    }

    /// Tells whether the entry has a shape that its list takes. OpenCode skips any other.
    pub fn is_well_formed(&self, entry: &PluginEntry) -> bool {
        let node = self.node(entry);
        let fits_list = match node.kind() {
            Kind::Array => entry.list == PluginList::V1 && node.children().count() <= 2,
            Kind::Object => entry.list == PluginList::V2,
            Kind::String | Kind::Literal => true,
        };
        fits_list && options_of(node).is_none_or(|options| options.kind() == Kind::Object || options.is_placeholder())
    }

    pub fn location(&self, entry: &PluginEntry) -> Location {
        Location::at(&self.path, self.node(entry).position())
    }
}

/// Refuses `node`, a value in the config at `path`, unless it is of this `kind`. The message calls it `subject`.
pub fn require(path: &Path, node: Node, subject: &str, kind: Kind) -> Result<(), Error> {
    if node.kind() == kind {
        return Ok(());
    }
    let expected = if kind == Kind::Array { "a list" } else { "an object" };
    Err(Error::WrongType { location: Location::at(path, node.position()), subject: subject.to_owned(), expected })
}
