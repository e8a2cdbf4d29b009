//! Where OpenCode looks for its configs.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::paths::{home, resolve};

/// A project's own directory for OpenCode.
pub const DOT_DIRECTORY: &str = ".opencode";

/// The configs of one directory, in the order in which OpenCode loads them.
pub const CONFIG_NAMES: [&str; 2] = ["opencode.json", "opencode.jsonc"];

/// OpenCode's global config directory, if the environment names one.
pub fn global_directory() -> Option<&'static Path> {
    static DIRECTORY: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let base = || variable("XDG_CONFIG_HOME").or_else(|| Some(home()?.join(".config")));
        let directory = variable("OPENCODE_CONFIG_DIR").or_else(|| Some(base()?.join("opencode")))?;
        Some(resolve(&directory))
    });
    DIRECTORY.as_deref()
}

/// Returns the config that is named by `$OPENCODE_CONFIG`.
pub fn extra_config() -> Option<PathBuf> {
    variable("OPENCODE_CONFIG")
}

/// Names the variable that makes OpenCode skip every project's configs, if it is switched on.
/// The first of the two decides whenever it is set, and only `1` and `true` count as on.
pub fn project_configs_disabled_by() -> Option<&'static str> {
    let names = ["OPENCODE_CONFIG_PROJECT_DISABLE", "OPENCODE_DISABLE_PROJECT_CONFIG"];
    let (name, value) = names.into_iter().find_map(|name| Some((name, env::var_os(name)?)))?;
    (value == "1" || value.eq_ignore_ascii_case("true")).then_some(name)
}

/// Lists the directories whose every plugin OpenCode loads for a project at `root`, before any that a config names.
pub fn plugin_directories(root: &Path) -> Vec<PathBuf> {
    let ancestors = root.ancestors().filter(|_| project_configs_disabled_by().is_none());
    let mut parents: Vec<_> = ancestors.map(|ancestor| ancestor.join(DOT_DIRECTORY)).collect();
    parents.extend(global_directory().map(Path::to_owned));
    parents.iter().rev().flat_map(|parent| [parent.join("plugin"), parent.join("plugins")]).collect()
}

pub const INLINE_CONFIG: &str = "OPENCODE_CONFIG_CONTENT";

/// Returns the text of the config in `$OPENCODE_CONFIG_CONTENT`.
pub fn inline_config() -> Option<Vec<u8>> {
    env::var_os(INLINE_CONFIG).map(std::ffi::OsString::into_encoded_bytes)
}

/// Returns the paths of the machine-wide configs, which OpenCode loads last.
pub fn system_configs() -> [PathBuf; 2] {
    let directory = if cfg!(windows) {
        variable("ProgramData").unwrap_or_else(|| r"C:\ProgramData".into()).join("opencode")
    } else {
        if cfg!(target_os = "macos") { "/Library/Application Support/opencode" } else { "/etc/opencode" }.into()
    };
    // Tests must not write there, so a debug build can be pointed elsewhere.
    let override_for_tests = cfg!(debug_assertions).then(|| variable("OPENCODE_TOOLKIT_SYSTEM_DIRECTORY")).flatten();
    configs_in(&override_for_tests.unwrap_or(directory))
}

/// Returns the TUI's config, which may list plugins of its own.
pub fn tui_config() -> Option<PathBuf> {
    Some(global_directory()?.join("cli.json"))
}

/// Returns the configs outside `root` that OpenCode loads for a project there, in its order.
pub fn outer_configs(root: &Path) -> Vec<PathBuf> {
    let mut ancestors: Vec<_> = root.ancestors().skip(1).collect();
    ancestors.reverse();
    (global_directory().into_iter().flat_map(configs_in))
        .chain(extra_config())
        .chain(ancestors.iter().flat_map(|ancestor| configs_in(ancestor)))
        .chain(ancestors.iter().flat_map(|ancestor| configs_in(&ancestor.join(DOT_DIRECTORY))))
        .collect()
}

/// Tells whether `config` is in a `.opencode` directory. OpenCode loads those configs after all that are outside one.
pub fn is_in_dot_directory(config: &Path) -> bool {
    config.parent().is_some_and(|directory| directory.ends_with(DOT_DIRECTORY))
}

pub fn configs_in(directory: &Path) -> [PathBuf; 2] {
    CONFIG_NAMES.map(|name| directory.join(name))
}

fn variable(name: &str) -> Option<PathBuf> {
    std::path::absolute(env::var_os(name)?).ok()
}
