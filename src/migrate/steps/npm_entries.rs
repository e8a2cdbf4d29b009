//! `npm-entry` and `opencode-rules`. The install itself replaces these entries, so the steps only report it.

use crate::bundle::NAME;
use crate::migrate::context::Context;
use crate::migrate::proposal::{Action, Proposal};
use crate::project::configs::RULES_PLUGIN;

pub fn npm_entry(context: &Context) -> Proposal {
    replaced(context, NAME, "OpenCode would load the npm package in place of the local copy")
}

pub fn opencode_rules(context: &Context) -> Proposal {
    replaced(context, RULES_PLUGIN, "the two plugins read the same rule files")
}

fn replaced(Context { install, entry, .. }: &Context, name: &str, cause: &str) -> Proposal {
    let specs = install.migrated_entries.iter().chain(&install.removed_entries).map(|old| &old.spec);
    let decisions = specs
        .filter(|spec| spec.split('@').next() == Some(name))
        .map(|spec| Action::Rewrite.on(spec, format!("it is now `{}`, since {cause}", entry.spec)));
    Proposal { decisions: decisions.collect(), ..Proposal::default() }
}
