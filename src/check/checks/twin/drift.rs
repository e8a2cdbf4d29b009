//! Finds a statement that two near-duplicate texts word differently.

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use crate::check::markdown::Statement;
use crate::project::editors::known_paths;

/// Two statements are versions of one if they have this share of their words in common, in the same order.
const MIN_SIMILARITY: f32 = 0.5;

/// Of a longer run of changed statements, only the first ones are compared.
const MAX_RUN: usize = 20;

/// Copies for different editors are meant to differ in the names of the editors and of their files.
static EDITOR_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let names = known_paths().map(|known| known.name).chain(["Claude Code, Codex, OpenCode, agents, skills, mdc"]);
    let words = names.flat_map(|name| name.split(|character: char| !character.is_alphanumeric()));
    words.map(str::to_lowercase).collect()
});

/// Versions that differ in one of these words may well contradict each other.
const NEGATIONS: [&str; 6] = ["not", "never", "no", "t", "avoid", "without"];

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

/// Finds two similar statements that stand in each other's place: preferably a pair of which only one is negated, and
/// otherwise the most similar. `is_shared` tells by its key whether both texts have a statement somewhere.
pub fn worst_drift<'a>(
    ours: &[Comparable<'a>],
    theirs: &[Comparable<'a>],
    is_shared: impl Fn(u64) -> bool,
) -> Option<(&'a Statement, &'a Statement)> {
    let [our_keys, their_keys] = [ours, theirs].map(|all| all.iter().map(|one| one.key).collect::<Vec<_>>());
    let unshared = |run: &[Comparable<'a>]| -> Vec<&'a Statement> {
        run.iter().filter(|one| !is_shared(one.key)).take(MAX_RUN).map(|one| one.statement).collect()
    };
    let changes = capture_diff_slices(Algorithm::Myers, &our_keys, &their_keys);
    let pairs = changes.iter().flat_map(|change| {
        let theirs = unshared(&theirs[change.new_range()]);
        let closest = |our| {
            let scored = theirs.iter().map(|their| (similarity(our, their), our, *their));
            scored.max_by(|(a, ..), (b, ..)| a.total_cmp(b)).filter(|(score, ..)| *score >= MIN_SIMILARITY)
        };
        unshared(&ours[change.old_range()]).into_iter().filter_map(closest).collect::<Vec<_>>()
    });
    let rank =
        |(score, our, their): &(f32, &Statement, &Statement)| (is_negated(our) != is_negated(their), score.to_bits());
    pairs.max_by_key(rank).map(|(_, our, their)| (our, their))
}

fn is_negated(statement: &Statement) -> bool {
    words(&statement.text.to_lowercase()).any(|word| NEGATIONS.contains(&word))
}

#[allow(clippy::cast_precision_loss, reason = "a statement has few words")]
fn similarity(a: &Statement, b: &Statement) -> f32 {
    let texts = [a, b].map(|statement| statement.text.to_lowercase());
    let [a, b] = [&texts[0], &texts[1]].map(|text| words(text).collect::<Vec<_>>());
    let changes = capture_diff_slices(Algorithm::Myers, &a, &b);
    let equal = changes.iter().filter(|change| change.tag() == DiffTag::Equal).map(DiffOp::old_range);
    2.0 * equal.map(|range| range.len()).sum::<usize>() as f32 / (a.len() + b.len()) as f32
}

/// Splits a text into words and operators. In Chinese and Japanese, which have no spaces, each character is a word.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_unspaced = |character: char| matches!(character, '\u{3040}'..='\u{9FFF}');
    text.split(|character: char| !character.is_alphanumeric() && !"=<>+&|".contains(character))
        .flat_map(move |word| word.split_inclusive(is_unspaced))
        .filter(|word| !EDITOR_WORDS.contains(*word))
}
