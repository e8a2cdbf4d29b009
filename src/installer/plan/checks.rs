//! The configs and entries that are refused.

use std::collections::BTreeMap;

use super::choice::{Listed, options};
use crate::installer::options::RULE_DIRECTORIES;
use crate::installer::survey::{Config, Entry, Survey, Unreadable, options_of, require};
use crate::installer::{Error, Notice, Request, Settings};
use crate::jsonc::{Kind, Node};

/// Refuses a project with a config that cannot be read, unless that config is plainly not the one to edit.
pub fn check_configs(survey: &Survey, request: &Request) -> Result<Vec<Notice>, Error> {
    let is_settled = request.config.is_some() || survey.has_entry();
    let skip = |unreadable: &Unreadable| {
        let is_bystander =
            is_settled && !unreadable.may_mention_us && request.config.as_ref() != Some(&unreadable.path);
        if is_bystander { Ok(Notice::Tolerated(unreadable.error.clone())) } else { Err(unreadable.error.clone()) }
    };
    survey.configs.unreadable.iter().map(skip).collect()
}

/// Refuses an entry that OpenCode would skip, or whose options `settings` cannot be written into.
pub fn check_entry(config: &Config, entry: &Entry, settings: &Settings) -> Result<(), Error> {
    let node = config.node(entry);
    if node.kind() == Kind::Array && node.children().nth(2).is_some() {
        return Err(Error::WrongType {
            place: config.place(entry),
            subject: "the entry".into(),
            expected: "a pair of a name and options",
        });
    }
    // An unquoted substitution may well stand for an object.
    let is_opaque =
        |options: &Node| options.kind() == Kind::Literal && options.source().starts_with('{') && settings.is_empty();
    let Some(options) = options_of(node).filter(|options| !is_opaque(options)) else { return Ok(()) };
    require(&config.path, options, "`options`", Kind::Object)?;
    let containers = [
        (RULE_DIRECTORIES, Kind::Array, !settings.rule_directories.is_empty()),
        ("memory", Kind::Object, settings.memory.is_some()),
    ];
    for (key, kind, is_edited) in containers {
        if let Some(value) = options.get(key).filter(|_| is_edited) {
            require(&config.path, value, &format!("`{key}`"), kind)?;
        }
    }
    Ok(())
}

/// Refuses entries that cannot become one without losing an option.
pub fn check_agreement(ours: &[Listed], settings: &Settings) -> Result<(), Error> {
    let configured: Vec<_> = ours.iter().filter_map(|&listed| Some((listed, options(listed)?))).collect();
    let is_adopting = configured.iter().any(|((_, entry), _)| entry.is_adopted());
    let mut first_claims = BTreeMap::new();
    for (listed, options) in &configured {
        // The flags count as applied, for a killed run may have applied them to one entry already.
        let settled = settings.applied_to(options.clone());
        // Two plugins' options add up. Two entries of one plugin replace each other, so they must agree.
        let claims = match options.as_object().filter(|_| is_adopting) {
            Some(members) => members.keys().map(|key| (key.as_str(), settled[key].clone())).collect(),
            None => vec![("", settled)],
        };
        for (key, value) in claims {
            let (first, expected) = first_claims.entry(key).or_insert_with(|| (*listed, value.clone()));
            if *expected != value {
                let both = [*first, *listed].map(|(config, entry)| (config.place(entry), config.node(entry).source()));
                return Err(Error::ConflictingOptions(Box::new(both)));
            }
        }
    }
    Ok(())
}
