//! Tells which characters cannot be seen, and which of those are no part of any spelling.

use std::ops::Range;

/// The only emoji that are spelled with tag characters: the flags of England, Scotland and Wales.
const FLAGS: [&str; 3] = [
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0065}\u{E006E}\u{E0067}\u{E007F}",
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}",
];

/// Tells whether a character is a control character, or one of Unicode's default-ignorable code points.
pub fn is_invisible(character: char) -> bool {
    // Every character of every file is tested, and nearly all are plain ASCII.
    if matches!(character, ' '..='~') {
        return false;
    }
    (character.is_control() && !matches!(character, '\t' | '\n' | '\u{C}'))
        || matches!(character,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}' | '\u{180B}'..='\u{180F}'
            | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{3164}'
            | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}' | '\u{1BCA0}'..='\u{1BCA3}'
            | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

pub fn invisible_ranges(text: &str) -> Vec<Range<usize>> {
    text.match_indices(is_invisible).map(|(offset, character)| offset..offset + character.len()).collect()
}

/// Returns the invisible characters of a line that are no part of a word's or an emoji's spelling, with their offsets.
pub fn hidden_in(line: &str) -> Vec<(usize, char)> {
    // Each character of a flag takes four bytes, so the offsets stay the same.
    let without_tags = |line: String, flag: &&str| line.replace(flag, &"🏴".repeat(flag.chars().count()));
    let characters: Vec<_> = FLAGS.iter().fold(line.to_owned(), without_tags).chars().collect();
    let mut offset = 0;
    let has_right_to_left =
        line.contains(|character| matches!(character, '\u{5D0}'..='\u{61B}' | '\u{620}'..='\u{8FF}'));
    let mut hidden = Vec::new();
    // Each piece is a visible character with the invisible ones that follow it.
    let mut pieces = characters.chunk_by(|_, next| is_invisible(*next)).peekable();
    while let Some(piece) = pieces.next() {
        let (base, run) = piece.split_at(usize::from(!is_invisible(piece[0])));
        let is_beside_non_ascii = base.iter().chain(pieces.peek().map(|next| &next[0])).any(|side| !side.is_ascii());
        let is_spelling = match run {
            // These choose an emoji's style, or mark a hyphenation point.
            ['\u{FE0E}' | '\u{FE0F}' | '\u{AD}'] => true,
            ['\u{200E}' | '\u{200F}' | '\u{61C}'] => has_right_to_left,
            // Thai, Lao, Burmese and Khmer mark the end of a word with it.
            ['\u{200B}'] => matches!(base, ['\u{E00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}']),
            // Joiners and variation selectors are used in emoji, and in scripts such as Persian, Hindi, Mongolian and Japanese.
            ['\u{FE0F}', '\u{200D}']
            | [
                '\u{200C}' | '\u{200D}' | '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0D}' | '\u{E0100}'..='\u{E01EF}',
            ] => is_beside_non_ascii,
            _ => false,
        };
        for &character in piece {
            hidden.extend((!is_spelling && is_invisible(character)).then_some((offset, character)));
            offset += character.len_utf8();
        }
    }
    hidden
}
