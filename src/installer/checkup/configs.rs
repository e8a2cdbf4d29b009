//! Checks of whole config files.

use crate::installer::survey::{Config, Survey};
use crate::installer::{Notice, Place};

pub fn unreadable(survey: &Survey) -> Vec<Notice> {
    let unreadable = survey.levels().into_iter().flat_map(|configs| &configs.unreadable);
    unreadable.map(|config| Notice::Tolerated(config.error.clone())).collect()
}

pub fn duplicate_keys(survey: &Survey) -> Vec<Notice> {
    readable(survey).flat_map(|config| config.duplicate_keys.clone()).collect()
}

pub fn empty(survey: &Survey) -> Vec<Notice> {
    let empty = readable(survey).filter(|config| config.exists() && config.document.root().is_none());
    empty.map(|config| Notice::EmptyConfig(Place::file(&config.path))).collect()
}

fn readable(survey: &Survey) -> impl Iterator<Item = &Config> {
    survey.levels().into_iter().flat_map(|configs| &configs.readable)
}
