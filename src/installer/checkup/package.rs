//! Checks of the installed package.

use crate::installer::status::{State, Status};
use crate::installer::survey::Survey;
use crate::installer::{Error, Notice, Request};

pub fn unusable(survey: &Survey) -> Vec<Notice> {
    let notice = match Status::of(survey, &Request::inquiry()) {
        Ok(status) if status.state == State::NotInstalled && status.shadowed_by.is_some() => None,
        Ok(status) if status.has_only_bad_options => None,
        Ok(status) => matches!(status.state, State::NotInstalled | State::Incomplete).then(|| not_current(&status)),
        // A config that cannot be read has a check of its own.
        Err(_) if !survey.configs.unreadable.is_empty() => {
            survey.package.as_ref().err().cloned().map(Notice::Tolerated)
        }
        Err(error) => Some(Notice::Tolerated(error)),
    };
    Vec::from_iter(notice)
}

pub fn not_as_bundled(survey: &Survey) -> Vec<Notice> {
    let status = Status::of(survey, &Request::inquiry());
    let differs = |status: &&Status| matches!(status.state, State::Newer | State::Edited | State::Outdated);
    status.iter().filter(differs).map(not_current).collect()
}

pub fn bad_options(survey: &Survey) -> Vec<Notice> {
    let is_bad_option = |notice: &Notice| matches!(notice, Notice::Tolerated(Error::BadOption { .. }));
    Status::of(survey, &Request::inquiry())
        .into_iter()
        .flat_map(|status| status.notices)
        .filter(is_bad_option)
        .collect()
}

pub fn shadowed(survey: &Survey) -> Vec<Notice> {
    Vec::from_iter(survey.provider.clone().filter(|_| survey.is_installed()).map(Notice::Shadowed))
}

fn not_current(status: &Status) -> Notice {
    Notice::NotCurrent { state: status.state, next: status.next_command() }
}
