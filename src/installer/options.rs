//! The plugin options that flags can set.

use std::path::Path;

use path_clean::PathClean;
use serde_json::{Value, json};

pub const RULE_DIRECTORIES: &str = "additionalRuleDirectories";
pub const RULE_COMMANDS: &str = "allowRuleCommands";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Off,
    Session,
    Project,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub rule_directories: Vec<String>,
    pub memory: Option<Memory>,
    pub allow_rule_commands: bool,
}

/// One small change to an entry's options.
pub enum OptionEdit {
    Set(&'static [&'static str], Value),
    AddRuleDirectory(String),
}

impl Settings {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The changes that `options` still needs.
    pub fn edits(&self, options: &Value) -> Vec<OptionEdit> {
        let mut edits = Vec::new();
        let mut listed = options[RULE_DIRECTORIES].clone();
        for directory in &self.rule_directories {
            if !lists_directory(&listed, directory) {
                edits.push(OptionEdit::AddRuleDirectory(directory.clone()));
                listed = as_list(&listed).iter().cloned().chain([json!(directory)]).collect();
            }
        }
        let mut set = |path: &'static [&'static str], value: bool| {
            if path.iter().fold(options, |parent, key| &parent[key]) != value {
                edits.push(OptionEdit::Set(path, value.into()));
            }
        };
        if let Some(memory) = self.memory {
            set(&["memory", "enabled"], memory != Memory::Off);
            if memory == Memory::Project || !options["memory"]["project"].is_null() {
                set(&["memory", "project"], memory == Memory::Project);
            }
        }
        if self.allow_rule_commands {
            set(&[RULE_COMMANDS], true);
        }
        edits
    }

    /// `options` as they are once these settings are in them.
    pub fn applied_to(&self, mut options: Value) -> Value {
        for edit in self.edits(&options) {
            let (path, value) = match edit {
                OptionEdit::Set(path, value) => (path, value),
                OptionEdit::AddRuleDirectory(directory) => {
                    let list = as_list(&options[RULE_DIRECTORIES]).iter().cloned().chain([directory.into()]);
                    (&[RULE_DIRECTORIES][..], list.collect())
                }
            };
            let slot = path.iter().try_fold(&mut options, |parent, key| {
                (parent.is_object() || parent.is_null()).then(|| &mut parent[key])
            });
            if let Some(slot) = slot {
                *slot = value;
            }
        }
        options
    }
}

/// Whether the value of `additionalRuleDirectories` has `directory`, however it is spelled.
pub fn lists_directory(listed: &Value, directory: &str) -> bool {
    let mut names = as_list(listed).iter().filter_map(Value::as_str);
    names.any(|name| Path::new(name).clean() == Path::new(directory).clean())
}

fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
