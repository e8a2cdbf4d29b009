//! Turns the edits of findings into a plan, which the installer applies all or nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::finding::Reported;
use super::input::Input;
use super::secrets::redact;
use super::source::{Edit, Source};
use crate::diagnostic::Diagnostic;
use crate::installer::plan::{Action, Change, FileKind, Plan};
use crate::installer::{self, Notice, Request};
use crate::paths::resolve;
use crate::project::temporary;

#[derive(Default)]
pub struct Repairs {
    /// The findings that the changes repair.
    pub findings: Vec<Diagnostic>,
    pub files: Vec<RepairedFile>,
}

pub struct RepairedFile {
    /// The path without links.
    pub path: PathBuf,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Repairs {
    /// Where the edits of two findings overlap, the later finding waits for the next run.
    pub fn of(input: &Input, findings: &[Reported]) -> Self {
        let mut repairs = Self::default();
        let mut by_file: BTreeMap<PathBuf, (&Source, Vec<&Edit>)> = BTreeMap::new();
        for Reported { diagnostic, edits } in findings.iter().filter(|finding| finding.is_fixable()) {
            let Some((path, source)) =
                diagnostic.location.as_ref().and_then(|at| input.sources.get_key_value(&at.path))
            else {
                continue;
            };
            let (_, accepted) = by_file.entry(resolve(path)).or_insert((source, Vec::new()));
            let overlaps = |a: &Edit, b: &Edit| a.range.start < b.range.end && b.range.start < a.range.end;
            if !edits.iter().any(|edit| accepted.iter().any(|other| overlaps(edit, other))) {
                accepted.extend(edits);
                repairs.findings.push(diagnostic.clone());
            }
        }
        for (path, (source, mut edits)) in by_file {
            edits.sort_by_key(|edit| edit.range.start);
            edits.dedup_by(|later, first| later.range.start < first.range.end);
            repairs.files.push(RepairedFile { path, old: source.bytes.clone(), new: source.edited(&edits) });
        }
        repairs
    }

    /// Writes every file, or none. Calls `on_wait` if another run has to finish first.
    pub fn apply(&self, input: &Input, on_wait: &dyn Fn()) -> Result<Vec<Notice>, installer::Error> {
        let change = |RepairedFile { path, old, new }: &RepairedFile| Change {
            path: path.clone(),
            kind: FileKind::Repaired,
            action: Action::Write { old: Some(old.clone()), new: new.clone().into() },
        };
        let plan = || Plan {
            stages: vec![self.files.iter().map(change).collect()],
            leftovers: leftovers(input),
            ..Plan::default()
        };
        let (plan, ()) = installer::run(&input.project, &Request::default(), on_wait, |_| Ok((plan(), ())))?;
        Ok(plan.notices)
    }
}

impl RepairedFile {
    /// The text before and after the repair, without secrets.
    pub fn texts(&self) -> [String; 2] {
        [&self.old, &self.new].map(|bytes| redact(&encoding_rs::UTF_8.decode(bytes).0))
    }
}

/// The temporary files of a run that was killed, which may have repaired some files already.
fn leftovers(input: &Input) -> Vec<PathBuf> {
    let is_own = |path: &PathBuf| Path::starts_with(path, &input.project.root);
    input.sources.keys().map(|path| resolve(path)).filter(is_own).flat_map(|path| temporary::leftovers(&path)).collect()
}
