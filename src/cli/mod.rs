//! Parses the command line, and prints each command's result. No other module prints.

mod args;
mod change;
mod check;
mod commands;
mod config;
mod diff;
mod doctor;
mod flags;
mod json;
mod migrate;
mod recursive;
mod report;
mod rules;
mod status;
mod target;
mod terminal;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::bundle::NAME;
use crate::diagnostic::{Diagnostic, Severity};
use args::Cli;
use report::{Failure, Output};
use target::StartDirectory;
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
    let output = Output { terminal, command: Some((&cli.command).into()), as_json: cli.json };
    let is_ok = commands::execute(&cli.command, &StartDirectory::new(cli.directory), &output)
        .unwrap_or_else(|failure| output.show(&failure));
    if is_ok { ExitCode::SUCCESS } else { FAILED.into() }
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
        let diagnostic = Diagnostic::new(Severity::Error, "usage", summary.join(" "), format!("see `{NAME} --help`"));
        let failure = Failure { project: None, error: Box::new(diagnostic) };
        Output { terminal: Terminal::default(), command: None, as_json }.show(&failure);
    } else {
        error.print().ok();
    }
    if error.use_stderr() { BAD_USAGE.into() } else { ExitCode::SUCCESS }
}
