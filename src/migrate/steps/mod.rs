//! The steps. A new one is a function and a row.

mod editor_rules;
mod instructions;
mod npm_entries;
mod v1_settings;

use std::path::Path;

use super::{Decision, Facts};
use crate::installer::options::OptionEdit;
use crate::installer::survey::RULES_PLUGIN;
use crate::installer::{Amendment, Diagnostic, SettingEdit};

pub struct Step {
    pub name: &'static str,
    /// The npm package whose entry the survey has to take for ours.
    pub(super) adopts: Option<&'static str>,
    pub(super) run: fn(&Facts, &mut Proposal) -> Outcome,
}

/// A step's decisions, or why it cannot run here.
pub type Outcome = Result<Vec<Decision>, Box<Diagnostic>>;

pub const STEPS: &[Step] = &[
    Step { name: "npm-entry", adopts: None, run: npm_entries::npm_entry },
    Step { name: "opencode-rules", adopts: Some(RULES_PLUGIN), run: npm_entries::opencode_rules },
    Step { name: "editor-rules", adopts: None, run: editor_rules::editor_rules },
    Step { name: "instructions", adopts: None, run: instructions::instructions },
    Step { name: "v1-settings", adopts: None, run: v1_settings::v1_settings },
];

/// What the steps so far want changed.
#[derive(Default)]
pub struct Proposal {
    pub options: Vec<OptionEdit>,
    pub amendments: Vec<Amendment>,
    /// Whether each of the library's files is loaded under these options, once a step has chosen.
    loaded: Option<Vec<bool>>,
}

impl Proposal {
    pub fn is_empty(&self) -> bool {
        self.options.is_empty() && self.amendments.is_empty()
    }

    pub fn withdraws(&self, config: &Path, entry: &str) -> bool {
        self.amendments.iter().filter(|amendment| amendment.config == config).any(
            |amendment| matches!(&amendment.edit, SettingEdit::Withdraw(entries) if entries.iter().any(|own| own == entry)),
        )
    }

    fn amend(&mut self, config: &Path, edit: SettingEdit) {
        self.amendments.push(Amendment { config: config.to_owned(), edit });
    }
}
