//! The `policies` with which a config denies plugins and MCP servers.

use std::path::Path;

use wildmatch::WildMatch;

use super::Configs;
use crate::diagnostic::Location;
use crate::jsonc::Node;

/// What a policy can deny.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Integration {
    Plugin,
    Mcp,
}

pub struct Policy<'a> {
    /// The names that the policy is about. `*` and `?` are wildcards.
    pub pattern: String,
    pub denies: bool,
    config: &'a Path,
    node: Node<'a>,
}

impl Policy<'_> {
    pub fn location(&self) -> Location {
        Location::at(self.config, self.node.position())
    }
}

impl Configs {
    /// Lists the policies about one kind of integration, with the one that wins first. An earlier config,
    /// such as the global one, wins over a later one. Within a config, the last policy wins.
    pub fn policies(&self, kind: Integration) -> Vec<Policy<'_>> {
        let mut all = Vec::new();
        for config in self.loaded() {
            let nodes: Vec<_> = config.setting("policies").into_iter().flat_map(Node::children).collect();
            all.extend(nodes.into_iter().rev().filter_map(|node| {
                let field = |key| node.get(key)?.as_string();
                let (action, resource) = (field("action")?, field("resource")?);
                let pattern = match action.strip_suffix(".use")? {
                    "integration" => resource.strip_prefix(&format!("{kind}:"))?,
                    short if short == kind.to_string() => &resource,
                    _ => return None,
                };
                Some(Policy {
                    pattern: pattern.replace('\\', "/"),
                    denies: field("effect")? == "deny",
                    config: &config.path,
                    node,
                })
            }));
        }
        all
    }

    /// Finds the policy that denies `name`, which for a local plugin is its absolute path with forward slashes.
    pub fn denying_policy(&self, kind: Integration, name: &str) -> Option<Policy<'_>> {
        let deciding = self.policies(kind).into_iter().find(|policy| WildMatch::new(&policy.pattern).matches(name));
        deciding.filter(|policy| policy.denies)
    }
}
