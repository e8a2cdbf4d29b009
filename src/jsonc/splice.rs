//! Applies byte replacements to a document, and checks the result. Every edit goes through here.

use std::ops::Range;

use super::syntax;
use super::text::Text;
use super::{Document, EditError};

/// Replacements of byte ranges. Those at the same offset apply in the order they were added.
#[derive(Default)]
pub struct Splices(Vec<Splice>);

struct Splice {
    range: Range<usize>,
    with: Vec<u8>,
    is_content: bool,
}

impl Splices {
    /// Adds a part of the intended change.
    pub fn content(&mut self, range: Range<usize>, with: impl Into<Vec<u8>>) {
        self.0.push(Splice { range, with: with.into(), is_content: true });
    }

    /// Adds a change that may touch only commas and white space.
    pub fn layout(&mut self, range: Range<usize>, with: impl Into<Vec<u8>>) {
        self.0.push(Splice { range, with: with.into(), is_content: false });
    }

    /// Lists the replaced ranges in order. Ranges that touch are merged.
    pub fn ranges(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<_> =
            self.0.iter().map(|splice| splice.range.clone()).filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, last| {
            let meets = next.start <= last.end;
            last.end = if meets { last.end.max(next.end) } else { last.end };
            meets
        });
        ranges
    }

    /// Returns the edited document, provided that it parses and that its keys, values and
    /// comments are those that the content splices alone would give.
    pub fn apply(mut self, document: &Document) -> Result<Document, EditError> {
        self.0.sort_by_key(|splice| splice.range.start);
        let edited = Document::parse(splice(document.bytes(), self.0.iter(), b""))?;
        // For this comparison each new piece gets lines of its own, so it can neither become part of a comment nor
        // merge with a neighbouring token.
        let content = self.0.iter().filter(|splice| splice.is_content);
        let intended = Text::new(splice(document.bytes(), content, b"\n"));
        if significant_tokens(&edited.text).eq(significant_tokens(&intended)) {
            Ok(edited)
        } else {
            Err(EditError::SideEffect)
        }
    }
}

fn splice<'a>(old: &[u8], splices: impl Iterator<Item = &'a Splice>, margin: &[u8]) -> Vec<u8> {
    let mut new = Vec::with_capacity(old.len() + 1024);
    let mut done = 0;
    for Splice { range, with, .. } in splices {
        for part in [&old[done..range.start.max(done)], margin, with, margin] {
            new.extend_from_slice(part);
        }
        done = done.max(range.end);
    }
    new.extend_from_slice(&old[done..]);
    new
}

/// Lists every token except the commas, which the parser has already checked.
fn significant_tokens(text: &Text) -> impl Iterator<Item = &[u8]> {
    syntax::tokens(text, 0..text.len()).map(|token| &text.bytes[token]).filter(|token| token != b",")
}
