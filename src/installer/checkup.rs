//! Finding, from files alone, what makes OpenCode skip the plugin without a word.

use super::paths::local_spec;
use super::plan::{MAX_LISTED, check_entry};
use super::status::{State, Status};
use super::survey::{Config, Entry, List, Role, Survey};
use super::{Diagnostic, Notice, Place, Request, Settings, Severity};
use crate::jsonc::Kind;

pub fn findings(survey: &Survey, request: &Request) -> Vec<Diagnostic> {
    let levels = [&survey.outer, &survey.configs, &survey.inline, &survey.tui];
    let errors = levels.iter().flat_map(|configs| &configs.unreadable).map(|unreadable| &unreadable.error);
    let mut problems: Vec<_> = errors.chain(survey.package.as_ref().err()).cloned().map(Notice::Tolerated).collect();
    let mut remarks = Vec::new();

    match Status::of(survey, request) {
        Ok(status) => {
            let (state, next) = (status.state, status.next_command());
            match state {
                State::Current | State::Legacy => {}
                State::NotInstalled if status.shadowed_by.is_some() => {}
                State::NotInstalled | State::Incomplete => problems.push(Notice::NotCurrent { state, next }),
                State::Newer | State::Edited | State::Outdated => remarks.push(Notice::NotCurrent { state, next }),
            }
        }
        Err(_) if !problems.is_empty() => {}
        Err(error) => problems.push(Notice::Tolerated(error)),
    }
    problems.extend(survey.provider.clone().filter(|_| survey.is_installed()).map(Notice::Shadowed));
    problems.extend(
        survey
            .disabler()
            .map(|(config, entry)| Notice::Disabled { place: config.place(entry), spec: entry.spec.clone() }),
    );
    let entries = survey.entries_in_load_order();
    let own_entries = entries.iter().filter(|(_, entry)| entry.role == Role::Own);
    problems.extend(
        own_entries.skip(1).take(MAX_LISTED).map(|(config, entry)| Notice::DuplicateEntry(config.place(entry))),
    );

    for (config, entry) in entries.into_iter().take(MAX_LISTED) {
        problems.extend(check_spec(config, entry).or_else(|| check_shape(config, entry)));
        problems.extend(second_copy(survey, config, entry));
        remarks.extend((entry.role == Role::RulesPlugin).then(|| Notice::RulesSentTwice(config.place(entry))));
    }
    let loaded = survey.provider.as_ref().map(|provider| &provider.package);
    for (config, entry) in survey.tui.entries().take(MAX_LISTED) {
        match &entry.role {
            Role::OtherCopy(package) if Some(package) != loaded => {
                remarks.push(Notice::OtherSidebar(config.place(entry)));
            }
            Role::Disabler => remarks.push(Notice::Disabled { place: config.place(entry), spec: entry.spec.clone() }),
            _ => problems.extend(check_spec(config, entry)),
        }
    }
    for config in levels.iter().flat_map(|configs| &configs.readable) {
        remarks.extend(config.duplicate_keys.iter().cloned());
        remarks.extend(
            (config.exists() && config.document.root().is_none())
                .then(|| Notice::EmptyConfig(Place::file(&config.path))),
        );
    }

    let explain = |notice: &Notice| notice.explain(&survey.project);
    let problems = problems.iter().map(|notice| Diagnostic { severity: Severity::Error, ..explain(notice) });
    problems.chain(remarks.iter().map(explain)).collect()
}

fn check_spec(config: &Config, entry: &Entry) -> Option<Notice> {
    let (place, spec) = (config.place(entry), entry.spec.clone());
    match &entry.role {
        Role::Legacy => Some(Notice::LegacyEntry { place, spec }),
        Role::Fatal => Some(Notice::FatalEntry { place, spec }),
        Role::MissingCopy(_) => Some(Notice::DanglingEntry { place, spec }),
        Role::Misspelled(package) => {
            Some(Notice::MisspelledPath { place, spec, correct: local_spec(&config.path, package) })
        }
        Role::Own | Role::OtherCopy(_) | Role::Disabler | Role::RulesPlugin => None,
    }
}

fn check_shape(config: &Config, entry: &Entry) -> Option<Notice> {
    if !matches!(entry.role, Role::Own | Role::OtherCopy(_)) {
        return None;
    }
    match (entry.list, config.node(entry).kind()) {
        (List::V1, Kind::Object) | (List::V2, Kind::Array) => Some(Notice::SkippedEntry(config.place(entry))),
        _ => check_entry(config, entry, &Settings::default()).err().map(Notice::Tolerated),
    }
}

/// An entry for a copy that is neither the project's own nor the one that OpenCode loads.
fn second_copy(survey: &Survey, config: &Config, entry: &Entry) -> Option<Notice> {
    let Role::OtherCopy(package) = &entry.role else { return None };
    let is_first = survey.provider.as_ref().is_some_and(|provider| provider.package == *package);
    (!is_first).then(|| Notice::DuplicateEntry(config.place(entry)))
}
