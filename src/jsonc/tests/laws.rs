//! What must hold for any bytes at all. The property tests and the fuzz target both check this.

use serde_json::{Value, json};

use crate::jsonc::{Document, Kind, Node};

/// Longer than anything that the fuzzer is likely to spell.
const NEW_KEY: &str = "a key that no input has";

/// `choice` picks the elements to remove.
pub fn check(bytes: &[u8], choice: u8) {
    let Ok(document) = Document::parse(bytes.to_vec()) else { return };
    let Some(root) = document.root() else {
        let restored = document.add_root().unwrap().remove_root().unwrap();
        return assert_eq!(restored.bytes(), bytes);
    };
    let first_level = root.children().enumerate().take(8).map(|(index, _)| Some(index));
    for index in first_level.chain([None]) {
        check_container(&document, choice, |document| {
            let root = document.root().unwrap();
            index.map_or(root, |index| root.children().nth(index).unwrap())
        });
    }
}

fn check_container(document: &Document, choice: u8, find: impl Fn(&Document) -> Node) {
    let node = find(document);
    match node.to_value() {
        Value::Array(elements) => {
            for value in [json!("./path"), json!({ "package": "{env:X}", "options": { "list": [1, 2] } })] {
                let pushed = node.push(&value).unwrap();
                let (before, after) = elements.split_at(node.push_index());
                assert_eq!(find(&pushed).to_value(), json!([before, &[value], after].concat()));
                assert_undoes(
                    document,
                    &pushed,
                    &find(&pushed).remove_elements(|index| index == before.len()).unwrap(),
                );
            }
            let should_remove = |index: usize| choice >> (index % 8) & 1 == 1;
            let kept = elements
                .iter()
                .enumerate()
                .filter(|(index, _)| !should_remove(*index))
                .map(|(_, element)| element.clone());
            assert_eq!(find(&node.remove_elements(should_remove).unwrap()).to_value(), kept.collect::<Value>());
            if let [first, second] = &elements[..] {
                assert_eq!(
                    find(&node.into_object(&["a", "b"]).unwrap()).to_value(),
                    json!({ "a": first, "b": second })
                );
            }
        }
        Value::Object(mut members) if node.get(NEW_KEY).is_none() => {
            let inserted = node.insert(NEW_KEY, &json!([])).unwrap();
            members.insert(NEW_KEY.into(), json!([]));
            assert_eq!(find(&inserted).to_value(), Value::Object(members));
            assert_undoes(document, &inserted, &find(&inserted).remove_if_empty(NEW_KEY).unwrap().unwrap());
        }
        _ => {}
    }
    let wanted = varied(&node.to_value(), choice);
    // An element that is added goes before trailing placeholders, so only their order may differ.
    let reconciled = node.reconcile(&wanted).unwrap();
    assert_eq!(sorted(find(&reconciled).to_value()), sorted(wanted));
    if node.kind() == Kind::String {
        let root = document.root().unwrap();
        assert_eq!(
            find(&node.replace_with_copy(root.children().last().unwrap_or(root)).unwrap()).to_value(),
            root.children().last().unwrap_or(root).to_value()
        );
    }
}

/// `value` with some of its parts dropped, changed or added, as `choice` picks.
pub fn varied(value: &Value, choice: u8) -> Value {
    let pick = |index: usize| choice.rotate_right(u32::try_from(index % 4 * 2).unwrap());
    match value {
        _ if choice.is_multiple_of(7) => json!(true),
        Value::Array(elements) => {
            let kept = elements
                .iter()
                .enumerate()
                .filter(|(index, it)| it.is_array() || it.is_object() || pick(*index) & 1 == 1);
            kept.map(|(_, element)| element.clone()).chain([json!("new")]).collect()
        }
        Value::Object(members) => {
            let kept = members.iter().enumerate().filter(|(index, _)| pick(*index) & 3 != 0);
            kept.map(|(index, (key, member))| (key.clone(), varied(member, pick(index + 1)))).collect()
        }
        single => json!([single, "new"]),
    }
}

fn sorted(value: Value) -> Value {
    match value {
        Value::Array(mut elements) => {
            elements.sort_by_key(Value::to_string);
            elements.into()
        }
        Value::Object(members) => members.into_iter().map(|(key, member)| (key, sorted(member))).collect(),
        single => single,
    }
}

/// Asserts that `edited` is `original` with bytes inserted, and that `restored` is `original`.
fn assert_undoes(original: &Document, edited: &Document, restored: &Document) {
    let mut remaining = edited.bytes().iter();
    assert!(original.bytes().iter().all(|byte| remaining.any(|found| found == byte)), "bytes were lost");
    assert_eq!(restored.bytes().escape_ascii().to_string(), original.bytes().escape_ascii().to_string());
}
