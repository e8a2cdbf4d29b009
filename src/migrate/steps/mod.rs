//! The steps. A new one is a function and a row.

mod editor_rules;
mod instructions;
mod npm_entries;
mod proposal;
mod v1_settings;

pub use proposal::{Outcome, Proposal};

use super::facts::Facts;
use crate::project::configs::RULES_PLUGIN;

pub struct Step {
    pub name: &'static str,
    /// The npm package whose entry the survey has to take for ours.
    pub(super) replaces: Option<&'static str>,
    pub(super) run: fn(&Facts, &mut Proposal) -> Outcome,
}

pub const STEPS: &[Step] = &[
    Step { name: "npm-entry", replaces: None, run: npm_entries::npm_entry },
    Step { name: "opencode-rules", replaces: Some(RULES_PLUGIN), run: npm_entries::opencode_rules },
    Step { name: "editor-rules", replaces: None, run: editor_rules::editor_rules },
    Step { name: "instructions", replaces: None, run: instructions::instructions },
    Step { name: "v1-settings", replaces: None, run: v1_settings::v1_settings },
];
