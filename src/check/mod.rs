//! The linter for a repository's agent instructions.
//!
//! A [`Subject`] is the project as plain data. Each check is a function from that to findings, and
//! a row of [`CHECKS`].

mod checks;
mod document;
mod markdown;
mod scripts;
mod silence;
mod subject;

use std::collections::HashSet;
use std::path::Path;

use rayon::prelude::*;

pub use checks::hidden_text::is_invisible;
pub use document::Sources;
pub use subject::{Budgets, Subject};

use crate::installer::Severity::{Error, Warning};
use crate::installer::{Diagnostic, Place, Severity};
use checks::{dead_glob, hidden_text, missing_script, not_loaded, problems, stale_path, too_heavy, twin};

type Check = (&'static str, Severity, fn(&Subject) -> Vec<Finding>);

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
pub fn findings(subject: &Subject, ignored: &[String]) -> Vec<Diagnostic> {
    let run = |&(code, severity, find): &Check| {
        find(subject).into_iter().map(move |Finding { place, message, details, fix }| Diagnostic {
            details,
            place,
            ..Diagnostic::new(severity, code, message, fix)
        })
    };
    let wanted = CHECKS.par_iter().filter(|(code, ..)| !ignored.iter().any(|ignored| ignored == code));
    let mut findings: Vec<_> = wanted.flat_map_iter(run).collect();
    silence::apply(&mut findings, &subject.sources);
    // A link's label may repeat its target, and `instructions` may list a rule.
    let mut seen = HashSet::new();
    let spot = |finding: &Diagnostic| finding.place.as_ref().map(|place| (place.path.clone(), place.line));
    findings.retain(|finding| seen.insert((spot(finding), finding.message.clone())));
    findings.sort_by_cached_key(|finding| (finding.severity, spot(finding)));
    findings
}

/// A diagnostic that still lacks its check's code and severity.
struct Finding {
    place: Option<Place>,
    message: String,
    details: Vec<String>,
    fix: String,
}

impl Finding {
    fn new(path: &Path, line: Option<usize>, message: String, fix: impl Into<String>) -> Self {
        Self { place: Some(Place { line, ..Place::file(path) }), message, details: Vec::new(), fix: fix.into() }
    }

    /// Adds the first few of `details`, and says how many more there are.
    fn listing(mut self, mut details: Vec<String>) -> Self {
        const SHOWN: usize = 5;

        if details.len() > SHOWN + 1 {
            let more = details.drain(SHOWN..).count();
            details.push(format!("and {more} more"));
        }
        self.details = details;
        self
    }
}
