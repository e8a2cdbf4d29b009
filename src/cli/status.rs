//! `status`.

use std::borrow::Cow;

use anstyle::Style;
use semver::Version;
use serde::Serialize;

use super::json::{self, CopyJson, DiagnosticJson, EntryJson, ProjectJson};
use super::recursive::ProjectReport;
use super::report::{Failure, Report};
use super::terminal::{BAD, BOLD, GOOD, Terminal, WARN, copy_text, count, options_text};
use crate::bundle;
use crate::installer::Request;
use crate::installer::status::{State, Status};
use crate::installer::survey::Survey;
use crate::project::Project;

/// More missing files than this are counted, not listed.
const MAX_LISTED_FILES: usize = 10;

pub struct StatusReport {
    status: Status,
    check: bool,
}

impl StatusReport {
    pub fn run(project: &Project, request: &Request, check: bool) -> Result<Self, Failure> {
        let status = Status::of(&Survey::take(project, request), request)
            .map_err(|error| Failure::in_project(project, &error))?;
        Ok(Self { status, check })
    }

    fn style(&self) -> Style {
        match self.status.state {
            State::Current => GOOD,
            State::NotInstalled | State::Incomplete | State::Inactive => BAD,
            _ => WARN,
        }
    }
}

impl Report for StatusReport {
    fn is_ok(&self) -> bool {
        !self.check || self.status.state == State::Current
    }

    fn print(&self, terminal: &Terminal) {
        let Self { status, .. } = self;
        let project = &status.project;
        let row = |label, text: &str| terminal.step(BOLD, label, text);
        row("Project", &project.root.display().to_string());
        terminal.step(self.style(), "State", &status.state.to_string());
        if let Some(entry) = &status.entry {
            row("Config", &project.relative(&entry.config));
            row("Entry", &entry.spec);
            row("Options", &options_text(&entry.options));
        }
        if status.owner.root != project.root {
            row("Inherited", &format!("from {}", status.owner.root.display()));
        }
        row("Installed", &status.installed_version.as_ref().map_or("none".to_owned(), ToString::to_string));
        row("Bundled", &bundle::version().to_string());
        status.edited.iter().for_each(|path| terminal.step(WARN, "Edited", &project.relative(path)));
        if status.missing.len() > MAX_LISTED_FILES {
            terminal.step(WARN, "Missing", &count(status.missing.len(), "file"));
        } else {
            status.missing.iter().for_each(|path| terminal.step(WARN, "Missing", &project.relative(path)));
        }
        for (location, spec) in &status.legacy {
            terminal.step(WARN, "Legacy", &format!("`{spec}` in {}", project.relative(&location.path)));
        }
        if let Some(copy) = status.runs.as_ref().filter(|copy| copy.package != project.package()) {
            row("Runs", &copy_text(copy));
        }
        if let Some(copy) = status.shadowed_by.as_ref().filter(|_| status.state != State::NotInstalled) {
            let (package, config) = (copy.package.display(), copy.config.display());
            terminal.step(WARN, "Shadowed", &format!("by the copy in {package}, which {config} loads"));
        }
        if let Some(command) = status.next_command() {
            row("Next", &command);
        }
        self.print_details(terminal);
    }

    fn json(&self) -> impl Serialize {
        let Self { status, .. } = self;
        StatusJson {
            project: (&status.project).into(),
            state: status.state.into(),
            entry: status.entry.as_ref().map(Into::into),
            installed_version: status.installed_version.as_ref(),
            bundled_version: bundle::version(),
            edited: status.edited.iter().map(|path| path.to_string_lossy()).collect(),
            missing: status.missing.iter().map(|path| path.to_string_lossy()).collect(),
            legacy_entries: (status.legacy.iter())
                .map(|(location, spec)| LegacyJson { config: location.path.to_string_lossy(), spec })
                .collect(),
            runs: status.runs.as_ref().map(Into::into),
            shadowed_by: status.shadowed_by.as_ref().map(Into::into),
            next: status.next_command(),
            notices: json::notices(&status.notices, &status.project),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StatusJson<'a> {
    project: ProjectJson<'a>,
    state: &'static str,
    entry: Option<EntryJson<'a>>,
    installed_version: Option<&'a Version>,
    bundled_version: Version,
    edited: Vec<Cow<'a, str>>,
    missing: Vec<Cow<'a, str>>,
    legacy_entries: Vec<LegacyJson<'a>>,
    runs: Option<CopyJson<'a>>,
    shadowed_by: Option<CopyJson<'a>>,
    next: Option<String>,
    notices: Vec<DiagnosticJson>,
}

#[derive(Serialize)]
struct LegacyJson<'a> {
    config: Cow<'a, str>,
    spec: &'a str,
}

impl ProjectReport for StatusReport {
    fn summary_key(&self) -> &'static str {
        self.status.state.into()
    }

    fn headline(&self) -> (Style, String, String) {
        let Self { status, .. } = self;
        let (initial, rest) = self.summary_key().split_at(1);
        let mut facts = vec![status.installed_version.as_ref().map_or("no package".to_owned(), ToString::to_string)];
        facts.extend(
            (status.owner.root != status.project.root)
                .then(|| format!("inherited from {}", status.owner.root.display())),
        );
        facts.extend(status.next_command().map(|command| format!("run `{command}`")));
        (self.style(), initial.to_uppercase() + rest, facts.join(", "))
    }

    fn print_details(&self, terminal: &Terminal) {
        for notice in &self.status.notices {
            terminal.diagnostic(&notice.explain(&self.status.project));
        }
    }
}
