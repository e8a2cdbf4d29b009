//! Resolving and spelling paths.

use std::path::{Component, Path, PathBuf};

use globset::Glob;
use path_clean::PathClean;
use walkdir::WalkDir;

pub fn home() -> Option<PathBuf> {
    std::env::home_dir().filter(|home| home.is_absolute()).map(|home| resolve(&home))
}

/// `path` with a leading `~/` spelled out.
pub fn expand_home(path: &str) -> PathBuf {
    path.strip_prefix("~/").and_then(|rest| Some(home()?.join(rest))).unwrap_or_else(|| path.into())
}

/// An absolute `path` with the links resolved in as much of it as exists.
pub fn resolve(path: &Path) -> PathBuf {
    let path = path.clean();
    let resolved = path.ancestors().find_map(|existing| {
        let mut resolved = dunce::canonicalize(existing).ok()?;
        resolved.extend(path.strip_prefix(existing).ok()?);
        Some(resolved)
    });
    resolved.unwrap_or(path)
}

/// Like [`resolve`], but a link at the very end stays.
pub fn resolve_parent(path: &Path) -> PathBuf {
    match path.parent().zip(path.file_name()) {
        Some((parent, name)) => resolve(parent).join(name),
        None => resolve(path),
    }
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The way from the directory `base` to `path`, with forward slashes.
pub fn relative(base: &Path, path: &Path) -> String {
    match pathdiff::diff_paths(path, base) {
        Some(way) => with_slashes(&way.clean()),
        None => with_slashes(path),
    }
}

/// How `config` spells `directory` so that OpenCode takes it for a path and not an npm name.
pub fn local_spec(config: &Path, directory: &Path) -> String {
    let way = relative(config.parent().unwrap_or(config), directory);
    if way.starts_with("../") || Path::new(&way).is_absolute() { way } else { format!("./{way}") }
}

/// Whether `pattern`, from `base`, is a path that exists or a glob that may match one.
pub fn finds_anything(base: &Path, pattern: &Path) -> bool {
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
        walk.into_iter().flatten().any(|entry| entry.path().strip_prefix(&start).is_ok_and(|way| matcher.is_match(way)))
    };
    base.join(pattern).exists() || (start.is_dir() && matches())
}
