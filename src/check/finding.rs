//! What a check returns, and what is reported of it.

use std::path::Path;

use super::source::Edit;
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::engine::Problem;

/// A diagnostic that still lacks its check's code.
#[derive(Default)]
pub struct Finding {
    pub location: Option<Location>,
    /// It replaces the check's usual severity.
    pub severity: Option<Severity>,
    pub message: String,
    pub details: Vec<String>,
    pub fix: String,
    /// The text on the line that the message is about.
    pub subject: Option<String>,
    /// The edits to the file at `location` that repair it, if there is one right answer.
    pub edits: Vec<Edit>,
}

pub struct Reported {
    pub diagnostic: Diagnostic,
    pub(super) edits: Vec<Edit>,
}

impl Finding {
    pub fn new(path: &Path, line: Option<usize>, message: String, fix: impl Into<String>) -> Self {
        Self { location: Some(Location { line, ..Location::file(path) }), message, fix: fix.into(), ..Self::default() }
    }

    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity: Some(severity), ..self }
    }

    pub fn repaired_by(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { edits: edits.into_iter().collect(), ..self }
    }

    /// Adds the first few of `details`, and says how many more there are.
    pub fn listing(mut self, details: impl IntoIterator<Item = String>) -> Self {
        const SHOWN: usize = 5;

        let mut details = Vec::from_iter(details);
        if details.len() > SHOWN + 1 {
            let more = details.drain(SHOWN..).count();
            details.push(format!("and {more} more"));
        }
        self.details.extend(details);
        self
    }

    pub fn report_as(self, code: &'static str, usual_severity: Severity) -> Reported {
        let Self { location, severity, message, details, fix, subject, edits } = self;
        let bare = Diagnostic::new(severity.unwrap_or(usual_severity), code, message, fix);
        Reported { diagnostic: Diagnostic { details, location, subject, ..bare }, edits }
    }
}

impl From<&Problem> for Finding {
    fn from(problem: &Problem) -> Self {
        Self {
            location: problem.location(),
            severity: Some(problem.severity()),
            message: problem.message.clone(),
            fix: problem.fix.clone(),
            subject: problem.subject.clone(),
            ..Self::default()
        }
    }
}

impl Reported {
    /// Whether `--fix` repairs it.
    pub fn is_fixable(&self) -> bool {
        !self.edits.is_empty()
    }
}
