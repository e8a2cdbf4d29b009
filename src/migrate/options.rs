//! The plugin's options that say which files it loads.

use std::path::Path;

use path_clean::PathClean;
use serde_json::Value;

use crate::paths::with_slashes;
use crate::project::editors::Shape;
use crate::project::options::{Definition, RULE_DIRECTORIES, as_list, value_at};
use crate::project::repository::EditorSource;

pub const INSTRUCTION_NAMES: &str = "autoDiscovery.patterns";
pub const INSTRUCTIONS_ENABLED: &str = "autoDiscovery.enabled";

/// The elements of a list option as they are written, or those of its default.
pub fn elements<'a>(options: &'a Value, key: &str) -> &'a [Value] {
    let default = || Definition::of(key).ok().map(|definition| &definition.default);
    value_at(options, key).or_else(default).map_or(&[], as_list)
}

pub fn strings(options: &Value, key: &str) -> Vec<String> {
    elements(options, key).iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// Whether the whole option is `{env:NAME}` or `{file:PATH}`.
pub fn is_placeholder(options: &Value, key: &str) -> bool {
    let text = value_at(options, key).and_then(Value::as_str).unwrap_or_default();
    (text.starts_with("{env:") || text.starts_with("{file:")) && text.ends_with('}')
}

/// The path that an entry names, in its shortest spelling.
pub fn cleaned(entry: &str) -> String {
    with_slashes(&Path::new(entry.trim()).clean())
}

/// The option that loads `source`, and the entry for it there.
pub fn entry_for(source: &EditorSource) -> (&'static str, String) {
    match source.shape {
        Shape::Instructions => (INSTRUCTION_NAMES, source.name.to_owned()),
        Shape::Folder | Shape::File => (RULE_DIRECTORIES, path_entry(&source.path)),
    }
}

/// An entry for a path from the root, which is neither trimmed nor taken for the home directory.
pub fn path_entry(path: &str) -> String {
    if path.starts_with(['~', ' ']) { format!("./{path}") } else { path.to_owned() }
}

/// A glob for the one file at `path`.
pub fn exclusion(path: &str) -> String {
    // Without a slash, a glob matches at any depth.
    let anchor = if path.contains('/') && !path.starts_with(' ') { "" } else { "./" };
    let literal = |character: char| match character {
        '[' | ']' | '{' | '}' | '(' | ')' | ',' | '!' | '?' => format!("\\{character}"),
        '*' => "[*]".to_owned(),
        '\\' | '|' => "?".to_owned(),
        _ => character.to_string(),
    };
    anchor.to_owned() + &path.chars().map(literal).collect::<String>()
}
