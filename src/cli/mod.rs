//! The commands and what they print.

mod args;
mod change;
mod diff;
mod invocation;
mod report;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use serde_json::{Value, json};

use crate::installer::{Diagnostic, Goal, NAME, Severity};
use args::{ChangeArgs, Cli, Command, OptionArgs};
use change::ChangeReport;
use invocation::Origin;
use report::{Failure, Report};
use terminal::Terminal;

const FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Runs the command line `arguments`, of which the first is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let cli = match parse(&arguments) {
        Ok(cli) => cli,
        Err(error) => return explain_usage(&error, arguments.iter().any(|argument| argument == "--json")),
    };
    let terminal = Terminal::new(cli.quiet || cli.json);
    let report =
        execute(&cli.command, &Origin::new(cli.directory), &terminal).unwrap_or_else(|failure| Box::new(failure));
    if cli.json {
        terminal.data(&report::json_text(&report::envelope(Some((&cli.command).into()), &*report)));
    } else {
        report.print(&terminal);
    }
    if report.is_ok() && !terminal.has_failed() { ExitCode::SUCCESS } else { FAILED.into() }
}

fn parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    let cli = Cli::try_parse_from(arguments)?;
    // clap does not see a conflict with a flag that stands before the command's name.
    if cli.directory.is_some() && cli.command.is_global() {
        return Err(
            Cli::command().error(ErrorKind::ArgumentConflict, "the argument '--global' cannot be used with '-C <DIR>'")
        );
    }
    Ok(cli)
}

fn explain_usage(error: &clap::Error, as_json: bool) -> ExitCode {
    if as_json && error.use_stderr() {
        let text = error.render().to_string();
        let summary: Vec<_> =
            text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
        let diagnostic = Diagnostic {
            severity: Severity::Error,
            code: "usage",
            message: summary.join(" "),
            details: Vec::new(),
            fix: format!("see `{NAME} --help`"),
            place: None,
        };
        let failure = Failure { project: None, error: Box::new(diagnostic) };
        Terminal::default().data(&report::json_text(&report::envelope(None, &failure)));
    } else {
        error.print().ok();
    }
    if error.use_stderr() { BAD_USAGE.into() } else { ExitCode::SUCCESS }
}

fn execute(command: &Command, origin: &Origin, terminal: &Terminal) -> Result<Box<dyn Report>, Failure> {
    let change = |goal, change: &ChangeArgs, options: Option<&OptionArgs>, adopt: &[String]| {
        let project = origin.project(change.target.global)?;
        let mut request = origin.request(goal, change)?;
        request.adopt = adopt.to_vec();
        request.settings =
            options.map(|options| origin.settings(options, Some(&project))).transpose()?.unwrap_or_default();
        ChangeReport::run(&project, &request, terminal)
    };
    Ok(match command {
        Command::Install { change: args, options } => Box::new(change(Goal::Install, args, Some(options), &[])?),
        Command::Update { change: args, from, options } => Box::new(change(Goal::Update, args, Some(options), from)?),
        Command::Uninstall { change: args } => Box::new(change(Goal::Uninstall, args, None, &[])?),
        Command::Completions { shell } => Box::new(Completions(*shell)),
    })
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
