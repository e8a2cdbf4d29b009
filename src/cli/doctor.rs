//! `doctor`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use semver::Version;
use serde::Serialize;

use super::flags::TargetArgs;
use super::json::{CopyJson, DiagnosticJson, ProjectJson};
use super::report::{Outcome, Output, Report};
use super::target::StartDirectory;
use super::terminal::{GOOD, INFO, Terminal, copy_text, count, problem_counts};
use crate::diagnostic::Severity;
use crate::doctor::Diagnosis;
use crate::engine::DefinitionKind;
use crate::installer::Request;

#[derive(Args)]
pub struct DoctorArgs {
    #[command(flatten)]
    pub target: TargetArgs,

    /// The OpenCode to ask
    #[arg(long, value_name = "PATH", default_value = "opencode")]
    opencode: PathBuf,
    /// How long to wait for its answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

pub fn run(args: &DoctorArgs, start: &StartDirectory, output: &Output) -> Outcome {
    let (project, request) = start.resolve_target(&args.target, Request::read_only())?;
    output.terminal.progress("Asking OpenCode...");
    let diagnosis = Diagnosis::make(&project, &request, &args.opencode, args.timeout);
    output.terminal.progress("");
    Ok(output.show(&diagnosis))
}

impl Report for Diagnosis {
    fn is_ok(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    fn print(&self, terminal: &Terminal) {
        terminal.step(GOOD, "Checked", &self.project.root.display().to_string());
        if let Some(copy) = &self.running_copy {
            terminal.step(GOOD, "Runs", &copy_text(copy));
        }
        if let Some(opencode) = &self.opencode {
            terminal.step(GOOD, "OpenCode", &format!("{} at {}", opencode.version, opencode.program.display()));
        }
        if self.is_active == Some(true) {
            terminal.step(GOOD, "Plugin", &format!("active, with {}", count(self.rule_count, "rule")));
        }
        let confirmed: Vec<_> = self.definitions.iter().map(|(kind, number)| count(*number, kind.into())).collect();
        if !confirmed.is_empty() {
            terminal.step(GOOD, "Provides", &format!("{} from other editors", confirmed.join(", ")));
        }
        self.findings.iter().for_each(|finding| terminal.finding(finding));
        let (style, found) = problem_counts(self.count(Severity::Error), self.count(Severity::Warning));
        terminal.step(style, "Found", &found);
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
            runs: self.running_copy.as_ref().map(Into::into),
            active: self.is_active,
            definitions: &self.definitions,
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
    definitions: &'a BTreeMap<DefinitionKind, usize>,
    findings: Vec<DiagnosticJson>,
    check_findings: Option<usize>,
}

#[derive(Serialize)]
struct OpenCodeJson<'a> {
    path: Cow<'a, str>,
    version: &'a Version,
}
