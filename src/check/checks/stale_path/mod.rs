//! Paths in prose, links, hooks and servers that lead nowhere.

mod spelling;
mod wording;

use std::cell::OnceCell;
use std::sync::Arc;

use path_clean::PathClean;

use crate::check::document::Document;
use crate::check::finding::Finding;
use crate::check::input::Input;
use crate::check::markdown::{Form, Mention};
use crate::check::metadata::Check;
use crate::check::moves::{Missing, Move, find_moves};
use crate::check::source::{Edit, Source};
use crate::diagnostic::Severity;
use crate::engine::Status;
use crate::engine::inventory::Kind;
use crate::project::git::{self, Ignores};
use crate::project::repository::{Endings, Repository, ancestors, join, split};
use spelling::{has_extension, is_untracked, path_in, without_dots};
use wording::{is_rejected, is_said_to_exist, is_to_be_made, may_mean_the_old_path};

pub const CHECK: Check = Check {
    code: "stale-path",
    severity: Severity::Warning,
    summary: "A text, a hook or a server names a path that does not exist.",
    find,
};

/// A path that starts with one of these is in the repository, even if that directory is gone too.
const COMMON_ROOTS: [&str; 10] = ["src", "lib", "docs", "doc", "scripts", "test", "tests", "packages", "app", "apps"];

fn find(input: &Input) -> Vec<Finding> {
    let repository = &input.repository;
    let gitignore = Source::read(&repository.root.join(".gitignore"));
    let lookup = Lookup { repository, gitignore, ignores: Ignores::around(&repository.root), endings: OnceCell::new() };
    let mentions =
        input.documents.iter().flat_map(|document| document.prose.mentions.iter().map(move |one| (document, one)));
    let stale: Vec<_> = mentions
        .filter_map(|(document, mention)| Some((document, mention, lookup.stale_path(document, mention)?)))
        .collect();
    let moves = find_moves(repository, &stale.iter().map(|(_, _, missing)| missing).collect::<Vec<_>>());

    let finding = |((document, mention, missing), moved): (&(&Document, &Mention, Missing), Option<Move>)| {
        let fix = moved.as_ref().map_or("correct the path, or take it out".to_owned(), Move::advice);
        let replacement = (moved.as_ref().and_then(Move::replacement))
            .filter(|_| !may_mean_the_old_path(mention) && !is_rejected_anywhere(document, mention))
            .filter(|new| !is_named_beside(document, mention, new));
        Finding::new(&document.path, Some(mention.line), format!("`{}` does not exist", missing.written), fix)
            .about(&missing.written)
            .repaired_by(replacement.into_iter().flat_map(|new| rewrite(document, mention, &missing.written, new)))
    };
    stale.iter().zip(moves).map(finding).chain(missing_scripts(input, &lookup.ignores)).collect()
}

struct Lookup<'a> {
    repository: &'a Repository,
    ignores: Ignores,
    /// The `.gitignore` at the root.
    gitignore: Source,
    endings: OnceCell<Endings<'a>>,
}

impl Lookup<'_> {
    /// The path that `mention` names, if the writer says that it is in the repository and it is not.
    fn stale_path(&self, document: &Document, mention: &Mention) -> Option<Missing> {
        let written = path_in(mention)?;
        let is_from_root = written.starts_with('/') || mention.text.starts_with("mdc:");
        let mut bases: Vec<_> = ancestors(document.folder()).map(str::to_owned).collect();
        if is_from_root {
            bases.rotate_right(1);
        }
        let missing = Missing { written, bases, must_be_relative: mention.form == Form::Link };
        let is_stale = !missing.targets().any(|target| self.repository.may_have(&target))
            && self.is_a_path(&missing, mention.form)
            && !missing.targets().any(|target| self.is_on_disk_or_ignored(&target, &missing.written))
            // Prose may leave out where a path starts, which a link cannot.
            && (mention.form == Form::Link || !self.endings().has(without_dots(&missing.written)))
            && is_said_to_exist(mention)
            // Skills are shared between projects, so their paths are often those of some other project.
            && (document.kind != Kind::Skill || mention.form == Form::Link || self.has_parent(&missing))
            && (mention.form == Form::Link || !is_output_of(document, &missing.written));
        is_stale.then_some(missing)
    }

    /// Text with a slash may also be a package, a MIME type, a branch, a route or a choice of two words.
    fn is_a_path(&self, missing: &Missing, form: Form) -> bool {
        let Missing { written, bases, .. } = missing;
        let path = without_dots(written);
        let first = path.split('/').next().unwrap_or_default();
        // Prose may speak of a checkout beside this one, but a link must work wherever the repository is.
        let leaves_project = missing.targets().next().is_some_and(|target| target.starts_with(".."));
        // In Next.js and its like, `[id]` is a directory's real name. Anywhere else it is a placeholder.
        let has_placeholder = path.split('/').any(|name| name.contains('[') && !self.endings().has(name));
        if has_placeholder || (leaves_project && !(form == Form::Link && has_extension(path))) {
            return false;
        }
        let starts_at_a_base = bases.iter().any(|base| self.repository.directories.contains(&join(base, first)));
        let is_rooted = starts_at_a_base || COMMON_ROOTS.contains(&first);
        match form {
            Form::Link if has_extension(path) => !first.starts_with("www."),
            // A link such as `/docs/start` is to a page of the project's site.
            Form::Link => starts_at_a_base && (!written.starts_with('/') || written.ends_with('/')),
            Form::Code if has_extension(path) => is_rooted || self.has_directory_like(path),
            Form::Code if written.ends_with('/') => is_rooted && path.contains('/'),
            Form::Code => starts_at_a_base && path.matches('/').count() > 1,
            _ => is_rooted && has_extension(path),
        }
    }

    fn has_parent(&self, missing: &Missing) -> bool {
        missing.targets().any(|target| self.repository.directories.contains(split(&target).0))
    }

    /// Whether `path` may be short for one in a directory that has other files of its type.
    fn has_directory_like(&self, path: &str) -> bool {
        let extension = path.rsplit('.').next();
        let has_such_files = |directory: &&str| {
            let mut files = self.repository.files_below(directory).iter();
            !self.repository.is_foreign(directory) && files.any(|file| file.rsplit('.').next() == extension)
        };
        self.endings().matching(split(path).0).iter().any(has_such_files)
    }

    /// Looks at the disk too, since the list of files follows no link. TypeScript imports `./a.ts` as `./a.js`.
    fn is_on_disk_or_ignored(&self, target: &str, written: &str) -> bool {
        let root = &self.repository.root;
        let path = root.join(target).clean();
        let is_import = written.starts_with('.') && path.extension().is_some_and(|extension| extension == "js");
        // A project in a subfolder lists only its own files, and knows nothing of what git has beside them.
        let is_unlisted = !path.starts_with(root) && git::root(root).is_some_and(|top| path.starts_with(top));
        // Git keeps no directory that has only ignored files.
        let has_ignored_files = self.gitignore.text.contains(&format!("{target}/"));
        path.exists()
            || (is_import && path.with_extension("ts").exists())
            || (is_unlisted && self.repository.is_partial())
            || self.repository.is_ignored(target, &self.ignores)
            || has_ignored_files
    }

    fn endings(&self) -> &Endings<'_> {
        self.endings.get_or_init(|| Endings::of(self.repository))
    }
}

