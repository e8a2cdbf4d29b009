//! The linter for a repository's agent instructions.
//!
//! A [`Input`] is the project as plain data. Each check is a function from that to findings, and
//! a row of [`CHECKS`].

mod checks;
mod document;
mod finding;
mod input;
mod markdown;
mod scripts;
mod silence;
mod source;

use std::collections::HashSet;

use rayon::prelude::*;

pub use checks::hidden_text::is_invisible;
pub use input::{Budgets, Input};

use crate::diagnostic::Diagnostic;
use crate::diagnostic::Severity::{self, Error, Warning};
use checks::{dead_glob, hidden_text, missing_script, not_loaded, problems, stale_path, too_heavy, twin};
use finding::Finding;

type Check = (&'static str, Severity, fn(&Input) -> Vec<Finding>);

const CHECKS: [Check; 11] = [
    ("bad-option", Error, problems::options),
    ("bad-rule", Error, problems::rules),
    ("bad-instructions", Error, problems::instructions),
    ("broken-import", Error, problems::imports),
    ("hidden-text", Error, hidden_text::find),
    ("stale-path", Warning, stale_path::find),
    ("missing-script", Warning, missing_script::find),
    ("dead-glob", Warning, dead_glob::find),
    ("too-heavy", Warning, too_heavy::find),
    ("twin", Warning, twin::find),
    ("not-loaded", Warning, not_loaded::find),
];

pub fn codes() -> [&'static str; CHECKS.len()] {
    CHECKS.map(|(code, ..)| code)
}

/// What the checks find but for the `ignored` codes and what a comment silences: errors first, then by place.
pub fn findings(input: &Input, ignored: &[String]) -> Vec<Diagnostic> {
    let run = |&(code, severity, find): &Check| {
        find(input).into_iter().map(move |Finding { location, message, details, fix }| Diagnostic {
            details,
            location,
            ..Diagnostic::new(severity, code, message, fix)
        })
    };
    let wanted = CHECKS.par_iter().filter(|(code, ..)| !ignored.iter().any(|ignored| ignored == code));
    let mut findings: Vec<_> = wanted.flat_map_iter(run).collect();
    silence::apply(&mut findings, &input.sources, &codes());
    // A link's label may repeat its target, and `instructions` may list a rule.
    let mut seen = HashSet::new();
    let spot = |finding: &Diagnostic| finding.location.as_ref().map(|location| (location.path.clone(), location.line));
    findings.retain(|finding| seen.insert((spot(finding), finding.message.clone())));
    findings.sort_by_cached_key(|finding| (finding.severity, spot(finding)));
    findings
}
