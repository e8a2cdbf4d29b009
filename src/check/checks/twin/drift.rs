//! Finds a statement that two near-duplicate texts word differently.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use similar::{Algorithm, capture_diff_slices};

use super::version::{Version, words};
use crate::check::markdown::Statement;

/// Two statements are versions of one if they have this percentage of their words in common, in the same order.
const MIN_SIMILARITY: usize = 50;

/// Of a longer run of changed statements, only the first ones are compared.
const MAX_RUN: usize = 20;

pub struct Comparable<'a> {
    statement: &'a Statement,
    /// It is the same for statements that differ only in case, spacing, punctuation and the names of editors.
    pub key: u64,
}

impl<'a> Comparable<'a> {
    /// A single word, such as the end of a code block, is no statement. Nor is a short label that ends in a colon.
    pub fn of(statement: &'a Statement) -> Option<Self> {
        let mut hasher = FixedState::default().build_hasher();
        let text = statement.text.to_lowercase();
        let count = words(&text).inspect(|word| hasher.write(word.as_bytes())).count();
        (count > if text.ends_with(':') { 3 } else { 1 }).then(|| Self { statement, key: hasher.finish() })
    }
}

/// Finds the two versions of a statement that differ in the most telling way, and of those the most similar.
/// `is_shared` tells by its key whether both texts have a statement somewhere.
pub fn worst_drift(
    ours: &[Comparable],
    theirs: &[Comparable],
    is_shared: impl Fn(u64) -> bool,
) -> Option<[Version; 2]> {
    let [our_keys, their_keys] = [ours, theirs].map(|all| all.iter().map(|one| one.key).collect::<Vec<_>>());
    let unshared = |all: &[Comparable], run: Range<usize>| -> Vec<(usize, Version)> {
        let indexes = run.filter(|index| !is_shared(all[*index].key)).take(MAX_RUN);
        indexes.map(|index| (index, Version::of(all[index].statement))).collect()
    };
    let (mut pairs, mut our_changes, mut their_changes) = (Vec::new(), Vec::new(), Vec::new());
    for change in capture_diff_slices(Algorithm::Myers, &our_keys, &their_keys) {
        let (our_run, their_run) = (unshared(ours, change.old_range()), unshared(theirs, change.new_range()));
        for (our_index, our) in &our_run {
            let scored = their_run.iter().map(|(index, their)| (our.similarity(their), *index, their));
            let closest = scored.max_by_key(|(score, ..)| *score).filter(|(score, ..)| *score >= MIN_SIMILARITY);
            pairs.extend(closest.map(|(_, their_index, their)| {
                let their = with_neighbours(theirs, their_index, their, our);
                [with_neighbours(ours, *our_index, our, &their), their]
            }));
        }
        our_changes.extend(our_run.into_iter().map(|(_, version)| version));
        their_changes.extend(their_run.into_iter().map(|(_, version)| version));
    }
    pairs.extend(opposites(&our_changes, &their_changes));

    let ranked = pairs
        .into_iter()
        .filter_map(|[our, their]| Some(((our.difference(&their)?, our.similarity(&their)), [our, their])));
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, pair)| pair)
}

/// Adds the sentences around `version` that bring it closer to `other`, which may say in one what it says in several.
fn with_neighbours(all: &[Comparable], index: usize, version: &Version, other: &Version) -> Version {
    let is_closer = |longer: &Version, version: &Version| longer.similarity(other) > version.similarity(other);
    let mut version = version.clone();
    for next in &all[index + 1..] {
        match version.followed_by(&Version::of(next.statement)) {
            longer if is_closer(&longer, &version) => version = longer,
            _ => break,
        }
    }
    for previous in all[..index].iter().rev() {
        match Version::of(previous.statement).followed_by(&version) {
            longer if is_closer(&longer, &version) => version = longer,
            _ => break,
        }
    }
    version
}

/// Pairs the statements that differ only in a negation. These contradict each other wherever they stand.
fn opposites(ours: &[Version], theirs: &[Version]) -> Vec<[Version; 2]> {
    let by_meaning: HashMap<_, _> = theirs.iter().map(|their| ((their.subject(), their.is_negated()), their)).collect();
    let opposite = |our: &Version| Some([our.clone(), (*by_meaning.get(&(our.subject(), !our.is_negated()))?).clone()]);
    ours.iter().filter_map(opposite).collect()
}
