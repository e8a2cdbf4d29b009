//! What is worth saying about a plan besides its changes.

use serde_json::Value;

use super::{FileKind, Plan};
use crate::installer::survey::Survey;
use crate::installer::{Notice, Operation, Request};
use crate::project::Scope;
use crate::project::configs::{Config, EntryInConfig, RULES_PLUGIN, Role};
use crate::project::options::{EDITORS, RULE_COMMANDS, RULE_DIRECTORIES, as_list};

pub fn about(plan: &Plan, survey: &Survey, request: &Request) -> Vec<Notice> {
    let mut notices = Vec::new();
    for config in &survey.configs.own.readable {
        let is_edited = plan.changes().any(|change| change.kind == FileKind::Config(config.path.clone()));
        if is_edited {
            notices.extend(Notice::duplicate_keys(config));
            // A killed run may have left a link of its own.
            let is_linked =
                config.attributes.is_some_and(|attributes| attributes.has_hard_links) && survey.leftovers.is_empty();
            notices.extend(is_linked.then(|| Notice::HardLinked(config.target.clone())));
        }
    }
    if request.operation == Operation::Uninstall {
        notices.extend(after_uninstall(plan, survey, request));
    } else {
        notices.extend(obstacles(survey, request));
        notices.extend(suggestions(plan, survey, request));
        notices.extend(
            (request.operation == Operation::Install && survey.project.scope == Scope::Global)
                .then_some(Notice::GlobalPrecedence),
        );
    }
    notices
}

/// What may keep the project's entry from taking effect, and is not the plan's to change.
pub fn obstacles(survey: &Survey, request: &Request) -> Vec<Notice> {
    let shadow = survey.overriding_copy.clone().filter(|_| survey.inheritable().is_none());
    let is_migrated = |config: &Config| request.ancestors.migrated.contains(&config.path);
    let outside = survey.configs.entries_outside().filter(|(config, _)| !is_migrated(config));
    let mut notices = Vec::from_iter(shadow.map(Notice::Shadowed));
    notices.extend(first_in_each_config(outside, &Role::Legacy).map(legacy));
    notices.extend(
        survey
            .configs
            .disabling_entry()
            .map(|(config, entry)| Notice::Disabled { location: config.location(entry), spec: entry.spec.clone() }),
    );
    notices
}

fn after_uninstall(plan: &Plan, survey: &Survey, request: &Request) -> Vec<Notice> {
    let outside = survey.configs.entries_outside();
    let misspelled = first_in_each_config(survey.configs.own.entries(), &Role::Misspelled(survey.project.package()));
    let still_named = first_in_each_config(outside, &Role::Own).chain(misspelled).filter(|_| !plan.is_empty());
    let mut notices: Vec<_> = still_named.map(|(config, entry)| Notice::StillNamed(config.location(entry))).collect();
    notices.extend(
        survey.copies.first().cloned().filter(|_| request.ancestors.uninstalled.is_empty()).map(Notice::StillProvided),
    );
    notices.extend((!plan.is_empty()).then_some(Notice::MemoryKept));
    let kept = first_in_each_config(survey.configs.own.entries(), &Role::Legacy);
    notices.extend(
        kept.map(|(config, entry)| Notice::LegacyEntryKept {
            location: config.location(entry),
            spec: entry.spec.clone(),
        }),
    );
    notices
}

/// The other editors' folders and files in the root of which `options` list nothing.
pub fn other_rules(survey: &Survey, options: &Value) -> Option<Notice> {
    // Once `editors` is set, even to an empty list, somebody has chosen whose files to read.
    if options.get(EDITORS).is_some() {
        return None;
    }
    let listed: Vec<_> =
        as_list(&options[RULE_DIRECTORIES]).iter().filter_map(Value::as_str).map(path_clean::clean).collect();
    let unused = survey.other_rules.iter().filter(|location| !listed.iter().any(|entry| entry.starts_with(location)));
    Some(unused.copied().collect::<Vec<_>>()).filter(|unused| !unused.is_empty()).map(Notice::OtherRules)
}

fn suggestions(plan: &Plan, survey: &Survey, request: &Request) -> Vec<Notice> {
    let Some(entry) = &plan.entry else { return Vec::new() };
    let mut notices =
        Vec::from_iter(other_rules(survey, &entry.options).filter(|_| request.operation == Operation::Install));
    notices.extend(survey.absent_sources.iter().cloned().map(Notice::NoRulesDirectory));
    if !plan.migrated_entries.is_empty() && entry.package != survey.project.package() {
        let above =
            survey.configs.outer.entries().filter(|(_, outer)| matches!(outer.role, Role::OtherCopy(_) | Role::Legacy));
        let overridden = above.last().filter(|(config, entry)| config.options(entry).is_some());
        notices.extend(overridden.map(|(config, _)| Notice::OptionsReplaced(config.path.clone())));
    }
    let replaces_rules_plugin = (plan.migrated_entries.iter().chain(&plan.removed_entries))
        .any(|old| old.spec.split('@').next() == Some(RULES_PLUGIN));
    if replaces_rules_plugin && entry.options[RULE_COMMANDS] != true {
        notices.push(Notice::RuleCommandsOff);
    }
    notices
}

fn legacy((config, entry): EntryInConfig) -> Notice {
    Notice::LegacyEntry { location: config.location(entry), spec: entry.spec.clone() }
}

fn first_in_each_config<'a>(
    entries: impl Iterator<Item = EntryInConfig<'a>>,
    role: &Role,
) -> std::vec::IntoIter<EntryInConfig<'a>> {
    let mut matching: Vec<_> = entries.filter(|(_, entry)| entry.role == *role).collect();
    matching.dedup_by_key(|(config, _)| &config.path);
    matching.into_iter()
}
