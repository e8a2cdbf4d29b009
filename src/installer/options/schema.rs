//! The options that the plugin defines in `options.json`, and the values that each takes.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Mistake, RULE_DIRECTORIES, as_list, joined, value_at};

/// Every option, in the file's order.
pub static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    // A test holds the file to this shape.
    let table: Map<_, _> = serde_json::from_str(include_str!("../../plugin/options.json")).unwrap_or_default();
    let define = |(key, row)| Some(Definition { key, ..serde_json::from_value(row).ok()? });
    table.into_iter().filter_map(define).collect()
});

#[derive(Debug, Deserialize)]
pub struct Definition {
    #[serde(skip)]
    pub key: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub default: Value,
    pub description: String,
    #[serde(default)]
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Boolean,
    Number,
    Choice,
    Paths,
    Names,
}

impl Definition {
    pub fn of(key: &str) -> Result<&'static Self, Mistake> {
        DEFINITIONS.iter().find(|definition| definition.key == key).ok_or_else(|| Mistake::unknown(key))
    }

    /// The option with this key, or those in the group of that name.
    pub fn under(key: &str) -> impl Iterator<Item = &'static Self> {
        let is_under = move |rest: &str| rest.is_empty() || rest.starts_with('.');
        DEFINITIONS.iter().filter(move |definition| definition.key.strip_prefix(key).is_some_and(is_under))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.kind, Kind::Paths | Kind::Names)
    }

    /// The value that words on a command line stand for. A list may also be given as JSON.
    pub fn parse(&self, words: &[String]) -> Result<Value, Mistake> {
        let value = match words {
            [word] => match serde_json::from_str(word) {
                Ok(value) if self.is_list() == Value::is_array(&value) => value,
                _ if self.is_list() => words.into(),
                _ => word.as_str().into(),
            },
            _ => words.into(),
        };
        let wrong = self.parts(&value).iter().find(|part| !self.accepts(part)).map(|part| Mistake::wrong(self, part));
        wrong.map_or(Ok(value), Err)
    }

    /// The value that the plugin uses, given the global options and then the project's.
    pub fn effective(&self, layers: &[Value]) -> Value {
        let mut given = layers.iter().filter_map(|options| self.good_value_in(options));
        let value = if self.key == RULE_DIRECTORIES {
            given.reduce(|all, more| joined(&all, &more))
        } else {
            given.next_back()
        };
        value.unwrap_or_else(|| self.default.clone())
    }

    /// A list loses its bad elements one by one.
    fn good_value_in(&self, options: &Value) -> Option<Value> {
        let given = value_at(options, &self.key)?;
        let parts = self.parts(given);
        let good: Vec<_> = parts.iter().filter(|part| self.accepts(part)).collect();
        if good.is_empty() && !parts.is_empty() {
            None
        } else if self.is_list() {
            Some(good.into_iter().filter_map(Value::as_str).map(str::trim).collect())
        } else {
            Some(given.clone())
        }
    }

    /// What is judged on its own: each element of a list, or else the whole value.
    pub(super) fn parts<'a>(&self, value: &'a Value) -> &'a [Value] {
        if self.is_list() && value.is_array() { as_list(value) } else { std::slice::from_ref(value) }
    }

    pub(super) fn accepts(&self, part: &Value) -> bool {
        let path = part.as_str().map(str::trim).filter(|path| !path.is_empty() && !path.contains('\0'));
        let is_name = |name: &str| !name.contains(['*', '\\']) && !matches!(name, "" | "." | "..");
        match self.kind {
            Kind::Boolean => part.is_boolean(),
            Kind::Number => part.as_f64().is_some_and(|number| number > 0.0),
            Kind::Choice => self.choices.iter().any(|choice| part == choice),
            Kind::Paths => path.is_some(),
            Kind::Names => path.is_some_and(|path| path.split('/').all(is_name)),
        }
    }

    pub(super) fn expectation(&self) -> String {
        match self.kind {
            Kind::Boolean => "true or false".into(),
            Kind::Number => "a positive number".into(),
            Kind::Choice => self.choices.join(" or "),
            Kind::Paths => "paths or globs".into(),
            Kind::Names => "plain file names, each perhaps in a folder".into(),
        }
    }
}
