//! Works out where a file has gone that a text still names.

use std::path::Path;

use path_clean::PathClean;

use crate::paths::{self, with_slashes};
use crate::project::repository::{Endings, Fate, History, Repository, ancestors, join, split};

/// So many files have these names that the only one in a repository may well be another.
const COMMON_STEMS: [&str; 24] = [
    "index",
    "main",
    "mod",
    "lib",
    "app",
    "init",
    "readme",
    "agents",
    "claude",
    "skill",
    "package",
    "config",
    "settings",
    "types",
    "utils",
    "helpers",
    "constants",
    "schema",
    "page",
    "route",
    "routes",
    "layout",
    "test",
    "setup",
];

const MANIFESTS: [&str; 4] = ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

/// A path that a text names, and that does not exist.
pub struct Missing {
    /// The path as it is written.
    pub written: String,
    /// The directories from which it may count, with the likeliest first.
    pub bases: Vec<String>,
    /// Whether a path from the root would be misread in its place, as in a link or an import.
    pub must_be_relative: bool,
}

pub enum Move {
    /// Git shows that it was renamed. This is how to write the new path.
    Renamed(String),
    /// Only this file has its name.
    OnlyMatch(String),
    /// Only this file has its name, but that may be chance.
    Guess(String),
}

impl Missing {
    /// The paths from the root that it may mean.
    pub fn targets(&self) -> impl Iterator<Item = String> {
        self.bases
            .iter()
            .map(|base| with_slashes(&Path::new(&join(base, self.written.trim_start_matches('/'))).clean()))
    }

    /// Writes `path` in the style of the old one, from `base` where it can be.
    fn spell(&self, base: &str, path: &str) -> String {
        let relative = paths::relative(&Path::new("/").join(base), &Path::new("/").join(path));
        let is_dotted = self.written.starts_with("./") || self.written.starts_with("../");
        let spelling = match relative.starts_with("../") {
            _ if self.written.starts_with('/') => format!("/{path}"),
            true if !self.must_be_relative && !is_dotted => path.to_owned(),
            false if self.written.starts_with("./") => format!("./{relative}"),
            _ => relative,
        };
        if self.written.ends_with('/') { spelling + "/" } else { spelling }
    }
}

impl Move {
    pub fn advice(&self) -> String {
        match self {
            Self::Renamed(path) => format!("git shows that it was renamed, so write `{path}`"),
            Self::OnlyMatch(path) | Self::Guess(path) => format!("did you mean `{path}`?"),
        }
    }

    /// The path to write, if it is the one right answer and can stand in Markdown as it is.
    pub fn replacement(&self) -> Option<&str> {
        let is_plain =
            |path: &&str| path.chars().all(|character| character.is_alphanumeric() || "/._-+()[]".contains(character));
        match self {
            Self::Renamed(path) | Self::OnlyMatch(path) => Some(path.as_str()).filter(is_plain),
            Self::Guess(_) => None,
        }
    }
}

/// Finds where each of `missing` went, and asks git about all of them at once.
pub fn find_moves(repository: &Repository, missing: &[&Missing]) -> Vec<Option<Move>> {
    if missing.is_empty() {
        return Vec::new();
    }
    let targets = missing.iter().flat_map(|missing| missing.targets()).filter(|target| !target.starts_with(".."));
    let (history, endings) = (History::of(repository, targets.collect()), Endings::of(repository));
    let find = |missing: &&Missing| {
        let mut fates = missing.bases.iter().zip(missing.targets().map(|target| history.fate_of(&target)));
        match fates.find(|(_, fate)| *fate != Fate::Unknown) {
            Some((base, Fate::Renamed(path))) => Some(Move::Renamed(missing.spell(base, &path))),
            removed => {
                in_other_case(missing, repository).or_else(|| by_name(missing, repository, &endings, removed.is_some()))
            }
        }
    };
    missing.iter().map(find).collect()
}

/// Such a path works on macOS and Windows, so it is easily overlooked.
fn in_other_case(missing: &Missing, repository: &Repository) -> Option<Move> {
    missing.bases.iter().zip(missing.targets()).find_map(|(base, target)| {
        let path = repository.files.iter().find(|file| file.eq_ignore_ascii_case(&target))?;
        Some(Move::OnlyMatch(missing.spell(base, path)))
    })
}

fn by_name(missing: &Missing, repository: &Repository, endings: &Endings, was_removed: bool) -> Option<Move> {
    let written = missing.written.trim_start_matches("./").trim_start_matches("../").trim_matches('/');
    let (directory, name) = split(written);
    let own_matches =
        |ending| endings.matching(ending).into_iter().filter(|path| !repository.is_foreign(path)).collect::<Vec<_>>();
    let matches = Some(own_matches(written)).filter(|matches| !matches.is_empty()).unwrap_or_else(|| own_matches(name));
    let [path] = matches[..] else { return None };

    let is_relative =
        missing.must_be_relative || missing.written.starts_with("./") || missing.written.starts_with("../");
    let base = if is_relative { missing.bases.first() } else { missing.bases.last() };
    let spelling = missing.spell(base?, path);
    let stem = name.split('.').next().unwrap_or_default().trim_matches('_').to_lowercase();
    let is_distinctive = !COMMON_STEMS.contains(&stem.as_str()) || split(split(path).0).1 == split(directory).1;
    // Each package of a monorepo may have had a file with this name.
    let package = package_of(path, repository);
    let was_in_other_package =
        missing.targets().any(|target| ![package, ""].contains(&package_of(&target, repository)));
    let is_certain = repository.has_file(path) && is_distinctive && !was_removed && !was_in_other_package;
    Some(if is_certain { Move::OnlyMatch(spelling) } else { Move::Guess(spelling) })
}

/// The nearest directory above `path` that has a manifest, or else the root.
fn package_of<'a>(path: &'a str, repository: &Repository) -> &'a str {
    let has_manifest = |directory: &&str| MANIFESTS.iter().any(|name| repository.has_file(&join(directory, name)));
    ancestors(path).skip(1).find(has_manifest).unwrap_or_default()
}
