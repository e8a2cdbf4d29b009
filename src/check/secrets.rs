//! Recognises well-known kinds of tokens, so that they are reported and never printed.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex, RegexBuilder};

use super::invisible::invisible_ranges;
use super::source::Source;

const HIDDEN: &str = "***";

/// Each kind of secret, and the pattern of one. Only kinds with a prefix of their own are listed, since a random
/// string may be a hash or an id just as well.
const KINDS: [(&str, &str); 16] = [
    ("a GitHub token", r"gh[pousr]_[[:alnum:]]{36,}|github_pat_\w{60,}"),
    ("a GitLab token", r"glpat-[\w-]{20,}"),
    ("an Anthropic API key", r"sk-ant-[\w-]{40,}"),
    ("an OpenAI API key", r"sk-(?:proj|svcacct|admin)-[\w-]{40,}|sk-[[:alnum:]]{20}T3BlbkFJ[[:alnum:]]{20}"),
    ("an OpenRouter API key", r"sk-or-v1-[[:xdigit:]]{64}"),
    ("an AWS access key", r"A[KS]IA[A-Z2-7]{16}(?:\b|_)"),
    ("a Google API key", r"AIza[\w-]{35}"),
    ("a Slack token", r"xox[abprs]-\d{8,}-[\w-]{20,}|hooks\.slack\.com/services/T\w{8,}/B\w{8,}/\w{24}"),
    ("a Stripe key", r"[sr]k_live_[[:alnum:]]{24,}"),
    ("an npm token", r"npm_[[:alnum:]]{36}(?:\b|_)"),
    ("a PyPI token", r"pypi-AgE[\w-]{50,}"),
    ("a Hugging Face token", r"hf_[[:alpha:]]{34}(?:\b|_)"),
    ("a Supabase token", r"sbp_[[:xdigit:]]{40}"),
    ("a Linear API key", r"lin_api_[[:alnum:]]{40}"),
    ("a Figma token", r"figd_[\w-]{40,}"),
    ("a private key", r"BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\n)+[[:alnum:]+/]{60}[[:alnum:]+/=\s\\]*"),
];

/// A token that has one of these was made up for an example. Each is too long to occur in a real one by chance.
const PLACEHOLDERS: [&str; 9] =
    ["example", "xxxxx", "00000", "12345", "abcde", "placeholder", "redacted", "your-", "your_"];

/// A real token has more different characters than this.
const MAX_PLACEHOLDER_ALPHABET: usize = 8;

/// It has one capture group for each of [`KINDS`].
static PATTERN: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let kinds = KINDS.map(|(_, pattern)| format!("({pattern})")).join("|");
    RegexBuilder::new(&kinds).unicode(false).build().ok()
});

pub struct Secret {
    pub kind: &'static str,
    pub range: Range<usize>,
}

/// A secret starts a word. An underscore may come before it, since that is emphasis in Markdown.
pub fn secrets_in(Source { text, invisible, .. }: &Source) -> impl Iterator<Item = Secret> {
    let starts_a_word =
        |secret: &Secret| !text[..secret.range.start].ends_with(|last: char| last.is_ascii_alphanumeric());
    candidates_in(text, invisible).into_iter().filter(starts_a_word)
}

/// Looks past invisible characters, since a reader would not notice those.
fn candidates_in(text: &str, invisible: &[Range<usize>]) -> Vec<Secret> {
    let Some(pattern) = &*PATTERN else { return Vec::new() };
    // Each gap is an offset in `visible`, with the number of bytes that are left out up to there.
    let (mut visible, mut gaps, mut copied) = (String::new(), Vec::new(), 0);
    for character in invisible {
        visible += &text[copied..character.start];
        copied = character.end;
        gaps.push((visible.len(), copied - visible.len()));
    }
    visible += &text[copied..];
    let in_text = |offset: usize| {
        offset + gaps[..gaps.partition_point(|(at, _)| *at <= offset)].last().map_or(0, |(_, left_out)| *left_out)
    };

    let secret = |captures: Captures| {
        let mut kinds = captures.iter().skip(1).zip(KINDS);
        let (found, kind) = kinds.find_map(|(found, (kind, _))| Some((found?, kind)))?;
        let range = in_text(found.start())..in_text(found.end() - 1) + 1;
        (!is_placeholder(visible.get(found.range())?)).then_some(Secret { kind, range })
    };
    pattern.captures_iter(visible.as_bytes()).filter_map(secret).collect()
}

/// Replaces each secret in `text` with asterisks, and keeps the number of lines. It hides one within a word too, since
/// a repair may have deleted the invisible character that came before it.
pub fn redact(text: &str) -> String {
    let (mut redacted, mut copied) = (String::new(), 0);
    for Secret { range, .. } in candidates_in(text, &invisible_ranges(text)) {
        redacted += &text[copied..range.start];
        redacted += &text[range.clone()].split('\n').map(|_| HIDDEN).collect::<Vec<_>>().join("\n");
        copied = range.end;
    }
    redacted + &text[copied..]
}

fn is_placeholder(token: &str) -> bool {
    // The prefix is passed over, since it is the same in a real token.
    let body = &token.as_bytes()[token.len() / 3..];
    let is_separator = |byte: &u8| b"-_".contains(byte);
    let is_all = |is_letter: fn(&u8) -> bool| body.iter().all(|byte| is_letter(byte) || is_separator(byte));
    let is_in_words =
        body.iter().any(is_separator) && (is_all(u8::is_ascii_lowercase) || is_all(u8::is_ascii_uppercase));

    let token = token.to_ascii_lowercase();
    let end: BTreeSet<_> = token.bytes().skip(token.len() / 4).collect();
    is_in_words || end.len() <= MAX_PLACEHOLDER_ALPHABET || PLACEHOLDERS.iter().any(|word| token.contains(word))
}
