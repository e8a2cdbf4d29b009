//! Adds the top-level object to a file that has none, and removes it again.

use super::splice::Splices;
use super::syntax::Span;
use super::{Document, EditError};

impl Document {
    /// Adds an empty object to a file that has no value.
    pub fn add_root(&self) -> Result<Self, EditError> {
        if self.root.is_some() {
            return Err(EditError::WrongTarget);
        }
        let end = self.text.len();
        let line_break = self.text.break_near(end);
        // A file without a final line break stays without one, which tells `remove_root` what to undo.
        let on_new_line = end == self.text.start() || self.text.break_before(end).is_some();
        let (before, after) = if on_new_line { ("", line_break) } else { (line_break, "") };
        let mut splices = Splices::default();
        splices.layout(end..end, before);
        splices.content(end..end, format!("{{{line_break}}}"));
        splices.layout(end..end, after);
        splices.apply(self)
    }

    /// Undoes [`Self::add_root`].
    pub fn remove_root(&self) -> Result<Self, EditError> {
        let Span { start, end, .. } = self.root.ok_or(EditError::WrongTarget)?;
        let mut splices = Splices::default();
        splices.content(start..end, "");
        match (self.text.break_before(start), self.text.break_at(end)) {
            (_, Some(after)) => splices.layout(end..end + after.len(), ""),
            (Some(before), None) if end == self.text.len() => splices.layout(start - before.len()..start, ""),
            _ => {}
        }
        splices.apply(self)
    }
}
