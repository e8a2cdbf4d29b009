//! Which of the library's files can replace which.

use std::collections::HashMap;

use super::{File, Reach, samples};
use crate::engine::Kind;
use crate::project::editors::Shape;
use crate::project::repository::{EditorSource, join, split};
use crate::twins::Twins;

pub struct Library {
    pub files: Vec<File>,
    pub sources: Vec<EditorSource>,
    /// How many folders or files each glob such as `packages/*/.cursor/rules` matches.
    pub families: HashMap<String, usize>,
    /// The files that the plugin cannot use, each with the cause.
    pub skipped: Vec<(String, String)>,
    /// The files that a touch of each of the [`samples`] brings.
    pub brought: HashMap<String, Vec<usize>>,
    pub(super) twins: Twins,
}

impl Library {
    pub fn new(files: Vec<File>, sources: Vec<EditorSource>) -> Self {
        let twins = Twins::new(&files.iter().map(|file| file.sent.as_str()).collect::<Vec<_>>());
        Self { files, sources, families: HashMap::new(), skipped: Vec::new(), brought: HashMap::new(), twins }
    }

    pub fn percent_held(&self, file: usize, holder: usize) -> usize {
        self.twins.percent_held(file, holder)
    }

    /// The files that may hold `file`. Measuring costs more than other tests.
    pub(super) fn suspects(&self, file: usize) -> Vec<usize> {
        let mut suspects = self.twins.suspects(file);
        suspects.retain(|other| self.files[*other].is_live());
        suspects
    }

    /// Whether the model loses nothing if `holder` is loaded in place of `file`.
    pub(super) fn stands_in(&self, holder: usize, file: usize) -> bool {
        let (by, of) = (&self.files[holder], &self.files[file]);
        let is_replaceable = !of.is_pinned() && of.imports.iter().all(|import| by.imports.contains(import));
        let is_there_in_time = || {
            self.has_lost_conditions(file, holder)
                || (self.covers(holder, file) && !self.has_lost_conditions(holder, file))
        };
        let is_everyones = !by.is_ignored || of.is_ignored;
        is_replaceable && is_everyones && by.encloses(of) && is_there_in_time() && self.twins.is_held_by(file, holder)
    }

    /// Whether `copy` is always on only because it was made from `original` for an editor that lacks its conditions.
    fn has_lost_conditions(&self, copy: usize, original: usize) -> bool {
        let (bare, other) = (&self.files[copy], &self.files[original]);
        let has_conditions = match other.reach {
            Reach::Files(_) | Reach::Other(_) => true,
            // A rule that asks to be always on is not given up for one that the model may never read.
            Reach::Offered | Reach::Named => other.has_front_matter && !bare.has_front_matter,
            Reach::Always | Reach::Excluded => false,
        };
        has_conditions
            && bare.reach == Reach::Always
            && [bare, other].iter().all(|file| file.kind == Kind::Rule && !file.has_hooks)
            && bare.package == other.package
            && bare.is_ignored == other.is_ignored
            && self.twins.is_held_by(copy, original)
            && self.twins.is_held_by(original, copy)
    }

    /// Whether `holder` is sent whenever `file` is.
    fn covers(&self, holder: usize, file: usize) -> bool {
        let (by, of) = (&self.files[holder], &self.files[file]);
        match (&by.reach, &of.reach) {
            (Reach::Always, _)
            | (Reach::Files(_) | Reach::Other(_) | Reach::Offered, Reach::Offered | Reach::Named)
            | (Reach::Named, Reach::Named) => true,
            (Reach::Other(wide), Reach::Other(narrow)) => wide == narrow && by.package == of.package,
            (Reach::Files(_), Reach::Files(_)) => samples::needed(by, of).is_some_and(|samples| {
                samples.iter().all(|sample| self.brought.get(sample).is_some_and(|files| files.contains(&holder)))
            }),
            _ => false,
        }
    }

    /// The paths of which the rule engine has to say what they bring, before twins' globs can be compared.
    pub fn open_samples(&self) -> Vec<String> {
        let mut open = Vec::new();
        for (file, of) in self.files.iter().enumerate().filter(|(_, of)| matches!(of.reach, Reach::Files(_))) {
            let differing = self.suspects(file).into_iter().filter_map(|holder| {
                let samples = samples::needed(&self.files[holder], of).filter(|samples| !samples.is_empty())?;
                self.twins.is_held_by(file, holder).then_some(samples)
            });
            open.extend(differing.flatten());
        }
        open.sort_unstable();
        open.dedup();
        open
    }
}

/// The glob for `source` and its like in the neighbouring packages.
pub fn family_of(source: &EditorSource) -> Option<String> {
    let parent = split(&source.package).0;
    let is_plain = parent.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    let has_family = is_plain && !source.package.is_empty() && source.shape != Shape::Instructions;
    has_family.then(|| join(parent, &format!("*/{}", source.name)))
}
