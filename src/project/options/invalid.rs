//! Keys and values that the plugin would ignore.

use std::fmt;

use serde_json::Value;

use super::schema::{DEFINITIONS, Definition, OptionType};

/// How much of a key or a value is repeated to the user.
const MAX_SHOWN: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidOption {
    pub key: String,
    complaint: String,
    suggestion: Option<String>,
}

impl InvalidOption {
    /// The mistakes in an entry's `options`. A placeholder may stand for anything, so it is none.
    pub fn all_in(options: &Value) -> Vec<Self> {
        in_group("", options)
    }

    pub fn not_a_list(key: &str) -> Self {
        Self { key: key.to_owned(), complaint: format!("`{key}` is not a list; use `config set`"), suggestion: None }
    }

    fn unknown(key: &str) -> Self {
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

    fn wrong(definition: &Definition, value: &Value) -> Self {
        let choices = match definition.kind {
            OptionType::Boolean => vec![("true", "true"), ("false", "false")],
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

impl Definition {
    /// Finds the option with this dotted key.
    pub fn of(key: &str) -> Result<&'static Self, InvalidOption> {
        DEFINITIONS.iter().find(|definition| definition.key == key).ok_or_else(|| InvalidOption::unknown(key))
    }

    /// The value that words on a command line stand for. A list may also be given as JSON.
    pub fn parse(&self, words: &[String]) -> Result<Value, InvalidOption> {
        let value = match words {
            [word] => match serde_json::from_str(word) {
                Ok(value) if self.is_list() == Value::is_array(&value) => value,
                _ if self.is_list() => words.into(),
                _ => word.as_str().into(),
            },
            _ => words.into(),
        };
        let wrong =
            self.parts(&value).iter().find(|part| !self.accepts(part)).map(|part| InvalidOption::wrong(self, part));
        wrong.map_or(Ok(value), Err)
    }
}

impl fmt::Display for InvalidOption {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.complaint)?;
        self.suggestion.iter().try_for_each(|suggestion| write!(formatter, "; did you mean `{suggestion}`?"))
    }
}

fn in_group(prefix: &str, group: &Value) -> Vec<InvalidOption> {
    let check = |(name, value): (&String, &Value)| {
        let key = format!("{prefix}{name}");
        match Definition::of(&key) {
            _ if is_placeholder(name) => Vec::new(),
            Ok(_) if name.contains('.') => {
                let complaint = format!("`{key}` has to be written as one object within another");
                vec![InvalidOption { key, complaint, suggestion: None }]
            }
            Ok(definition) => (definition.parts(value).iter())
                .filter(|part| !definition.accepts(part) && !part.as_str().is_some_and(is_placeholder))
                .map(|part| InvalidOption::wrong(definition, part))
                .collect(),
            Err(unknown) if Definition::under(&key).next().is_none() => vec![unknown],
            Err(_) if value.is_object() || value.as_str().is_some_and(is_placeholder) => {
                in_group(&format!("{key}."), value)
            }
            Err(_) => vec![InvalidOption::expecting(&key, "an object", value)],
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
