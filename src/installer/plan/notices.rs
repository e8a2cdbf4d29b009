//! Works out the warnings and notes that go with a plan.

use semver::Version;
use serde_json::Value;

use super::{FileKind, Plan, ProjectEntry};
use crate::bundle::NAME;
use crate::installer::survey::Survey;
use crate::installer::{Notice, Operation, Request};
use crate::project::configs::{Config, EntryInConfig, PluginEntry, RULES_PLUGIN, Role};
use crate::project::options::{EDITORS, RULE_COMMANDS, RULE_DIRECTORIES, as_list};
use crate::project::{Scope, config_paths};

pub fn for_plan(plan: &Plan, survey: &Survey, request: &Request) -> Vec<Notice> {
    let mut notices = Vec::new();
    for config in &survey.configs.own.readable {
        let is_edited = plan.changes().any(|change| change.kind == FileKind::Config(config.path.clone()));
        if is_edited {
            notices.extend(Notice::duplicate_keys(config));
            // A killed run may have left a hard link of its own, which is no reason to warn.
            let is_linked =
                config.attributes.is_some_and(|attributes| attributes.has_hard_links) && survey.leftovers.is_empty();
            notices.extend(is_linked.then(|| Notice::HardLinked(config.target.clone())));
        }
    }
    if request.operation == Operation::Uninstall {
        notices.extend(after_uninstall(plan, survey, request));
    } else {
        notices.extend(obstacles(survey, request, plan.entry.as_ref(), plan.version.as_ref()));
        notices.extend(suggestions(plan, survey, request));
        notices.extend(
            (request.operation == Operation::Install && survey.project.scope == Scope::Global)
                .then_some(Notice::GlobalPrecedence),
        );
    }
    notices
}

/// Lists what may keep the plugin from running as it is installed, and is not the plan's to change.
/// `version` is that of the project's own package.
pub fn obstacles(
    survey: &Survey,
    request: &Request,
    entry: Option<&ProjectEntry>,
    version: Option<&Version>,
) -> Vec<Notice> {
    let shadow = survey.overriding_copy.clone().filter(|_| survey.inheritable().is_none());
    let is_migrated = |config: &Config| request.ancestors.migrated.contains(&config.path);
    let outside = survey.configs.entries_outside().filter(|(config, _)| !is_migrated(config));
    let mut notices = Vec::from_iter(shadow.map(Notice::Shadowed));
    notices.extend(first_in_each_config(outside, &Role::Legacy).map(legacy));
    notices.extend(survey.configs.disabling_entry().map(Notice::disabled));
    notices.extend(entry.and_then(|entry| why_entry_does_not_run(survey, entry, version)));
    notices
}

/// Another copy may well run in place of the project's. That is only a problem if it is older, since it
/// would ignore newer options, or if it is auto-loaded, since `update` never reaches it.
fn why_entry_does_not_run(survey: &Survey, entry: &ProjectEntry, own_version: Option<&Version>) -> Option<Notice> {
    if let Some(variable) = config_paths::project_configs_disabled_by()
        && !survey.configs.loaded().iter().any(|config| config.path == entry.config)
    {
        return Some(Notice::ProjectConfigDisabled(variable));
    }
    if let Some(copy) = survey.auto_loaded_copy().filter(|copy| survey.denying_policy(&copy.package).is_none()) {
        return Some(Notice::AutoLoadedCopy(copy));
    }
    let Some(first) = survey.copy_listed_before(&entry.config) else {
        return survey.denying_policy(&entry.package).map(Notice::DeniedByPolicy);
    };
    let inherited = survey.copies.iter().find(|copy| copy.package == entry.package);
    let version = inherited.map_or(own_version, |copy| copy.version.as_ref())?;
    (first.version.as_ref() < Some(version))
        .then(|| Notice::OlderCopy { copy: first.clone(), version: version.clone() })
}

fn after_uninstall(plan: &Plan, survey: &Survey, request: &Request) -> Vec<Notice> {
    let outside = survey.configs.entries_outside();
    let misspelled = first_in_each_config(survey.configs.own.entries(), &Role::Misspelled(survey.project.package()));
    let still_named = first_in_each_config(outside, &Role::Own).chain(misspelled).filter(|_| !plan.is_empty());
    let mut notices: Vec<_> = still_named.map(|(config, entry)| Notice::StillNamed(config.location(entry))).collect();
    notices.extend(
        survey.copies.first().cloned().filter(|_| request.ancestors.uninstalled.is_empty()).map(Notice::StillProvided),
    );
    // If memory is switched off, it may have been on before. If no option mentions it, it was not.
    let has_used_memory = survey.configs.effective_options().get("memory").is_some();
    notices.extend((has_used_memory && !plan.is_empty()).then_some(Notice::MemoryKept));
    // Once the last copy is gone, OpenCode takes the name in an allow-list for an npm package.
    let is_npm_entry =
        |entry: &PluginEntry| entry.role == Role::Legacy || (entry.spec == NAME && survey.copies.is_empty());
    let mut kept: Vec<_> = survey.configs.own.entries().filter(|(_, entry)| is_npm_entry(entry)).collect();
    kept.dedup_by_key(|(config, _)| &config.path);
    notices.extend(
        kept.into_iter().map(|(config, entry)| Notice::LegacyEntryKept {
            location: config.location(entry),
            spec: entry.spec.clone(),
        }),
    );
    notices
}

/// Names the other editors' rule folders and files in the project's root that `options` do not load.
pub fn other_rules(survey: &Survey, options: &Value) -> Option<Notice> {
    // Once `editors` is set, even to an empty list, somebody has chosen whose files to read.
    if options.get(EDITORS).is_some() {
        return None;
    }
    let listed: Vec<_> =
        as_list(&options[RULE_DIRECTORIES]).iter().filter_map(Value::as_str).map(path_clean::clean).collect();
    let unused = survey.other_rules.iter().filter(|path| !listed.iter().any(|entry| entry.starts_with(path)));
    Some(unused.copied().collect::<Vec<_>>()).filter(|unused| !unused.is_empty()).map(Notice::OtherRules)
}

fn suggestions(plan: &Plan, survey: &Survey, request: &Request) -> Vec<Notice> {
    let Some(entry) = &plan.entry else { return Vec::new() };
    let mut notices =
        Vec::from_iter(other_rules(survey, &entry.options).filter(|_| request.operation == Operation::Install));
    notices.extend(survey.missing_rule_paths.iter().cloned().map(Notice::NoRulesDirectory));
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
