//! `doctor`.

use std::borrow::Cow;
use std::path::Path;

use semver::Version;
use serde::Serialize;

use super::args::OpenCodeArgs;
use super::json::{CopyJson, DiagnosticJson, ProjectJson};
use super::report::Report;
use super::terminal::{BAD, GOOD, INFO, Terminal, copy_text, count};
use crate::check::{self, Budgets, Subject};
use crate::engine::Engine;
use crate::installer::survey::{Provider, Survey};
use crate::installer::{Diagnostic, Project, Request, Scope, Severity, checkup};
use crate::migrate;
use crate::opencode::{self, Inspection, OpenCode, Warning};

pub struct DoctorReport {
    project: Project,
    runs: Option<Provider>,
    opencode: Option<OpenCode>,
    /// Whether OpenCode has the plugin active. `None` if it could not tell.
    active: Option<bool>,
    rules: usize,
    findings: Vec<Diagnostic>,
    /// How many findings `check` would have. `None` if that is not known.
    check_findings: Option<usize>,
}

impl DoctorReport {
    pub fn run(project: Project, request: &Request, args: &OpenCodeArgs, terminal: &Terminal) -> Self {
        let survey = Survey::take(&project, request);
        let (runs, findings) = (survey.running_copy(), checkup::findings(&survey));
        let mut report = Self { project, runs, opencode: None, active: None, rules: 0, findings, check_findings: None };
        terminal.progress("Asking OpenCode...");
        let mut warnings = Vec::new();
        match report.ask(args, &mut warnings) {
            Ok(inspection) => {
                report.active = Some(true);
                report.rules = inspection.rules.len();
                let reported: Vec<_> =
                    inspection.problems.iter().map(|problem| problem.explain(Severity::Error)).collect();
                // Where both the files and the plugin tell of a kind of problem, the plugin knows best.
                report.findings.retain(|finding| reported.iter().all(|problem| problem.code != finding.code));
                report.findings.extend(reported);
            }
            Err(error) => {
                report.active = matches!(error, opencode::Error::PluginInactive).then_some(false);
                let mut finding = error.explain(&report.project);
                if report.active == Some(false) && !report.is_ok() {
                    finding.fix = "fix the errors above, then run this again".into();
                }
                report.findings.push(finding);
            }
        }
        report.relay(&warnings, &survey);
        // An OpenCode that does not answer would keep the rule engine waiting too.
        if report.active.is_some() {
            report.findings.extend(migrate::pending(&survey, args.timeout));
        }
        report.check_findings = report.run_check(args);
        terminal.progress("");
        report.findings.sort_by_key(|finding| finding.severity);
        report
    }

    fn ask(&mut self, args: &OpenCodeArgs, warnings: &mut Vec<Warning>) -> Result<Inspection, opencode::Error> {
        let opencode = self.opencode.insert(OpenCode::find(&args.opencode, args.timeout)?);
        // The global install is judged where no project adds to it.
        let empty = (self.project.scope == Scope::Global).then(tempfile::tempdir).and_then(Result::ok);
        let directory: &Path = empty.as_ref().map_or(&self.project.root, |empty| empty.path());
        opencode.examine(directory, warnings)
    }

    fn relay(&mut self, warnings: &[Warning], survey: &Survey) {
        let places: Vec<_> = self.findings.iter().filter_map(|finding| finding.place.clone()).collect();
        let is_known = |config: &Path| places.iter().any(|place| place.path == config);
        let new = warnings.iter().filter(|warning| !warning.ignored_config().is_some_and(is_known));
        self.findings.extend(new.map(|warning| warning.explain(survey)));
    }

    /// Whatever stops `check` is for that command to explain.
    fn run_check(&self, args: &OpenCodeArgs) -> Option<usize> {
        self.active.filter(|_| self.project.scope == Scope::Project)?;
        let start = |opencode| Engine::new(&self.project.root, opencode, args.timeout);
        let engine = start(None).or_else(|_| start(Some(&args.opencode))).ok()?;
        Some(check::findings(&Subject::take(&self.project, &engine, Budgets::DEFAULT).ok()?, &[]).len())
    }

    fn problems(&self) -> usize {
        self.findings.iter().filter(|finding| finding.severity == Severity::Error).count()
    }
}

impl Report for DoctorReport {
    fn is_ok(&self) -> bool {
        self.problems() == 0
    }

    fn print(&self, terminal: &Terminal) {
        terminal.step(GOOD, "Checked", &self.project.root.display().to_string());
        if let Some(copy) = &self.runs {
            terminal.step(GOOD, "Runs", &copy_text(copy));
        }
        if let Some(opencode) = &self.opencode {
            terminal.step(GOOD, "OpenCode", &format!("{} at {}", opencode.version, opencode.program.display()));
        }
        if self.active == Some(true) {
            terminal.step(GOOD, "Plugin", &format!("active, with {}", count(self.rules, "rule")));
        }
        self.findings.iter().for_each(|finding| terminal.finding(finding));
        match self.problems() {
            0 => terminal.step(GOOD, "Found", "no problems"),
            problems => terminal.step(BAD, "Found", &count(problems, "problem")),
        }
        if let Some(number @ 1..) = self.check_findings {
            let (findings, command) = (count(number, "finding"), self.project.command("check"));
            terminal.step(INFO, "Next", &format!("`{command}` has {findings} about the rules and instruction files"));
        }
    }

    fn json(&self) -> impl Serialize {
        DoctorJson {
            project: (&self.project).into(),
            opencode: (self.opencode.as_ref())
                .map(|opencode| OpenCodeJson { path: opencode.program.to_string_lossy(), version: &opencode.version }),
            runs: self.runs.as_ref().map(Into::into),
            active: self.active,
            findings: self.findings.iter().map(Into::into).collect(),
            check_findings: self.check_findings,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DoctorJson<'a> {
    project: ProjectJson<'a>,
    opencode: Option<OpenCodeJson<'a>>,
    runs: Option<CopyJson<'a>>,
    active: Option<bool>,
    findings: Vec<DiagnosticJson>,
    check_findings: Option<usize>,
}

#[derive(Serialize)]
struct OpenCodeJson<'a> {
    path: Cow<'a, str>,
    version: &'a Version,
}
