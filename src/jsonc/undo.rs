//! Taking strings out of an array in a way that can be undone byte for byte.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Document, EditError, Kind, Node};

/// Text that was removed, and where it belongs in what is left, counted from the array's `[`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    at: usize,
    text: String,
}

impl Node<'_> {
    /// Removes the elements of this array that are among `strings`.
    pub fn cut_strings(self, strings: &[String]) -> Result<(Document, Vec<Cut>), EditError> {
        let strings: HashSet<_> = strings.iter().collect();
        let doomed: Vec<_> =
            self.children().map(|child| child.as_string().is_some_and(|text| strings.contains(&text))).collect();
        let splices = self.require(Kind::Array)?.removal(|index, _| doomed[index]);
        let mut removed = self.span.start;
        let cut = |range: std::ops::Range<usize>| {
            let (at, text) = (range.start - removed, String::from_utf8_lossy(&self.text().bytes[range.clone()]).into());
            removed += range.len();
            Cut { at, text }
        };
        let cuts = splices.ranges().into_iter().map(cut).collect();
        Ok((splices.apply(self.document)?, cuts))
    }

    /// The document from which [`Self::cut_strings`] made this one, if `cuts` give one. They may be
    /// anything: the result has all of `strings`, and no other change that cutting them would not undo.
    pub fn restore_strings(self, strings: &[String], cuts: &[Cut]) -> Option<Document> {
        let (bytes, start) = (self.document.bytes(), self.span.start);
        let (mut restored, mut done) = (Vec::new(), 0);
        for Cut { at, text } in cuts {
            let at = start.checked_add(*at).filter(|at| (start + 1..self.span.end).contains(at))?;
            restored.extend([bytes.get(done..at)?, text.as_bytes()].concat());
            done = at;
        }
        restored.extend(&bytes[done..]);
        let restored = Document::parse(restored).ok()?;
        let list = self.within(&restored).ok()?;
        let present: HashSet<_> = list.children().filter_map(Node::as_string).collect();
        let is_exact =
            strings.iter().all(|text| present.contains(text)) && list.cut_strings(strings).ok()?.0.bytes() == bytes;
        is_exact.then_some(restored)
    }
}
