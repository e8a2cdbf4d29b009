//! From a parsed command to its report.

use clap::CommandFactory;
use serde_json::{Value, json};

use super::args::{ChangeArgs, Cli, Command, OptionArgs};
use super::change::ChangeReport;
use super::doctor::DoctorReport;
use super::invocation::Origin;
use super::recursive::RecursiveReport;
use super::report::{Failure, Report};
use super::rules::RulesReport;
use super::status::StatusReport;
use super::terminal::Terminal;
use crate::installer::{Goal, NAME, Request, paths};

type Outcome = Result<Box<dyn Report>, Failure>;

pub fn execute(command: &Command, origin: &Origin, terminal: &Terminal) -> Outcome {
    let change = |goal, args: &ChangeArgs, recursive: bool, options: &OptionArgs, adopt: &[String]| -> Outcome {
        let run = |project: &_, request: &_| ChangeReport::run(project, request, terminal);
        let request =
            Request { goal, dry_run: args.dry_run, force: args.force, adopt: adopt.to_vec(), ..Request::default() };
        if recursive {
            let request = Request { settings: origin.settings(options, None)?, ..request };
            return Ok(Box::new(RecursiveReport::run(command.into(), origin.directory()?, &request, terminal, run)));
        }
        let (project, request) = origin.aim(&args.target, request)?;
        Ok(Box::new(run(&project, &Request { settings: origin.settings(options, Some(&project))?, ..request })?))
    };
    match command {
        Command::Install { change: args, options } => change(Goal::Install, args, false, options, &[]),
        Command::Update { change: args, reach, from, options } => {
            change(Goal::Update, args, reach.recursive, options, from)
        }
        Command::Uninstall { change: args, reach } => {
            change(Goal::Uninstall, args, reach.recursive, &OptionArgs::default(), &[])
        }
        Command::Status { reach, check, .. } if reach.recursive => {
            let run = |project: &_, request: &_| StatusReport::run(project, request, *check);
            let mut report =
                RecursiveReport::run(command.into(), origin.directory()?, &Request::inquiry(), terminal, run);
            report.needs_projects = *check;
            Ok(Box::new(report))
        }
        Command::Status { target, check, .. } => {
            let (project, request) = origin.aim(target, Request::inquiry())?;
            Ok(Box::new(StatusReport::run(&project, &request, *check)?))
        }
        Command::Doctor { target, opencode } => {
            let (project, request) = origin.aim(target, Request::inquiry())?;
            Ok(Box::new(DoctorReport::run(project, &request, opencode, terminal)))
        }
        Command::Rules { file, prompt, opencode } => {
            let start = origin.directory()?;
            let files: Vec<_> = file.iter().map(|file| paths::resolve_parent(&start.join(file))).collect();
            Ok(Box::new(RulesReport::run(origin.project(false)?, &files, prompt.as_deref(), opencode, terminal)?))
        }
        Command::Completions { shell } => Ok(Box::new(Completions(*shell))),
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

    fn json(&self) -> Value {
        json!({ "shell": self.0.to_string(), "script": self.script() })
    }
}
