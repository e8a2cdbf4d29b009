use std::collections::BTreeSet;

use clap::{CommandFactory, Parser};
use strum::VariantNames;

use super::args::Cli;
use crate::check;
use crate::doctor;
use crate::installer;
use crate::opencode;
use crate::project;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Codes are derived from variant names, so this is what keeps a rename from breaking scripts.
#[test]
fn the_codes_are_those_of_the_manual() {
    let manual = page("cli");
    let documented: BTreeSet<_> = manual.split_once("### Codes").unwrap().1.split('`').skip(1).step_by(2).collect();
    let written_out = [
        "usage",
        "bad-option",
        "bad-rule",
        "bad-instructions",
        "bad-guard",
        "bad-definition",
        "not-loaded",
        "plugin-problem",
    ];
    let codes = [
        project::Error::VARIANTS,
        doctor::Finding::VARIANTS,
        installer::Error::VARIANTS,
        installer::Notice::VARIANTS,
        opencode::Error::VARIANTS,
        opencode::Warning::VARIANTS,
        &written_out,
    ];
    // These variants wrap another error, which is reported under its own code.
    let wrappers = ["project", "notice", "non-fatal", "ignored-option"];
    pretty_assertions::assert_eq!(
        documented,
        codes.concat().into_iter().filter(|code| !wrappers.contains(code)).collect()
    );
}

#[test]
fn the_manual_explains_every_check() {
    let manual = page("check");
    for code in check::codes() {
        assert!(manual.lines().any(|line| line.starts_with("| `") && line.contains(&format!("`{code}`"))), "{code}");
    }
}

#[test]
fn the_manual_has_every_flag() {
    let (manual, cli) = (["cli", "check", "migrate"].map(page).concat(), Cli::command());
    for command in cli.get_subcommands().chain([&cli]) {
        for flag in command.get_arguments().filter_map(clap::Arg::get_long) {
            assert!(manual.contains(&format!("`--{flag}")), "--{flag}");
        }
    }
}

#[test]
fn the_examples_in_the_help_are_valid() {
    let cli = Cli::command();
    for command in cli.get_subcommands().chain([&cli]) {
        for example in command.get_after_help().unwrap().to_string().lines().skip(1) {
            let words = shlex::split(example.split(['>', '|']).next().unwrap()).unwrap();
            assert!(Cli::try_parse_from(words).is_ok(), "{example}");
        }
    }
}
