//! Reads values. The editing methods are in `append`, `remove`, `replace`, `reconcile` and `undo`.

use std::ops::Range;

use serde_json::Value;

use super::syntax::{self, Item, Span};
use super::text::Text;
use super::{Document, Kind, Position};

/// One value in a document.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) document: &'a Document,
    pub(super) span: Span,
}

/// Identifies a node without borrowing its document, so that it can be stored beside that document.
#[derive(Clone, Copy, Debug)]
pub struct NodeId(pub(super) Span);

impl Document {
    /// Returns the top-level value. A file that is empty or holds only comments has none.
    pub fn root(&self) -> Option<Node<'_>> {
        self.root.map(|span| Node { document: self, span })
    }

    /// Returns the node that `id` identifies. `id` must come from this same document.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { document: self, span: id.0 }
    }
}

impl<'a> Node<'a> {
    pub fn id(self) -> NodeId {
        NodeId(self.span)
    }

    pub fn document(self) -> &'a Document {
        self.document
    }

    pub fn kind(self) -> Kind {
        self.span.kind
    }

    pub fn position(self) -> Position {
        self.text().position(self.span.start)
    }

    /// Returns the value as it is written, comments and all.
    pub fn source(self) -> String {
        String::from_utf8_lossy(self.bytes()).into_owned()
    }

    /// Returns the elements of an array, or the values of an object.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.items().map(move |item| self.at(item.value))
    }

    /// Returns every value that an object gives for `key`, in order.
    pub fn get_all(self, key: &str) -> impl Iterator<Item = Self> {
        self.items().filter(move |item| self.has_key(item, key)).map(move |item| self.at(item.value))
    }

    /// Returns the value of `key`. If the key is repeated, the last one counts.
    pub fn get(self, key: &str) -> Option<Self> {
        self.get_all(key).last()
    }

    pub fn as_string(self) -> Option<String> {
        (self.kind() == Kind::String).then(|| {
            let source = self.source();
            // A placeholder or an unpaired surrogate may not decode. Such a string is returned as it is written.
            serde_json::from_str(&source).unwrap_or_else(|_| source[1..source.len() - 1].to_owned())
        })
    }

    /// Converts the node to data. An unquoted placeholder becomes a string.
    pub fn to_value(self) -> Value {
        match self.kind() {
            Kind::Array => self.children().map(Self::to_value).collect(),
            Kind::Object => self.members().map(|(key, value)| (key, value.to_value())).collect(),
            Kind::String => self.as_string().into(),
            Kind::Literal => serde_json::from_slice(self.bytes()).unwrap_or_else(|_| self.source().into()),
        }
    }

    /// Returns the keys and values of an object.
    pub fn members(self) -> impl Iterator<Item = (String, Self)> {
        self.items().filter_map(move |item| {
            let key = self.at(item.key?);
            Some((key.as_string().unwrap_or_else(|| key.source()), self.at(item.value)))
        })
    }

    pub fn is_empty(self) -> bool {
        self.items().next().is_none()
    }

    /// Tells whether this is an unquoted `{env:…}` or `{file:…}`, which may expand to any text or to none.
    pub fn is_placeholder(self) -> bool {
        self.kind() == Kind::Literal && self.bytes().starts_with(b"{")
    }

    pub fn has_comments(self) -> bool {
        self.has_comments_in(self.range())
    }

    pub(super) fn has_comments_in(self, range: Range<usize>) -> bool {
        self.comments_in(range).next().is_some()
    }

    pub(super) fn comments_in(self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        syntax::tokens(self.text(), range).filter(move |token| self.text().byte(token.start) == Some(b'/'))
    }

    /// Tells whether the last token in `range` is a comment that runs to the end of its line.
    pub(super) fn ends_in_line_comment(self, range: Range<usize>) -> bool {
        syntax::tokens(self.text(), range).last().is_some_and(|token| self.text().mask[token].starts_with("//"))
    }

    pub(super) fn has_key(self, item: &Item, key: &str) -> bool {
        item.key.and_then(|span| self.at(span).as_string()).is_some_and(|found| found == key)
    }

    pub(super) fn items(self) -> impl Iterator<Item = Item> {
        syntax::items(self.text(), self.span)
    }

    pub(super) fn text(self) -> &'a Text {
        &self.document.text
    }

    pub(super) fn range(self) -> Range<usize> {
        self.span.start..self.span.end
    }

    pub(super) fn bytes(self) -> &'a [u8] {
        &self.text().bytes[self.range()]
    }

    pub(super) fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }
}
