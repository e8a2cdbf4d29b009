//! Makes a value equal to another by changing only what differs. Comments survive, except those inside a removed
//! element.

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
                self.find_in(&listed)?.reconcile(wanted)
            }
            // The value has no comment and no layout of its own, so it can be formatted afresh.
            _ if self.has_default_layout() => self.replace(wanted),
            (Value::Object(current), Value::Object(wanted)) => self.reconcile_members(current, wanted),
            (Value::Array(current), Value::Array(wanted)) => self.reconcile_elements(current, wanted),
            _ => self.replace_source([self.extract_comments(self.range()), self.render(wanted).into()].concat()),
        }
    }

    /// Tells whether this value is written exactly as we would format it.
    pub fn has_default_layout(self) -> bool {
        self.bytes() == self.render(&self.to_value()).as_bytes()
    }

    /// Removes `key` from this object, however often it is there. Comments within it stay behind.
    pub fn remove_member(self, key: &str) -> Result<Document, EditError> {
        let mut splices = Splices::default();
        for item in self.require(Kind::Object)?.items().filter(|item| self.has_key(item, key)) {
            splices.content(item.start()..item.start(), self.extract_comments(item.start()..item.value.end));
        }
        let with_comments_moved = splices.apply(self.document)?;
        let object = self.find_in(&with_comments_moved)?;
        object.remove(|_, item: &Item| object.has_key(item, key))
    }

    /// Moves the member `key` of this object into the object at `under`. If there is no such object, one is created in
    /// the member's place.
    pub fn nest(self, key: &str, under: &str) -> Result<Document, EditError> {
        let member = self.items().filter(|item| self.has_key(item, key)).last().ok_or(EditError::WrongTarget)?;
        if let Some(object) = self.get(under) {
            let document = object.insert(key, &Node { span: member.value, ..self }.to_value())?;
            return self.find_in(&document)?.remove_member(key);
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
            let object = self.find_in(&document)?;
            document = object.get(key).map_or_else(|| object.insert(key, value), |child| child.reconcile(value))?;
        }
        for key in current.keys().filter(|key| !wanted.contains_key(*key)) {
            document = self.find_in(&document)?.remove_member(key)?;
        }
        Ok(document)
    }

    fn reconcile_elements(self, current: &[Value], wanted: &[Value]) -> Result<Document, EditError> {
        let mut missing = wanted.iter().peekable();
        let stays: Vec<_> = current.iter().map(|element| missing.next_if_eq(&element).is_some()).collect();
        // Adding comes first, so that the new elements can follow the layout of the old.
        let (first_new, added) = (self.push_index(), missing.len());
        let document =
            missing.try_fold(self.document.clone(), |document, value| self.find_in(&document)?.push(value))?;
        let stays = [&stays[..first_new], &vec![true; added], &stays[first_new..]].concat();
        self.find_in(&document)?.remove_elements(|index| !stays[index])
    }

    /// Finds this node in an edited `document`. The edit must not have changed anything before the node's start.
    pub(super) fn find_in(self, document: &Document) -> Result<Node<'_>, EditError> {
        Ok(Node { document, span: syntax::value_at(&document.text, self.span.start)? })
    }

    /// Returns the comments in `range`, formatted so that they can be inserted just before it.
    fn extract_comments(self, range: Range<usize>) -> Vec<u8> {
        let text = self.text();
        let new_line = [text.break_near(range.start), text.indentation(range.start)].concat();
        let is_on_own_line = text.starts_line(range.start);
        let format_comment = |comment: Range<usize>| {
            let ends_line = is_on_own_line || text.mask[comment.clone()].starts_with("//");
            [&text.bytes[comment], if ends_line { new_line.as_bytes() } else { b" " }].concat()
        };
        self.comments_in(range).flat_map(format_comment).collect()
    }
}
