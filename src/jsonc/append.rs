//! Adds an item to an array or an object. This only inserts bytes, and `remove` takes exactly those bytes out again.

use serde_json::Value;

use super::splice::Splices;
use super::style::Style;
use super::syntax::{self, Item};
use super::{Document, EditError, Kind, Node};

/// Where a new item goes in relation to the one before it.
enum Placement {
    /// On the same line, after this much space.
    Inline(&'static str),
    /// On a new line with this indentation.
    OwnLine(String),
    /// On a new line that starts with the indentation (first field), a comma, and a space (second field).
    CommaFirst(String, String),
}

impl Node<'_> {
    /// Adds an element to this array, at [`Self::push_index`].
    pub fn push(self, value: &Value) -> Result<Document, EditError> {
        self.require(Kind::Array)?.insert_at(self.push_index(), None, value)
    }

    /// Adds an item before the one at `index`, or at the end if there is none. A member needs a `key`.
    pub(super) fn insert_at(self, index: usize, key: Option<&str>, value: &Value) -> Result<Document, EditError> {
        let Some(next) = self.items().nth(index) else { return self.append(key, value) };
        let text = self.text();
        let gap = self.items().take(index).last().map_or(self.span.start + 1, |item| item.outer_end())..next.start();
        // The new item goes above any comments on lines of their own, since those describe the item after them.
        let at = self.comments_in(gap).map(|comment| comment.start).find(|&start| text.starts_line(start));
        let at = at.unwrap_or(next.start());
        let style = Style::of(self.document, at);
        let indentation = text.starts_line(at).then(|| text.indentation(at));
        let space = indentation.map_or(style.space.to_owned(), |indentation| [style.line_break, indentation].concat());
        let mut splices = Splices::default();
        let key = key.map(|key| style.key(key)).unwrap_or_default();
        splices.content(at..at, format!("{key}{}", style.value(value, indentation, &format!("{key},"))));
        splices.layout(at..at, format!(",{space}"));
        splices.apply(self.document)
    }

    /// Returns the index at which a new element goes: the end, but before any final placeholders. A placeholder may
    /// expand to nothing, and then a comma before it is still valid while a comma after it is not.
    pub fn push_index(self) -> usize {
        self.children()
            .enumerate()
            .filter(|(_, child)| !child.is_placeholder())
            .last()
            .map_or(0, |(index, _)| index + 1)
    }

    /// Appends a member to this object.
    pub fn insert(self, key: &str, value: &Value) -> Result<Document, EditError> {
        self.require(Kind::Object)?.append(Some(key), value)
    }

    pub(super) fn require(self, kind: Kind) -> Result<Self, EditError> {
        if self.kind() == kind { Ok(self) } else { Err(EditError::WrongTarget) }
    }

    fn append(self, key: Option<&str>, value: &Value) -> Result<Document, EditError> {
        let text = self.text();
        let (previous, last) = self.items().fold((None, None), |(_, last), item| (last, Some(item)));
        let tail = last.map_or(self.span.start + 1, |item| item.outer_end())..self.span.end - 1;
        // The new item goes after any comments, so that each comment stays beside the item that it describes.
        let mut at = syntax::tokens(text, tail.clone()).last().map_or(tail.start, |comment| comment.end);
        let style = Style::of(self.document, at);
        let placement = match last {
            Some(last) => self.placement_after(previous, last, at, &style),
            None => self.placement_of_first(at, &style),
        };

        let inline = matches!(placement, Placement::Inline(_));
        if !inline && text.break_at(text.skip_blanks(at)).is_some() {
            at = text.skip_blanks(at);
        }
        let mut splices = Splices::default();
        if let Some(last) = last.filter(|last| last.comma.is_none()) {
            match placement {
                Placement::Inline(_) => splices.layout(at..at, ","),
                Placement::OwnLine(_) => splices.layout(last.value.end..last.value.end, ","),
                Placement::CommaFirst(..) => {}
            }
        }
        let line_break = style.line_break;
        let (lead, indentation) = match &placement {
            Placement::Inline(space) => ((*space).to_owned(), text.closes_line(tail.end).then(|| text.indentation(at))),
            Placement::OwnLine(indentation) => (format!("{line_break}{indentation}"), Some(indentation.as_str())),
            Placement::CommaFirst(indentation, space) => (format!("{line_break}{indentation},{space}"), None),
        };
        splices.layout(at..at, lead);
        let key = key.map(|key| style.key(key)).unwrap_or_default();
        splices.content(at..at, format!("{key}{}", style.value(value, indentation, &key)));
        if last.map_or(style.trailing_commas && !inline, |last| last.comma.is_some()) {
            splices.layout(at..at, ",");
        }
        splices.apply(self.document)
    }

    fn placement_of_first(self, at: usize, style: &Style) -> Placement {
        let text = self.text();
        if !text.has_break(self.range()) {
            Placement::Inline(if self.range().len() > 2 { " " } else { "" })
        } else if let Some(comment) =
            syntax::tokens(text, self.span.start + 1..at).find(|comment| text.starts_line(comment.start))
        {
            Placement::OwnLine(self.deeper_of(text.indentation(comment.start), style))
        } else {
            Placement::OwnLine(self.deeper_of("", style))
        }
    }

    /// Returns `indentation` if it is deeper than that of this container's line, and otherwise one level more than that
    /// line's.
    fn deeper_of(self, indentation: &str, style: &Style) -> String {
        let own = self.text().indentation(self.span.start);
        if indentation.len() > own.len() { indentation.to_owned() } else { format!("{own}{}", style.step) }
    }

    fn placement_after(self, previous: Option<Item>, last: Item, at: usize, style: &Style) -> Placement {
        let text = self.text();
        let lead = previous.map_or(self.span.start + 1, |item| item.outer_end())..last.start();
        let indentation = text.indentation(last.start());
        let comma_first = previous.and_then(|item| item.comma).is_some_and(|comma| text.starts_line(comma))
            && text.skip_blanks(lead.start) == lead.end
            && last.comma.is_none();
        let after = last.value.end..at;
        if comma_first {
            Placement::CommaFirst(indentation.to_owned(), text.mask[lead].to_owned())
        } else if text.has_break(lead.clone()) {
            Placement::OwnLine(indentation.to_owned())
        } else if text.has_break(after.clone()) || self.ends_in_line_comment(after) {
            Placement::OwnLine(self.deeper_of(indentation, style))
        } else if previous.is_some() {
            Placement::Inline(if lead.is_empty() { "" } else { " " })
        } else {
            Placement::Inline(style.space)
        }
    }
}
