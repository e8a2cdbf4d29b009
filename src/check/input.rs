//! Everything that the checks know of a project, read once.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::document::Document;
use super::source::{Source, Sources};
use crate::engine::{self, Delivery, Engine, Group, Kind, Problem, Text};
use crate::jsonc::Node;
use crate::paths::{resolve, with_slashes};
use crate::project::Project;
use crate::project::configs::{Configs, EntryInConfig};
use crate::project::editors::Shape;
use crate::project::repository::{self, EditorSource, Repository, instructions};

#[derive(Clone, Copy)]
pub struct Budgets {
    /// The tokens of a first request.
    pub always: usize,
    /// Those, and what one file's touch brings.
    pub touch: usize,
}

impl Budgets {
    pub const DEFAULT: Self = Self { always: 10_000, touch: 25_000 };
}

pub struct Input {
    pub project: Project,
    pub sources: Sources,
    /// The tokens of a first request, with OpenCode's `instructions`.
    pub first_request: usize,
    pub(super) budgets: Budgets,
    pub(super) repository: Repository,
    /// The engine's texts in its order, so that `groups` index them, and then those of `instructions`.
    pub(super) documents: Vec<Document>,
    pub(super) groups: Vec<Group>,
    pub(super) problems: Vec<Problem>,
    /// The editors' folders and files of which nothing is loaded, each with what loading it would add.
    pub(super) unloaded: Vec<(EditorSource, Vec<Text>)>,
}

impl Input {
    pub fn read(project: &Project, engine: &Engine, budgets: Budgets) -> Result<Self, engine::Error> {
        let repository = Repository::walk(&project.root);
        let configs = Configs::read(project, None, &[]);
        // The plugin passes over an entry without its package, which a checkout lacks if git ignores it.
        let options = (configs.has_entry() && !project.package().exists()).then(|| configs.effective_options());
        let mut loaded = engine.load(options.as_ref(), &repository.files)?;
        loaded
            .problems
            .iter_mut()
            .filter(|problem| problem.path.is_none())
            .for_each(|problem| locate(problem, &configs));
        let listed = listed_texts(&configs, &project.root, &loaded.texts);
        let first_request = loaded.first_request + listed.iter().map(|text| text.tokens).sum::<usize>();

        let document = |text: Text, is_listed| {
            let own_path = text.path.strip_prefix(&project.root).ok().map(with_slashes);
            // A rule was asked for, wherever it is. An instruction file is merely come across.
            let own_path = own_path.filter(|path| text.kind == Kind::Rule || !repository.is_foreign(path));
            Document::new(text, is_listed, own_path)
        };
        let documents: Vec<_> = (loaded.texts.into_par_iter().map(|text| document(text, false)))
            .chain(listed.into_par_iter().map(|text| document(text, true)))
            .collect();

        let mut sources: Sources =
            documents.iter().map(|document| (document.text.path.clone(), Arc::clone(&document.source))).collect();
        for path in loaded.problems.iter().filter_map(|problem| problem.path.as_ref()) {
            sources.entry(path.clone()).or_insert_with(|| Arc::new(Source::read(path)));
        }
        let unloaded = unloaded(&repository, &sources, engine, loaded.options)?;
        let (groups, problems) = (loaded.groups, loaded.problems);
        let project = project.clone();
        Ok(Self { project, sources, first_request, budgets, repository, documents, groups, problems, unloaded })
    }

    /// The documents that the options do not leave out.
    pub(super) fn sendable(&self) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter(|document| document.text.delivery != Delivery::Excluded)
    }

    pub fn file_count(&self) -> usize {
        self.sendable().map(|document| &document.text.path).collect::<HashSet<_>>().len()
    }
}

