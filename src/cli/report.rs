//! What every command gives back, and how it is shown.

use std::io;

use serde::Serialize;

use super::json::{self, ProjectJson};
use super::terminal::Terminal;
use crate::installer::{Diagnostic, Error, Project};

pub trait Report {
    /// What stopped the command, if anything did.
    fn error(&self) -> Option<&Diagnostic> {
        None
    }

    /// Whether the exit code is 0.
    fn is_ok(&self) -> bool {
        self.error().is_none()
    }

    fn print(&self, terminal: &Terminal);

    /// A struct of the fields that go beside `command`, `ok` and `error`.
    fn json(&self) -> impl Serialize;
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
            match json::text(&json::envelope(self.command, report)) {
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
        Self { project: Some(project.clone()), error: Box::new(error.explain(Some(project))) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { project: None, error: Box::new(error.explain(None)) }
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
