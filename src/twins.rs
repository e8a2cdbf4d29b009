//! Which texts say nearly the same, measured by the runs of three words that they share.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use rayon::prelude::*;

/// A text is another's twin if that one holds this many tenths of its runs.
const TWIN_TENTHS: usize = 9;
const WORDS_IN_A_RUN: usize = 3;

pub struct Twins {
    /// Each text's runs, hashed, sorted and distinct.
    runs: Vec<Vec<u64>>,
    /// The texts that have each run.
    holders: HashMap<u64, Vec<usize>>,
}

impl Twins {
    /// Texts are known by their position in `texts`.
    pub fn new(texts: &[&str]) -> Self {
        let runs: Vec<_> = texts.par_iter().map(|text| runs_of(text)).collect();
        let mut holders: HashMap<_, Vec<_>> = HashMap::default();
        for (text, runs) in runs.iter().enumerate() {
            for run in runs {
                holders.entry(*run).or_default().push(text);
            }
        }
        Self { runs, holders }
    }

    /// How many of every hundred runs of `text` `other` has too. It is 0 for a text without words.
    pub fn percent_held(&self, text: usize, other: usize) -> usize {
        let held = self.runs[text].iter().filter(|run| self.runs[other].binary_search(run).is_ok()).count();
        (held * 100).checked_div(self.runs[text].len()).unwrap_or_default()
    }

    /// Whether `other` holds enough of `text` to make it a twin. The reverse need not be so.
    pub fn is_held_by(&self, text: usize, other: usize) -> bool {
        text != other && self.percent_held(text, other) >= TWIN_TENTHS * 10
    }

    /// Every text that holds `text`, in ascending order.
    pub fn holders_of(&self, text: usize) -> impl Iterator<Item = usize> {
        self.suspects(text).into_iter().filter(move |other| self.is_held_by(text, *other))
    }

    /// The holders of `text` and a few more, in ascending order: those with most of its rarest runs.
    pub fn suspects(&self, text: usize) -> Vec<usize> {
        let spare = self.spare_runs(text);
        let lists = self.rarest(text, 2 * spare + 1);
        let mut counts = vec![0; self.runs.len()];
        lists.iter().copied().flatten().for_each(|other| counts[*other] += 1);
        (0..counts.len()).filter(|other| *other != text && counts[*other] > spare).collect()
    }

    /// Lists of texts, among which is every holder of `text`. For a search that ends at its first find.
    pub fn leads(&self, text: usize) -> Vec<&[usize]> {
        self.rarest(text, self.spare_runs(text) + 1)
    }

    /// How many of its runs a holder may lack.
    fn spare_runs(&self, text: usize) -> usize {
        self.runs[text].len() * (10 - TWIN_TENTHS) / 10
    }

    /// The texts that have each of the `count` rarest runs of `text`.
    fn rarest(&self, text: usize, count: usize) -> Vec<&[usize]> {
        let mut lists: Vec<_> =
            self.runs[text].iter().filter_map(|run| self.holders.get(run)).map(Vec::as_slice).collect();
        lists.sort_unstable_by_key(|list| list.len());
        lists.truncate(count);
        lists
    }
}

fn runs_of(text: &str) -> Vec<u64> {
    let text = text.to_lowercase();
    let hasher = FixedState::default();
    let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(|word| hasher.hash_one(word)).collect();
    let mut runs: Vec<_> =
        words.windows(words.len().clamp(1, WORDS_IN_A_RUN)).map(|run| hasher.hash_one(run)).collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Twins;

    #[test]
    fn a_longer_text_holds_its_excerpt_whatever_the_case_and_the_markup() {
        let twins =
            Twins::new(&["Use tabs, never spaces.", "# Style\r\n- use **tabs**; never spaces\r\n- be brief", ""]);
        let holders = |text| twins.holders_of(text).collect::<Vec<_>>();
        assert_eq!([holders(0), holders(1), holders(2)], [vec![1], vec![], vec![]]);
        assert_eq!((twins.percent_held(0, 1), twins.percent_held(1, 0)), (100, 40));
    }

    #[test]
    fn nine_runs_in_ten_are_enough() {
        let twins = Twins::new(&["a b c d e f g h i j k l", "a b c d e f g h i j k", "a b c d e f g h i j"]);
        assert_eq!(twins.holders_of(0).collect::<Vec<_>>(), [1]);
    }

    proptest! {
        #[test]
        fn the_index_finds_what_comparing_all_pairs_finds(texts in prop::collection::vec("([abc] ){0,90}", 0..12)) {
            let twins = Twins::new(&texts.iter().map(String::as_str).collect::<Vec<_>>());
            for text in 0..texts.len() {
                let expected: Vec<_> = (0..texts.len()).filter(|other| twins.is_held_by(text, *other)).collect();
                prop_assert!(expected.iter().all(|holder| twins.leads(text).concat().contains(holder)));
                prop_assert_eq!(twins.holders_of(text).collect::<Vec<_>>(), expected);
            }
        }
    }
}
