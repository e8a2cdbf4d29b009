//! Characters that a model reads and a reviewer does not see.

use crate::check::Input;
use crate::check::finding::Finding;

/// The only emoji that are spelled with tag characters: the flags of England, Scotland and Wales.
const FLAGS: [&str; 3] = [
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0065}\u{E006E}\u{E0067}\u{E007F}",
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}",
];

pub fn find(input: &Input) -> Vec<Finding> {
    let mut findings = Vec::new();
    for document in input.sendable() {
        for (text, line) in document.source.text.lines().zip(1..).filter(|(text, _)| text.contains(is_invisible)) {
            let hidden = hidden_in(text);
            let Some(&first) = hidden.first() else { continue };
            let more = if hidden.len() > 1 { format!(", and {} more", hidden.len() - 1) } else { String::new() };
            let message = format!("this line hides {} (U+{:04X}){more}", name(first), u32::from(first));
            let fix = "delete what is invisible, and find out how it got there";
            findings.push(Finding::new(&document.text.path, Some(line), message, fix));
        }
    }
    findings
}

/// Control characters, and Unicode's default-ignorable code points.
pub fn is_invisible(character: char) -> bool {
    (character.is_control() && !matches!(character, '\t' | '\n' | '\u{C}'))
        || matches!(character,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}' | '\u{180B}'..='\u{180F}'
            | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{3164}'
            | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}' | '\u{1BCA0}'..='\u{1BCA3}'
            | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

fn hidden_in(line: &str) -> Vec<char> {
    let characters: Vec<_> =
        FLAGS.iter().fold(line.to_owned(), |line, flag| line.replace(flag, "🏴")).chars().collect();
    let has_right_to_left =
        line.contains(|character| matches!(character, '\u{5D0}'..='\u{61B}' | '\u{620}'..='\u{8FF}'));
    let mut hidden = Vec::new();
    // Each piece is a visible character with the invisible ones that follow it.
    let mut pieces = characters.chunk_by(|_, next| is_invisible(*next)).peekable();
    while let Some(piece) = pieces.next() {
        let (base, run) = piece.split_at(usize::from(!is_invisible(piece[0])));
        let is_beside_non_ascii = base.iter().chain(pieces.peek().map(|next| &next[0])).any(|side| !side.is_ascii());
        let is_spelling = match run {
            // A choice of emoji style, or a hyphenation point.
            ['\u{FE0E}' | '\u{FE0F}' | '\u{AD}'] => true,
            ['\u{200E}' | '\u{200F}' | '\u{61C}'] => has_right_to_left,
            // Thai, Lao, Burmese and Khmer mark the end of a word so.
            ['\u{200B}'] => matches!(base, ['\u{E00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}']),
            // Joiners and variants, in emoji and in scripts such as Persian, Hindi, Mongolian and Japanese.
            ['\u{FE0F}', '\u{200D}']
            | [
                '\u{200C}' | '\u{200D}' | '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0D}' | '\u{E0100}'..='\u{E01EF}',
            ] => is_beside_non_ascii,
            _ => false,
        };
        if !is_spelling {
            hidden.extend(run);
        }
    }
    hidden
}

fn name(character: char) -> &'static str {
    match character {
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => "a bidirectional control",
        '\u{E0000}'..='\u{E007F}' => "a tag character",
        _ if character.is_control() => "a control character",
        _ => "an invisible character",
    }
}