/// The engine knows no place for a problem with an option, but its message starts by quoting the key or the value.
fn locate(problem: &mut Problem, configs: &Configs) {
    let quoted = problem.message.split('`').nth(1).unwrap_or_default();
    let spellings = [quoted, quoted.rsplit('.').next().unwrap_or_default()].map(|word| json!(word).to_string());
    let place_in = |(config, entry): EntryInConfig| {
        let node = config.node(entry);
        let source = Source::new(&node.source());
        let offset = spellings.iter().find_map(|spelling| source.text.find(spelling));
        (offset.is_some(), config.path.clone(), node.position().line + source.line_at(offset.unwrap_or_default()) - 1)
    };
    let best = configs.option_entries().into_iter().map(place_in).max_by_key(|(is_there, ..)| *is_there);
    (problem.path, problem.line) = best.map(|(_, path, line)| (path, line)).unzip();
}

/// The files of OpenCode's `instructions`, but for those that a first request has anyway.
fn listed_texts(configs: &Configs, root: &Path, texts: &[Text]) -> Vec<Text> {
    let configs = configs.groups().into_iter().flat_map(|configs| &configs.readable);
    let lists = configs.filter_map(|config| config.document.root()?.get("instructions"));
    let entries = lists.flat_map(Node::children).filter_map(Node::as_string);
    let is_there = |text: &&Text| text.delivery == Delivery::Always;
    let mut seen: HashSet<_> = texts.iter().filter(is_there).map(|text| resolve(&text.path)).collect();
    let paths = entries.flat_map(|entry| instructions::expand(&entry, root));
    paths.filter(|path| seen.insert(resolve(path))).map(listed_text).collect()
}

fn listed_text(path: PathBuf) -> Text {
    let sent = Source::read(&path).text;
    Text {
        kind: Kind::Instructions,
        delivery: Delivery::Always,
        tokens: sent.len().div_ceil(4),
        path,
        sent,
        ..Text::default()
    }
}

/// Asks the engine again, with options that load the sources of which no file is `known`.
fn unloaded(
    repository: &Repository,
    known: &Sources,
    engine: &Engine,
    mut options: Value,
) -> Result<Vec<(EditorSource, Vec<Text>)>, engine::Error> {
    let path_of = |source: &EditorSource| repository.root.join(&source.path);
    let mut sources = repository.sources();
    let has_any = |paths: &BTreeSet<PathBuf>, path_of: PathBuf| {
        paths.range::<PathBuf, _>(&path_of..).next().is_some_and(|path| path.starts_with(&path_of))
    };
    let reached: BTreeSet<_> = known.keys().cloned().collect();
    sources.retain(|source| !has_any(&reached, path_of(source)));
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    let (named, listed): (Vec<_>, Vec<_>) = sources.iter().partition(|source| source.shape == Shape::Instructions);
    options["additionalRuleDirectories"] = listed.iter().map(|source| json!(source.path)).collect();
    if let Some(patterns) = options["autoDiscovery"]["patterns"].as_array_mut() {
        patterns.extend(named.iter().map(|source| source.name).collect::<BTreeSet<_>>().into_iter().map(Value::from));
    }
    let touches: Vec<_> = named.iter().map(|source| repository::join(&source.package, "any")).collect();
    let mut texts = engine.load(Some(&options), &touches)?.texts;

    let targets: HashSet<_> = known.par_iter().map(|(path, _)| resolve(path)).collect();
    texts.retain(|text| !known.contains_key(&text.path) && !targets.contains(&resolve(&text.path)));
    // Beside an AGENTS.md a copy sends only the paragraph that differs, but it is still a copy.
    for text in texts.iter_mut().filter(|text| text.kind == Kind::Instructions && !text.sent.is_empty()) {
        text.sent = Source::read(&text.path).text;
    }
    texts.sort_by(|a, b| a.path.cmp(&b.path));
    let mut take = |path_of: &Path| {
        let start = texts.partition_point(|text| text.path.as_path() < path_of);
        let count = texts[start..].partition_point(|text| text.path.starts_with(path_of));
        texts.drain(start..start + count).collect()
    };
    Ok(sources
        .into_iter()
        .map(|source| (take(&path_of(&source)), source))
        .map(|(texts, source)| (source, texts))
        .collect())
}
