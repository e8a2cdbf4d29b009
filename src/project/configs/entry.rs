//! Classifies the entries of a plugin list by what they mean for this plugin.

use std::path::{Path, PathBuf};

use url::Url;

use crate::bundle::NAME;
use crate::jsonc::{Document, Kind, Node, NodeId};
use crate::paths::{self, resolve, resolve_parent};
use crate::project::{Project, read_file};

/// The npm plugin whose rule files this one reads too.
pub const RULES_PLUGIN: &str = "opencode-rules";

/// No path or npm name is longer, so a longer entry is not worth resolving.
const MAX_SPEC_LENGTH: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PluginList {
    /// `plugin`, of strings and `[name, options]` tuples.
    V1,
    /// `plugins`, of strings and `{package, options}` objects.
    V2,
}

impl PluginList {
    pub fn key(self) -> &'static str {
        match self {
            Self::V1 => "plugin",
            Self::V2 => "plugins",
        }
    }
}

pub struct PluginEntry {
    pub list: PluginList,
    pub index: usize,
    pub id: NodeId,
    /// The npm name or the path.
    pub spec: String,
    pub role: Role,
}

impl PluginEntry {
    /// Tells whether this is the entry of another npm package that the user has asked to replace.
    pub fn is_other_plugin(&self) -> bool {
        self.role == Role::Legacy && !names_npm_package(&self.spec, NAME)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// A path to this project's package.
    Own,
    /// Our npm name, or that of a package that the user has asked to replace.
    Legacy,
    /// A path to a copy of the plugin elsewhere.
    OtherCopy(PathBuf),
    /// A path at which an ancestor's or the global package belongs, but is missing.
    MissingCopy(PathBuf),
    /// A path to our package, spelled so that OpenCode takes it for an npm name.
    Misspelled(PathBuf),
    /// A `-opencode-toolkit` or `-*`, which switches the plugin off.
    Disable,
    /// A `*`, or our id after a `-id`, which switches the copies that are listed earlier back on.
    Enable,
    /// An entry on which OpenCode gives up loading any plugin.
    Fatal,
    /// [`RULES_PLUGIN`], unless the user has asked to replace it.
    RulesPlugin,
}

impl Role {
    /// Tells whether OpenCode loads a copy of the plugin for this entry.
    pub fn loads_plugin(&self) -> bool {
        matches!(self, Self::Own | Self::OtherCopy(_) | Self::Legacy)
    }

    pub fn other_package(&self) -> Option<&PathBuf> {
        match self {
            Self::OtherCopy(package) | Self::MissingCopy(package) => Some(package),
            _ => None,
        }
    }
}

/// Returns the value that holds an entry's npm name or path, in any of the three shapes.
pub fn spec_of(entry: Node) -> Option<Node> {
    match entry.kind() {
        Kind::Object => entry.get("package"),
        Kind::Array => entry.children().next(),
        Kind::String | Kind::Literal => Some(entry),
    }
}

pub fn options_of(entry: Node) -> Option<Node> {
    match entry.kind() {
        Kind::Object => entry.get("options"),
        Kind::Array => entry.children().nth(1),
        Kind::String | Kind::Literal => None,
    }
}

pub struct Classifier<'a> {
    project: &'a Project,
    package: PathBuf,
    adopted: &'a [String],
}

impl<'a> Classifier<'a> {
    pub fn new(project: &'a Project, adopted: &'a [String]) -> Self {
        // The last component is not resolved, because a link there leads to another project's copy.
        Self { project, package: resolve_parent(&project.package()), adopted }
    }

    pub fn entries(&self, config: &Path, list: PluginList, node: Node) -> Vec<PluginEntry> {
        let base = config.parent().filter(|directory| directory.is_absolute()).unwrap_or(&self.project.root);
        node.children()
            .enumerate()
            .filter_map(move |(index, entry)| {
                let spec = spec_of(entry)?.as_string().filter(|spec| spec.len() <= MAX_SPEC_LENGTH)?;
                Some(PluginEntry { list, index, id: entry.id(), role: self.role(base, &spec)?, spec })
            })
            .collect()
    }

    pub fn is_mentioned_in(&self, bytes: &[u8]) -> bool {
        // Removing the NULs makes UTF-16 text searchable too.
        let text = String::from_utf8_lossy(bytes).replace('\0', "");
        [NAME, "/toolkit"].into_iter().chain(self.adopted.iter().map(String::as_str)).any(|name| text.contains(name))
    }

    fn role(&self, base: &Path, spec: &str) -> Option<Role> {
        if let Some(path) = local_path(spec) {
            return self.role_of_directory(resolve(&base.join(path)));
        }
        if spec == "-" || spec.starts_with("file://.") {
            Some(Role::Fatal)
        } else if spec == "*" {
            Some(Role::Enable)
        } else if let Some(pattern) = spec.strip_prefix('-') {
            (pattern == NAME || pattern == "*").then_some(Role::Disable)
        } else if names_npm_package(spec, NAME) || self.adopted.iter().any(|name| names_npm_package(spec, name)) {
            Some(Role::Legacy)
        } else if names_npm_package(spec, RULES_PLUGIN) {
            Some(Role::RulesPlugin)
        } else {
            self.misspelled_package(base, spec).map(Role::Misspelled)
        }
    }

    fn role_of_directory(&self, directory: PathBuf) -> Option<Role> {
        if directory == self.package {
            Some(Role::Own)
        } else if is_copy_of_plugin(&directory) {
            Some(Role::OtherCopy(directory))
        } else {
            let is_missing =
                self.project.outer_package_owner(&directory).is_some() && !directory.join("index.js").exists();
            is_missing.then_some(Role::MissingCopy(directory))
        }
    }

    fn misspelled_package(&self, base: &Path, spec: &str) -> Option<PathBuf> {
        let spec = spec.replace('\\', "/");
        let path = match spec.strip_prefix("~/") {
            Some(rest) => paths::home().map(|home| home.join(rest)),
            None => spec.contains("toolkit").then(|| base.join(&spec)),
        };
        path.map(|path| resolve(&path)).filter(|path| self.role_of_directory(path.clone()).is_some())
    }
}

/// Returns the path that `spec` names, if OpenCode takes it for one.
fn local_path(spec: &str) -> Option<PathBuf> {
    if spec.starts_with("file://") {
        return Url::parse(spec).ok()?.to_file_path().ok();
    }
    (spec.starts_with("./") || spec.starts_with("../") || Path::new(spec).is_absolute()).then(|| spec.into())
}

/// Tells whether `spec` is `name` from the registry: bare, or with a version, a range or a tag.
fn names_npm_package(spec: &str, name: &str) -> bool {
    let is_elsewhere = |version: &str| {
        version.contains([':', '/', '\\'])
            || version.starts_with('.')
            || [".tgz", ".tar", ".tar.gz"].iter().any(|end| version.ends_with(end))
    };
    spec.strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.strip_prefix('@').is_some_and(|version| !is_elsewhere(version)))
}

pub(super) fn is_copy_of_plugin(directory: &Path) -> bool {
    manifest_field(directory, "name").is_some_and(|name| name == NAME) && directory.join("index.js").is_file()
}

pub fn manifest_field(package: &Path, key: &str) -> Option<String> {
    let (manifest, _) = read_file(&package.join("package.json")).ok()??;
    Document::parse(manifest).ok()?.root()?.get(key)?.as_string()
}
