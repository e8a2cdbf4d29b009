//! The configs and entries that are refused.

use std::collections::BTreeMap;

use crate::diagnostic::Location;
use crate::installer::survey::Survey;
use crate::installer::{Error, Notice, Request};
use crate::jsonc::{Kind, Node};
use crate::project;
use crate::project::configs::{Config, EntryInConfig, PluginEntry, UnreadableConfig, options_of, require};
use crate::project::options::{InvalidOption, OptionEdit, edited};

/// How many entries are described one by one. Finding an entry's line takes a pass over its file.
pub const MAX_LISTED: usize = 100;

/// Refuses a project with a config that cannot be read, unless that config is plainly not the one to edit.
pub fn validate_configs(survey: &Survey, request: &Request) -> Result<Vec<Notice>, Error> {
    let is_settled = request.config.is_some() || survey.configs.has_entry();
    let skip = |unreadable: &UnreadableConfig| {
        let is_bystander =
            is_settled && !unreadable.may_mention_us && request.config.as_ref() != Some(&unreadable.path);
        let error = unreadable.error.clone().into();
        if is_bystander { Ok(Notice::NonFatal(error)) } else { Err(error) }
    };
    survey.configs.own.unreadable.iter().map(skip).collect()
}

/// Refuses an entry that OpenCode would skip, or whose options `edits` cannot be made to.
pub fn validate_entry(config: &Config, entry: &PluginEntry, edits: &[OptionEdit]) -> Result<(), Error> {
    let node = config.node(entry);
    if node.kind() == Kind::Array && node.children().nth(2).is_some() {
        return Err(project::Error::WrongType {
            location: config.location(entry),
            subject: "the entry".into(),
            expected: "a pair of a name and options",
        }
        .into());
    }
    // An unquoted substitution may well stand for an object.
    let is_opaque = |options: &Node| options.is_placeholder() && edits.is_empty();
    let Some(options) = options_of(node).filter(|options| !is_opaque(options)) else { return Ok(()) };
    require(&config.path, options, "`options`", Kind::Object)?;
    Ok(edits.iter().try_for_each(|edit| validate_edit(config, options, edit))?)
}

/// Refuses to replace a value of the user's in order to edit something within it.
fn validate_edit(config: &Config, options: Node, edit: &OptionEdit) -> Result<(), project::Error> {
    let node_at = |key: &str| key.split('.').try_fold(options, Node::get);
    let key = edit.key();
    for group in key.match_indices('.').map(|(end, _)| &key[..end]) {
        node_at(group).map_or(Ok(()), |node| require(&config.path, node, &format!("`{group}`"), Kind::Object))?;
    }
    match (edit, node_at(key)) {
        (OptionEdit::Add(..) | OptionEdit::Remove(..), Some(list)) if list.kind() != Kind::String => {
            require(&config.path, list, &format!("`{key}`"), Kind::Array)
        }
        _ => Ok(()),
    }
}

/// The entry's options that the plugin will ignore.
pub fn bad_options((config, entry): EntryInConfig) -> Vec<Notice> {
    let Some(options) = options_of(config.node(entry)) else { return Vec::new() };
    let locate = |invalid: InvalidOption| {
        let node = options
            .get(&invalid.key)
            .or_else(|| invalid.key.split('.').try_fold(options, Node::get))
            .unwrap_or(options);
        let location = Some(Location::at(&config.path, node.position()));
        Notice::IgnoredOption(project::Error::BadOption { location, invalid: Box::new(invalid) })
    };
    InvalidOption::all_in(&options.to_value()).into_iter().take(MAX_LISTED).map(locate).collect()
}

/// Refuses entries that cannot become one without losing an option.
pub fn validate_agreement(ours: &[EntryInConfig], edits: &[OptionEdit]) -> Result<(), Error> {
    let configured: Vec<_> =
        ours.iter().filter_map(|&(config, entry)| Some(((config, entry), config.options(entry)?))).collect();
    let is_adopting = configured.iter().any(|((_, entry), _)| entry.is_other_plugin());
    let mut first_claims = BTreeMap::new();
    for (listed, options) in &configured {
        // The flags count as applied, for a killed run may have applied them to one entry already.
        let settled = edited(options.clone(), edits);
        // Two plugins' options add up. Two entries of one plugin replace each other, so they must agree.
        let claims = match options.as_object().filter(|_| is_adopting) {
            Some(members) => members.keys().map(|key| (key.as_str(), settled[key].clone())).collect(),
            None => vec![("", settled)],
        };
        for (key, value) in claims {
            let (first, expected) = first_claims.entry(key).or_insert_with(|| (*listed, value.clone()));
            if *expected != value {
                let both =
                    [*first, *listed].map(|(config, entry)| (config.location(entry), config.node(entry).source()));
                return Err(Error::ConflictingOptions(Box::new(both)));
            }
        }
    }
    Ok(())
}
