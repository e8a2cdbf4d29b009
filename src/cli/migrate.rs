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
use super::terminal::{BOLD, DIM, GOOD, Terminal, WARN};
use crate::diagnostic::Diagnostic;
use crate::engine::{Editor, Effect, Engine, GuardFile};
use crate::installer::{AncestorChanges, Request};
use crate::migrate::{self, Action, Choices, Decision, Migration, Outcome, STEPS, Step};
use crate::project::Project;
use crate::project::options::{Definition, EDITORS};
use crate::wording::count;

#[derive(Args)]
pub struct MigrateArgs {
    /// Run only this step (repeatable); the plugin is installed or updated in any case
    #[arg(long, value_name = "STEP", value_parser = PossibleValuesParser::new(STEPS.iter().map(|step| step.name)))]
    only: Vec<String>,
    /// Read this editor's files (repeatable); by default, those of every editor in use
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(editor_ids()))]
    editor: Vec<String>,
    #[command(flatten)]
    pub change: ChangeArgs,
    #[command(flatten)]
    projects: RecursiveArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn editor_ids() -> impl Iterator<Item = &'static str> {
    Definition::of(EDITORS).into_iter().flat_map(|definition| &definition.choices).map(String::as_str)
}

pub fn run(args: &MigrateArgs, start: &StartDirectory, output: &Output) -> Result<bool, Failure> {
    let terminal = &output.terminal;
    let is_wanted = |step: &&Step| args.only.is_empty() || args.only.iter().any(|name| name == step.name);
    let steps: Vec<_> = STEPS.iter().filter(is_wanted).collect();
    let request = migrate::request(
        &steps,
        Request { dry_run: args.change.dry_run, force: args.change.force, ..Request::default() },
    );
    let choices = Choices { editors: args.editor.clone() };
    let run = |project: &Project, request: &Request| {
        let start = |root: &Path| Engine::new(root, args.engine.opencode.as_deref(), args.engine.timeout);
        let plan = |survey: &_| migrate::plan(survey, request, &steps, &choices, &start);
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
            let decisions = decisions_of(outcome);
            if !decisions.is_empty() {
                terminal.line(&[(BOLD, name)]);
            }
            for Decision { action, subject, reason, .. } in decisions {
                let style = if action.is_change() { GOOD } else { DIM };
                terminal.step(style, self.verb(*action), &format!("{subject}: {reason}"));
            }
        }
        if !self.guards().is_empty() {
            terminal.line(&[(BOLD, "guards")]);
        }
        self.guards().iter().for_each(|file| print_guards(file, terminal));
    }

    fn guards(&self) -> &[GuardFile] {
        self.migration.summary.as_ref().map_or(&[], |summary| &summary.guards)
    }

    fn print_outcome(&self, terminal: &Terminal) {
        if let Some(summary) = &self.migration.summary {
            let (before, after) = (summary.tokens_before, summary.tokens_after);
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
            Action::List => ("Added", "Add"),
            Action::Remove => ("Took out", "Take out"),
            Action::Omit => ("Not sent", "Not sent"),
            Action::Keep => ("Kept", "Keep"),
        };
        if self.change.dry_run { planned } else { done }
    }
}

fn decisions_of(outcome: &Outcome) -> &[Decision] {
    outcome.as_ref().map_or(&[], |proposal| &proposal.decisions)
}

fn print_guards(GuardFile { display_path, enforced, skipped, error, .. }: &GuardFile, terminal: &Terminal) {
    if let Some(error) = error {
        return terminal.step(WARN, "Not enforced", &format!("{display_path}: {error}"));
    }
    let effects = [(Effect::Deny, "deny"), (Effect::Ask, "ask"), (Effect::Hide, "only hide files from searches")];
    let numbers = effects.map(|(effect, verb)| (enforced.iter().filter(|entry| entry.effect == effect).count(), verb));
    let kinds: Vec<_> =
        numbers.iter().filter(|(number, _)| *number > 0).map(|(number, verb)| format!("{number} {verb}")).collect();
    let total = count(enforced.len() + skipped.len(), "guard");
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    terminal.step(GOOD, "Enforced", &format!("{display_path}: {} of {total}{kinds}", enforced.len()));
    for entry in skipped {
        let line = entry.line.map(|line| format!(":{line}")).unwrap_or_default();
        terminal.step(WARN, "Not enforced", &format!("{display_path}{line}: `{}`: {}", entry.text, entry.reason));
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
        let steps = self.migration.steps.iter().map(|(name, outcome)| StepJson {
            name,
            skipped: outcome.as_ref().err().map(|cause| cause.as_ref().into()),
            decisions: decisions_of(outcome),
        });
        let summary = self.migration.summary.as_ref();
        MigrateJson {
            change: self.change.json(),
            steps: steps.collect(),
            editors: self.migration.proposals().flat_map(|proposal| &proposal.editors).collect(),
            guards: self.guards(),
            tokens: TokensJson {
                before: summary.map(|summary| summary.tokens_before),
                after: summary.map(|summary| summary.tokens_after),
            },
        }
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
struct MigrateJson<'a, Change> {
    #[serde(flatten)]
    change: Change,
    steps: Vec<StepJson<'a>>,
    editors: Vec<&'a Editor>,
    guards: &'a [GuardFile],
    tokens: TokensJson,
}

#[derive(Serialize)]
struct StepJson<'a> {
    name: &'static str,
    skipped: Option<DiagnosticJson>,
    decisions: &'a [Decision],
}

#[derive(Serialize)]
struct TokensJson {
    before: Option<usize>,
    after: Option<usize>,
}
