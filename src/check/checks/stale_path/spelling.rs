//! Tells from its spelling whether a mention names one particular file or directory.

use percent_encoding::percent_decode_str;

use crate::check::markdown::{Form, Mention};
use crate::project::repository::split;

/// These words stand for any name, wherever in a path they are.
const PLACEHOLDERS: [&str; 11] = ["foo", "baz", "xxx", "xyz", "nnn", "nnnn", "yyyy", "my", "your", "some", "1234"];

/// These words stand for any name if they are a whole name.
const GENERIC_NAMES: [&str; 8] = ["x", "bar", "example", "name", "filename", "feature", "file", "something"];

/// Builds, installs and running programs make these directories, even in a repository that forgets to ignore them.
const BUILD_OUTPUT: [&str; 12] =
    ["node_modules", ".git", "dist", "build", "target", "out", "coverage", ".venv", "tmp", "temp", "logs", ".cache"];

/// Each person makes such files for their own tools, or does not.
const PERSONAL: [&str; 4] = ["/settings.json", "/mcp.json", "/.env", ".local."];

pub fn path_in(mention: &Mention) -> Option<String> {
    let text = &mention.text;
    let path = match mention.form {
        Form::Link => {
            let target = text.strip_prefix("mdc:").unwrap_or(text).split(['#', '?']).next()?;
            percent_decode_str(target).decode_utf8().ok()?.into_owned()
        }
        Form::Code | Form::Word
            if text.trim_start_matches("./").contains('/') && !text.contains(' ') && !text.starts_with('/') =>
        {
            text.clone()
        }
        _ => return None,
    };
    let path = without_position(&path);
    let is_particular = path.split('/').all(is_plain_name) && !has_placeholder(path) && !is_untracked(path);
    (is_particular && !without_dots(path).is_empty() && !path.starts_with("//")).then(|| path.to_owned())
}

/// `src/a.ts:12` and `src/a.py::test_b` are about their file, and `https://a.org` is no path.
fn without_position(path: &str) -> &str {
    path.split_once([':', '#']).map(|(file, _)| file).filter(|file| has_extension(file)).unwrap_or(path)
}

/// Web frameworks give directories names such as `(shop)` and `[id]`, and files names such as `+page.svelte`.
fn is_plain_name(name: &str) -> bool {
    let within = |open, close| name.strip_prefix(open)?.strip_suffix(close);
    let name = within('(', ')').or(within('[', ']')).or(name.strip_prefix('+')).unwrap_or(name);
    name.chars().all(|character| character.is_alphanumeric() || "._- ".contains(character))
}

fn has_placeholder(path: &str) -> bool {
    let is_among = |words: &[&str], word: &str| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    path.contains("...")
        || path.contains("path/to")
        || path.split(['/', '.', '-', '_']).any(|word| is_among(&PLACEHOLDERS, word))
        || path.split('/').filter_map(|name| name.split('.').next()).any(|stem| is_among(&GENERIC_NAMES, stem))
}

/// Whether a path is of a kind that repositories do not commit.
pub fn is_untracked(path: &str) -> bool {
    path.split('/').any(|name| BUILD_OUTPUT.contains(&name)) || PERSONAL.iter().any(|name| path.contains(name))
}

/// Returns `path` without the `./`, `../` and slashes at its ends.
pub fn without_dots(path: &str) -> &str {
    path.trim_start_matches("./").trim_start_matches("../").trim_matches('/')
}

pub fn has_extension(path: &str) -> bool {
    let extension = split(path).1.rsplit_once('.').map_or("", |(_, extension)| extension);
    extension.starts_with(|first: char| first.is_ascii_lowercase())
        && extension.chars().all(|character| character.is_ascii_lowercase() || character.is_ascii_digit())
}
