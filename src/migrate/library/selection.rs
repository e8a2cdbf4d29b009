//! Which of the library's files stay.

use std::cmp::Reverse;

use super::{Library, Presence, Reach};

/// How many of a file's twins are looked at to rank its folder. A thousand copies must not mean a million pairs.
const MAX_RIVALS: usize = 8;

impl Library {
    /// For each file, the one that stays in its place; `None` if it stays itself, or has nothing to give.
    ///
    /// The least wanted files go first, each only if it and all that it stands in for can do without
    /// it. Those that are loaded are the most wanted, so a second run finds nothing to change.
    pub fn select(&self) -> Vec<Option<usize>> {
        let order = self.most_wanted_first();
        let mut rank = vec![0; self.files.len()];
        order.iter().enumerate().for_each(|(position, file)| rank[*file] = position);
        let mut holders: Vec<Option<usize>> = vec![None; self.files.len()];
        let mut dependants = vec![Vec::new(); self.files.len()];
        let relied_on = self.holders_of_excluded();

        for &leaving in order.iter().rev().filter(|file| !relied_on.contains(file)) {
            let replacement = |file: usize| {
                let mut others = self.suspects(file);
                others.retain(|other| *other != leaving && holders[*other].is_none());
                others.sort_unstable_by_key(|other| rank[*other]);
                Some((file, others.into_iter().find(|other| self.stands_in(*other, file))?))
            };
            let moves: Option<Vec<_>> =
                [leaving].iter().chain(&dependants[leaving]).copied().map(replacement).collect();
            for (file, holder) in moves.into_iter().flatten() {
                holders[file] = Some(holder);
                dependants[holder].push(file);
            }
        }
        holders
    }

    /// Whether the model gets what `file` says when it applies, if the files that `is_loaded` accepts are.
    pub fn is_delivered(&self, file: usize, is_loaded: impl Fn(usize) -> bool) -> bool {
        let mut loaded = self.suspects(file).into_iter().filter(|other| is_loaded(*other));
        if self.files[file].reach == Reach::Excluded {
            return loaded.any(|other| self.twins.is_held_by(file, other));
        }
        is_loaded(file) || !self.files[file].is_live() || loaded.any(|other| self.stands_in(other, file))
    }

    /// A file that `stays`, holds `file`, and may be sent together with it.
    pub fn rival(&self, file: usize, stays: impl Fn(usize) -> bool) -> Option<usize> {
        let is_sent = |file: usize| !matches!(self.files[file].reach, Reach::Offered | Reach::Named);
        let meets = |other: usize| {
            let (one, other) = (&self.files[file], &self.files[other]);
            one.encloses(other) || other.encloses(one)
        };
        let mut others = self.suspects(file).into_iter().filter(|other| stays(*other) && is_sent(*other));
        others.find(|other| is_sent(file) && meets(*other) && self.twins.is_held_by(file, *other))
    }

    /// Loaded files for whose sake another may have been excluded, by an earlier run or by hand.
    fn holders_of_excluded(&self) -> foldhash::HashSet<usize> {
        let excluded = (0..self.files.len()).filter(|file| self.files[*file].reach == Reach::Excluded);
        let holders = excluded.flat_map(|file| self.twins.holders_of(file));
        holders.filter(|holder| self.files[*holder].presence != Presence::Unlisted).collect()
    }

    fn most_wanted_first(&self) -> Vec<usize> {
        let mut live: Vec<_> = (0..self.files.len()).filter(|file| self.files[*file].is_live()).collect();
        // A folder with a rule of its own is needed anyway. After that, the more best copies the better.
        let mut worth = vec![(false, 0_usize); self.sources.len()];
        for &file in &live {
            let Some(source) = self.files[file].source else { continue };
            let rivals = self.suspects(file).into_iter().filter(|other| self.stands_in(*other, file));
            let rivals: Vec<_> = rivals.take(MAX_RIVALS).collect();
            worth[source].0 |= rivals.is_empty();
            worth[source].1 += usize::from(rivals.iter().all(|rival| self.stands_in(file, *rival)));
        }
        live.sort_by_key(|file| {
            let file = &self.files[*file];
            let worth = file.source.map(|source| worth[source]);
            (Reverse((file.is_pinned(), file.presence, worth)), file.source, Reverse(file.sent.len()), &file.path)
        });
        live
    }
}
