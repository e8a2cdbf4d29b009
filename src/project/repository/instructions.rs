//! The files that OpenCode sends by itself: `AGENTS.md`, and those of its `instructions` setting.

use std::path::{Component, Path, PathBuf};

use globset::GlobBuilder;
use path_clean::PathClean;
use walkdir::WalkDir;

use crate::paths::{self, with_slashes};
use crate::project::{git, read_file};
use crate::twins::Twins;

pub const NATIVE_NAME: &str = "AGENTS.md";

/// The whole text of another editor's instruction `file`, if it is a twin of the `AGENTS.md` in `directory`.
pub fn copy_of_native(file: &Path, directory: &Path) -> Option<String> {
    let read = |path: &Path| Some(encoding_rs::UTF_8.decode(&read_file(path).ok()??.0).0.into_owned());
    let (native, text) = (read(&directory.join(NATIVE_NAME))?, read(file)?);
    Twins::new(&[&text, &native]).is_held_by(0, 1).then_some(text)
}

/// The files that `entry` names for a session in `root`, sorted, and none for a URL. As in OpenCode,
/// a relative entry is tried in each directory up to the git root, and ignored files count.
pub fn expand(entry: &str, root: &Path) -> Vec<PathBuf> {
    if entry.starts_with("https://") || entry.starts_with("http://") {
        return Vec::new();
    }
    let top = git::root(root).unwrap_or(root);
    let mut files: Vec<_> = match entry.strip_prefix("~/") {
        Some(pattern) => paths::home().iter().flat_map(|home| scan(home, pattern)).collect(),
        None => root.ancestors().take_while(|base| base.starts_with(top)).flat_map(|base| scan(base, entry)).collect(),
    };
    files.sort();
    files.dedup();
    files
}

fn scan(base: &Path, pattern: &str) -> Vec<PathBuf> {
    let is_literal = |part: &Component| !part.as_os_str().to_string_lossy().contains(['*', '?', '[', '{']);
    let literal: PathBuf = Path::new(pattern).components().take_while(is_literal).collect();
    let rest: PathBuf = Path::new(pattern).components().skip_while(is_literal).collect();
    let (start, rest) = (base.join(literal).clean(), with_slashes(&rest));
    if rest.is_empty() {
        return Vec::from_iter(start.is_file().then_some(start));
    }
    let Ok(glob) = GlobBuilder::new(&rest).literal_separator(true).build() else { return Vec::new() };
    let matcher = glob.compile_matcher();
    let depth = if rest.contains("**") { usize::MAX } else { rest.split('/').count() };
    let found = WalkDir::new(&start).max_depth(depth).into_iter().flatten().map(walkdir::DirEntry::into_path);
    found.filter(|path| path.strip_prefix(&start).is_ok_and(|way| matcher.is_match(way)) && path.is_file()).collect()
}
