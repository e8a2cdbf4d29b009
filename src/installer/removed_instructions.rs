//! The receipt's record of entries that were taken out of a config's `instructions`.

use serde::{Deserialize, Serialize};

use crate::jsonc::{Cut, EmptyList};

pub const INSTRUCTIONS: &str = "instructions";

const MAX_ENTRY_LENGTH: usize = 1000;
/// The number is limited because putting one entry back may take a pass over the config.
pub const MAX_ENTRIES: usize = 5000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RemovedInstructions {
    /// The config's path from the project's root.
    pub config: String,
    pub entries: Vec<String>,
    /// The text that was removed. It is used only if it puts back `entries` and nothing else.
    pub cuts: Vec<Cut>,
    /// Where the list was, if it was removed too because it became empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub list: Option<EmptyList>,
}

/// Tells whether `entry` can only name files within the project. No other entry is ever removed or restored, so a
/// forged receipt cannot make OpenCode send someone's private files, or a URL's text, to their provider.
pub fn is_removable(entry: &str) -> bool {
    // Braces and escapes could spell `..` or a root too.
    let starts_elsewhere = entry.split(['{', ',']).any(|start| start.starts_with(['/', '~']));
    let plain: String = entry.chars().filter(|character| !"{}[],".contains(*character)).collect();
    (1..=MAX_ENTRY_LENGTH).contains(&entry.len())
        && !starts_elsewhere
        && !plain.contains("..")
        && !entry.contains(|character: char| character.is_control() || matches!(character, ':' | '\\'))
}

/// Explains why `record` cannot be one that we wrote, or returns `None` if it can.
pub fn invalid_because(record: &[RemovedInstructions]) -> Option<String> {
    if record.iter().map(|removed| removed.entries.len().max(1)).sum::<usize>() > MAX_ENTRIES {
        return Some(format!("it records more than {MAX_ENTRIES} entries of `{INSTRUCTIONS}`"));
    }
    let stray = record.iter().flat_map(|removed| &removed.entries).find(|entry| !is_removable(entry));
    stray.map(|entry| format!("{entry:?} is not a path within the project"))
}
