//! The plugin that this binary carries.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};
use semver::Version;

use super::paths::with_slashes;

static PLUGIN: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/plugin");

/// Keeps a project's formatters and linters off the package. Beside the source, it would keep ours off too.
static TOOLING: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/installer/tooling");

/// Serves only the type checker.
const NOT_INSTALLED: &str = "types.d.ts";

/// Each file's contents by its path within the package.
pub static FILES: LazyLock<BTreeMap<String, &[u8]>> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    let mut pending: Vec<_> = PLUGIN.entries().iter().chain(TOOLING.entries()).collect();
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(directory) => pending.extend(directory.entries()),
            DirEntry::File(file) => drop(files.insert(with_slashes(file.path()), file.contents())),
        }
    }
    files.remove(NOT_INSTALLED);
    files
});

/// The files from which OpenCode starts to load a package.
pub const ENTRY_POINTS: [&str; 2] = ["index.js", "tui.js"];

pub fn version() -> Version {
    // Cargo builds no crate whose version does not parse.
    Version::parse(env!("CARGO_PKG_VERSION")).unwrap_or(Version::new(0, 0, 0))
}
