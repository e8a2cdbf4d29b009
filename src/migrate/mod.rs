//! `migrate`: from any set-up to a lean one.
//!
//! The [`Facts`] are read once. Each of the [`STEPS`] is a pure function that adds to a proposal and
//! says what it decided. The installer then plans and applies the proposal like any other request.

mod baseline;
mod decision;
mod facts;
mod library;
mod options;
mod steps;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use decision::{Action, Decision, Twin};
pub use steps::{STEPS, Step};

use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::installer::plan::Plan;
use crate::installer::survey::Survey;
use crate::installer::{Error, Notice, Request};
use crate::project::options::edited;
use baseline::Baseline;
use facts::{Facts, Settings, Start};
use steps::{Outcome, Proposal};

const MAX_SHOWN: usize = 5;

pub struct Migration {
    /// The directory from which the decisions count paths.
    pub root: PathBuf,
    /// Each step that was asked for, with its decisions or the reason why it did not run.
    pub steps: Vec<(&'static str, Outcome)>,
    /// The tokens of a first request, if the rule engine could tell.
    pub before: Option<usize>,
    pub after: Option<usize>,
}

/// The request with which to survey a project for `steps`.
pub fn request(steps: &[&Step], request: Request) -> Request {
    Request { replaces: steps.iter().filter_map(|step| step.replaces).map(str::to_owned).collect(), ..request }
}

/// Plans the install that `request` asks for together with `steps`.
pub fn plan(survey: &Survey, request: &Request, steps: &[&Step], start: &Start) -> Result<(Plan, Migration), Error> {
    let (facts, engine) = Facts::gather(survey, request, start)?;
    let (proposal, outcomes) = propose(&facts, steps);
    let before = facts.today.as_ref().map(|today| today.with(facts.listed_files(&|_, _| true)));
    let after = engine.and_then(|engine| tokens_after(&facts, &proposal, &engine));

    let Proposal { options, config_edits, .. } = proposal;
    let mut plan = Plan::new(survey, &Request { options, config_edits, ..request.clone() })?;
    plan.notices.retain(|notice| !matches!(notice, Notice::OtherRules(_)));
    Ok((plan, Migration { root: facts.root, steps: outcomes, before, after }))
}

/// A note of what `migrate` would change beyond installing, if anything. The rule engine may take `seconds`.
pub fn pending(survey: &Survey, seconds: u64) -> Option<Diagnostic> {
    let (facts, _) = Facts::gather(survey, &Request::default(), &|root| Engine::new(root, None, seconds)).ok()?;
    let (proposal, outcomes) = propose(&facts, &STEPS.iter().collect::<Vec<_>>());
    let changes = outcomes.iter().flat_map(|(_, outcome)| outcome.iter().flatten());
    let changes = changes.filter(|decision| decision.action.is_change()).take(MAX_SHOWN);
    let details = changes.map(|decision| format!("{}: {}", decision.subject, decision.reason)).collect();
    (!proposal.is_empty()).then(|| Diagnostic { details, ..Notice::NotMigrated.explain(&survey.project) })
}

fn propose(facts: &Facts, steps: &[&Step]) -> (Proposal, Vec<(&'static str, Outcome)>) {
    let mut proposal = Proposal::default();
    let outcomes = steps.iter().map(|step| (step.name, (step.run)(facts, &mut proposal))).collect();
    (proposal, outcomes)
}

fn tokens_after(facts: &Facts, proposal: &Proposal, engine: &Engine) -> Option<usize> {
    let stays = |config: &Settings, entry: &str| !proposal.removes(&config.path, entry);
    let installed = facts.installed.as_ref()?;
    if proposal.options.is_empty() {
        return Some(installed.with(facts.listed_files(&stays)));
    }
    let loaded = engine.load(Some(&edited(facts.options.clone(), &proposal.options)), &[]).ok()?;
    Some(Baseline::of(&loaded).with(facts.listed_files(&stays)))
}
