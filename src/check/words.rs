//! The words of a sentence, for finding English phrases in.

/// After these words, a sentence warns against something or says that it is not there.
pub const DENIALS: [&str; 11] =
    ["no", "not", "never", "don t", "doesn t", "instead of", "rather than", "removed", "avoid", "wrong", "bad"];

/// After its subject, these words forbid it.
pub const BANS: [&str; 7] = ["forbidden", "banned", "prohibited", "deprecated", "not allowed", "breaks", "will break"];

/// One of the two words after these is a noun.
const DETERMINERS: [&str; 7] = ["the", "a", "an", "our", "its", "each", "every"];

/// Signs, and Chinese and Japanese words, each with the English word that it counts as.
const TRANSLATIONS: [(&str, &[&str]); 4] = [
    (" never ", &["❌", "不要", "禁止"]),
    (" example ", &["例如", "比如", "示例", "例えば", "例：", "例:"]),
    (" create ", &["新建", "创建", "新規", "作成"]),
    (" save ", &["保存"]),
];

/// Lower-case words without code and paths. Each has a space on either side.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut text = text.to_lowercase();
        for (english, words) in TRANSLATIONS {
            text = words.iter().fold(text, |text, word| text.replace(word, english));
        }
        let plain = text.split_whitespace().filter(|word| !word.contains(['`', '/']));
        Self::join(plain.flat_map(|word| word.split(|character: char| !character.is_alphanumeric())))
    }

    fn join<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        Self(words.filter(|word| !word.is_empty()).fold(" ".to_owned(), |all, word| all + word + " "))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    pub fn first(&self, count: usize) -> Self {
        Self::join(self.iter().take(count))
    }

    pub fn last(&self, count: usize) -> Self {
        Self::join(self.iter().skip(self.iter().count().saturating_sub(count)))
    }

    /// The words after the last of `words`, or all of them if there is none.
    pub fn after_last(&self, words: &[&str]) -> Self {
        let ends = words.iter().filter_map(|word| Some(self.0.rfind(&format!(" {word} "))? + word.len() + 1));
        Self(self.0[ends.max().unwrap_or_default()..].to_owned())
    }

    pub fn is_empty(&self) -> bool {
        self.0.trim().is_empty()
    }

    pub fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.0.contains(&format!(" {phrase} ")))
    }

    /// Tells "Store it in" from "The store is in" and from the label "Store:".
    pub fn has_verb(&self, verbs: &[&str]) -> bool {
        let words: Vec<_> = self.iter().collect();
        let is_noun = |index: usize| words[..index].iter().rev().take(2).any(|word| DETERMINERS.contains(word));
        (0..words.len().saturating_sub(1)).any(|index| verbs.contains(&words[index]) && !is_noun(index))
    }
}
