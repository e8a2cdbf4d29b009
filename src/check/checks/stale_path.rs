//! Paths in code spans and links that lead nowhere.

use std::cell::LazyCell;
use std::path::Path;

use path_clean::PathClean;
use percent_encoding::percent_decode_str;

use crate::check::Input;
use crate::check::finding::Finding;
use crate::check::markdown::{Form, Mention};
use crate::paths::with_slashes;
use crate::project::git::Ignores;
use crate::project::repository::{Endings, Repository, ancestors, join, split};

/// Words that stand for any name, wherever in a path they are.
const PLACEHOLDERS: [&str; 12] =
    ["foo", "bar", "baz", "xxx", "xyz", "nnn", "nnnn", "yyyy", "my", "your", "some", "1234"];

/// Words that do so only as a whole name.
const GENERIC_NAMES: [&str; 7] = ["x", "example", "name", "filename", "feature", "file", "something"];

/// What builds and installs make, in a repository that forgets to ignore it too.
const OUTPUT: [&str; 8] = ["node_modules", ".git", "dist", "build", "target", "out", "coverage", ".venv"];

/// Directories that mean a path in the repository even when they are gone themselves.
const USUAL_ROOTS: [&str; 9] = ["src", "lib", "docs", "doc", "scripts", "test", "tests", "packages", "apps"];

/// Files that each person makes for their own tools, or does not.
const PERSONAL: [&str; 4] = ["/settings.json", "/mcp.json", "/.env", ".local."];

/// After these, a sentence gives an illustration or a file that is yet to be made.
const SUPPOSING: [&str; 13] = [
    "e g", "eg", "example", "examples", "such as", "like", "create", "creates", "creating", "writes", "produces",
    "outputs", "no",
];

/// With these, a sentence does not claim that the path is there.
const DOUBTING: [&str; 12] = [
    "if it exists",
    "if present",
    "optional",
    "generates",
    "created",
    "removed",
    "deleted",
    "formerly",
    "no longer",
    "not exist",
    "untracked",
    "gitignored",
];

pub fn find(input: &Input) -> Vec<Finding> {
    let repository = &input.repository;
    let endings = LazyCell::new(|| Endings::of(repository));
    let ignores = LazyCell::new(|| Ignores::around(&repository.root));
    let mut findings = Vec::new();
    for document in &input.documents {
        let folder = split(document.own_path.as_deref().unwrap_or_default()).0;
        for mention in &document.mentions {
            let Some(path) = path_in(mention) else { continue };
            let targets: Vec<_> = ancestors(folder).map(|base| target_from(base, &path)).collect();
            let is_excused = targets[0].starts_with("..")
                || targets.iter().any(|target| repository.has_file(target))
                || !is_meant(&path, mention, folder, repository)
                || targets.iter().any(|target| exists(repository, target, &path) || repository.is_ignored(target, &ignores))
                // Prose leaves out where a path starts, which a link cannot.
                || (mention.form == Form::Code && endings.has(tail(&path)));
            if is_excused {
                continue;
            }
            let fix = match endings.only_file_named(split(&path).1) {
                Some(moved) => format!("did you mean `{moved}`?"),
                None => "correct the path, or take it out".to_owned(),
            };
            findings.push(Finding::new(
                &document.text.path,
                Some(mention.line),
                format!("`{path}` does not exist"),
                fix,
            ));
        }
    }
    findings
}

/// The path that `mention` is, if it looks like a particular one.
fn path_in(mention: &Mention) -> Option<String> {
    let path = match mention.form {
        Form::Link => {
            let target = mention.text.strip_prefix("mdc:").unwrap_or(&mention.text).split(['#', '?']).next()?;
            percent_decode_str(target).decode_utf8().ok()?.into_owned()
        }
        Form::Code if mention.text.contains('/') && !mention.text.contains(' ') && !mention.text.starts_with('/') => {
            mention.text.clone()
        }
        _ => return None,
    };
    let path = without_position(&path);
    let is_plain = path.chars().all(|character| character.is_alphanumeric() || "/._- ".contains(character));
    let is_among = |words: &[&str], word: &str| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    let has_placeholder = path.contains("...")
        || path.contains("path/to")
        || path.split(['/', '.', '-', '_']).any(|word| is_among(&PLACEHOLDERS, word))
        || path.split('/').filter_map(|name| name.split('.').next()).any(|stem| is_among(&GENERIC_NAMES, stem));
    let is_untracked =
        path.split('/').any(|part| OUTPUT.contains(&part)) || PERSONAL.iter().any(|name| path.contains(name));
    (is_plain && !has_placeholder && !is_untracked && !tail(path).is_empty() && !path.starts_with("//"))
        .then(|| path.to_owned())
}

/// `src/a.ts:12` and `src/a.py::test_b` are about their file, and `https://a.org` is no path.
fn without_position(path: &str) -> &str {
    path.split_once([':', '#']).map(|(file, _)| file).filter(|file| has_extension(file)).unwrap_or(path)
}

/// Whether the writer says that the repository has `path`.
fn is_meant(path: &str, mention: &Mention, folder: &str, repository: &Repository) -> bool {
    let first = tail(path).split('/').next().unwrap_or_default();
    let is_anchored = ancestors(folder).any(|base| repository.directories.contains(&join(base, first)));
    // Otherwise it may be a package, a MIME type, a branch, a route or two words with a slash.
    let is_path = match mention.form {
        Form::Link if has_extension(path) => !first.starts_with("www."),
        _ if has_extension(path) => is_anchored || USUAL_ROOTS.contains(&first),
        Form::Link => is_anchored,
        _ => is_anchored && path.matches('/').count() > 1,
    };
    is_path && !mention.follows_any(&SUPPOSING) && !mention.is_near_any(&DOUBTING)
}

fn target_from(base: &str, path: &str) -> String {
    with_slashes(&Path::new(&join(base, path.trim_start_matches('/'))).clean())
}

/// Looks at the disk, since the walk follows no link. TypeScript imports `./a.ts` as `./a.js`.
fn exists(repository: &Repository, target: &str, written: &str) -> bool {
    let target = repository.root.join(target);
    let is_import = written.starts_with('.') && target.extension().is_some_and(|extension| extension == "js");
    target.exists() || (is_import && target.with_extension("ts").exists())
}

/// `path` without the dots and slashes at its ends.
fn tail(path: &str) -> &str {
    path.trim_start_matches("./").trim_start_matches("../").trim_matches('/')
}

fn has_extension(path: &str) -> bool {
    let extension = split(path).1.rsplit_once('.').map_or("", |(_, extension)| extension);
    extension.starts_with(|first: char| first.is_ascii_lowercase())
        && extension.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
}
