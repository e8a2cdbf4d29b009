//! Making a value equal another by changing only what differs. Comments survive, but for those within
//! an element that is removed.

use std::ops::Range;

use serde_json::{Map, Value};

use super::splice::Splices;
use super::style::Style;
use super::syntax::{self, Item};
use super::{Document, EditError, Kind, Node};

impl Node<'_> {
    /// Edits this value into `wanted`. What they have in common stays as it is written.
    pub fn reconcile(self, wanted: &Value) -> Result<Document, EditError> {
        let current = self.to_value();
        match (&current, wanted) {
            _ if current == *wanted => Ok(self.document.clone()),
            (Value::String(_), Value::Array(elements)) if elements.contains(&current) => {
                let listed = self.replace_source([b"[", self.bytes(), b"]"].concat())?;
                self.within(&listed)?.reconcile(wanted)
            }
            // Nothing in it is the writer's own, so it can be laid out afresh, as a formatter would.
            _ if self.is_plain() => self.replace(wanted),
            (Value::Object(current), Value::Object(wanted)) => self.reconcile_members(current, wanted),
            (Value::Array(current), Value::Array(wanted)) => self.reconcile_elements(current, wanted),
            _ => self.replace_source([self.lifted_comments(self.range()), self.rendering(wanted).into()].concat()),
        }
    }

    /// Whether this value is written just as we would write it.
    pub fn is_plain(self) -> bool {
        self.bytes() == self.rendering(&self.to_value()).as_bytes()
    }

    /// Removes `key` from this object, however often it is there. Comments within it stay behind.
    pub fn remove_member(self, key: &str) -> Result<Document, EditError> {
        let mut splices = Splices::default();
        for item in self.require(Kind::Object)?.items().filter(|item| self.has_key(item, key)) {
            splices.content(item.start()..item.start(), self.lifted_comments(item.start()..item.value.end));
        }
        let lifted = splices.apply(self.document)?;
        let object = self.within(&lifted)?;
        object.remove(|_, item: &Item| object.has_key(item, key))
    }

    /// Moves the member `key` of this object into the object at `under`, which takes its place if there is none.
    pub fn nest(self, key: &str, under: &str) -> Result<Document, EditError> {
        let member = self.items().filter(|item| self.has_key(item, key)).last().ok_or(EditError::WrongTarget)?;
        if let Some(object) = self.get(under) {
            let document = object.insert(key, &Node { span: member.value, ..self }.to_value())?;
            return self.within(&document)?.remove_member(key);
        }
        let (start, end) = (member.start(), member.value.end);
        let style = Style::of(self.document, start);
        let mut splices = Splices::default();
        splices.content(start..start, format!("{}{{{}", style.key(under), style.space));
        splices.content(end..end, format!("{}}}", style.space));
        splices.apply(self.document)
    }

    fn reconcile_members(
        self,
        current: &Map<String, Value>,
        wanted: &Map<String, Value>,
    ) -> Result<Document, EditError> {
        let mut document = self.document.clone();
        for (key, value) in wanted.iter().filter(|(key, value)| current.get(*key) != Some(value)) {
            let object = self.within(&document)?;
            document = object.get(key).map_or_else(|| object.insert(key, value), |child| child.reconcile(value))?;
        }
        for key in current.keys().filter(|key| !wanted.contains_key(*key)) {
            document = self.within(&document)?.remove_member(key)?;
        }
        Ok(document)
    }

    fn reconcile_elements(self, current: &[Value], wanted: &[Value]) -> Result<Document, EditError> {
        let mut missing = wanted.iter().peekable();
        let stays: Vec<_> = current.iter().map(|element| missing.next_if_eq(&element).is_some()).collect();
        // Adding comes first, so that the new elements can follow the layout of the old.
        let (first_new, added) = (self.push_index(), missing.len());
        let document =
            missing.try_fold(self.document.clone(), |document, value| self.within(&document)?.push(value))?;
        let stays = [&stays[..first_new], &vec![true; added], &stays[first_new..]].concat();
        self.within(&document)?.remove_elements(|index| !stays[index])
    }

    /// This value in a `document` that differs from its own only from this value's start on.
    pub(super) fn within(self, document: &Document) -> Result<Node<'_>, EditError> {
        Ok(Node { document, span: syntax::value_at(&document.text, self.span.start)? })
    }

    /// The comments in `range`, written so that they can stand before it.
    fn lifted_comments(self, range: Range<usize>) -> Vec<u8> {
        let text = self.text();
        let new_line = [text.break_near(range.start), text.indentation(range.start)].concat();
        let is_on_own_line = text.leads_line(range.start);
        let lift = |comment: Range<usize>| {
            let ends_line = is_on_own_line || text.mask[comment.clone()].starts_with("//");
            [&text.bytes[comment], if ends_line { new_line.as_bytes() } else { b" " }].concat()
        };
        self.comments_in(range).flat_map(lift).collect()
    }
}
