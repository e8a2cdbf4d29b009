//! The data of the plugin's `inspect` call. The parts that `rules --json` passes on are fixed here.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::installer::{Diagnostic, Place, Severity};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    pub additional_rule_directories: Vec<String>,
}

#[derive(Deserialize)]
pub struct Inspection {
    pub directories: Vec<Directory>,
    pub rules: Vec<Rule>,
    pub instructions: Vec<Instructions>,
    pub problems: Vec<Problem>,
}

#[derive(Deserialize, Serialize)]
pub struct Directory {
    pub path: PathBuf,
    pub source: String,
}

#[derive(Deserialize, Serialize)]
pub struct Rule {
    pub name: String,
    pub path: PathBuf,
    pub directory: PathBuf,
    pub scope: String,
    pub summary: String,
    pub conditions: Vec<String>,
    pub tokens: usize,
    pub active: bool,
    pub reason: Option<String>,
    pub deliverable: bool,
    #[serde(flatten)]
    pub left_out: LeftOut,
}

#[derive(Deserialize, Serialize)]
pub struct Instructions {
    pub path: PathBuf,
    pub tokens: usize,
    pub reason: String,
    #[serde(flatten)]
    pub left_out: LeftOut,
}

/// Why the model goes without a file. A plugin from before these fields leaves nothing out.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LeftOut {
    pub excluded: bool,
    pub over_budget: bool,
}

#[derive(Deserialize)]
pub struct Problem {
    pub kind: String,
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    pub message: String,
    pub fix: String,
    /// The target of an import or a link, if the problem is that it does not exist.
    pub missing: Option<String>,
}

impl Problem {
    pub fn explain(&self, severity: Severity) -> Diagnostic {
        let code = match self.kind.as_str() {
            "option" => "bad-option",
            "rule" => "bad-rule",
            "instructions" => "bad-instructions",
            _ => "plugin-problem",
        };
        let place = self.path.clone().map(|path| Place { path, line: self.line, column: None });
        let message = place.as_ref().map_or(self.message.clone(), |place| format!("`{place}`: {}", self.message));
        Diagnostic { place, ..Diagnostic::new(severity, code, message, self.fix.clone()) }
    }
}
