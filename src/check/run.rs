//! Runs the checks, and turns what they find into one sorted list of diagnostics.

use rayon::prelude::*;

use super::checks::{
    dead_glob, definitions, git_index, hidden_text, imports, missing_script, not_loaded, orphan, package_manager,
    problems, secret, stale_path, too_heavy, twin, unused_ignore,
};
use super::finding::{Finding, Reported};
use super::generated::Generators;
use super::input::Input;
use super::metadata::Check;
use super::repairs::may_edit;
use super::secrets::redact;
use crate::diagnostic::{Diagnostic, Severity};

pub const CHECKS: [Check; 18] = [
    problems::BAD_OPTION,
    problems::BAD_RULE,
    problems::BAD_INSTRUCTIONS,
    problems::BAD_GUARD,
    definitions::CHECK,
    imports::CHECK,
    hidden_text::CHECK,
    secret::CHECK,
    stale_path::CHECK,
    missing_script::CHECK,
    package_manager::CHECK,
    dead_glob::CHECK,
    too_heavy::CHECK,
    twin::CHECK,
    orphan::CHECK,
    not_loaded::CHECK,
    unused_ignore::CHECK,
    git_index::CHECK,
];

pub fn codes() -> [&'static str; CHECKS.len()] {
    CHECKS.map(|check| check.code)
}

/// Runs every check whose code is not `ignored`. The findings are sorted by severity, and then by location.
pub fn findings(input: &Input, ignored: &[String]) -> Vec<Reported> {
    let is_wanted = |code: &str| !ignored.iter().any(|ignored| ignored == code);
    let mut findings: Vec<_> = (CHECKS.par_iter().filter(|check| is_wanted(check.code)))
        .flat_map_iter(|check| report(input, check, (check.find)(input)))
        .collect();
    // Only now is it known which comments have silenced something.
    if is_wanted(unused_ignore::CHECK.code) {
        findings.extend(report(input, &unused_ignore::CHECK, unused_ignore::comments(input, &codes(), ignored)));
    }

    for finding in &mut findings {
        let Diagnostic { message, details, fix, .. } = &mut finding.diagnostic;
        details.iter_mut().chain([message, fix]).for_each(|text| *text = redact(text));
    }
    findings.sort_by_cached_key(|Reported { diagnostic, .. }| {
        (diagnostic.severity, diagnostic.location.clone().map(|location| (location.path, location.line)))
    });
    // A line may name the same path twice.
    findings.dedup_by(|later, first| {
        let is_same = later.diagnostic == first.diagnostic;
        if is_same {
            first.edits.append(&mut later.edits);
        }
        is_same
    });
    Generators::of(input).point_to_sources(&mut findings);
    findings
}

/// Counts the errors and warnings, for `doctor`.
pub fn count_problems(input: &Input) -> usize {
    findings(input, &[]).iter().filter(|finding| finding.diagnostic.severity != Severity::Note).count()
}

/// The guard files that are not in force because `editors` does not name their editor, for `doctor`.
pub fn unloaded_guards(input: &Input) -> Vec<Diagnostic> {
    let found = report(input, &not_loaded::CHECK, not_loaded::guards(input));
    found.into_iter().map(|finding| finding.diagnostic).collect()
}

/// Gives findings their check's code, and leaves out those that a comment silences.
fn report(input: &Input, check: &Check, findings: Vec<Finding>) -> Vec<Reported> {
    let is_silenced = |finding: &Finding| finding.location.as_ref().is_some_and(|at| input.silences(check.code, at));
    let can_edit = |finding: &Finding| finding.location.as_ref().is_some_and(|at| may_edit(input, &at.path));
    let finish = |mut finding: Finding| {
        if !finding.edits.is_empty() && !can_edit(&finding) {
            finding.edits.clear();
        }
        finding.report_as(check.code, check.severity)
    };
    findings.into_iter().filter(|finding| !is_silenced(finding)).map(finish).collect()
}
