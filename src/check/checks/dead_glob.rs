//! Rules that wait for files which the repository does not have.

use std::cell::LazyCell;

use crate::check::Input;
use crate::check::document::Document;
use crate::check::finding::Finding;
use crate::engine::{Delivery, Text};
use crate::project::git::Ignores;

pub fn find(input: &Input) -> Vec<Finding> {
    let ignores = LazyCell::new(|| Ignores::around(&input.repository.root));
    let is_dead = |document: &&Document| {
        let Text { delivery, globs, matches_a_file, .. } = &document.text;
        document.own_path.is_some()
            && *delivery == Delivery::Conditional
            && !globs.is_empty()
            && !matches_a_file
            // The agent may well touch files that git ignores, and the walk leaves those out.
            && !globs.iter().any(|glob| input.repository.is_ignored(glob, &ignores))
    };
    input.documents.iter().filter(is_dead).map(finding).collect()
}

fn finding(Document { text, source, .. }: &Document) -> Finding {
    let line = text.globs.first().and_then(|glob| source.text.find(glob)).map(|offset| source.line_at(offset));
    let globs: Vec<_> = text.globs.iter().map(|glob| format!("`{glob}`")).collect();
    let message = format!("no file matches {}", globs.join(", "));
    Finding::new(&text.path, line, message, "correct the globs, or delete the rule if its files are gone")
}
