//! More text than a budget allows, or than a file's own editor reads.

use std::cmp::Reverse;

use crate::check::document::Document;
use crate::check::finding::Finding;
use crate::check::input::Input;
use crate::check::metadata::Check;
use crate::diagnostic::Severity;
use crate::engine::inventory::{Cost, FileCost, Text, Touch};
use crate::project::editors::{Limit, Unit};

pub const CHECK: Check = Check {
    code: "too-heavy",
    severity: Severity::Warning,
    summary: "A request carries more instructions than its budget, or a file is over its editor's limit.",
    find,
};

fn find(input: &Input) -> Vec<Finding> {
    let files = input.texts().filter_map(over_its_limit);
    first_request(input).into_iter().chain(heaviest_touch(input)).chain(files).collect()
}

fn first_request(input: &Input) -> Option<Finding> {
    let (cost @ Cost { tokens, .. }, budget) = (&input.inventory.first_request, input.budgets.always);
    let message = format!("every request carries about {tokens} tokens of instructions, over the budget of {budget}");
    let fix = "give the largest files globs, move their parts into the folders that they are about, or raise `--always-budget`";
    at_largest_file(input, cost, message, fix).filter(|_| *tokens > budget)
}

fn heaviest_touch(input: &Input) -> Option<Finding> {
    let Touch { file, cost } = input.inventory.heaviest_touch.as_ref()?;
    let (tokens, budget) = (cost.tokens, input.budgets.touch);
    let message = format!(
        "once `{file}` is touched, a request carries about {tokens} tokens of instructions, over the budget of {budget}"
    );
    at_largest_file(input, cost, message, "narrow the largest files' globs, shorten them, or raise `--touch-budget`")
}

fn over_its_limit((text, document): (&Text, &Document)) -> Option<Finding> {
    let editor = text.editor.as_deref().filter(|_| document.own_path.is_some())?;
    let Limit { size: limit, unit } = Limit::of(editor)?;
    let size = match unit {
        Unit::Characters => document.source.text.chars().count(),
        Unit::Bytes => document.source.text.len(),
    };
    let message = format!("it has {size} {unit}, and {editor} reads only {limit}");
    (size > limit).then(|| Finding::new(&text.path, None, message, "split it, or shorten it"))
}

/// Puts the finding in the request's largest file, which is the place to begin.
fn at_largest_file(input: &Input, cost: &Cost, message: String, fix: &str) -> Option<Finding> {
    let mut files: Vec<_> = cost.files.iter().filter(|file| file.tokens > 0).collect();
    files.sort_by_key(|file| Reverse(file.tokens));
    let describe = |FileCost { path, tokens, repeats }: &FileCost| {
        let sources: Vec<_> = repeats.iter().map(|path| input.project.relative(path)).collect();
        let rest =
            if sources.is_empty() { String::new() } else { format!(" (the rest repeats {})", sources.join(", ")) };
        format!("{tokens:>6}  {}{rest}", input.project.relative(path))
    };
    Some(Finding::new(&files.first()?.path, None, message, fix).listing(files.into_iter().map(describe)))
}
