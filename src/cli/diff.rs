//! The unified diff of a config.

use std::time::Duration;

use anstyle::AnsiColor;
use similar::TextDiff;

use super::terminal::{BOLD, PLAIN, Terminal, printable};
use crate::wording::lines;

/// `None` stands for a file that does not exist.
pub fn unified(name: &str, old: Option<&[u8]>, new: Option<&[u8]>) -> String {
    let name = printable(name);
    let label =
        |side: &str, contents: Option<&[u8]>| contents.map_or("/dev/null".to_owned(), |_| format!("{side}/{name}"));
    let [old_text, new_text] = [old, new].map(|contents| String::from_utf8_lossy(contents.unwrap_or_default()));
    // After the timeout the diff is still correct, but may be longer than necessary.
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&*old_text, &*new_text);
    diff.unified_diff().header(&label("a", old), &label("b", new)).to_string()
}

pub fn print(diff: &str, terminal: &Terminal) {
    for (index, line) in lines(diff).enumerate() {
        let style = match line.chars().next() {
            _ if index < 2 => BOLD,
            Some('+') => AnsiColor::Green.on_default(),
            Some('-') => AnsiColor::Red.on_default(),
            Some('@') => AnsiColor::Cyan.on_default(),
            _ => PLAIN,
        };
        terminal.line(&[(style, line)]);
    }
}
