//! Wording that reports and their reasons share.

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `text` as one word of a suggested command.
pub fn shell_word(text: &str) -> String {
    // Only a NUL cannot be quoted, and no path or argument holds one.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

/// The lines of `text`, whichever line breaks it has.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split_terminator('\r').chain(line.is_empty().then_some("")))
}
