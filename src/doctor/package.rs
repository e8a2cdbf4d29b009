//! Checks of the installed package.

use super::finding::Finding;
use crate::installer::status::{State, Status};
use crate::installer::survey::Survey;
use crate::installer::{Notice, Request};

pub fn unusable(survey: &Survey) -> Vec<Finding> {
    let notice = match Status::of(survey, &Request::read_only()) {
        Ok(status) if status.state == State::NotInstalled && status.shadowed_by.is_some() => None,
        Ok(status) if status.has_only_bad_options => None,
        Ok(status) => matches!(status.state, State::NotInstalled | State::Incomplete).then(|| not_current(&status)),
        // A config that cannot be read has a check of its own.
        Err(_) if !survey.configs.own.unreadable.is_empty() => {
            survey.package.as_ref().err().cloned().map(Finding::from)
        }
        Err(error) => Some(error.into()),
    };
    Vec::from_iter(notice)
}

pub fn differs_from_bundle(survey: &Survey) -> Vec<Finding> {
    let status = Status::of(survey, &Request::read_only());
    let differs = |status: &&Status| matches!(status.state, State::Newer | State::Edited | State::Outdated);
    status.iter().filter(differs).map(not_current).collect()
}

pub fn bad_options(survey: &Survey) -> Vec<Finding> {
    status_notices(survey, |notice| matches!(notice, Notice::IgnoredOption(_)))
}

pub fn not_running(survey: &Survey) -> Vec<Finding> {
    status_notices(survey, Notice::stops_plugin)
}

fn status_notices(survey: &Survey, is_wanted: fn(&Notice) -> bool) -> Vec<Finding> {
    let notices = Status::of(survey, &Request::read_only()).into_iter().flat_map(|status| status.notices);
    notices.filter(is_wanted).map(Finding::from).collect()
}

pub fn shadowed(survey: &Survey) -> Vec<Finding> {
    Vec::from_iter(
        survey.overriding_copy.clone().filter(|_| survey.is_installed()).map(Notice::Shadowed).map(Finding::from),
    )
}

fn not_current(status: &Status) -> Finding {
    Finding::NotCurrent { state: status.state, next: status.next_command() }
}
