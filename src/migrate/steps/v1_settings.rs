//! `v1-settings`: rewrites or names the V1 settings that OpenCode V2 drops with only a line in its log.

#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use crate::installer::SettingEdit;
use crate::migrate::context::Settings;
use crate::migrate::proposal::{Action, Decision, Proposal};

const DEPTH: &str = "subagent_depth";
const EXPERIMENTAL: &str = "experimental";
const POLICIES: &str = "policies";
const MCP: &str = "mcp";
const POLICY_ADDED: &str = "V2 ignores this entry, so a policy beside it now denies the server. \
    That works on OpenCode 2.1.2 and 2.2.5; run `doctor` to test your version";

/// The keys of `experimental` that V2 drops, and those that it reads as something else.
const DROPPED_EXPERIMENTS: [&str; 5] =
    ["disable_paste_summary", "batch_tool", "openTelemetry", "primary_tools", "continue_loop_on_deny"];
const MOVED_EXPERIMENTS: [&str; 2] = [POLICIES, "mcp_timeout"];

/// Keys that have no equivalent in V2: the path to their object (`*` is any key), the keys, and the condition
/// on that object under which V2 drops them.
type DroppedKeys = (&'static [&'static str], &'static [&'static str], fn(&Value) -> bool);

const MODELS: &[&str] = &["provider", "*", "models", "*"];
const DROPPED: &[DroppedKeys] = &[
    (&[], &["logLevel", "server", "layout"], |_| true),
    (&["compaction"], &["tail_turns", "prune"], |_| true),
    (&[EXPERIMENTAL], &DROPPED_EXPERIMENTS, |_| true),
    (&["provider", "*"], &["id", "whitelist", "blacklist"], |_| true),
    (MODELS, &["release_date", "attachment", "reasoning", "temperature", EXPERIMENTAL], |_| true),
    (MODELS, &["status"], |model| model["status"] != "deprecated"),
    (MODELS, &["interleaved"], |model| model["interleaved"].is_boolean()),
    (&["agent", "*"], &["name"], |_| true),
    (&["mode", "*"], &["name"], |_| true),
    (&["agent", "*"], &["variant"], lacks_model),
    (&["mode", "*"], &["variant"], lacks_model),
    (&["command", "*"], &["variant"], lacks_model),
];

/// `configs` are all that OpenCode loads, in its order.
pub fn v1_settings(configs: &[Settings], is_global: bool) -> Proposal {
    let (mut proposal, mut decisions) = (Proposal::default(), Vec::new());
    for (index, config) in configs.iter().enumerate().filter(|(_, config)| config.is_own) {
        let (earlier, this_and_later) = configs.split_at(index);
        decisions.extend(subagent_depth(config, earlier, &mut proposal));
        decisions.extend(disabled_servers(config, this_and_later, is_global, &mut proposal));
        for (path, keys, is_dropped) in DROPPED {
            for (prefix, object) in objects(&config.value, path).into_iter().filter(|(_, object)| is_dropped(object)) {
                let present = keys.iter().filter(|key| object.get(**key).is_some());
                decisions
                    .extend(present.map(|key| ignored(config, &format!("{prefix}{key}"), "no equivalent is known")));
            }
        }
    }
    Proposal { decisions, ..proposal }
}

fn subagent_depth(config: &Settings, earlier: &[Settings], proposal: &mut Proposal) -> Option<Decision> {
    let (depth, experimental) = (config.value.get(DEPTH)?, config.value.get(EXPERIMENTAL));
    // V2 takes `experimental` whole from the last config that has one.
    let hidden = earlier.iter().rfind(|other| experiments(other).next().is_some());
    let hidden =
        hidden.filter(|other| experiments(config).next().is_none() && experiments(other).any(|key| key != DEPTH));
    let obstacle = match (experimental, hidden) {
        _ if !depth.is_u64() => "it is not a whole number".to_owned(),
        (Some(experimental), _) if !experimental.is_object() => format!("`{EXPERIMENTAL}` is not an object"),
        (Some(experimental), _) if experimental.get(DEPTH).is_some() => format!("`{EXPERIMENTAL}.{DEPTH}` is set too"),
        (_, Some(other)) => format!("moving it to `{EXPERIMENTAL}` would hide the settings there in `{}`", other.name),
        (_, None) => {
            proposal.edit_config(&config.path, SettingEdit::Nest { key: DEPTH, under: EXPERIMENTAL });
            return Some(Action::Rewrite.on(DEPTH, format!("V2 reads it only as `{EXPERIMENTAL}.{DEPTH}`")));
        }
    };
    Some(ignored(config, DEPTH, &obstacle))
}

