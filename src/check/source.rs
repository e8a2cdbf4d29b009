//! The text of a file that findings point into, and edits to it.

use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::invisible::invisible_ranges;
use crate::project::read_file;

/// Replaces a range of [`Source::text`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn delete(range: Range<usize>) -> Self {
        Self { range, replacement: String::new() }
    }
}

pub struct Source {
    /// The file's text without a byte order mark, and with `\n` for every line break.
    pub text: String,
    /// The file as it was read.
    pub bytes: Vec<u8>,
    /// The range in `text` of each invisible character.
    pub invisible: Vec<Range<usize>>,
    line_starts: Vec<usize>,
}

impl Source {
    /// A file that cannot be read is empty here, since the engine reports it.
    pub fn read(path: &Path) -> Self {
        Self::new(read_file(path).ok().flatten().map(|(bytes, _)| bytes).unwrap_or_default())
    }

    pub fn new(bytes: Vec<u8>) -> Self {
        let text = UTF_8.decode(&bytes).0;
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect();
        Self { invisible: invisible_ranges(&text), text, bytes, line_starts }
    }

    /// Lines count from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    /// The range of a line in the text, without its line break.
    pub fn line_range(&self, number: usize) -> Option<Range<usize>> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        Some(start..self.line_starts.get(number).map_or(self.text.len(), |next| next - 1))
    }

    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.get(self.line_range(number)?)
    }

    /// Finds the first `needle` within a range of the text.
    pub fn find(&self, needle: &str, within: Range<usize>) -> Option<Range<usize>> {
        let start = within.start + self.text.get(within)?.find(needle)?;
        Some(start..start + needle.len())
    }

    /// Whether the bytes can be restored from the text, which they cannot if some were not valid.
    pub fn is_editable(&self) -> bool {
        !UTF_8.decode(&self.bytes).2
    }

    /// Returns the file's bytes with `edits` made, which are sorted by their starts. The encoding, the byte order mark
    /// and every line break stay as they are.
    pub fn edited<'a>(&self, edits: impl Iterator<Item = &'a Edit>) -> Vec<u8> {
        let (original, encoding, _) = UTF_8.decode(&self.bytes);
        // These are the offsets in `text` of the line breaks that take two bytes in the original.
        let wide_breaks: Vec<_> =
            original.match_indices("\r\n").enumerate().map(|(earlier, (offset, _))| offset - earlier).collect();
        let in_original = |offset: usize| offset + wide_breaks.partition_point(|at| *at < offset);

        let (mut edited, mut copied) = (String::new(), 0);
        for Edit { range, replacement } in edits {
            // The deletions of two neighbouring words may both take the space between them.
            edited += &original[copied..in_original(range.start).max(copied)];
            edited += replacement;
            copied = in_original(range.end);
        }
        edited += &original[copied..];

        let mark = &self.bytes[..Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length)];
        let to_bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        let body =
            if encoding == UTF_8 { edited.into_bytes() } else { edited.encode_utf16().flat_map(to_bytes).collect() };
        [mark, &body].concat()
    }
}
