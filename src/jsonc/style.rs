//! Formats new values in the style of the rest of the file.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::Document;

/// Prettier's default width. A list that would be wider gets a line for each element.
const LINE_WIDTH: usize = 80;

pub struct Style<'a> {
    pub line_break: &'static str,
    /// One level of indentation.
    pub step: &'a str,
    /// What follows a colon or a comma within a line: nothing in a minified file.
    pub space: &'static str,
    pub trailing_commas: bool,
}

impl<'a> Style<'a> {
    /// Detects the style of `document`, for text that will be inserted at `offset`.
    pub fn of(document: &'a Document, offset: usize) -> Self {
        let text = &document.text;
        let mut style = Self { line_break: text.break_near(offset), step: "  ", space: " ", trailing_commas: false };
        let Some(root) = document.root() else { return style };
        let mut items = root.items();
        let Some(first) = items.next() else { return style };
        if text.starts_line(first.start()) {
            let outer = text.indentation(root.span.start);
            style.step = text.indentation(first.start()).strip_prefix(outer).unwrap_or(style.step);
        } else if first.key.is_some_and(|key| key.end + 1 == first.value.start) {
            style.space = "";
        }
        style.trailing_commas = items.last().unwrap_or(first).comma.is_some();
        style
    }

    pub fn key(&self, key: &str) -> String {
        format!("{}:{}", quote(key), self.space)
    }

    /// Formats `value`. Without `indentation` it takes one line. With the indentation of its first line, objects and
    /// long lists are spread over several. `beside` is the other text on that line, such as a key and a comma.
    pub fn value(&self, value: &Value, indentation: Option<&str>, beside: &str) -> String {
        let is_multiline = |indentation: &&str| match value {
            Value::Array(elements) if !elements.iter().any(Value::is_object) => {
                [indentation, beside, &self.value(value, None, "")].concat().width() > LINE_WIDTH
            }
            _ => true,
        };
        let outer = indentation.filter(is_multiline);
        let inner = outer.map(|outer| format!("{outer}{}", self.step));
        let child = |key: String, value, is_last: bool| {
            let beside = if is_last && !self.trailing_commas { key.clone() } else { format!("{key},") };
            key + &self.value(value, inner.as_deref(), &beside)
        };
        let (open, padding, close, items): (_, _, _, Vec<_>) = match value {
            Value::Array(elements) => {
                ('[', "", ']', elements.iter().map(|it| child(String::new(), it, false)).collect())
            }
            Value::Object(members) => {
                let member = |(index, (key, value)): (usize, (&String, _))| {
                    child(self.key(key), value, index + 1 == members.len())
                };
                ('{', self.space, '}', members.iter().enumerate().map(member).collect())
            }
            Value::String(text) => return quote(text),
            literal => return literal.to_string(),
        };
        let Self { line_break, space, .. } = self;
        match outer.zip(inner.as_ref()) {
            _ if items.is_empty() => format!("{open}{close}"),
            Some((outer, inner)) => {
                let items = items.join(&format!(",{line_break}{inner}"));
                let comma = if self.trailing_commas { "," } else { "" };
                format!("{open}{line_break}{inner}{items}{comma}{line_break}{outer}{close}")
            }
            None => format!("{open}{padding}{}{padding}{close}", items.join(&format!(",{space}"))),
        }
    }
}

/// Formats a JSON string, escaped so that OpenCode cannot take any of it for a placeholder.
fn quote(text: &str) -> String {
    Value::from(text).to_string().replace("{env:", "\\u007benv:").replace("{file:", "\\u007bfile:")
}
