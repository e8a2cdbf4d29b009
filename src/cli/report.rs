//! What every command gives back, and the parts of the JSON that all commands share.

use std::path::Path;

use serde_json::{Value, json};

use super::terminal::{Terminal, is_unprintable};
use crate::installer::plan::Registration;
use crate::installer::{Diagnostic, Error, Notice, Project};

pub trait Report {
    /// Whether the exit code is 0.
    fn is_ok(&self) -> bool {
        true
    }

    fn print(&self, terminal: &Terminal);

    /// The fields that go beside `command`, `ok` and `error`.
    fn json(&self) -> Value;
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

impl Report for Failure {
    fn is_ok(&self) -> bool {
        false
    }

    fn print(&self, terminal: &Terminal) {
        terminal.diagnostic(&self.error);
    }

    fn json(&self) -> Value {
        json!({ "error": diagnostic_json(&self.error), "project": self.project.as_ref().map(project_json) })
    }
}

/// A report's fields after those that every report has.
pub fn envelope(command: Option<&str>, report: &dyn Report) -> Value {
    let mut fields = json!({ "command": command, "ok": report.is_ok(), "error": null });
    if let (Value::Object(fields), Value::Object(more)) = (&mut fields, report.json()) {
        fields.extend(more);
    }
    fields
}

/// JSON that is safe to show on a terminal too.
pub fn json_text(value: &Value) -> String {
    let escape = |c: char| if is_unprintable(c) && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    format!("{value:#}\n").chars().map(escape).collect()
}

pub fn project_json(project: &Project) -> Value {
    json!({ "root": path_json(&project.root), "scope": <&str>::from(project.scope) })
}

pub fn entry_json(entry: &Registration) -> Value {
    json!({
        "config": path_json(&entry.config),
        "spec": entry.spec,
        "package": path_json(&entry.package),
        "options": entry.options,
    })
}

pub fn notices_json(notices: &[Notice], project: &Project) -> Value {
    notices.iter().map(|notice| diagnostic_json(&notice.explain(project))).collect()
}

pub fn path_json(path: &Path) -> Value {
    path.to_string_lossy().into()
}

pub fn diagnostic_json(diagnostic: &Diagnostic) -> Value {
    let place = diagnostic.place.as_ref();
    json!({
        "severity": <&str>::from(diagnostic.severity),
        "code": diagnostic.code,
        "message": diagnostic.message,
        "details": diagnostic.details,
        "fix": diagnostic.fix,
        "path": place.map(|place| path_json(&place.path)),
        "line": place.and_then(|place| place.line),
        "column": place.and_then(|place| place.column),
    })
}
