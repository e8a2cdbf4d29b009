//! The report that every command returns, and how it is shown as text or JSON.

use std::io;

use serde::Serialize;

use super::json::{self, DiagnosticJson, ProjectJson};
use super::terminal::Terminal;
use crate::diagnostic::Diagnostic;
use crate::installer::Error;
use crate::project::{self, Project};

/// Whether the exit code is 0, once the report is shown.
pub type Outcome = Result<bool, Failure>;

pub trait Report {
    /// Returns the error that stopped the command, if one did.
    fn error(&self) -> Option<&Diagnostic> {
        None
    }

    /// Tells whether the exit code is 0.
    fn is_ok(&self) -> bool {
        self.error().is_none()
    }

    fn print(&self, terminal: &Terminal);

    /// A struct of the fields that go beside `command`, `ok` and `error`.
    fn json(&self) -> impl Serialize;
}

/// A report's fields, after those that every report has.
#[derive(Serialize)]
struct Envelope<'a, Fields> {
    command: Option<&'a str>,
    ok: bool,
    error: Option<DiagnosticJson>,
    #[serde(flatten)]
    fields: Fields,
}

pub fn envelope<'a>(command: Option<&'a str>, report: &'a impl Report) -> impl Serialize {
    Envelope { command, ok: report.is_ok(), error: report.error().map(Into::into), fields: report.json() }
}

/// Where a report goes, and in which form.
pub struct Output {
    pub terminal: Terminal,
    /// `None` after bad usage.
    pub command: Option<&'static str>,
    pub as_json: bool,
}

impl Output {
    /// Prints `report`, and says whether the exit code is 0.
    pub fn show(&self, report: &impl Report) -> bool {
        if self.as_json {
            match json::text(&envelope(self.command, report)) {
                Ok(text) => self.terminal.data(&text),
                Err(error) => self.terminal.check(Err(io::Error::other(error))),
            }
        } else {
            report.print(&self.terminal);
        }
        report.is_ok() && !self.terminal.has_failed()
    }
}

/// A command that could not do its job.
pub struct Failure {
    pub project: Option<Project>,
    pub error: Box<Diagnostic>,
}

impl Failure {
    pub fn in_project(project: &Project, error: &Error) -> Self {
        Self { project: Some(project.clone()), error: Box::new(error.explain(project)) }
    }
}

impl From<project::Error> for Failure {
    fn from(error: project::Error) -> Self {
        Self { project: None, error: Box::new(error.explain(&Project::unknown())) }
    }
}

#[derive(Serialize)]
struct FailureJson<'a> {
    project: Option<ProjectJson<'a>>,
}

impl Report for Failure {
    fn error(&self) -> Option<&Diagnostic> {
        Some(&self.error)
    }

    fn print(&self, terminal: &Terminal) {
        terminal.diagnostic(&self.error);
    }

    fn json(&self) -> impl Serialize {
        FailureJson { project: self.project.as_ref().map(Into::into) }
    }
}
