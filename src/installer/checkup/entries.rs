//! Checks of the entries in plugin lists.

use crate::installer::Notice;
use crate::installer::paths::local_spec;
use crate::installer::plan::{MAX_LISTED, check_entry};
use crate::installer::survey::{List, Listed, Provider, Role, Survey};
use crate::jsonc::Kind;

pub fn disabled(survey: &Survey) -> Vec<Notice> {
    Vec::from_iter(survey.disabler().map(disabling))
}

pub fn repeated(survey: &Survey) -> Vec<Notice> {
    let own = survey.entries_in_load_order().into_iter().filter(|(_, entry)| entry.role == Role::Own);
    own.skip(1).take(MAX_LISTED).map(|(config, entry)| Notice::DuplicateEntry(config.place(entry))).collect()
}

/// Names and paths that do not mean to OpenCode what they seem to.
pub fn misread(survey: &Survey) -> Vec<Notice> {
    let check = |(config, entry): Listed| {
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
    };
    loaded(survey).chain(survey.tui.entries().take(MAX_LISTED)).filter_map(check).collect()
}

/// Entries of a shape that OpenCode skips.
pub fn misshapen(survey: &Survey) -> Vec<Notice> {
    let check = |(config, entry): Listed| match (entry.list, config.node(entry).kind()) {
        (List::V1, Kind::Object) | (List::V2, Kind::Array) => Some(Notice::SkippedEntry(config.place(entry))),
        _ => check_entry(config, entry, &[]).err().map(Notice::Tolerated),
    };
    loaded(survey).filter(|(_, entry)| matches!(entry.role, Role::Own | Role::OtherCopy(_))).filter_map(check).collect()
}

/// Entries for a further copy, whose project the one that runs does not serve.
pub fn second_copies(survey: &Survey) -> Vec<Notice> {
    let serves_all = survey.running_copy().is_some_and(|copy| copy.serves_other_installs());
    let is_unserved = |(config, _): &Listed| !serves_all || survey.configs.find(&config.path).is_some();
    let expected = survey.provider.as_ref().or(survey.copies.first());
    let second = loaded(survey).filter(|(_, entry)| is_other_than(expected, &entry.role)).filter(is_unserved);
    second.map(|(config, entry)| Notice::DuplicateEntry(config.place(entry))).collect()
}

pub fn rules_plugin(survey: &Survey) -> Vec<Notice> {
    let listed = loaded(survey).filter(|(_, entry)| entry.role == Role::RulesPlugin);
    listed.map(|(config, entry)| Notice::RulesSentTwice(config.place(entry))).collect()
}

/// Entries in `cli.json` that replace the sidebar, or switch it off.
pub fn sidebar(survey: &Survey) -> Vec<Notice> {
    let check = |(config, entry): Listed| match &entry.role {
        Role::Disabler => Some(disabling((config, entry))),
        role => is_other_than(survey.copies.first(), role).then(|| Notice::OtherSidebar(config.place(entry))),
    };
    survey.tui.entries().take(MAX_LISTED).filter_map(check).collect()
}

fn loaded(survey: &Survey) -> impl Iterator<Item = Listed<'_>> {
    survey.entries_in_load_order().into_iter().take(MAX_LISTED)
}

fn is_other_than(copy: Option<&Provider>, role: &Role) -> bool {
    matches!(role, Role::OtherCopy(package) if copy.is_none_or(|copy| copy.package != *package))
}

fn disabling((config, entry): Listed) -> Notice {
    Notice::Disabled { place: config.place(entry), spec: entry.spec.clone() }
}
