//! Which entry stays, and in which config.

use std::cmp::Reverse;
use std::path::Path;

use serde_json::{Value, json};

use super::checks::{check_agreement, check_entry};
use crate::installer::survey::{Config, Entry, Survey, options_of};
use crate::installer::{Error, Request, host};
use crate::jsonc::Node;

/// An entry, with the config that it stands in.
pub type Listed<'a> = (&'a Config, &'a Entry);

/// The entry to keep: the one with options, then the one that needs the least change.
pub fn choose_keeper<'a>(
    ours: &[Listed<'a>],
    request: &Request,
    leads_there: impl Fn(&Entry) -> bool,
) -> Result<Option<Listed<'a>>, Error> {
    for (config, entry) in ours {
        check_entry(config, entry, &request.settings)?;
    }
    check_agreement(ours, &request.settings)?;
    Ok(ours.iter().copied().min_by_key(|&listed @ (config, entry)| {
        let is_requested = request.config.as_ref() == Some(&config.path);
        Reverse((
            options(listed).is_some(),
            is_requested,
            config.node(entry).has_comments(),
            leads_there(entry),
            entry.list,
        ))
    }))
}

pub fn choose_config<'a>(
    survey: &'a Survey,
    request: &Request,
    keeper: Option<Listed<'a>>,
    must_load_late: bool,
) -> Result<&'a Config, Error> {
    let configs = &survey.configs;
    let suits = |config: &&Config| !must_load_late || host::loads_late(&config.path);
    let preference = |config: &&Config| {
        let is_jsonc = config.path.extension().is_some_and(|extension| extension == "jsonc");
        // An existing `.jsonc` beats the `.json` beside it; a new config is a `.json`.
        (!config.exists(), !config.has_list, host::loads_late(&config.path), is_jsonc != config.exists())
    };
    let chosen = match &request.config {
        Some(path) => configs.find(path),
        None => keeper
            .map(|(config, _)| config)
            .filter(suits)
            .or_else(|| configs.readable.iter().filter(suits).min_by_key(preference)),
    };
    let fallback: &Path = request.config.as_ref().unwrap_or(&survey.project.root);
    chosen.ok_or_else(|| {
        configs
            .unreadable
            .first()
            .map_or_else(|| Error::OutsideProject(fallback.to_owned()), |first| first.error.clone())
    })
}

/// The entry's options, unless it has none or they are `{}`.
pub fn options((config, entry): Listed) -> Option<Value> {
    options_of(config.node(entry)).map(Node::to_value).filter(|options| *options != json!({}))
}
