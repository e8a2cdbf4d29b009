//! `migrate`.

use std::path::Path;

use anstyle::Style;
use clap::Args;
use clap::builder::PossibleValuesParser;
use serde::Serialize;

use super::change::ChangeReport;
use super::flags::{ChangeArgs, EngineArgs, RecursiveArgs};
use super::json::DiagnosticJson;
use super::recursive::{ProjectReport, RecursiveReport};
use super::report::{Failure, Output, Report};
use super::target::StartDirectory;
use super::terminal::{BOLD, DIM, GOOD, Terminal};
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::installer::{AncestorChanges, Request};
use crate::migrate::{self, Action, Decision, Migration, STEPS, Step};
use crate::project::Project;

#[derive(Args)]
pub struct MigrateArgs {
    /// Run only this step (repeatable); the plugin is installed or updated in any case
    #[arg(long, value_name = "STEP", value_parser = PossibleValuesParser::new(STEPS.iter().map(|step| step.name)))]
    only: Vec<String>,
    #[command(flatten)]
    pub change: ChangeArgs,
    #[command(flatten)]
    projects: RecursiveArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &MigrateArgs, start: &StartDirectory, output: &Output) -> Result<bool, Failure> {
    let terminal = &output.terminal;
    let is_wanted = |step: &&Step| args.only.is_empty() || args.only.iter().any(|name| name == step.name);
    let steps: Vec<_> = STEPS.iter().filter(is_wanted).collect();
    let request = migrate::request(
        &steps,
        Request { dry_run: args.change.dry_run, force: args.change.force, ..Request::default() },
    );
    let run = |project: &Project, request: &Request| {
        let start = |root: &Path| Engine::new(root, args.engine.opencode.as_deref(), args.engine.timeout);
        let plan = |survey: &_| migrate::plan(survey, request, &steps, &start);
        let (change, migration) = ChangeReport::run_with(project, request, terminal, plan)?;
        Ok(MigrateReport { change, migration })
    };
    if args.projects.recursive {
        // On a thread of the pool, waiting for parallel work would start another project under this one's lock.
        let apart = |project: &Project, request: &Request| {
            let outcome = std::thread::scope(|scope| scope.spawn(|| run(project, request)).join());
            outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        return Ok(output.show(&RecursiveReport::run("migrate", start.directory()?, &request, terminal, apart)));
    }
    let (project, request) = start.resolve_target(&args.change.target, request)?;
    Ok(output.show(&run(&project, &request)?))
}

struct MigrateReport {
    change: ChangeReport,
    migration: Migration,
}

impl MigrateReport {
    fn print_decisions(&self, terminal: &Terminal) {
        for (name, outcome) in &self.migration.steps {
            let decisions = outcome.as_deref().unwrap_or_default();
            if !decisions.is_empty() {
                terminal.line(&[(BOLD, name)]);
            }
            for Decision { action, subject, reason, .. } in decisions {
                let style = if action.is_change() { GOOD } else { DIM };
                terminal.step(style, self.verb(*action), &format!("{subject}: {reason}"));
            }
        }
    }

    fn print_outcome(&self, terminal: &Terminal) {
        if let (Some(before), Some(after)) = (self.migration.before, self.migration.after) {
            terminal.step(GOOD, "Tokens", &format!("{before} -> {after} of instructions in a first request"));
        }
        for (name, cause) in
            self.migration.steps.iter().filter_map(|(name, outcome)| Some((name, outcome.as_ref().err()?)))
        {
            terminal.diagnostic(&Diagnostic {
                message: format!("skipped `{name}`: {}", cause.message),
                ..(**cause).clone()
            });
        }
    }

    fn verb(&self, action: Action) -> &'static str {
        let (done, planned) = match action {
            Action::Rewrite => ("Rewrote", "Rewrite"),
            Action::List => ("Listed", "List"),
            Action::Remove => ("Took out", "Take out"),
            Action::Exclude => ("Excluded", "Exclude"),
            Action::Omit => ("Left out", "Leave out"),
            Action::Keep => ("Kept", "Keep"),
        };
        if self.change.dry_run { planned } else { done }
    }
}

impl Report for MigrateReport {
    fn print(&self, terminal: &Terminal) {
        self.print_decisions(terminal);
        self.change.print_steps(terminal);
        self.change.print_outcome(terminal);
        self.print_outcome(terminal);
        self.change.print_backups_and_notices(terminal);
    }

    fn json(&self) -> impl Serialize {
        let root = &self.migration.root;
        let absolute = |path: &str| root.join(path).to_string_lossy().into_owned();
        let decision = |decision: &'_ Decision| DecisionJson {
            action: decision.action,
            subject: decision.subject.clone(),
            reason: decision.reason.clone(),
            twins: (decision.twins.iter())
                .map(|twin| TwinJson {
                    path: absolute(&twin.path),
                    holder: absolute(&twin.holder),
                    percent: twin.percent,
                })
                .collect(),
        };
        let steps = self.migration.steps.iter().map(|(name, outcome)| StepJson {
            name,
            skipped: outcome.as_ref().err().map(|cause| cause.as_ref().into()),
            decisions: outcome.iter().flatten().map(decision).collect(),
        });
        let tokens = TokensJson { before: self.migration.before, after: self.migration.after };
        MigrateJson { change: self.change.json(), steps: steps.collect(), tokens }
    }
}

impl ProjectReport for MigrateReport {
    fn summary_key(&self) -> &'static str {
        self.change.summary_key()
    }

    fn headline(&self) -> (Style, String, String) {
        self.change.headline()
    }

    fn print_details(&self, terminal: &Terminal) {
        self.print_decisions(terminal);
        self.print_outcome(terminal);
        self.change.print_details(terminal);
    }

    fn for_descendants(&self, ancestors: &AncestorChanges) -> AncestorChanges {
        self.change.for_descendants(ancestors)
    }
}

#[derive(Serialize)]
struct MigrateJson<Change> {
    #[serde(flatten)]
    change: Change,
    steps: Vec<StepJson>,
    tokens: TokensJson,
}

#[derive(Serialize)]
struct StepJson {
    name: &'static str,
    skipped: Option<DiagnosticJson>,
    decisions: Vec<DecisionJson>,
}

#[derive(Serialize)]
struct DecisionJson {
    action: Action,
    subject: String,
    reason: String,
    twins: Vec<TwinJson>,
}

#[derive(Serialize)]
struct TwinJson {
    path: String,
    holder: String,
    percent: usize,
}

#[derive(Serialize)]
struct TokensJson {
    before: Option<usize>,
    after: Option<usize>,
}
