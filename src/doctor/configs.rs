//! Checks of whole config files.

use super::finding::Finding;
use crate::diagnostic::Location;
use crate::installer::survey::Survey;
use crate::installer::{Error, Notice};
use crate::project::configs::Config;

pub fn unreadable(survey: &Survey) -> Vec<Finding> {
    let unreadable = survey.configs.groups().into_iter().flat_map(|configs| &configs.unreadable);
    unreadable.map(|config| Error::from(config.error.clone()).into()).collect()
}

pub fn duplicate_keys(survey: &Survey) -> Vec<Finding> {
    readable(survey).flat_map(Notice::duplicate_keys).map(Finding::from).collect()
}

pub fn empty(survey: &Survey) -> Vec<Finding> {
    let empty = readable(survey).filter(|config| config.exists() && config.document.root().is_none());
    empty.map(|config| Finding::EmptyConfig(Location::file(&config.path))).collect()
}

fn readable(survey: &Survey) -> impl Iterator<Item = &Config> {
    survey.configs.groups().into_iter().flat_map(|configs| &configs.readable)
}
