//! Comments that silence findings.

use std::collections::{HashMap, HashSet};

use super::source::{Source, Sources};
use crate::diagnostic::Diagnostic;

const MARKER: &str = "toolkit-ignore";

/// A code, and the line on which it is silenced. `None` stands for the whole file.
type Silence<'a> = (&'a str, Option<usize>);

pub fn apply(findings: &mut Vec<Diagnostic>, sources: &Sources, known_codes: &[&str]) {
    let silences: HashMap<_, _> = sources.iter().map(|(path, source)| (path, silences(source, known_codes))).collect();
    findings.retain(|finding| {
        let Some(location) = &finding.location else { return true };
        let is_silenced = |line| silences.get(&location.path).is_some_and(|all| all.contains(&(finding.code, line)));
        !is_silenced(None) && !is_silenced(location.line)
    });
}

/// A comment beside text is about its own line, and one that stands alone about the next line with text.
fn silences<'a>(source: &'a Source, known_codes: &[&str]) -> HashSet<Silence<'a>> {
    let mut silences = HashSet::new();
    let mut waiting = Vec::new();
    for (text, line) in source.text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
        let (before, comment) = text.split_once(MARKER).unwrap_or((text, ""));
        let (comment, after) = comment.split_once("-->").unwrap_or((comment, ""));
        let codes = comment.split([' ', '\t', ',', ':']).filter(|word| known_codes.contains(word));
        if comment.starts_with("-file") {
            silences.extend(codes.map(|code| (code, None)));
        } else {
            waiting.extend(codes);
        }
        if comment.is_empty() || before.chars().chain(after.chars()).any(char::is_alphanumeric) {
            silences.extend(waiting.drain(..).map(|code| (code, Some(line))));
        }
    }
    silences
}
