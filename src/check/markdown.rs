//! The code spans, links and shell commands of a Markdown file, each with the words around it.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::source::Source;

const SHELLS: [&str; 9] = ["", "sh", "bash", "zsh", "fish", "shell", "console", "powershell", "pwsh"];

/// How far a sentence is followed to either side, in bytes.
const REACH: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Code,
    Link,
    /// A line of a code block in a shell's language, or in none.
    ShellLine,
}

#[derive(Debug)]
pub struct Mention {
    pub form: Form,
    pub text: String,
    pub line: usize,
    /// The sentence's prose on either side, as lower-case words with a space around each.
    before: String,
    after: String,
}

impl Mention {
    pub fn follows_any(&self, phrases: &[&str]) -> bool {
        has_any(&self.before, phrases)
    }

    pub fn is_near_any(&self, phrases: &[&str]) -> bool {
        has_any(&self.before, phrases) || has_any(&self.after, phrases)
    }
}

pub fn mentions(source: &Source) -> Vec<Mention> {
    let mut mentions = Vec::new();
    let mut block = Block::default();
    let mut language = None;
    for (event, range) in Parser::new_ext(&source.text, Options::ENABLE_TABLES).into_offset_iter() {
        let line = source.line_at(range.start);
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                language = Some(info.split_whitespace().next().unwrap_or_default().to_lowercase());
            }
            Event::End(TagEnd::CodeBlock) => language = None,
            Event::Text(text) => match &language {
                Some(language) if SHELLS.contains(&language.as_str()) => {
                    let lines = text.lines().zip(line..);
                    mentions.extend(lines.map(|(text, line)| mention(Form::ShellLine, text, line)));
                }
                Some(_) => {}
                None => block.prose += &text,
            },
            Event::Code(text) => block.add(mention(Form::Code, &text, line)),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                block.add(mention(Form::Link, &dest_url, line));
            }
            Event::Start(Tag::Item | Tag::Paragraph)
            | Event::End(
                TagEnd::Item | TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::TableHead | TagEnd::TableRow,
            ) => {
                mentions.extend(std::mem::take(&mut block).finish());
            }
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::TableCell) => block.prose.push(' '),
            _ => {}
        }
    }
    mentions
}

/// A paragraph, a list item, a heading or a table's row.
#[derive(Default)]
struct Block {
    prose: String,
    /// Each with its offset in `prose`.
    mentions: Vec<(usize, Mention)>,
}

impl Block {
    fn add(&mut self, mention: Mention) {
        self.mentions.push((self.prose.len(), mention));
    }

    fn finish(self) -> impl Iterator<Item = Mention> {
        let Self { prose, mentions } = self;
        mentions.into_iter().map(move |(offset, mention)| {
            let before = &prose[prose.floor_char_boundary(offset.saturating_sub(REACH))..offset];
            let after = &prose[offset..prose.floor_char_boundary(offset + REACH)];
            let before = &before[sentence_ends(before).last().unwrap_or_default()..];
            let after = &after[..sentence_ends(after).next().unwrap_or(after.len())];
            Mention { before: words(before), after: words(after), ..mention }
        })
    }
}

fn mention(form: Form, text: &str, line: usize) -> Mention {
    Mention { form, text: text.trim().to_owned(), line, before: String::new(), after: String::new() }
}

fn sentence_ends(prose: &str) -> impl Iterator<Item = usize> {
    let is_abbreviation = |end: &usize| ["e.g", "i.e", "etc"].iter().any(|short| prose[..*end].ends_with(short));
    prose.match_indices(". ").map(|(end, _)| end).filter(move |end| !is_abbreviation(end))
}

fn words(prose: &str) -> String {
    let words = prose.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |text, word| text + &word.to_lowercase() + " ")
}

fn has_any(words: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| words.contains(&format!(" {phrase} ")))
}
