//! From a parsed command to its report.

use clap::CommandFactory;
use serde::Serialize;

use super::args::{ChangeArgs, Cli, Command, OptionArgs};
use super::change::ChangeReport;
use super::check::CheckReport;
use super::config;
use super::doctor::DoctorReport;
use super::invocation::Origin;
use super::recursive::RecursiveReport;
use super::report::{Failure, Output, Report};
use super::rules::RulesReport;
use super::status::StatusReport;
use super::terminal::Terminal;
use crate::installer::{Goal, NAME, Request};

/// Whether the exit code is 0, once the report is shown.
type Outcome = Result<bool, Failure>;

pub fn execute(command: &Command, origin: &Origin, output: &Output) -> Outcome {
    let terminal = &output.terminal;
    let change = |goal, args: &ChangeArgs, recursive: bool, options: &OptionArgs, adopt: &[String]| -> Outcome {
        let run = |project: &_, request: &_| ChangeReport::run(project, request, terminal);
        let request =
            Request { goal, dry_run: args.dry_run, force: args.force, adopt: adopt.to_vec(), ..Request::default() };
        if recursive {
            let request = Request { options: origin.option_edits(options, None)?, ..request };
            return Ok(output.show(&RecursiveReport::run(
                command.into(),
                origin.directory()?,
                &request,
                terminal,
                run,
            )));
        }
        let (project, request) = origin.aim(&args.target, request)?;
        Ok(output.show(&run(&project, &Request { options: origin.option_edits(options, Some(&project))?, ..request })?))
    };
    match command {
        Command::Install { change: args, options } => change(Goal::Install, args, false, options, &[]),
        Command::Update { change: args, reach, from, options } => {
            change(Goal::Update, args, reach.recursive, options, from)
        }
        Command::Uninstall { change: args, reach } => {
            change(Goal::Uninstall, args, reach.recursive, &OptionArgs::default(), &[])
        }
        Command::Migrate(args) => super::migrate::run(args, origin, output),
        Command::Config(args) => config::run(args, origin, output),
        Command::Status { reach, check, .. } if reach.recursive => {
            let run = |project: &_, request: &_| StatusReport::run(project, request, *check);
            let mut report =
                RecursiveReport::run(command.into(), origin.directory()?, &Request::inquiry(), terminal, run);
            report.needs_projects = *check;
            Ok(output.show(&report))
        }
        Command::Status { target, check, .. } => {
            let (project, request) = origin.aim(target, Request::inquiry())?;
            Ok(output.show(&StatusReport::run(&project, &request, *check)?))
        }
        Command::Doctor { target, opencode } => {
            let (project, request) = origin.aim(target, Request::inquiry())?;
            Ok(output.show(&DoctorReport::run(project, &request, opencode, terminal)))
        }
        Command::Check(args) => Ok(output.show(&CheckReport::run(&origin.project(false)?, args)?)),
        Command::Rules(args) => Ok(output.show(&RulesReport::run(origin.project(false)?, &origin.directory()?, args)?)),
        Command::Completions { shell } => Ok(output.show(&Completions(*shell))),
    }
}

struct Completions(clap_complete::Shell);

impl Completions {
    fn script(&self) -> String {
        let mut script = Vec::new();
        clap_complete::generate(self.0, &mut Cli::command(), NAME, &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }
}

impl Report for Completions {
    fn print(&self, terminal: &Terminal) {
        terminal.data(&self.script());
    }

    fn json(&self) -> impl Serialize {
        CompletionsJson { shell: self.0.to_string(), script: self.script() }
    }
}

#[derive(Serialize)]
struct CompletionsJson {
    shell: String,
    script: String,
}
