//! Rules that wait for files which the repository does not have.

use std::cell::LazyCell;

use crate::check::document::Document;
use crate::check::{Finding, Subject};
use crate::engine::{Delivery, Text};
use crate::repository::Ignored;

pub fn find(subject: &Subject) -> Vec<Finding> {
    let ignored = LazyCell::new(|| Ignored::of(&subject.repository));
    let is_dead = |document: &&Document| {
        let Text { delivery, globs, matches_a_file, .. } = &document.text;
        document.own_path.is_some()
            && *delivery == Delivery::Conditional
            && !globs.is_empty()
            && !matches_a_file
            // The agent may well touch files that git ignores, and the walk leaves those out.
            && !globs.iter().any(|glob| ignored.has(glob))
    };
    subject.documents.iter().filter(is_dead).map(finding).collect()
}

fn finding(Document { text, source, .. }: &Document) -> Finding {
    let line = text.globs.first().and_then(|glob| source.text.find(glob)).map(|offset| source.line_at(offset));
    let globs: Vec<_> = text.globs.iter().map(|glob| format!("`{glob}`")).collect();
    let message = format!("no file matches {}", globs.join(", "));
    Finding::new(&text.path, line, message, "correct the globs, or delete the rule if its files are gone")
}
