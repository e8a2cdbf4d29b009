//! Nested instruction files that were left behind when their code moved.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::check::document::Document;
use crate::check::finding::Finding;
use crate::check::input::Input;
use crate::check::metadata::Check;
use crate::diagnostic::Severity;
use crate::engine::inventory::{Kind, Text};
use crate::project::editors::known_paths;
use crate::project::git::Ignores;
use crate::project::repository::{Endings, History, Repository, join, split};

pub const CHECK: Check = Check {
    code: "orphan",
    severity: Severity::Warning,
    summary: "A nested instruction file governs a folder that has nothing but such files.",
    find,
};

/// In folders with these names, an instruction file is kept to be read or copied, and governs no code.
const DOCUMENT_FOLDERS: [&str; 8] =
    ["doc", "docs", "example", "examples", "template", "templates", "assets", "prompts"];

fn find(input: &Input) -> Vec<Finding> {
    let repository = &input.repository;
    let ignores = Ignores::around(&repository.root);
    let instructions = || input.texts().filter(|(text, _)| text.kind == Kind::Instructions);
    let mut names: BTreeSet<_> = known_paths().map(|known| known.name).collect();
    names.extend(instructions().filter_map(|(_, document)| Some(split(document.own_path.as_deref()?).1)));

    let orphaned_folder = |(text, document): (&Text, &Document)| {
        let folder = input.path_from_root(text.package.as_ref()?).filter(|_| document.own_path.is_some())?;
        let is_for_code = !folder.split('/').any(|name| name.starts_with('.') || DOCUMENT_FOLDERS.contains(&name));
        let is_agent_file = |file: &String| {
            let file = format!("{}/", &file[folder.len()..]);
            names.iter().any(|name| file.contains(&format!("/{name}/")))
        };
        let is_orphan = is_for_code
            && !text.is_sent_by_opencode
            && repository.files_below(&folder).iter().all(is_agent_file)
            // The folder may be meant for files that git ignores, or that are not checked out.
            && !repository.is_ignored(&join(&folder, "any"), &ignores)
            && !repository.absent_submodules.iter().any(|submodule| submodule.starts_with(&format!("{folder}/")))
            && !is_mentioned(input, document);
        is_orphan.then(|| (folder, document.path.clone()))
    };
    let mut orphans: Vec<_> = instructions().filter_map(orphaned_folder).collect();
    orphans.dedup_by(|(later, _), (first, _)| later == first);

    let history = History::of(repository, orphans.iter().map(|(folder, _)| folder.clone()).collect());
    let endings = LazyCell::new(|| Endings::of(repository));
    let finding = |(folder, path): &(String, PathBuf)| {
        let message = format!("`{folder}` has nothing but instruction files, so no code brings this one");
        let fix = match (history.main_destination(folder), namesake(repository, &endings, folder)) {
            (Some(moved), _) => format!("git shows that its code went to `{}`, so move it there", display(moved)),
            (None, Some(namesake)) => format!("move it to `{namesake}` if its code went there, or delete it"),
            (None, None) => "move it to where its code went, or delete it".to_owned(),
        };
        Finding::new(path, None, message, fix)
    };
    orphans.iter().map(finding).collect()
}

/// Whether another file imports the document or points to it, which lets it stand alone.
fn is_mentioned(input: &Input, document: &Document) -> bool {
    let path = document.own_path.as_deref().unwrap_or_default();
    input.documents.iter().any(|other| other.folder() != document.folder() && other.source.text.contains(path))
}

/// The only other directory with the same name as `folder`.
fn namesake<'a>(repository: &Repository, endings: &Endings<'a>, folder: &str) -> Option<&'a str> {
    let mut others = endings.matching(split(folder).1);
    others.retain(|other| *other != folder && repository.directories.contains(*other) && !repository.is_foreign(other));
    others.pop().filter(|_| others.is_empty())
}

fn display(directory: &str) -> &str {
    if directory.is_empty() { "." } else { directory }
}
