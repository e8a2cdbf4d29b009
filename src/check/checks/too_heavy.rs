//! More text than a budget allows, or than a file's own editor reads.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use crate::check::Input;
use crate::check::document::Document;
use crate::check::finding::Finding;
use crate::engine::{Delivery, Group};
use crate::project::editors::{Limit, Unit};

pub fn find(input: &Input) -> Vec<Finding> {
    let files = input.sendable().filter_map(over_its_limit);
    first_request(input).into_iter().chain(worst_touch(input)).chain(files).collect()
}

fn first_request(input: &Input) -> Option<Finding> {
    let (tokens, budget) = (input.first_request, input.budgets.always);
    (tokens > budget).then_some(())?;
    let message = format!("every request carries about {tokens} tokens of instructions, over the budget of {budget}");
    let fix = "give the largest files globs, move their parts into the folders that they are about, or raise `--always-budget`";
    naming_the_largest(input, always_on(input).collect(), message, fix)
}

fn worst_touch(input: &Input) -> Option<Finding> {
    let Input { documents, repository, groups, .. } = input;
    let (budget, originals) = (input.budgets.touch, originals(documents));
    let brought_by = |group: &Group| {
        let distinct: BTreeSet<_> = group.texts.iter().map(|text| originals[*text]).collect();
        distinct.into_iter().map(|text| &documents[text]).filter(|document| document.text.delivery != Delivery::Always)
    };
    let weigh = |group| input.first_request + brought_by(group).map(|document| document.text.tokens).sum::<usize>();
    let mut heavy: Vec<_> =
        groups.iter().map(|group| (weigh(group), group)).filter(|(tokens, _)| *tokens > budget).collect();
    heavy.sort_by_key(|(tokens, _)| Reverse(*tokens));
    let (tokens, group, file) = heavy.into_iter().find_map(|(tokens, group)| {
        let mut files = group.files.iter().map(|file| &repository.files[*file]);
        // Reading an instruction file does not bring that same file.
        let is_fair =
            |file: &&String| !repository.is_foreign(file) && !input.sources.contains_key(&repository.root.join(file));
        Some((tokens, group, files.find(is_fair)?))
    })?;
    let message = format!(
        "once `{file}` is touched, a request carries about {tokens} tokens of instructions, over the budget of {budget}"
    );
    let fix = "narrow the largest files' globs, shorten them, or raise `--touch-budget`";
    naming_the_largest(input, always_on(input).chain(brought_by(group)).collect(), message, fix)
}

/// For each document, the one that stands for all with its text or path, since a request has those once.
fn originals(documents: &[Document]) -> Vec<usize> {
    let texts = || documents.iter().map(|document| &document.text).enumerate();
    let always = || texts().filter(|(_, text)| text.delivery == Delivery::Always);
    let conditional = texts().filter(|(_, text)| text.delivery == Delivery::Conditional);
    // The later of two wins.
    let by_text: HashMap<_, _> = conditional.chain(always()).map(|(index, text)| (&text.sent, index)).collect();
    let by_path: HashMap<_, _> = always().map(|(index, text)| (&text.path, index)).collect();
    texts().map(|(index, text)| *by_path.get(&text.path).or(by_text.get(&text.sent)).unwrap_or(&index)).collect()
}

fn over_its_limit(Document { text, source, own_path, .. }: &Document) -> Option<Finding> {
    let editor = text.editor.as_deref().filter(|_| own_path.is_some())?;
    let Limit { size: limit, unit } = Limit::of(editor)?;
    let size = match unit {
        Unit::Characters => source.text.chars().count(),
        Unit::Bytes => source.text.len(),
    };
    let message = format!("it has {size} {unit}, and {editor} reads only {limit}");
    (size > limit).then(|| Finding::new(&text.path, None, message, "split it, or shorten it"))
}

fn always_on(input: &Input) -> impl Iterator<Item = &Document> {
    input.documents.iter().filter(|document| document.text.delivery == Delivery::Always)
}

/// The finding is in the largest file, which is where to begin.
fn naming_the_largest<'a>(
    input: &'a Input,
    mut documents: Vec<&'a Document>,
    message: String,
    fix: &str,
) -> Option<Finding> {
    if documents.is_empty() {
        documents.extend(input.documents.iter().filter(|document| document.text.delivery == Delivery::Offered));
    }
    documents.retain(|document| document.text.tokens > 0);
    documents.sort_by_key(|document| Reverse(document.text.tokens));
    let describe =
        |document: &&Document| format!("{:>6}  {}", document.text.tokens, input.project.relative(&document.text.path));
    Some(
        Finding::new(&documents.first()?.text.path, None, message, fix)
            .listing(documents.iter().map(describe).collect()),
    )
}
