//! The receipt's record of entries that were taken out of a config's `instructions`.

use serde::{Deserialize, Serialize};

use crate::jsonc::{Cut, EmptyList};

pub const INSTRUCTIONS: &str = "instructions";

const MAX_ENTRY_LENGTH: usize = 1000;
/// Putting one back may take a pass over the config.
pub const MAX_ENTRIES: usize = 5000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RemovedInstructions {
    /// The config's path from the project's root.
    pub config: String,
    pub entries: Vec<String>,
    /// The bytes that went. They are used only if they put back `entries` and nothing else.
    pub cuts: Vec<Cut>,
    /// Where the list was, if it was removed too because it became empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub list: Option<EmptyList>,
}

/// Whether `entry` names only files within the project. Nothing else is taken out, and so a receipt
/// cannot make `uninstall` send a person's own files, or a URL's text, to their provider.
pub fn is_removable(entry: &str) -> bool {
    // Braces and escapes could spell `..` or a root too.
    let starts_elsewhere = entry.split(['{', ',']).any(|start| start.starts_with(['/', '~']));
    let plain: String = entry.chars().filter(|character| !"{}[],".contains(*character)).collect();
    (1..=MAX_ENTRY_LENGTH).contains(&entry.len())
        && !starts_elsewhere
        && !plain.contains("..")
        && !entry.contains(|character: char| character.is_control() || matches!(character, ':' | '\\'))
}

/// Why a record cannot be one that we wrote.
pub fn invalid_because(record: &[RemovedInstructions]) -> Option<String> {
    if record.iter().map(|removed| removed.entries.len().max(1)).sum::<usize>() > MAX_ENTRIES {
        return Some(format!("it records more than {MAX_ENTRIES} entries of `{INSTRUCTIONS}`"));
    }
    let stray = record.iter().flat_map(|removed| &removed.entries).find(|entry| !is_removable(entry));
    stray.map(|entry| format!("{entry:?} is not a path within the project"))
}
