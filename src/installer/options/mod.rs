//! The plugin's options as data: what they may be, how they are edited, and how two sets combine.

mod edit;
mod mistake;
mod schema;

use serde_json::Value;

pub use edit::{OptionEdit, edited, lists};
pub use mistake::Mistake;
pub use schema::{DEFINITIONS, Definition, Kind};

pub const RULE_DIRECTORIES: &str = "additionalRuleDirectories";
pub const EXCLUSIONS: &str = "excludeRules";
pub const RULE_COMMANDS: &str = "allowRuleCommands";

/// The value at a dotted `key`.
pub fn value_at<'a>(options: &'a Value, key: &str) -> Option<&'a Value> {
    key.split('.').try_fold(options, |parent, part| parent.get(part))
}

/// The elements of a list option, for which one string may stand.
pub fn as_list(value: &Value) -> &[Value] {
    match value {
        Value::Array(elements) => elements,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

/// A project's options laid over the global ones key by key, with their rule folders joined.
pub fn layered(global: &Value, own: &Value) -> Value {
    let mut options = overlaid(global, own);
    if let (Some(first), Some(second)) = (global.get(RULE_DIRECTORIES), own.get(RULE_DIRECTORIES)) {
        options[RULE_DIRECTORIES] = joined(first, second);
    }
    options
}

fn joined(first: &Value, second: &Value) -> Value {
    let further = as_list(second).iter().filter(|element| !as_list(first).contains(element));
    as_list(first).iter().chain(further).cloned().collect()
}

fn overlaid(below: &Value, above: &Value) -> Value {
    let (Value::Object(members), Value::Object(changes)) = (below, above) else { return above.clone() };
    let laid = changes.iter().map(|(key, value)| (key.clone(), overlaid(&below[key], value)));
    members.clone().into_iter().chain(laid).collect()
}
