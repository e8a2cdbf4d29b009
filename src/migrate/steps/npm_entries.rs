//! `npm-entry` and `opencode-rules`. The install itself replaces these entries, so the steps only account for it.

use super::{Outcome, Proposal};
use crate::bundle::NAME;
use crate::migrate::facts::Facts;
use crate::migrate::{Action, Decision};
use crate::project::configs::RULES_PLUGIN;

#[allow(clippy::unnecessary_wraps, reason = "every step has this signature")]
pub fn npm_entry(facts: &Facts, _: &mut Proposal) -> Outcome {
    Ok(replaced(facts, NAME, "OpenCode would load the npm package in place of the local copy"))
}

#[allow(clippy::unnecessary_wraps, reason = "every step has this signature")]
pub fn opencode_rules(facts: &Facts, _: &mut Proposal) -> Outcome {
    Ok(replaced(facts, RULES_PLUGIN, "the two plugins read the same rule files"))
}

fn replaced(facts: &Facts, name: &str, cause: &str) -> Vec<Decision> {
    let specs = facts.replaced.iter().filter(|spec| spec.split('@').next() == Some(name));
    specs.map(|spec| Action::Rewrite.on(spec, format!("it is now `{}`, since {cause}", facts.spec))).collect()
}
