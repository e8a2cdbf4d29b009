//! Runs a parsed command, and shows its report.

use clap::CommandFactory;
use serde::Serialize;

use super::args::{Cli, Command};
use super::change::ChangeReport;
use super::check::CheckReport;
use super::config;
use super::flags::{ChangeArgs, OptionArgs};
use super::recursive::RecursiveReport;
use super::report::{Outcome, Output, Report};
use super::rules::RulesReport;
use super::status::StatusReport;
use super::target::StartDirectory;
use super::terminal::Terminal;
use crate::bundle::NAME;
use crate::installer::{Operation, Request};

pub fn execute(command: &Command, start: &StartDirectory, output: &Output) -> Outcome {
    let terminal = &output.terminal;
    let change = |operation,
                  args: &ChangeArgs,
                  recursive: bool,
                  options: &OptionArgs,
                  replaces: &[String]|
     -> Outcome {
        let run = |project: &_, request: &_| ChangeReport::run(project, request, terminal);
        let request = Request {
            operation,
            dry_run: args.dry_run,
            force: args.force,
            replaces: replaces.to_vec(),
            ..Request::default()
        };
        if recursive {
            let request = Request { options: start.option_edits(options, None)?, ..request };
            return Ok(output.show(&RecursiveReport::run(command.into(), start.directory()?, &request, terminal, run)));
        }
        let (project, request) = start.resolve_target(&args.target, request)?;
        Ok(output.show(&run(&project, &Request { options: start.option_edits(options, Some(&project))?, ..request })?))
    };
    match command {
        Command::Install { change: args, options } => change(Operation::Install, args, false, options, &[]),
        Command::Update { change: args, projects, from, options } => {
            change(Operation::Update, args, projects.recursive, options, from)
        }
        Command::Uninstall { change: args, projects } => {
            change(Operation::Uninstall, args, projects.recursive, &OptionArgs::default(), &[])
        }
        Command::Migrate(args) => super::migrate::run(args, start, output),
        Command::Config(args) => config::run(args, start, output),
        Command::Status { projects, check, .. } if projects.recursive => {
            let run = |project: &_, request: &_| StatusReport::run(project, request, *check);
            let mut report =
                RecursiveReport::run(command.into(), start.directory()?, &Request::read_only(), terminal, run);
            report.needs_projects = *check;
            Ok(output.show(&report))
        }
        Command::Status { target, check, .. } => {
            let (project, request) = start.resolve_target(target, Request::read_only())?;
            Ok(output.show(&StatusReport::run(&project, &request, *check)?))
        }
        Command::Doctor(args) => super::doctor::run(args, start, output),
        Command::Check(args) => Ok(output.show(&CheckReport::run(&start.project(false)?, args, terminal)?)),
        Command::Rules(args) => Ok(output.show(&RulesReport::run(start.project(false)?, &start.directory()?, args)?)),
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
