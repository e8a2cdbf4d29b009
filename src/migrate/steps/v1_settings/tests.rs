use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};

use super::v1_settings;
use crate::installer::SettingEdit;
use crate::migrate::context::Settings;
use crate::migrate::proposal::Decision;

/// The edits, and the decisions one to a line. A config with an absolute path is not the project's own.
fn decide(configs: &[(&str, Value)]) -> (Vec<SettingEdit>, String) {
    let settings = |(name, value): &(&str, Value)| Settings {
        path: name.into(),
        name: (*name).into(),
        is_own: !name.starts_with('/'),
        value: value.clone(),
    };
    let proposal = v1_settings(&configs.iter().map(settings).collect::<Vec<_>>(), false);
    let line = |Decision { action, subject, reason, .. }| format!("{action:?} {subject}: {reason}\n");
    let edits = proposal.config_edits.into_iter().map(|config_edit| config_edit.edit);
    (edits.collect(), proposal.decisions.into_iter().map(line).collect())
}

#[test]
fn two_settings_are_rewritten_and_the_other_dropped_ones_are_named() {
    let settings = json!({
        "subagent_depth": 2,
        "mcp": { "docs": { "enabled": false }, "db": { "type": "local", "command": ["db"], "enabled": false } },
        "autoshare": true,
        "compaction": { "auto": true, "prune": true },
        "agent": { "a": { "variant": "high" }, "b": { "model": "x/y", "variant": "high" } },
        "provider": { "x": { "models": { "y": { "reasoning": true, "status": "deprecated" } } } },
    });
    let (edits, decisions) = decide(&[("/global.json", json!({ "logLevel": "INFO" })), ("opencode.json", settings)]);
    let policy = json!({ "action": "integration.use", "resource": "mcp:docs", "effect": "deny" });
    let expected = [
        SettingEdit::Nest { key: "subagent_depth", under: "experimental" },
        SettingEdit::Push { list: "policies", value: policy },
    ];
    assert_eq!(edits, expected);
    assert_data_eq!(
        decisions,
        str![[r#"
Rewrite subagent_depth: V2 reads it only as `experimental.subagent_depth`
Rewrite mcp.docs: V2 ignores this entry, so a policy beside it now denies the server. That works on OpenCode 2.1.2 and 2.2.5; run `doctor` to test your version
Keep compaction.prune: V2 ignores it in `opencode.json`, and no equivalent is known
Keep provider.x.models.y.reasoning: V2 ignores it in `opencode.json`, and no equivalent is known
Keep agent.a.variant: V2 ignores it in `opencode.json`, and no equivalent is known

"#]]
    );
}

#[test]
fn a_setting_stays_where_the_rewrite_would_mean_something_else() {
    let off = json!({ "enabled": false });
    let cases = [
        vec![("a.json", json!({ "subagent_depth": "{env:DEPTH}" }))],
        vec![("a.json", json!({ "subagent_depth": 2, "experimental": { "subagent_depth": 3 } }))],
        vec![("a.json", json!({ "subagent_depth": 2, "experimental": null }))],
        vec![("/global.json", json!({ "experimental": { "todo": true } })), ("a.json", json!({ "subagent_depth": 2 }))],
        vec![("a.json", json!({ "mcp": { "docs": { "enabled": true }, "d*": off } }))],
        vec![("a.json", json!({ "mcp": { "docs": off }, "policies": {} }))],
        vec![
            ("a.json", json!({ "mcp": { "docs": off } })),
            ("b.json", json!({ "mcp": { "servers": { "docs": {} } } })),
        ],
    ];
    let (edits, decisions): (Vec<_>, String) = cases.iter().map(|configs| decide(configs)).unzip();
    assert_eq!(edits.concat(), []);
    assert_data_eq!(
        decisions,
        str![[r#"
Keep subagent_depth: V2 ignores it in `a.json`, and it is not a whole number
Keep subagent_depth: V2 ignores it in `a.json`, and `experimental.subagent_depth` is set too
Keep subagent_depth: V2 ignores it in `a.json`, and `experimental` is not an object
Keep subagent_depth: V2 ignores it in `a.json`, and moving it to `experimental` would hide the settings there in `/global.json`
Keep mcp.docs: V2 ignores it in `a.json`, and without a `type`, only `{"enabled": false}` has an equivalent
Keep mcp.d*: V2 ignores it in `a.json`, and a policy would not take its name literally
Keep mcp.docs: V2 ignores it in `a.json`, and `policies` is not a list
Keep mcp.docs: V2 ignores it in `a.json`, and `b.json` sets that server up again

"#]]
    );
}

#[test]
fn a_server_that_a_policy_already_denies_needs_no_edit() {
    let policy = json!({ "action": "integration.use", "resource": "mcp:docs", "effect": "deny" });
    let (edits, decisions) =
        decide(&[("a.json", json!({ "mcp": { "docs": { "enabled": false } }, "policies": [policy] }))]);
    assert_eq!(edits, []);
    assert_eq!(decisions, "Keep mcp.docs: V2 ignores it in `a.json`, and a policy there already denies the server\n");
}
