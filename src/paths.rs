//! Resolves paths, and formats them for configs and messages.

use std::path::{Component, Path, PathBuf};

use globset::Glob;
use path_clean::PathClean;
use walkdir::WalkDir;

pub fn home() -> Option<PathBuf> {
    std::env::home_dir().filter(|home| home.is_absolute()).map(|home| resolve(&home))
}

/// Replaces a leading `~/` with the home directory.
pub fn expand_home(path: &str) -> PathBuf {
    path.strip_prefix("~/").and_then(|rest| Some(home()?.join(rest))).unwrap_or_else(|| path.into())
}

/// Resolves the links in an absolute `path`. The end of the path need not exist.
pub fn resolve(path: &Path) -> PathBuf {
    let path = path.clean();
    let resolved = path.ancestors().find_map(|existing| {
        let mut resolved = dunce::canonicalize(existing).ok()?;
        resolved.extend(path.strip_prefix(existing).ok()?);
        Some(resolved)
    });
    resolved.unwrap_or(path)
}

/// Works like [`resolve`], but does not follow a link in the last component.
pub fn resolve_parent(path: &Path) -> PathBuf {
    match path.parent().zip(path.file_name()) {
        Some((parent, name)) => resolve(parent).join(name),
        None => resolve(path),
    }
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Returns `path` relative to the directory `base`, with forward slashes.
pub fn relative(base: &Path, path: &Path) -> String {
    match pathdiff::diff_paths(path, base) {
        Some(relative) => with_slashes(&relative.clean()),
        None => with_slashes(path),
    }
}

/// Returns the text with which `config` must name `directory`, so that OpenCode takes it for a path and not an npm
/// name.
pub fn local_spec(config: &Path, directory: &Path) -> String {
    let relative = relative(config.parent().unwrap_or(config), directory);
    if relative.starts_with("../") || Path::new(&relative).is_absolute() { relative } else { format!("./{relative}") }
}

/// Tells whether `pattern`, relative to `base`, is an existing path or a glob that may match one.
pub fn matches_any_path(base: &Path, pattern: &Path) -> bool {
    let is_literal = |part: &Component| !part.as_os_str().to_string_lossy().contains(['*', '?', '[', '{', '(']);
    let start = base.join(pattern.components().take_while(is_literal).collect::<PathBuf>());
    // Only the plugin knows extglobs and ranges, so here they match any name.
    let widen = |name: String| if name.contains('(') || name.contains("..") { "*".to_owned() } else { name };
    let names = pattern.components().skip_while(is_literal).map(|part| widen(with_slashes(part.as_ref())));
    let rest = names.collect::<Vec<_>>().join("/");
    let matches = || {
        let Ok(glob) = Glob::new(&rest) else { return false };
        let matcher = glob.compile_matcher();
        let depth = if rest.contains("**") { usize::MAX } else { rest.split('/').count() };
        let walk = WalkDir::new(&start).follow_links(depth < usize::MAX).max_depth(depth);
        walk.into_iter()
            .flatten()
            .any(|entry| entry.path().strip_prefix(&start).is_ok_and(|relative| matcher.is_match(relative)))
    };
    base.join(pattern).exists() || (start.is_dir() && matches())
}
