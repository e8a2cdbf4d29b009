//! Reads what OpenCode reports only in its log: settings that it drops, and plugins that it cannot load.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::jsonc::Node;
use crate::project::Project;
use crate::project::configs::Configs;

/// Makes OpenCode copy its warnings to the error stream.
pub const ENVIRONMENT: [(&str, &str); 2] = [("OPENCODE_PRINT_LOGS", "1"), ("OPENCODE_LOG_LEVEL", "WARN")];

const WHOLE_FILE: &str = "$";
const NOT_A_V2_PLUGIN: &str = "must export a default definition";

/// Variant names are the `code`s of `--json`.
#[derive(Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub enum Warning {
    DroppedSetting(Setting),
    MalformedSetting(Setting),
    PluginFailed { plugin: String, cause: String },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Setting {
    config: PathBuf,
    /// The setting's path, joined by dots. A key in that path may itself contain a dot.
    key: String,
    /// What OpenCode did about it, in its own words.
    action: String,
}

/// Splits OpenCode's error stream into the distinct warnings of its log, and the lines that are not from the log.
pub fn split(stderr: &str) -> (Vec<Warning>, String) {
    let (log, rest): (Vec<_>, Vec<_>) = stderr.lines().partition(|line| line.starts_with("timestamp="));
    let mut warnings = Vec::new();
    for warning in log.into_iter().filter_map(Warning::parse) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    (warnings, rest.join("\n"))
}

impl Warning {
    fn parse(line: &str) -> Option<Self> {
        let mut fields = fields(line);
        let mut take = |name| fields.remove(name);
        match take("message")?.as_str() {
            "configuration normalization diagnostic" => {
                let key = take("path")?;
                let key = key.strip_prefix("$.").unwrap_or(&key).to_owned();
                let setting = Setting { config: take("source")?.into(), key, action: take("action")? };
                Some(if take("kind")? == "invalid" { Self::MalformedSetting } else { Self::DroppedSetting }(setting))
            }
            "failed to load plugin" => Some(Self::PluginFailed {
                plugin: take("target").or_else(|| take("plugin.id"))?,
                cause: take("cause")?,
            }),
            _ => None,
        }
    }

    /// Returns the config that OpenCode ignores as a whole, if that is the warning.
    pub fn ignored_config(&self) -> Option<&Path> {
        match self {
            Self::MalformedSetting(setting) if setting.key == WHOLE_FILE => Some(&setting.config),
            _ => None,
        }
    }

    /// Returns the dotted key of the setting that OpenCode drops, if that is the warning.
    pub fn dropped_key(&self) -> Option<&str> {
        match self {
            Self::DroppedSetting(setting) => Some(&setting.key),
            _ => None,
        }
    }

    pub fn explain(&self, project: &Project, configs: &Configs) -> Diagnostic {
        let warning = |message, fix: &str| Diagnostic::new(Severity::Warning, self.into(), message, fix.to_owned());
        let (setting, fix) = match self {
            Self::PluginFailed { plugin, cause } if cause.contains(NOT_A_V2_PLUGIN) => {
                let message = format!("OpenCode cannot load the plugin `{plugin}`, which is not written for V2");
                return warning(message, "upgrade it to a release for V2, or take it out");
            }
            Self::PluginFailed { plugin, cause } => {
                let message = format!("OpenCode cannot load the plugin `{plugin}`");
                let details = cause.lines().take(1).map(str::to_owned).collect();
                return Diagnostic { details, ..warning(message, "repair or upgrade it, or take it out") };
            }
            Self::MalformedSetting(setting) => (setting, "correct its value, or delete it".to_owned()),
            Self::DroppedSetting(setting) => {
                let owner = project.config_owner(&setting.config);
                let migrate = owner.map(|owner| owner.command("migrate --only v1-settings"));
                let unless = migrate.map(|migrate| format!(", unless `{migrate}` has an equivalent for it"));
                (setting, format!("delete it{}", unless.unwrap_or_default()))
            }
        };
        let location = setting.location(configs);
        let subject = if setting.key == WHOLE_FILE { "all".to_owned() } else { format!("`{}`", setting.key) };
        let message = format!("OpenCode ignores {subject} in `{location}`: {}", setting.action);
        Diagnostic { location: Some(location), ..warning(message, &fix) }
    }
}

impl Setting {
    fn location(&self, configs: &Configs) -> Location {
        let config = configs.in_load_order().into_iter().find(|config| config.path == self.config);
        let node = config.and_then(|config| find(config.document.root()?, &self.key));
        node.map_or_else(|| Location::file(&self.config), |node| Location::at(&self.config, node.position()))
    }
}

fn find<'a>(node: Node<'a>, key: &str) -> Option<Node<'a>> {
    let child = |name: &str| node.get(name).or_else(|| node.children().nth(name.parse().ok()?));
    let mut splits = key.match_indices('.').map(|(dot, _)| (&key[..dot], &key[dot + 1..]));
    child(key).or_else(|| splits.find_map(|(name, rest)| find(child(name)?, rest)))
}

/// Parses the `name=value` pairs of a log line. A value that contains a space or a quote is a JSON string.
fn fields(mut line: &str) -> HashMap<&str, String> {
    let mut fields = HashMap::new();
    while let Some((name, rest)) = line.split_once('=') {
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
        let (value, length) = if let Some(Ok(quoted)) = strings.next() {
            (quoted, strings.byte_offset())
        } else {
            let bare = rest.split(' ').next().unwrap_or_default();
            (bare.to_owned(), bare.len())
        };
        fields.insert(name.trim(), value);
        line = &rest[length..];
    }
    fields
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::{Setting, Warning, find, split};
    use crate::jsonc::Document;

    #[test]
    fn each_warning_is_taken_once_and_other_output_is_left() {
        let stderr = r#"timestamp=1 level=WARN message="configuration normalization diagnostic" source="/a b/opencode.json" path="$.mcp.x=\"y" kind=unsupported action="omitted" role=server
timestamp=2 level=WARN message="configuration normalization diagnostic" source="/a b/opencode.json" path="$.mcp.x=\"y" kind=unsupported action="omitted" role=server
timestamp=3 level=WARN message="configuration normalization diagnostic" source=/c.json path=$.share kind=invalid action="skipped it"
timestamp=4 level=WARN message="failed to load plugin" plugin.id=p cause="Error: a\nb"
timestamp=5 level=WARN message="something else" cause="never closed
Error: no such session"#;
        let setting = |config: &str, key: &str, action: &str| Setting {
            config: config.into(),
            key: key.into(),
            action: action.into(),
        };
        let expected = vec![
            Warning::DroppedSetting(setting("/a b/opencode.json", "mcp.x=\"y", "omitted")),
            Warning::MalformedSetting(setting("/c.json", "share", "skipped it")),
            Warning::PluginFailed { plugin: "p".into(), cause: "Error: a\nb".into() },
        ];
        assert_eq!(split(stderr), (expected, "Error: no such session".to_owned()));
    }

    #[test]
    fn a_setting_is_found_through_lists_and_keys_with_dots() {
        let document = Document::parse(br#"{"a": {"gpt-4": {}, "gpt-4.1": {"b": [1, 2]}}}"#.to_vec()).unwrap();
        let source = |key| find(document.root().unwrap(), key).map(super::Node::source);
        assert_eq!((source("a.gpt-4.1.b.1"), source("a.gpt-4.2")), (Some("2".to_owned()), None));
    }
}
