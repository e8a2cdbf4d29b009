//! Keys and values that the plugin would ignore.

use std::fmt;

use serde_json::Value;

use super::schema::{DEFINITIONS, Definition, Kind};

/// How much of a key or a value is repeated to the user.
const MAX_SHOWN: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub key: String,
    complaint: String,
    suggestion: Option<String>,
}

impl Mistake {
    /// The mistakes in an entry's `options`. A placeholder may stand for anything, so it is none.
    pub fn all_in(options: &Value) -> Vec<Self> {
        in_group("", options)
    }

    pub fn not_a_list(key: &str) -> Self {
        Self { key: key.to_owned(), complaint: format!("`{key}` is not a list; use `config set`"), suggestion: None }
    }

    pub(super) fn unknown(key: &str) -> Self {
        let keys = DEFINITIONS.iter().map(|definition| definition.key.as_str());
        let groups = keys.clone().filter_map(|key| Some(key.split_once('.')?.0));
        let whole = keys.clone().chain(groups).map(|known| (known, known));
        let by_last_part = keys.clone().filter_map(|key| Some((key.split_once('.')?.1, key)));
        let (complaint, suggestion) = match Definition::under(key).next() {
            Some(first) => (format!("`{key}` is a group of options"), Some(first.key.clone())),
            None => (format!("there is no option `{}`", cut(key)), nearest(&cut(key), whole.chain(by_last_part))),
        };
        Self { key: key.to_owned(), complaint, suggestion }
    }

    pub(super) fn wrong(definition: &Definition, value: &Value) -> Self {
        let choices = match definition.kind {
            Kind::Boolean => vec![("true", "true"), ("false", "false")],
            _ => definition.choices.iter().map(|choice| (choice.as_str(), choice.as_str())).collect(),
        };
        let suggestion = value.as_str().and_then(|text| nearest(&cut(text), choices));
        Self { suggestion, ..Self::expecting(&definition.key, &definition.expectation(), value) }
    }

    fn expecting(key: &str, expectation: &str, value: &Value) -> Self {
        let complaint = format!("`{key}` takes {expectation}, not {}", cut(&value.to_string()));
        Self { key: key.to_owned(), complaint, suggestion: None }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.complaint)?;
        self.suggestion.iter().try_for_each(|suggestion| write!(formatter, "; did you mean `{suggestion}`?"))
    }
}

fn in_group(prefix: &str, group: &Value) -> Vec<Mistake> {
    let check = |(name, value): (&String, &Value)| {
        let key = format!("{prefix}{name}");
        match Definition::of(&key) {
            _ if is_placeholder(name) => Vec::new(),
            Ok(_) if name.contains('.') => {
                let complaint = format!("`{key}` has to be written as one object within another");
                vec![Mistake { key, complaint, suggestion: None }]
            }
            Ok(definition) => (definition.parts(value).iter())
                .filter(|part| !definition.accepts(part) && !part.as_str().is_some_and(is_placeholder))
                .map(|part| Mistake::wrong(definition, part))
                .collect(),
            Err(unknown) if Definition::under(&key).next().is_none() => vec![unknown],
            Err(_) if value.is_object() || value.as_str().is_some_and(is_placeholder) => {
                in_group(&format!("{key}."), value)
            }
            Err(_) => vec![Mistake::expecting(&key, "an object", value)],
        }
    };
    group.as_object().into_iter().flatten().take(MAX_SHOWN).flat_map(check).collect()
}

fn is_placeholder(text: &str) -> bool {
    text.contains("{env:") || text.contains("{file:")
}

/// Of pairs of a spelling and what it means, the meaning of the one that `typed` comes close to.
fn nearest<'a>(typed: &str, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Option<String> {
    let likeness = |spelling: &str| strsim::jaro_winkler(&typed.to_lowercase(), &spelling.to_lowercase());
    let close =
        pairs.into_iter().map(|(spelling, meaning)| (likeness(spelling), meaning)).filter(|(score, _)| *score > 0.8);
    close.min_by(|(first, _), (second, _)| second.total_cmp(first)).map(|(_, meaning)| meaning.to_owned())
}

fn cut(text: &str) -> String {
    text.chars().take(MAX_SHOWN).collect()
}
