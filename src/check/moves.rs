//! Works out where a file has gone that a text still names.

use std::path::Path;

use path_clean::PathClean;

use crate::paths::{self, with_slashes};
use crate::project::repository::{Endings, Fate, History, Repository, ancestors, join, split};

/// So many files have these names that the only one in a repository may well be another.
const COMMON_STEMS: [&str; 32] = [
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
    "models",
    "views",
    "urls",
    "api",
    "client",
    "service",
    "handler",
    "errors",
];

/// A file with one of these names stands for its folder.
const ENTRY_STEMS: [&str; 3] = ["index", "mod", "init"];

/// These folders hold stand-ins and samples, which are named after the real files.
const SAMPLE_FOLDERS: [&str; 10] =
    ["test", "tests", "testdata", "mocks", "example", "examples", "samples", "template", "templates", "archive"];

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
    /// This is the likeliest place, but a person has to confirm it.
    Guess(String),
}

impl Missing {
    /// The paths from the root that it may mean.
    pub fn targets(&self) -> impl Iterator<Item = String> {
        self.bases
            .iter()
            .map(|base| with_slashes(&Path::new(&join(base, self.written.trim_start_matches('/'))).clean()))
    }

    pub fn is_dotted(&self) -> bool {
        self.written.starts_with("./") || self.written.starts_with("../")
    }

    /// The base that the writer most likely counted from, and the path from the root that it gives.
    fn likeliest(&self, repository: &Repository) -> Option<(&String, String)> {
        let first_folder = self.written.split('/').next().unwrap_or_default();
        let is_start = |base: &str| {
            self.must_be_relative || self.is_dotted() || repository.directories.contains(&join(base, first_folder))
        };
        let readings = || self.bases.iter().zip(self.targets());
        readings().find(|(base, _)| is_start(base)).or_else(|| readings().last())
    }

    /// Writes `path` in the style of the old one, from `base` where it can be.
    fn spell(&self, base: &str, path: &str) -> String {
        let relative = paths::relative(&Path::new("/").join(base), &Path::new("/").join(path));
        let spelling = match relative.starts_with("../") {
            _ if self.written.starts_with('/') => format!("/{path}"),
            true if !self.must_be_relative && !self.is_dotted() => path.to_owned(),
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
            Some((base, Fate::Renamed(path))) => {
                let folder = folder_in_its_place(missing, repository);
                match folder.filter(|folder| is_only_a_part(&path, folder, repository)) {
                    Some(folder) => Some(Move::Guess(missing.spell(base, &folder) + "/")),
                    None => Some(Move::Renamed(missing.spell(base, &path))),
                }
            }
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

/// The folder `a/b` for a file `a/b.ts`, which has then probably been split up.
fn folder_in_its_place(missing: &Missing, repository: &Repository) -> Option<String> {
    let (_, target) = missing.likeliest(repository)?;
    let (directory, name) = split(&target);
    let stem = name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty())?;
    Some(join(directory, stem)).filter(|folder| repository.directories.contains(folder))
}

/// Git takes the largest part of a file that was split up for that file, though a text may be about any part.
fn is_only_a_part(path: &str, folder: &str, repository: &Repository) -> bool {
    let (parts, stem) = (repository.files_below(folder), stem_of(path));
    let stands_for_all = ENTRY_STEMS.contains(&stem.as_str()) || stem == stem_of(folder);
    parts.len() > 1 && parts.iter().any(|part| part == path) && !stands_for_all
}

fn by_name(missing: &Missing, repository: &Repository, endings: &Endings, was_removed: bool) -> Option<Move> {
    let (base, target) = missing.likeliest(repository)?;
    let written = missing.written.trim_start_matches("./").trim_start_matches("../").trim_matches('/');
    let own_matches =
        |ending| endings.matching(ending).into_iter().filter(|path| !repository.is_foreign(path)).collect::<Vec<_>>();
    let matches = Some(own_matches(written)).filter(|matches| !matches.is_empty());
    let matches = matches.unwrap_or_else(|| own_matches(split(written).1));
    if let Some(folder) = folder_in_its_place(missing, repository)
        && !matches!(matches[..], [path] if split(path).0 == folder)
    {
        return Some(Move::Guess(missing.spell(base, &folder) + "/"));
    }
    let [path] = matches[..] else { return None };

    // Each package of a monorepo may have had a file with this name.
    let package = package_of(path, repository);
    let was_in_other_package =
        missing.targets().any(|target| ![package, ""].contains(&package_of(&target, repository)));
    let is_certain = repository.has_file(path)
        && !was_removed
        && !was_in_other_package
        && is_same_file(written, &target, path, repository);
    let spelling = missing.spell(base, path);
    Some(if is_certain { Move::OnlyMatch(spelling) } else { Move::Guess(spelling) })
}

/// Tells whether `found` is the file that was meant, or only has its name. `target` is `written` from the root.
fn is_same_file(written: &str, target: &str, found: &str, repository: &Repository) -> bool {
    let [written_folders, old_folders, new_folders] = [written, target, found].map(folders_of);
    let is_for_samples = |folder: &str| folder.starts_with('.') || SAMPLE_FOLDERS.contains(&folder.trim_matches('_'));
    let is_a_sample = new_folders.iter().any(|folder| is_for_samples(folder) && !old_folders.contains(folder));
    let is_common = COMMON_STEMS.contains(&stem_of(found).as_str()) && written_folders.last() != new_folders.last();
    let has_only_other_depth =
        is_subsequence(&written_folders, &new_folders) || is_subsequence(&new_folders, &old_folders);
    // Two folders that both exist may each have had a file with a name of one word.
    let may_have_moved = !repository.directories.contains(split(target).0) || has_several_words(split(found).1);
    !is_a_sample && !is_common && (has_only_other_depth || may_have_moved)
}

fn folders_of(path: &str) -> Vec<&str> {
    split(path).0.split_terminator('/').collect()
}

fn is_subsequence(short: &[&str], long: &[&str]) -> bool {
    let mut rest = long.iter();
    short.iter().all(|name| rest.any(|other| other == name))
}

fn stem_of(path: &str) -> String {
    split(path).1.split('.').next().unwrap_or_default().trim_matches('_').to_lowercase()
}

fn has_several_words(name: &str) -> bool {
    let has_hump = name.chars().zip(name.chars().skip(1)).any(|(one, next)| one.is_lowercase() && next.is_uppercase());
    has_hump || stem_of(name).contains(['-', '_'])
}

/// The nearest directory above `path` that has a manifest, or else the root.
fn package_of<'a>(path: &'a str, repository: &Repository) -> &'a str {
    let has_manifest = |directory: &&str| MANIFESTS.iter().any(|name| repository.has_file(&join(directory, name)));
    ancestors(path).skip(1).find(has_manifest).unwrap_or_default()
}
