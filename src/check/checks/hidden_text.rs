//! Characters that a model reads and a reviewer does not see.

use std::collections::BTreeSet;
use std::path::Path;

use crate::check::finding::Finding;
use crate::check::input::Input;
use crate::check::invisible::hidden_in;
use crate::check::metadata::Check;
use crate::check::source::{Edit, Source};
use crate::diagnostic::Severity;

pub const CHECK: Check = Check {
    code: "hidden-text",
    severity: Severity::Error,
    summary: "A file has invisible characters, which can carry instructions past a review.",
    find,
};

const ESCAPE: char = '\u{1B}';

fn find(input: &Input) -> Vec<Finding> {
    let in_documents = input.documents.iter().flat_map(|document| find_in(&document.path, &document.source, &[]));
    // A server may be a compiled program, a skill may have pictures, and a script may colour its output.
    let supporting = input.supporting_files.iter().filter_map(|path| input.sources.get_key_value(path));
    let in_supporting = supporting
        .filter(|(_, source)| !source.text.contains('\0'))
        .flat_map(|(path, source)| find_in(path, source, &[ESCAPE]))
        // In code, deleting a character may change what a string or a pattern means.
        .map(|finding| finding.repaired_by([]));
    in_documents.chain(in_supporting).collect()
}

fn find_in(path: &Path, source: &Source, allowed: &[char]) -> Vec<Finding> {
    let finding = |line: usize| {
        let mut hidden = hidden_in(source.line(line)?);
        hidden.retain(|(_, character)| !allowed.contains(character));
        let (_, first) = *hidden.first()?;
        let more = if hidden.len() > 1 { format!(", and {} more", hidden.len() - 1) } else { String::new() };
        let message = format!("this line hides {} (U+{:04X}){more}", name(first), u32::from(first));
        let fix = "delete what is invisible, and find out how it got there";
        let start = source.line_range(line)?.start;
        // A vertical tab still keeps two words apart.
        let delete = |(offset, character): (usize, char)| Edit {
            range: start + offset..start + offset + character.len_utf8(),
            replacement: if character.is_whitespace() { " " } else { "" }.to_owned(),
        };
        Some(Finding::new(path, Some(line), message, fix).about(first).repaired_by(hidden.into_iter().map(delete)))
    };
    let lines: BTreeSet<_> = source.invisible.iter().map(|character| source.line_at(character.start)).collect();
    lines.into_iter().filter_map(finding).collect()
}

fn name(character: char) -> &'static str {
    match character {
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => "a bidirectional control",
        '\u{E0000}'..='\u{E007F}' => "a tag character",
        _ if character.is_control() => "a control character",
        _ => "an invisible character",
    }
}
