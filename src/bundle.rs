//! The plugin that this binary carries.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use semver::Version;

/// The name of the binary, of the plugin, and of the npm package that the local copy replaces.
pub const NAME: &str = "opencode-toolkit";

/// Each row is a file's path within the package, its contents and its fingerprint.
const TABLE: &[(&str, &[u8], &str)] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

pub static FILES: LazyLock<BTreeMap<String, &[u8]>> =
    LazyLock::new(|| TABLE.iter().map(|&(name, contents, _)| (name.into(), contents)).collect());

pub static FINGERPRINTS: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| TABLE.iter().map(|&(name, _, fingerprint)| (name.into(), fingerprint.into())).collect());

/// The files from which OpenCode starts to load a package.
pub const ENTRY_POINTS: [&str; 2] = ["index.js", "tui.js"];

pub fn version() -> Version {
    // The fallback is never used, since Cargo refuses to build a crate whose version does not parse.
    Version::parse(env!("CARGO_PKG_VERSION")).unwrap_or(Version::new(0, 0, 0))
}
