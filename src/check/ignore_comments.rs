//! The `toolkit-ignore` comments that silence findings.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::source::Source;

const MARKER: &str = "toolkit-ignore";

pub struct IgnoreComment {
    /// The range in the source from the marker to the end of its last word.
    pub range: Range<usize>,
    pub scope: Scope,
    /// The words after the marker. Those that are no codes give a reason.
    pub words: Vec<Word>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    File,
    Line(usize),
}

pub struct Word {
    pub text: String,
    pub range: Range<usize>,
    is_used: AtomicBool,
}

impl Word {
    /// Whether it has silenced a finding so far.
    pub fn is_used(&self) -> bool {
        self.is_used.load(Ordering::Relaxed)
    }
}

impl IgnoreComment {
    pub fn all_in(source: &Source) -> Vec<Self> {
        let mut lines: Vec<_> = source.text.match_indices(MARKER).map(|(offset, _)| source.line_at(offset)).collect();
        lines.dedup();
        lines.into_iter().filter_map(|line| Self::on_line(source, line)).collect()
    }

    fn on_line(source: &Source, line: usize) -> Option<Self> {
        let start = source.find(MARKER, source.line_range(line)?)?.start;
        let (_, comment, _) = split(source.line(line)?)?;
        let mut offset = start + MARKER.len();
        let mut words = Vec::new();
        for piece in comment.split_inclusive(is_separator) {
            let text = piece.trim_end_matches(is_separator);
            if !text.is_empty() && text != "-file" {
                words.push(Word { text: text.to_owned(), range: offset..offset + text.len(), is_used: false.into() });
            }
            offset += piece.len();
        }
        // A comment that stands alone is about the next line with text.
        let is_skipped = |line: &usize| source.line(*line).is_some_and(|text| !has_own_text(text));
        let target = || line + (line..=source.line_at(source.text.len())).take_while(is_skipped).count();
        let scope = if comment.starts_with("-file") { Scope::File } else { Scope::Line(target()) };
        Some(Self { range: start..start + MARKER.len() + comment.trim_end().len(), scope, words })
    }

    /// Tells whether this silences a finding with `code` on `line`, and remembers if it does.
    pub fn silences(&self, code: &str, line: Option<usize>) -> bool {
        let is_in_scope = self.scope == Scope::File || Some(self.scope) == line.map(Scope::Line);
        let word = self.words.iter().find(|word| is_in_scope && word.text == code);
        word.inspect(|word| word.is_used.store(true, Ordering::Relaxed)).is_some()
    }
}

/// Splits a line into what comes before the marker, the rest of the comment, and what follows the comment.
fn split(line: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = line.split_once(MARKER)?;
    let (comment, after) = rest.split_once("-->").unwrap_or((rest, ""));
    Some((before, comment, after))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ':'
}

fn has_own_text(line: &str) -> bool {
    match split(line) {
        Some((before, _, after)) => before.chars().chain(after.chars()).any(char::is_alphanumeric),
        None => !line.trim().is_empty(),
    }
}
