//! Recognises well-known kinds of tokens, so that they are reported and never printed.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

const HIDDEN: &str = "***";

/// Each kind of secret, and the pattern of one. Only kinds with a prefix of their own are listed, since a random
/// string may be a hash or an id just as well.
const KINDS: [(&str, &str); 16] = [
    ("a GitHub token", r"gh[pousr]_[[:alnum:]]{36,}|github_pat_\w{60,}"),
    ("a GitLab token", r"glpat-[\w-]{20,}"),
    ("an Anthropic API key", r"sk-ant-[\w-]{40,}"),
    ("an OpenAI API key", r"sk-(?:proj|svcacct|admin)-[\w-]{40,}|sk-[[:alnum:]]{20}T3BlbkFJ[[:alnum:]]{20}"),
    ("an OpenRouter API key", r"sk-or-v1-[[:xdigit:]]{64}"),
    ("an AWS access key", r"A[KS]IA[A-Z2-7]{16}\b"),
    ("a Google API key", r"AIza[\w-]{35}"),
    ("a Slack token", r"xox[abprs]-\d{8,}-[\w-]{20,}|hooks\.slack\.com/services/T\w{8,}/B\w{8,}/\w{24}"),
    ("a Stripe key", r"[sr]k_live_[[:alnum:]]{24,}"),
    ("an npm token", r"npm_[[:alnum:]]{36}\b"),
    ("a PyPI token", r"pypi-AgE[\w-]{50,}"),
    ("a Hugging Face token", r"hf_[[:alpha:]]{34}\b"),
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
    RegexBuilder::new(&format!(r"\b(?:{kinds})")).unicode(false).build().ok()
});

pub struct Secret {
    pub kind: &'static str,
    pub range: Range<usize>,
}

pub fn secrets_in(text: &str) -> impl Iterator<Item = Secret> {
    PATTERN.iter().flat_map(|pattern| pattern.captures_iter(text.as_bytes())).filter_map(|captures| {
        let (found, (kind, _)) = captures.iter().skip(1).zip(KINDS).find(|(found, _)| found.is_some())?;
        let range = found?.range();
        (!is_placeholder(text.get(range.clone())?)).then_some(Secret { kind, range })
    })
}

/// Replaces each secret in `text` with asterisks, and keeps the number of lines.
pub fn redact(text: &str) -> String {
    let (mut redacted, mut copied) = (String::new(), 0);
    for Secret { range, .. } in secrets_in(text) {
        redacted += &text[copied..range.start];
        redacted += &text[range.clone()].split('\n').map(|_| HIDDEN).collect::<Vec<_>>().join("\n");
        copied = range.end;
    }
    redacted + &text[copied..]
}

fn is_placeholder(token: &str) -> bool {
    let token = token.to_ascii_lowercase();
    let end: BTreeSet<_> = token.bytes().skip(token.len() / 4).collect();
    end.len() <= MAX_PLACEHOLDER_ALPHABET || PLACEHOLDERS.iter().any(|word| token.contains(word))
}
