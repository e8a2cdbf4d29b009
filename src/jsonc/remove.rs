//! Removes items from an array or an object, together with their commas and white space. Comments beside an item stay.

use super::splice::Splices;
use super::syntax::Item;
use super::{Document, EditError, Kind, Node};

/// Neighbouring items that are removed together, because no comment stands between them.
struct Run {
    first: Item,
    last: Item,
    /// The item before the run, and whether that one stays.
    previous: Option<(Item, bool)>,
}

impl Node<'_> {
    /// Removes the elements of this array whose indices `should_remove` selects.
    pub fn remove_elements(self, should_remove: impl Fn(usize) -> bool) -> Result<Document, EditError> {
        self.require(Kind::Array)?.remove(|index, _| should_remove(index))
    }

    /// Removes the member `key` of this object if it is an empty array or object. It stays if it contains a comment, or
    /// if removing it would bring an earlier duplicate of the key into force.
    pub fn remove_if_empty(self, key: &str) -> Result<Option<Document>, EditError> {
        let mut members = self.items().filter(|item| self.has_key(item, key));
        let (Some(member), None) = (members.next(), members.next()) else { return Ok(None) };
        let value = Node { span: member.value, ..self };
        let is_empty = matches!(value.kind(), Kind::Array | Kind::Object)
            && value.is_empty()
            && !self.has_comments_in(member.start()..member.value.end);
        is_empty.then(|| self.remove(|_, item| item.start() == member.start())).transpose()
    }

    pub(super) fn remove(self, should_remove: impl Fn(usize, &Item) -> bool) -> Result<Document, EditError> {
        self.removal(should_remove).apply(self.document)
    }

    pub(super) fn removal(self, should_remove: impl Fn(usize, &Item) -> bool) -> Splices {
        let mut runs: Vec<Run> = Vec::new();
        let mut previous: Option<(Item, bool)> = None;
        let mut last_kept = None;
        for (index, item) in self.items().enumerate() {
            let stays = !should_remove(index, &item);
            match (runs.last_mut(), previous) {
                _ if stays => last_kept = Some(item),
                (Some(run), Some((before, false))) if !self.has_comments_in(before.value.end..item.start()) => {
                    run.last = item;
                }
                _ => runs.push(Run { first: item, last: item, previous }),
            }
            previous = Some((item, stays));
        }

        let mut splices = Splices::default();
        for run in &runs {
            self.cut(run, &mut splices);
        }
        // A container without a trailing comma must not gain one.
        if let Some((Item { comma: None, .. }, false)) = previous
            && let Some(comma) = last_kept.and_then(|item| item.comma)
        {
            splices.layout(comma..comma + 1, "");
        }
        splices
    }

    fn cut(self, run: &Run, splices: &mut Splices) {
        let text = self.text();
        let (start, end) = (run.first.start(), run.last.value.end);
        splices.content(start..end, "");

        let adjoining_comma = run.last.comma.filter(|&comma| text.skip_blanks(end) == comma);
        let leading_comma = (run.previous)
            .and_then(|(item, stays)| item.comma.filter(|_| stays))
            .filter(|&comma| text.starts_line(comma) && text.skip_blanks(comma + 1) == start);
        let (head, tail) = match (leading_comma, adjoining_comma) {
            (_, Some(comma)) => (start, comma + 1),
            (Some(comma), None) => (comma, end),
            (None, None) => {
                if let Some(comma) = run.last.comma {
                    splices.layout(comma..comma + 1, "");
                }
                (start, end)
            }
        };

        let (left, right) = (text.skip_blanks_back(head), text.skip_blanks(tail));
        let ends_line = text.break_at(right).is_some();
        let meets_bracket = right == self.span.end - 1;
        let lead = run.previous.map_or(self.span.start + 1, |(item, _)| item.value.end)..head;
        let (from, to) = match text.break_before(left) {
            Some(line_break) if ends_line => (left - line_break.len(), right),
            Some(line_break) if meets_bracket && !self.ends_in_line_comment(lead) => (left - line_break.len(), tail),
            None if ends_line || meets_bracket || run.last.comma.is_none() => (left, tail),
            _ => (head, right),
        };
        splices.layout(from..start, "");
        splices.layout(end..to, "");
    }
}
