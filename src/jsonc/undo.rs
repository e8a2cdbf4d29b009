//! Removes strings from an array, or an empty array from an object, so that they can be put back byte for byte.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Document, EditError, Kind, Node};

/// Text that was removed, and the offset at which it belongs in the remaining text, counted from the array's `[`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    at: usize,
    text: String,
}

/// What it takes to put back a member whose value was an empty list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EmptyList {
    /// The key of the next member, if there was one.
    before: Option<String>,
    /// The white space between the brackets.
    space: String,
}

impl Node<'_> {
    /// Removes the member `key` of this object if it is an empty list and can be put back byte for byte.
    /// It cannot if a comment belongs to it, for example.
    pub fn cut_empty_list(self, key: &str) -> Option<(Document, EmptyList)> {
        let source = self.get(key)?.source();
        let space = source.strip_prefix('[')?.strip_suffix(']')?.to_owned();
        let before = self.members().map(|(name, _)| name).skip_while(|name| name != key).nth(1);
        let (document, list) = (self.remove_if_empty(key).ok()??, EmptyList { before, space });
        let restored = self.find_in(&document).ok()?.restore_empty_list(key, &list).ok()?;
        (restored.bytes() == self.document.bytes()).then_some((document, list))
    }

    /// Undoes [`Self::cut_empty_list`]. Whatever `list` holds, this adds only `key` and an empty list.
    pub fn restore_empty_list(self, key: &str, list: &EmptyList) -> Result<Document, EditError> {
        let index = self.members().take_while(|(name, _)| Some(name) != list.before.as_ref()).count();
        let document = self.require(Kind::Object)?.insert_at(index, Some(key), &serde_json::json!([]))?;
        let space: String = list.space.chars().filter(|character| " \t\r\n".contains(*character)).collect();
        self.find_in(&document)?.get(key).ok_or(EditError::WrongTarget)?.replace_source(format!("[{space}]").into())
    }

    /// Removes the elements of this array that are among `strings`.
    pub fn cut_strings(self, strings: &[String]) -> Result<(Document, Vec<Cut>), EditError> {
        let strings: HashSet<_> = strings.iter().collect();
        let should_remove: Vec<_> =
            self.children().map(|child| child.as_string().is_some_and(|text| strings.contains(&text))).collect();
        let splices = self.require(Kind::Array)?.removal(|index, _| should_remove[index]);
        let mut removed = self.span.start;
        let cut = |range: std::ops::Range<usize>| {
            let (at, text) = (range.start - removed, String::from_utf8_lossy(&self.text().bytes[range.clone()]).into());
            removed += range.len();
            Cut { at, text }
        };
        let cuts = splices.ranges().into_iter().map(cut).collect();
        Ok((splices.apply(self.document)?, cuts))
    }

    /// Undoes [`Self::cut_strings`]. `cuts` come from a receipt and are not trusted. So this returns `None` unless the
    /// result contains all of `strings`, and cutting them again gives exactly this document.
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
        let list = self.find_in(&restored).ok()?;
        let present: HashSet<_> = list.children().filter_map(Node::as_string).collect();
        let is_exact =
            strings.iter().all(|text| present.contains(text)) && list.cut_strings(strings).ok()?.0.bytes() == bytes;
        is_exact.then_some(restored)
    }
}
