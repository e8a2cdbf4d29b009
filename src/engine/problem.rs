//! A problem that the plugin reports.

use std::path::PathBuf;

use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Location, Severity};

#[derive(Debug, Deserialize, PartialEq, Eq)]
pub struct Problem {
    pub kind: String,
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    pub message: String,
    pub fix: String,
    /// The cause, in kebab case, such as `file-skipped`.
    pub code: Option<String>,
    /// The dotted key of the option that the problem is about.
    pub option: Option<String>,
    /// The text that the message quotes.
    pub subject: Option<String>,
    /// The target of an import or a link, if the problem is that it does not exist.
    pub missing: Option<String>,
}

impl Problem {
    pub fn explain(&self, severity: Severity) -> Diagnostic {
        let code = match self.kind.as_str() {
            "option" => "bad-option",
            "rule" => "bad-rule",
            "instructions" => "bad-instructions",
            "guard" => "bad-guard",
            "definition" => "bad-definition",
            _ => "plugin-problem",
        };
        let location = self.path.clone().map(|path| Location { path, line: self.line, column: None });
        let message =
            location.as_ref().map_or(self.message.clone(), |location| format!("`{location}`: {}", self.message));
        Diagnostic {
            location,
            subject: self.subject.clone(),
            ..Diagnostic::new(severity, code, message, self.fix.clone())
        }
    }
}
