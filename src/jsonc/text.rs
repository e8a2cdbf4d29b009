//! Raw bytes, and a view of them that a JSONC scanner can read.

use std::ops::Range;

use super::Position;

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// A file's bytes, and an ASCII mask of the same length, so that an offset is valid in both.
///
/// The scanner reads the mask. The mask hides what a config may hold but the scanner rejects: a BOM, bytes that are not
/// UTF-8, unpaired surrogates, and `{env:…}` or `{file:…}` placeholders, which become digits. It also replaces vertical
/// tabs and form feeds, which the scanner would skip although OpenCode rejects them.
#[derive(Clone, Debug)]
pub struct Text {
    pub bytes: Vec<u8>,
    pub mask: String,
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut mask = String::with_capacity(bytes.len());
        if bytes.starts_with(BOM) {
            mask.push_str("   ");
        }
        let mut unclosed_until = 0;
        while let Some(rest @ [byte, ..]) = bytes.get(mask.len()..) {
            match rest {
                [b'{', b'e', b'n', b'v', b':', ..] | [b'{', b'f', b'i', b'l', b'e', b':', ..]
                    if mask.len() >= unclosed_until =>
                {
                    let length = placeholder_length(rest);
                    if rest.get(length) == Some(&b'}') {
                        mask.extend(std::iter::repeat_n('1', length + 1));
                    } else {
                        // Searching again from each `{` of this stretch would take quadratic time.
                        unclosed_until = mask.len() + length;
                    }
                }
                [b'\\', b'u', b'd' | b'D', ..] => mask.push_str("\\u0"),
                [0x0B | 0x0C, ..] => mask.push('\x01'),
                [0x80..=0xFF, ..] => mask.push('?'),
                _ => mask.push(char::from(*byte)),
            }
        }
        Self { bytes, mask }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Returns the offset at which the content starts, which is after the BOM if there is one.
    pub fn start(&self) -> usize {
        if self.bytes.starts_with(BOM) { BOM.len() } else { 0 }
    }

    pub fn byte(&self, offset: usize) -> Option<u8> {
        self.bytes.get(offset).copied()
    }

    pub fn has_break(&self, range: Range<usize>) -> bool {
        self.bytes[range].iter().copied().any(is_break)
    }

    /// Returns the end of the spaces and tabs that start at `offset`.
    pub fn skip_blanks(&self, offset: usize) -> usize {
        offset + self.bytes[offset..].iter().take_while(|byte| is_blank(**byte)).count()
    }

    /// Returns the start of the spaces and tabs that end at `offset`.
    pub fn skip_blanks_back(&self, offset: usize) -> usize {
        offset - self.bytes[..offset].iter().rev().take_while(|byte| is_blank(**byte)).count()
    }

    /// Returns the line break that starts at `offset`.
    pub fn break_at(&self, offset: usize) -> Option<&'static str> {
        LINE_BREAKS.into_iter().find(|end| self.bytes[offset..].starts_with(end.as_bytes()))
    }

    /// Returns the line break that ends at `offset`.
    pub fn break_before(&self, offset: usize) -> Option<&'static str> {
        LINE_BREAKS.into_iter().find(|end| self.bytes[..offset].ends_with(end.as_bytes()))
    }

    /// Returns the kind of line break in use around `offset`.
    pub fn break_near(&self, offset: usize) -> &'static str {
        let next = || (offset..self.len()).find_map(|at| self.break_at(at));
        self.break_before(self.line_start(offset)).or_else(next).unwrap_or("\n")
    }

    /// Tells whether only indentation stands between a line break and `offset`.
    pub fn starts_line(&self, offset: usize) -> bool {
        self.break_before(self.skip_blanks_back(offset)).is_some()
    }

    /// Tells whether nothing but the end of a list stands between `offset` and the next line.
    pub fn closes_line(&self, offset: usize) -> bool {
        let closing = self.bytes[offset..].iter().take_while(|byte| b" \t],".contains(byte)).count();
        self.break_at(offset + closing).is_some()
    }

    /// Returns the indentation of the line that holds `offset`.
    pub fn indentation(&self, offset: usize) -> &str {
        let start = self.line_start(offset);
        &self.mask[start..self.skip_blanks(start)]
    }

    pub fn position(&self, offset: usize) -> Position {
        let start = self.line_start(offset);
        let before = &self.mask[..start];
        Position {
            line: 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count(),
            column: 1 + String::from_utf8_lossy(&self.bytes[start..offset]).chars().count(),
        }
    }

    pub fn line_start(&self, offset: usize) -> usize {
        let line_break = self.bytes[..offset].iter().copied().rposition(is_break);
        line_break.map_or(self.start().min(offset), |at| at + 1)
    }
}

const LINE_BREAKS: [&str; 3] = ["\r\n", "\n", "\r"];

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Returns the offset of the `}` that closes the placeholder at the start of `text`, or of whatever ends its string,
/// comment or line first.
fn placeholder_length(text: &[u8]) -> usize {
    (0..text.len())
        .find(|&at| matches!(text[at..], [b'}' | b'"' | b'\n' | b'\r', ..] | [b'*', b'/', ..]))
        .unwrap_or(text.len())
}
