//! From the rule engine's answers to the library's files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{File, Presence, Reach};
use crate::engine::{Delivery, Kind, Loaded, Text};
use crate::paths::{resolve, with_slashes};
use crate::project::repository::instructions::{NATIVE_NAME, copy_of_native};
use crate::project::repository::{Repository, ancestors};

/// What the engine loads under the options that cannot be taken out, under today's, and with every source added.
pub struct Loads<'a> {
    pub fixed: &'a Loaded,
    pub today: &'a Loaded,
    pub all: &'a Loaded,
}

/// The project's files among `loads`. The instruction files at `names` may be links.
pub fn files(
    loads: &Loads,
    repository: &Repository,
    project: &Path,
    names: &[String],
    source_of: impl Fn(&str) -> Option<usize>,
) -> Vec<File> {
    let (root, texts) = (&repository.root, loads.merged());
    let anchored = anchored(&texts, root, project, names);
    let file = |(text, presence): (&Text, Presence)| {
        let path = relative(root, &text.path)?;
        let directory = text.package.as_ref().unwrap_or(root);
        let source = source_of(&path).filter(|_| text.kind != Kind::Import);
        let is_ignored = !ancestors(&path).any(|way| repository.has_file(way));
        let is_unlisted = presence == Presence::Unlisted && text.kind != Kind::Import;
        // The few words in which a generated copy differs are no reason to list it.
        let copy = (is_unlisted && text.kind == Kind::Instructions).then(|| copy_of_native(&text.path, directory));
        (!is_unlisted || (source.is_some() && !is_ignored)).then(|| File {
            package: relative(root, directory).unwrap_or_default(),
            kind: text.kind,
            sent: copy.flatten().unwrap_or_else(|| text.sent.clone()),
            reach: reach(text),
            imports: text.imports.clone(),
            has_hooks: text.has_hooks,
            has_front_matter: text.has_front_matter,
            is_anchored: anchored.contains(&text.path),
            path,
            presence,
            source,
            is_ignored,
        })
    };
    texts.into_iter().filter_map(file).collect()
}

/// `None` for what lies outside, such as a person's global rules, which their teammates do not have.
pub fn relative(root: &Path, path: &Path) -> Option<String> {
    path.strip_prefix(root).ok().map(with_slashes)
}

impl<'a> Loads<'a> {
    /// Each file once, however many links lead to it, as the narrowest load has it.
    fn merged(&self) -> Vec<(&'a Text, Presence)> {
        let loads = [(self.fixed, Presence::Fixed), (self.today, Presence::Listed), (self.all, Presence::Unlisted)];
        let mut texts: Vec<_> =
            loads.iter().flat_map(|(loaded, presence)| loaded.texts.iter().map(|text| (text, *presence))).collect();
        let mut paths = HashSet::new();
        texts.retain(|(text, _)| paths.insert((&text.path, text.kind == Kind::Import)));
        let targets: Vec<_> =
            texts.par_iter().map(|(text, _)| (resolve(&text.path), text.kind == Kind::Import)).collect();
        let mut seen = HashSet::new();
        texts.into_iter().zip(targets).filter_map(|(text, target)| seen.insert(target).then_some(text)).collect()
    }
}

/// The targets of linked instruction files, and each `AGENTS.md` that OpenCode sends whatever the
/// options say, or to which a file beside it only adds.
fn anchored(texts: &[(&Text, Presence)], root: &Path, project: &Path, names: &[String]) -> HashSet<PathBuf> {
    let mut by_directory: HashMap<_, Vec<_>> = HashMap::new();
    for (text, _) in texts.iter().filter(|(text, _)| text.kind == Kind::Instructions) {
        by_directory.entry(text.package.as_deref().unwrap_or(root)).or_default().push(&text.path);
    }
    by_directory.retain(|directory, files| files.len() > 1 || project.starts_with(directory));
    let native = by_directory.into_values().flatten().filter(|path| path.ends_with(NATIVE_NAME)).cloned();
    let links = names.iter().map(|path| root.join(path)).filter(|path| path.is_symlink());
    native.chain(links.map(|link| resolve(&link))).collect()
}

fn reach(text: &Text) -> Reach {
    match text.delivery {
        Delivery::Excluded => Reach::Excluded,
        Delivery::Offered => Reach::Offered,
        Delivery::Named => Reach::Named,
        Delivery::Always if text.kind == Kind::Import => Reach::Always,
        Delivery::Conditional if text.has_hooks && text.patterns.is_empty() => Reach::Other(vec!["a hook".into()]),
        _ if !text.only_globs => Reach::Other(text.conditions.clone()),
        Delivery::Conditional if !text.patterns.is_empty() => Reach::Files(text.patterns.clone()),
        Delivery::Conditional | Delivery::Always => Reach::Always,
    }
}
