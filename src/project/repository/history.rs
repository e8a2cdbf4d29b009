//! What git's history says became of paths that are gone.

use std::collections::{BTreeMap, BTreeSet};

use super::{Repository, git_program, split};

/// A file that was renamed more often than this is not followed to its end.
const MAX_RENAMES: usize = 5;

/// How many of the commits that changed the paths are read, from the latest back.
const MAX_COMMITS: &str = "--max-count=200";

/// Lists the renames and deletions of a change, with paths from the current directory.
const DIFF_FLAGS: [&str; 6] = ["-z", "-r", "--relative", "--name-status", "--find-renames", "--diff-filter=RD"];

#[derive(Debug, PartialEq, Eq)]
pub enum Fate {
    /// The file or directory is now at this path.
    Renamed(String),
    /// It was deleted, or its files went to different places.
    Removed,
    /// The history does not know the path, as is usual in a shallow clone.
    Unknown,
}

pub struct History<'a> {
    repository: &'a Repository,
    /// The latest change that took each file away: its new path, or `None` if it was deleted.
    changes: BTreeMap<String, Option<String>>,
}

impl<'a> History<'a> {
    /// Reads the staged and committed changes to `paths`. Where git fails, their fates are unknown.
    pub fn of(repository: &'a Repository, paths: BTreeSet<String>) -> Self {
        let mut history = Self { repository, changes: BTreeMap::new() };
        if paths.is_empty() || !repository.has_index() {
            return history;
        }
        history.read_changes(&["diff-index", "--cached", "HEAD"], "");
        let mut pending = paths;
        for _ in 0..MAX_RENAMES {
            history.read_commits(&pending);
            let new_paths = pending.iter().flat_map(|path| history.changes_within(path)).filter_map(|(_, new)| new);
            pending = new_paths.filter(|path| !repository.has_file(path)).map(str::to_owned).collect();
            if pending.is_empty() {
                break;
            }
        }
        history
    }

    pub fn fate_of(&self, path: &str) -> Fate {
        let changes: Vec<_> = self.changes_within(path).collect();
        // Each file that still exists says where `path` is now, provided that the rest of its own path is unchanged.
        let survivors = changes.iter().filter_map(|(old, _)| Some((&old[path.len()..], self.current_path(old)?)));
        let places: BTreeSet<_> = survivors.map(|(rest, now)| now.strip_suffix(rest)).collect();
        match Vec::from_iter(places)[..] {
            [Some(place)] => Fate::Renamed(place.to_owned()),
            _ if changes.is_empty() => Fate::Unknown,
            _ => Fate::Removed,
        }
    }

    /// The directory to which most of the files that were in `directory` itself have gone.
    pub fn main_destination(&self, directory: &str) -> Option<&str> {
        let mut counts = BTreeMap::<_, usize>::new();
        for (old, _) in self.changes_within(directory).filter(|(old, _)| split(old).0 == directory) {
            if let Some(now) = self.current_path(old) {
                *counts.entry(split(now).0).or_default() += 1;
            }
        }
        counts.into_iter().max_by_key(|(_, count)| *count).map(|(destination, _)| destination)
    }

    fn current_path(&self, old: &str) -> Option<&str> {
        let renamed = |path: &str| self.changes.get(path)?.as_deref();
        let mut later_paths = std::iter::successors(renamed(old), |path| renamed(path)).take(MAX_RENAMES);
        later_paths.find(|path| self.repository.has_file(path))
    }

    /// The changes to the file at `path`, or to the files below it.
    fn changes_within(&self, path: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
        let below = self.changes.range(format!("{path}/")..format!("{path}0"));
        self.changes.get_key_value(path).into_iter().chain(below).map(|(old, new)| (old.as_str(), new.as_deref()))
    }

    fn read_commits(&mut self, paths: &BTreeSet<String>) {
        let run = |arguments: &[&str], input: &str| git_program::run(&self.repository.root, arguments, input);
        let paths: Vec<_> = paths.iter().map(String::as_str).filter(|path| !path.contains('\n')).collect();
        let listed = format!("HEAD\n--\n{}\n", paths.join("\n"));
        let Ok(commits) = run(&["rev-list", "--stdin", "--no-merges", MAX_COMMITS], &listed) else { return };
        self.read_changes(&["diff-tree", "--stdin", "--no-commit-id"], &commits);
    }

    /// Runs a diff command. A change that was read earlier is the later one, so it stays.
    fn read_changes(&mut self, command: &[&str], input: &str) {
        let arguments = [&command[..1], &DIFF_FLAGS, &command[1..]].concat();
        let Ok(output) = git_program::run(&self.repository.root, &arguments, input) else { return };
        let mut fields = output.split('\0');
        while let Some((status, old)) = fields.next().zip(fields.next()) {
            let new = if status.starts_with('R') { fields.next() } else { None };
            self.changes.entry(old.to_owned()).or_insert(new.map(str::to_owned));
        }
    }
}
