//! Checks of the entries in plugin lists.

use super::finding::Finding;
use crate::installer::plan::{MAX_LISTED, validate_entry};
use crate::installer::survey::Survey;
use crate::installer::{Notice, PluginCopy};
use crate::jsonc::Kind;
use crate::paths::local_spec;
use crate::project::configs::{EntryInConfig, PluginList, Role};

pub fn repeated(survey: &Survey) -> Vec<Finding> {
    let own = survey.configs.loaded_entries().into_iter().filter(|(_, entry)| entry.role == Role::Own);
    own.skip(1).take(MAX_LISTED).map(|(config, entry)| Finding::DuplicateEntry(config.location(entry))).collect()
}

/// Finds names and paths that OpenCode reads differently from how they were probably meant.
pub fn misunderstood(survey: &Survey) -> Vec<Finding> {
    let check = |(config, entry): EntryInConfig| {
        let (location, spec) = (config.location(entry), entry.spec.clone());
        match &entry.role {
            Role::Legacy => Some(Notice::LegacyEntry { location, spec }.into()),
            Role::Fatal => Some(Finding::FatalEntry { location, spec }),
            Role::MissingCopy(_) => Some(Finding::DanglingEntry { location, spec }),
            Role::Misspelled(package) => {
                Some(Finding::MisspelledPath { location, spec, correct: local_spec(&config.path, package) })
            }
            Role::Own | Role::OtherCopy(_) | Role::Disable | Role::Enable | Role::RulesPlugin => None,
        }
    };
    loaded(survey).chain(survey.configs.tui.entries().take(MAX_LISTED)).filter_map(check).collect()
}

/// Finds entries of a shape that OpenCode skips.
pub fn malformed(survey: &Survey) -> Vec<Finding> {
    let check = |(config, entry): EntryInConfig| match (entry.list, config.node(entry).kind()) {
        (PluginList::V1, Kind::Object) | (PluginList::V2, Kind::Array) => {
            Some(Finding::SkippedEntry(config.location(entry)))
        }
        _ => validate_entry(config, entry, &[]).err().map(Finding::from),
    };
    loaded(survey).filter(|(_, entry)| matches!(entry.role, Role::Own | Role::OtherCopy(_))).filter_map(check).collect()
}

/// Finds the project's entries for a second other copy, which OpenCode never loads.
pub fn second_copies(survey: &Survey) -> Vec<Finding> {
    let expected = survey.overriding_copy.as_ref().or(survey.copies.first());
    let second =
        survey.configs.own.entries().take(MAX_LISTED).filter(|(_, entry)| is_other_than(expected, &entry.role));
    second.map(|(config, entry)| Finding::DuplicateEntry(config.location(entry))).collect()
}

pub fn rules_plugin(survey: &Survey) -> Vec<Finding> {
    let listed = loaded(survey).filter(|(_, entry)| entry.role == Role::RulesPlugin);
    listed.map(|(config, entry)| Finding::RulesSentTwice(config.location(entry))).collect()
}

/// Finds entries in `cli.json` that replace the sidebar or switch it off.
pub fn sidebar(survey: &Survey) -> Vec<Finding> {
    let check = |(config, entry): EntryInConfig| match &entry.role {
        Role::Disable => Some(Notice::disabled((config, entry)).into()),
        role => is_other_than(survey.copies.first(), role).then(|| Finding::OtherSidebar(config.location(entry))),
    };
    survey.configs.tui.entries().take(MAX_LISTED).filter_map(check).collect()
}

fn loaded(survey: &Survey) -> impl Iterator<Item = EntryInConfig<'_>> {
    survey.configs.loaded_entries().into_iter().take(MAX_LISTED)
}

fn is_other_than(copy: Option<&PluginCopy>, role: &Role) -> bool {
    matches!(role, Role::OtherCopy(package) if copy.is_none_or(|copy| copy.package != *package))
}
