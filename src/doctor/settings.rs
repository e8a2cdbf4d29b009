//! Checks of the settings that depend on the version of OpenCode: `instructions`, and disabled MCP servers.

use std::collections::BTreeMap;

use semver::Version;
use serde_json::json;

use super::finding::{FIRST_WITH_INSTRUCTIONS, Finding};
use crate::diagnostic::Location;
use crate::installer::removed_instructions::INSTRUCTIONS;
use crate::jsonc::Node;
use crate::opencode::McpServer;
use crate::project::configs::{Config, Configs, Integration};

/// Finds the `instructions` lists that an OpenCode of this version may not load.
pub fn unverified_instructions(configs: &Configs, version: &Version) -> Vec<Finding> {
    // Development builds are numbered 0.0.0, and are newer than any release.
    if version.major == 0 || *version >= FIRST_WITH_INSTRUCTIONS {
        return Vec::new();
    }
    let check = |config: &Config| {
        let list = config.setting(INSTRUCTIONS)?;
        let paths: Vec<_> =
            list.children().filter_map(Node::as_string).filter(|entry| !entry.contains("://")).collect();
        let location = Location::at(&config.path, list.position());
        (!paths.is_empty()).then(|| Finding::InstructionsUnverified { location, version: version.clone(), paths })
    };
    configs.loaded().into_iter().filter_map(check).collect()
}

/// Finds the servers that a policy denies or a V1 entry switches off, and that OpenCode starts all the same.
/// `servers` is `None` if the plugin did not list them.
pub fn running_mcp_servers(configs: &Configs, servers: Option<&[McpServer]>) -> Vec<Finding> {
    let switched_off = switched_off_by_v1_entries(configs);
    let Some(servers) = servers else {
        let denying = configs.policies(Integration::Mcp).into_iter().find(|policy| policy.denies);
        let location = denying.map(|policy| policy.location()).or_else(|| switched_off.into_values().next());
        return Vec::from_iter(location.map(Finding::McpUnverified));
    };
    let check = |McpServer { name, .. }: &McpServer| {
        let policy = configs.denying_policy(Integration::Mcp, name).map(|policy| policy.location());
        let has_policy = policy.is_some();
        let location = policy.or_else(|| switched_off.get(name).cloned())?;
        Some(Finding::McpServerRuns { name: name.clone(), location, has_policy })
    };
    servers.iter().filter(|server| server.status != "disabled").filter_map(check).collect()
}

/// Tells whether the dotted `key` is a V1 entry whose job a policy now does. `migrate` keeps such an entry on purpose.
pub fn is_backed_by_policy(configs: &Configs, key: &str) -> bool {
    key.strip_prefix("mcp.").is_some_and(|name| {
        switched_off_by_v1_entries(configs).contains_key(name)
            && configs.denying_policy(Integration::Mcp, name).is_some()
    })
}

/// Maps each server whose last mention is `{"enabled": false}` to that entry.
fn switched_off_by_v1_entries(configs: &Configs) -> BTreeMap<String, Location> {
    let mut switched_off = BTreeMap::new();
    for config in configs.loaded() {
        let Some(mcp) = config.setting("mcp") else { continue };
        for (name, server) in mcp.members().chain(mcp.get("servers").into_iter().flat_map(Node::members)) {
            if server.to_value() == json!({ "enabled": false }) {
                switched_off.insert(name, Location::at(&config.path, server.position()));
            } else {
                switched_off.remove(&name);
            }
        }
    }
    switched_off
}
