//! Looks into the options of an entry.

use serde_json::Value;

/// Returns the value at a dotted `key`.
pub fn value_at<'a>(options: &'a Value, key: &str) -> Option<&'a Value> {
    key.split('.').try_fold(options, |parent, part| parent.get(part))
}

/// Returns the elements of a list option, for which one string may stand.
pub fn as_list(value: &Value) -> &[Value] {
    match value {
        Value::Array(elements) => elements,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}
