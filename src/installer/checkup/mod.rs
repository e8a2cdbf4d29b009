//! Finding, from files alone, what makes OpenCode skip the plugin without a word.
//!
//! A check is one function from the survey to what it finds, and one row in [`CHECKS`].

mod configs;
mod entries;
mod package;

use super::survey::Survey;
use super::{Diagnostic, Notice, Severity};

type Check = fn(&Survey) -> Vec<Notice>;

const CHECKS: &[(Severity, Check)] = &[
    (Severity::Error, configs::unreadable),
    (Severity::Error, package::unusable),
    (Severity::Error, package::shadowed),
    (Severity::Error, entries::disabled),
    (Severity::Error, entries::repeated),
    (Severity::Error, entries::misread),
    (Severity::Error, entries::misshapen),
    (Severity::Error, entries::second_copies),
    (Severity::Error, package::bad_options),
    (Severity::Warning, package::not_as_bundled),
    (Severity::Warning, entries::rules_plugin),
    (Severity::Warning, entries::sidebar),
    (Severity::Warning, configs::duplicate_keys),
    (Severity::Warning, configs::empty),
];

pub fn findings(survey: &Survey) -> Vec<Diagnostic> {
    let run = |&(severity, check): &(Severity, Check)| {
        check(survey).into_iter().map(move |notice| Diagnostic { severity, ..notice.explain(&survey.project) })
    };
    CHECKS.iter().flat_map(run).collect()
}
