//! Replaces a value in place.

use serde_json::{Map, Value};

use super::splice::Splices;
use super::style::Style;
use super::syntax::{self, Span};
use super::{Document, EditError, Kind, Node};

impl Node<'_> {
    pub fn replace(self, value: &Value) -> Result<Document, EditError> {
        self.replace_source(self.render(value).into())
    }

    /// Formats `value` as it would be written in place of this one.
    pub(super) fn render(self, value: &Value) -> String {
        let (text, Span { start, end, .. }) = (self.text(), self.span);
        let indentation = (text.starts_line(start) || text.closes_line(end)).then(|| text.indentation(start));
        let comma = if text.byte(end) == Some(b',') { "," } else { "" };
        let beside = [text.mask[text.line_start(start)..start].trim_start(), comma].concat();
        Style::of(self.document, start).value(value, indentation, &beside)
    }

    /// Replaces this value with one from any document, as it is written there, comments and all.
    /// Only its indentation and line breaks are adapted.
    pub fn replace_with_copy(self, original: Node) -> Result<Document, EditError> {
        let from = original.text();
        let old_indentation = from.indentation(original.span.start);
        let new_indentation = self.text().indentation(self.span.start);
        let line_break = self.text().break_near(self.span.start);
        let mut copy = Vec::new();
        let mut done = original.span.start;
        for token in syntax::tokens(from, original.range()) {
            let gap = from.mask[done..token.start].replace("\r\n", "\n").replace('\r', "\n");
            let gap = gap.replace(&format!("\n{old_indentation}"), &format!("\n{new_indentation}"));
            copy.extend(gap.replace('\n', line_break).bytes());
            done = token.end;
            copy.extend(&from.bytes[token]);
        }
        self.replace_source(copy)
    }

    /// Turns this array into an object by giving each element its key.
    pub fn into_object(self, keys: &[&str]) -> Result<Document, EditError> {
        if self.require(Kind::Array)?.children().count() > keys.len() {
            return Err(EditError::WrongTarget);
        }
        let (open, close) = (self.span.start, self.span.end - 1);
        let style = Style::of(self.document, open);
        let padding = |beside: usize| match self.text().byte(beside) {
            Some(byte) if byte.is_ascii_whitespace() => "",
            _ => style.space,
        };
        let mut splices = Splices::default();
        splices.content(open..open + 1, format!("{{{}", padding(open + 1)));
        for (item, key) in self.items().zip(keys) {
            splices.content(item.start()..item.start(), style.key(key));
        }
        splices.content(close..close + 1, format!("{}}}", padding(close - 1)));
        splices.apply(self.document)
    }

    /// Sets the value at `path` below this object, adding the objects on the way that are missing.
    pub fn set(self, path: &[&str], value: &Value) -> Result<Document, EditError> {
        let Some((key, rest)) = path.split_first() else { return self.replace(value) };
        if let Some(child) = self.get(key) {
            return child.set(rest, value);
        }
        let nest = |inner, key: &&str| Value::Object(Map::from_iter([((*key).to_owned(), inner)]));
        self.insert(key, &rest.iter().rev().fold(value.clone(), nest))
    }

    pub(super) fn replace_source(self, source: Vec<u8>) -> Result<Document, EditError> {
        let mut splices = Splices::default();
        splices.content(self.range(), source);
        splices.apply(self.document)
    }
}
