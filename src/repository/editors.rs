//! Finding the places where known editors keep rules.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Repository, ancestors, join, split};
use crate::installer::paths::resolve;

/// The plugin's own table, so that a new editor is one new row.
static EDITORS: LazyLock<Vec<Editor>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../plugin/rules/editors.json")).unwrap_or_default());

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Editor {
    name: String,
    folders: Vec<String>,
    files: Vec<String>,
    instruction_files: Vec<String>,
    limit: Option<Limit>,
}

/// How much of a file an editor reads.
#[derive(Clone, Copy, Deserialize)]
pub struct Limit {
    pub size: usize,
    pub unit: Unit,
}

#[derive(Clone, Copy, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Unit {
    Characters,
    Bytes,
}

impl Limit {
    pub fn of(editor: &str) -> Option<Self> {
        EDITORS.iter().find(|known| known.name == editor)?.limit
    }
}

/// A folder or a file that an editor reads.
#[derive(Debug)]
pub struct Source {
    pub editor: &'static str,
    pub shape: Shape,
    /// As the table has it, such as `.cursor/rules`.
    pub name: &'static str,
    /// The directory that it serves, which is `""` for the root.
    pub package: String,
    /// `name` within `package`.
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Loaded by its `path` in `additionalRuleDirectories`.
    Folder,
    /// Loaded likewise.
    File,
    /// Loaded by its `name` in `autoDiscovery.patterns`.
    Instructions,
}

impl Editor {
    fn places(&self) -> impl Iterator<Item = (Shape, &String)> {
        let lists = [
            (Shape::Folder, &self.folders),
            (Shape::File, &self.files),
            (Shape::Instructions, &self.instruction_files),
        ];
        lists.into_iter().flat_map(|(shape, names)| names.iter().map(move |name| (shape, name)))
    }
}

/// The editors' rule folders and single rule files that `directory` itself has, found without a walk.
pub fn rule_places(directory: &Path) -> Vec<&'static str> {
    let names: BTreeSet<_> = EDITORS.iter().flat_map(|editor| editor.folders.iter().chain(&editor.files)).collect();
    names.into_iter().map(String::as_str).filter(|name| directory.join(name).exists()).collect()
}

impl Repository {
    /// Every known editor's folders and files, sorted by path, whether or not they are loaded. Of
    /// several ways to the same one, the way without a link stays.
    pub fn sources(&self) -> Vec<Source> {
        let places: Vec<_> = (EDITORS.iter())
            .flat_map(|editor| editor.places().map(move |(shape, name)| (editor, shape, name)))
            .collect();
        let mut sources = Vec::new();
        for entry in self.directories.iter().chain(&self.files) {
            let (package, first) = split(entry);
            let starts_here =
                |name: &str| name.strip_prefix(first).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            for &(editor, shape, name) in places.iter().filter(|(_, _, name)| starts_here(name)) {
                let path = join(package, name);
                sources.push(Source { editor: &editor.name, shape, name, package: package.to_owned(), path });
            }
        }
        sources.retain(|source| self.has_source(source) && !self.is_foreign(&source.package));
        sources.sort_by_cached_key(|source| {
            let path = self.root.join(&source.path);
            (resolve(&path) != path, source.package.len())
        });
        let mut seen = HashSet::new();
        sources.retain(|source| seen.insert(resolve(&self.root.join(&source.path))));
        sources.sort_by(|a, b| a.path.cmp(&b.path));
        sources
    }

    fn has_source(&self, source: &Source) -> bool {
        // The walk stops at a link, so what lies behind one counts if the link is not ignored.
        let is_walked =
            self.directories.contains(&source.path) || ancestors(&source.path).any(|path| self.has_file(path));
        let path = self.root.join(&source.path);
        is_walked && if source.shape == Shape::Folder { path.is_dir() } else { path.is_file() }
    }
}
