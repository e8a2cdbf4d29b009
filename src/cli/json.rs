//! The parts of `--json` that commands share. Released fields keep their names and meanings.
//!
//! Paths are `Cow<str>`, since serializing a `Path` fails on a name that is not UTF-8.

use std::borrow::Cow;

use semver::Version;
use serde::Serialize;
use serde_json::Value;

use super::terminal::is_unprintable;
use crate::diagnostic::Diagnostic;
use crate::installer::plan::ProjectEntry;
use crate::installer::{Notice, PluginCopy};
use crate::project::Project;

/// Formats `value` as JSON, with the characters that a terminal would act on escaped.
pub fn text(value: &impl Serialize) -> serde_json::Result<String> {
    let escape = |c: char| if is_unprintable(c) && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(serde_json::to_string_pretty(value)?.chars().chain(['\n']).map(escape).collect())
}

#[derive(Serialize)]
pub struct ProjectJson<'a> {
    root: Cow<'a, str>,
    scope: &'static str,
}

impl<'a> From<&'a Project> for ProjectJson<'a> {
    fn from(project: &'a Project) -> Self {
        Self { root: project.root.to_string_lossy(), scope: project.scope.into() }
    }
}

#[derive(Serialize)]
pub struct EntryJson<'a> {
    config: Cow<'a, str>,
    spec: &'a str,
    package: Cow<'a, str>,
    options: &'a Value,
}

impl<'a> From<&'a ProjectEntry> for EntryJson<'a> {
    fn from(ProjectEntry { config, spec, package, options }: &'a ProjectEntry) -> Self {
        Self { config: config.to_string_lossy(), spec, package: package.to_string_lossy(), options }
    }
}

#[derive(Serialize)]
pub struct CopyJson<'a> {
    config: Cow<'a, str>,
    package: Cow<'a, str>,
    version: Option<&'a Version>,
}

impl<'a> From<&'a PluginCopy> for CopyJson<'a> {
    fn from(PluginCopy { config, package, version, .. }: &'a PluginCopy) -> Self {
        Self { config: config.to_string_lossy(), package: package.to_string_lossy(), version: version.as_ref() }
    }
}

#[derive(Serialize)]
pub struct DiagnosticJson {
    severity: &'static str,
    code: &'static str,
    message: String,
    details: Vec<String>,
    fix: String,
    path: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl From<&Diagnostic> for DiagnosticJson {
    fn from(diagnostic: &Diagnostic) -> Self {
        let Diagnostic { severity, code, message, details, fix, location, .. } = diagnostic.clone();
        let (line, column) = location.as_ref().map_or((None, None), |location| (location.line, location.column));
        let path = location.map(|location| location.path.to_string_lossy().into_owned());
        Self { severity: severity.into(), code, message, details, fix, path, line, column }
    }
}

pub fn notices(notices: &[Notice], project: &Project) -> Vec<DiagnosticJson> {
    notices.iter().map(|notice| (&notice.explain(project)).into()).collect()
}