/// A command, a subagent or a skill is a list of steps, and any step may name a path that another one makes.
fn is_output_of(document: &Document, path: &str) -> bool {
    let makes_it = |other: &Mention| {
        let Some(rest) = without_dots(&other.text).strip_prefix(without_dots(path)) else { return false };
        // Files with names such as `run-{id}.json` are made when something runs, and their folder with them.
        let is_pattern = rest.contains(['{', '<']);
        (rest.is_empty() || rest.starts_with('/')) && (is_pattern || is_to_be_made(other))
    };
    matches!(document.kind, Kind::Command | Kind::Subagent | Kind::Skill)
        && document.prose.mentions.iter().any(makes_it)
}

/// A file that forbids a path in one place means that same path in the others.
fn is_rejected_anywhere(document: &Document, mention: &Mention) -> bool {
    document.prose.mentions.iter().any(|other| other.text == mention.text && is_rejected(other))
}

/// Whether the block of `mention` names `path` too, and so tells the two apart.
fn is_named_beside(document: &Document, mention: &Mention, path: &str) -> bool {
    let others = document.prose.mentions.iter().filter(|other| other.text != mention.text);
    let mut beside = others.filter(|other| Arc::ptr_eq(&other.block, &mention.block)).filter_map(path_in);
    beside.any(|other| without_dots(&other) == without_dots(path))
}

/// Replaces the path in a mention, and in a link's label if that repeats it.
fn rewrite(document: &Document, mention: &Mention, old: &str, new: &str) -> Vec<Edit> {
    let text = &document.source.text[mention.range.clone()];
    let replace = |offset: usize, old: &str, new: &str| {
        let start = mention.range.start + offset;
        Edit { range: start..start + old.len(), replacement: new.to_owned() }
    };
    // The target of a link such as `[label][name]` is written elsewhere.
    let target_start = if mention.form == Form::Link { text.rfind("](") } else { Some(0) };
    let Some(offset) = target_start.and_then(|start| Some(start + text[start..].find(old)?)) else { return Vec::new() };
    let label = text[..target_start.unwrap_or_default()].trim_matches(['!', '[', '`']);
    let spellings = [(split(old).1, split(new).1), (old, new), (without_dots(old), without_dots(new))];
    let in_label = (spellings.into_iter().find(|(old, _)| !old.is_empty() && *old == label))
        .and_then(|(old, new)| Some(replace(text.find(old)?, old, new)));
    in_label.into_iter().chain([replace(offset, old, new)]).collect()
}

/// Finds the scripts in the project that hooks and servers name, and that no build makes.
fn missing_scripts(input: &Input, ignores: &Ignores) -> Vec<Finding> {
    let repository = &input.repository;
    let mut findings = Vec::new();
    for definition in
        input.inventory.definitions.iter().filter(|one| matches!(one.status, Status::Works | Status::Waiting))
    {
        let absent = definition.scripts.iter().filter(|script| !script.exists());
        for script in absent.filter_map(|script| input.path_from_root(script)) {
            // A command may change its directory first, so a script elsewhere with the same ending may be the one.
            let is_elsewhere = || Endings::of(repository).has(&script);
            if !(repository.may_have(&script)
                || repository.is_ignored(&script, ignores)
                || is_untracked(&script)
                || is_elsewhere())
            {
                let message = format!(
                    "the {} `{}` runs `{script}`, which does not exist",
                    Kind::from(definition.kind).noun(),
                    definition.name
                );
                findings.push(Finding::new(
                    &definition.path,
                    Some(definition.line),
                    message,
                    "correct the path, or take it out",
                ));
            }
        }
    }
    findings
}