/// Adds a policy for each server that a V1 entry switches off. The entry stays, since V1 still obeys it, and
/// since not every release of V2 is known to obey the policy.
///
/// A permission would not do: it leaves the server running, and one for `docs` also hides the tools of `docs_v2`.
fn disabled_servers(
    config: &Settings,
    this_and_later: &[Settings],
    is_global: bool,
    proposal: &mut Proposal,
) -> Vec<Decision> {
    let servers = config.value[MCP].as_object().into_iter().flatten();
    let v1_entries = servers.filter(|(_, server)| server.get("type").is_none() && server["enabled"].is_boolean());
    let decide = |(name, server): (&String, &Value)| {
        let is_wanted = |other: &&Settings| {
            other.value[MCP][name]["enabled"] == true || other.value[MCP]["servers"].get(name).is_some()
        };
        let obstacle = if *server != json!({ "enabled": false }) {
            "without a `type`, only `{\"enabled\": false}` has an equivalent".to_owned()
        } else if is_global {
            "no project could lift a global policy against the server".to_owned()
        } else if name.contains(['*', '?', '\\', '{']) {
            "a policy would not take its name literally".to_owned()
        } else if config.value.get(POLICIES).is_some_and(|policies| !policies.is_array()) {
            format!("`{POLICIES}` is not a list")
        } else if let Some(other) = this_and_later.iter().find(is_wanted) {
            format!("`{}` sets that server up again", other.name)
        } else {
            let policy = json!({ "action": "integration.use", "resource": format!("mcp:{name}"), "effect": "deny" });
            if config.value[POLICIES].as_array().is_some_and(|policies| policies.contains(&policy)) {
                "a policy there already denies the server".to_owned()
            } else {
                proposal.edit_config(&config.path, SettingEdit::Push { list: POLICIES, value: policy });
                return Action::Rewrite.on(format!("{MCP}.{name}"), POLICY_ADDED);
            }
        };
        ignored(config, &format!("{MCP}.{name}"), &obstacle)
    };
    v1_entries.map(decide).collect()
}

fn ignored(config: &Settings, key: &str, obstacle: &str) -> Decision {
    Action::Keep.on(key, format!("V2 ignores it in `{}`, and {obstacle}", config.name))
}

/// The keys that V2 keeps under `experimental`.
fn experiments(config: &Settings) -> impl Iterator<Item = &str> {
    let keys = config.value[EXPERIMENTAL].as_object().into_iter().flat_map(|object| object.keys().map(String::as_str));
    keys.filter(|key| !DROPPED_EXPERIMENTS.contains(key) && !MOVED_EXPERIMENTS.contains(key))
}

fn lacks_model(agent: &Value) -> bool {
    !agent["model"].as_str().is_some_and(|model| model.contains('/'))
}

/// Finds the values at `path`. Each comes with its dotted key and a final dot, such as `agent.a.`.
fn objects<'a>(value: &'a Value, path: &[&str]) -> Vec<(String, &'a Value)> {
    let Some((step, rest)) = path.split_first() else { return vec![(String::new(), value)] };
    let members = value.as_object().into_iter().flatten().filter(|(key, _)| *step == "*" || key == step);
    let below = |(key, child): (&'a String, _)| {
        objects(child, rest).into_iter().map(move |(prefix, object)| (format!("{key}.{prefix}"), object))
    };
    members.flat_map(below).collect()
}
