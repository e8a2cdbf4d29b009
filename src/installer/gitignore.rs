//! Finding the lines that would keep new files out of a commit, without starting git.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};

use super::plan::{Action, Change, Plan, Subject};
use super::survey::read_file;
use super::{Notice, Place, Project, Scope};

/// A notice for each line that ignores something that `plan` creates. Older files may be tracked all the same.
pub fn notices(project: &Project, plan: &Plan) -> Vec<Notice> {
    let is_new = |change: &&Change| {
        matches!(change.action, Action::Write { old: None, .. }) && !matches!(change.subject, Subject::Backup(_))
    };
    let created: Vec<_> = plan.changes().filter(is_new).map(|change| change.path.as_path()).collect();
    if created.is_empty() || project.scope == Scope::Global {
        return Vec::new();
    }
    let Some(top) = project.root.ancestors().find(|directory| directory.join(".git").exists()) else {
        return Vec::new();
    };

    // Each directory before what it holds, as git goes through them.
    let mut paths = BTreeMap::new();
    for file in created.into_iter().filter(|file| file.starts_with(top)) {
        paths.extend(file.ancestors().take_while(|path| *path != top).map(|path| (path, path != file)));
    }
    let personal = gitconfig_excludes_path().into_iter().chain([top.join(".git/info/exclude")]);
    let mut lists: Vec<_> = personal.chain([top.join(".gitignore")]).filter_map(|file| List::read(top, file)).collect();
    let mut ignored: Vec<(&Path, Place, String)> = Vec::new();
    for (path, is_directory) in paths {
        if ignored.last().is_some_and(|(above, ..)| path.starts_with(above)) {
            continue;
        }
        match lists.iter().rev().find_map(|list| list.last_match(path, is_directory)) {
            Some((place, pattern)) if !pattern.starts_with('!') => ignored.push((path, place, pattern)),
            _ if is_directory => lists.extend(List::read(path, path.join(".gitignore"))),
            _ => {}
        }
    }
    ignored.sort_by_key(|(_, place, _)| (place.path.clone(), place.line));
    ignored.dedup_by(|(_, later, _), (_, first, _)| later == first);
    ignored
        .into_iter()
        .map(|(path, place, pattern)| Notice::GitIgnored { path: path.to_owned(), place, pattern })
        .collect()
}

/// One file of patterns.
struct List {
    file: PathBuf,
    text: String,
    patterns: Gitignore,
}

impl List {
    fn read(base: &Path, file: PathBuf) -> Option<Self> {
        let (bytes, _) = read_file(&file).ok()??;
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        let mut builder = GitignoreBuilder::new(base);
        for line in text.lines() {
            // Git too passes over a line that is no pattern.
            builder.add_line(None, line).ok();
        }
        Some(Self { file, text, patterns: builder.build().ok()? })
    }

    fn last_match(&self, path: &Path, is_directory: bool) -> Option<(Place, String)> {
        let within = path.strip_prefix(self.patterns.path()).ok()?;
        let pattern = self.patterns.matched(within, is_directory).inner()?.original();
        let (line, _) =
            (1..).zip(self.text.lines()).filter(|(_, line)| line.trim_end() == pattern.trim_end()).last()?;
        Some((Place { path: self.file.clone(), line: Some(line), column: None }, pattern.to_owned()))
    }
}
