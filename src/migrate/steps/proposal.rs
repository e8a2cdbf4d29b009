//! What a step returns, and what it adds to.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::installer::{ConfigEdit, SettingEdit};
use crate::migrate::Decision;
use crate::project::options::OptionEdit;

/// A step's decisions, or why it cannot run here.
pub type Outcome = Result<Vec<Decision>, Box<Diagnostic>>;

/// What the steps so far want changed.
#[derive(Default)]
pub struct Proposal {
    pub options: Vec<OptionEdit>,
    pub config_edits: Vec<ConfigEdit>,
    /// Whether each of the library's files is loaded under these options, once a step has chosen.
    pub(super) loaded: Option<Vec<bool>>,
}

impl Proposal {
    pub fn is_empty(&self) -> bool {
        self.options.is_empty() && self.config_edits.is_empty()
    }

    pub fn removes(&self, config: &Path, entry: &str) -> bool {
        self.config_edits.iter().filter(|config_edit| config_edit.config == config).any(
            |config_edit| matches!(&config_edit.edit, SettingEdit::RemoveInstructions(entries) if entries.iter().any(|own| own == entry)),
        )
    }

    pub(super) fn edit_config(&mut self, config: &Path, edit: SettingEdit) {
        self.config_edits.push(ConfigEdit { config: config.to_owned(), edit });
    }
}
