//! Reads the shell commands that a text mentions, well enough to tell a program and its operands.

use super::markdown::{Form, Mention};
use super::words::{BANS, DENIALS};

/// The flags whose value is the next word.
const FLAGS_WITH_VALUES: [&str; 12] = [
    "-C",
    "-F",
    "-f",
    "--filter",
    "--prefix",
    "--cwd",
    "--dir",
    "--directory",
    "--workspace",
    "workspace",
    "--justfile",
    "--file",
];

pub struct ShellCommand<'a> {
    pub text: &'a str,
    pub program: &'a str,
    /// The arguments that are neither flags nor variables.
    pub operands: Vec<&'a str>,
}

impl<'a> ShellCommand<'a> {
    pub fn all_in(mention: &'a Mention) -> impl Iterator<Item = Self> {
        let is_command = matches!(mention.form, Form::Code | Form::ShellLine);
        let line = mention.text.split('#').next().filter(|_| is_command).unwrap_or_default();
        line.split(['&', ';', '|']).filter_map(Self::parse)
    }

    fn parse(text: &'a str) -> Option<Self> {
        let mut words =
            text.split_whitespace().skip_while(|word| ["$", ">", "sudo"].contains(word) || word.contains('='));
        let program = words.next()?;
        let mut operands = Vec::new();
        while let Some(word) = words.next().filter(|word| *word != "--") {
            if FLAGS_WITH_VALUES.contains(&word) || (word == "-w" && program == "npm") {
                words.next();
            } else if !word.starts_with('-') && !word.contains('=') {
                operands.push(word);
            }
        }
        Some(Self { text: text.trim(), program, operands })
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.text.split_whitespace().any(|word| word == flag)
    }
}

/// Whether the text warns against the commands of `mention`.
pub fn is_discouraged(mention: &Mention) -> bool {
    let is_banned = mention.form == Form::Code && mention.words_after().first(3).has_any(&BANS);
    is_banned || mention.words_before().has_any(&DENIALS)
}
