//! Asking the rule engine what there is to load.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use super::{File, Library, Presence, Reach, family_of};
use crate::engine::{self, Delivery, Engine, Kind, Loaded, Text};
use crate::installer::options::{Definition, OptionEdit, RULE_DIRECTORIES, edited, lists, value_at};
use crate::installer::paths::{resolve, with_slashes};
use crate::migrate::options::{INSTRUCTION_NAMES, INSTRUCTIONS_ENABLED, cleaned, entry_for, strings};
use crate::repository::{Repository, Shape, Source, ancestors, join, split};

pub struct Surveyor<'a> {
    pub engine: &'a Engine,
    /// The directory from which the plugin counts paths, and the project's own within it.
    pub root: &'a Path,
    pub project: &'a Path,
    pub options: &'a Value,
}

impl Surveyor<'_> {
    /// The library, in which `named` are looked for too, and what today's options load.
    pub fn survey<'p>(&self, named: impl Iterator<Item = &'p PathBuf>) -> Result<(Library, Loaded), engine::Error> {
        let repository = Repository::walk(self.root);
        let sources = self.sources(&repository);
        let instruction_files = self.instruction_files(&repository, named);
        let probes = probes(&instruction_files, &sources);
        let by_path: HashMap<_, _> = sources.iter().map(|source| source.path.as_str()).zip(0..).collect();
        let source_of = |path: &str| ancestors(path).find_map(|directory| by_path.get(directory).copied());

        let entries = strings(self.options, RULE_DIRECTORIES);
        let is_removable = |entry: &&String| {
            let path = cleaned(entry);
            by_path.contains_key(path.as_str()) || (source_of(&path).is_some() && repository.has_file(&path))
        };
        let others: Vec<_> = entries.iter().filter(|entry| !is_removable(entry)).cloned().collect();
        let fixed_options = self.with(&[OptionEdit::Set(RULE_DIRECTORIES.into(), others.clone().into())]);
        let widest = self.widest(&sources);
        let load = |options: &Value| self.engine.load(Some(options), &probes);
        let (today, (fixed, all)) = rayon::join(
            || load(self.options),
            || {
                let fixed = || (others.len() < entries.len()).then(|| load(&fixed_options));
                rayon::join(fixed, || (widest != *self.options).then(|| load(&widest)))
            },
        );
        let (today, fixed, all) = (today?, fixed.transpose()?, all.transpose()?);

        let all = all.as_ref().unwrap_or(&today);
        let linked_to: HashSet<_> = (instruction_files.iter().map(|path| self.root.join(path)))
            .filter(|path| path.is_symlink())
            .map(|path| resolve(&path))
            .collect();
        let file = |(text, presence): (&Text, Presence)| {
            let path = self.relative(&text.path)?;
            let source = source_of(&path).filter(|_| text.kind != Kind::Import);
            let is_ignored = !ancestors(&path).any(|way| repository.has_file(way));
            let can_be_listed = source.is_some() && !is_ignored;
            let can_be_loaded = presence != Presence::Unlisted || can_be_listed || text.kind == Kind::Import;
            let is_linked_to = linked_to.contains(&text.path);
            can_be_loaded.then(|| File { presence, source, is_linked_to, is_ignored, ..self.file(text, path) })
        };
        let files = merged(fixed.as_ref().unwrap_or(&today), &today, all).into_iter().filter_map(file).collect();
        let skipped = all.problems.iter().filter(|problem| problem.message.starts_with("skipped"));
        let skipped =
            skipped.filter_map(|problem| Some((self.relative(problem.path.as_ref()?)?, problem.message.clone())));
        let mut library = Library { skipped: skipped.collect(), ..Library::new(files, sources) };
        library.families = self.families(&library.sources);
        library.brought = self.bring(&library, &widest)?;
        Ok((library, today))
    }

    /// The editors' folders and files that have a say in the project, and that the options do not rule out.
    fn sources(&self, repository: &Repository) -> Vec<Source> {
        let project = self.relative(self.project).unwrap_or_default();
        let within = |inner: &str, outer: &str| ancestors(inner).any(|directory| directory == outer);
        let names = strings(self.options, INSTRUCTION_NAMES).into();
        let is_default = |name| Definition::of(INSTRUCTION_NAMES).is_ok_and(|option| lists(&option.default, name));
        let is_off = value_at(self.options, INSTRUCTIONS_ENABLED) == Some(&Value::Bool(false));
        let is_declined = |name| is_off || (is_default(name) && !lists(&names, name));
        let mut sources = repository.sources();
        sources.retain(|source| within(&source.package, &project) || within(&project, &source.package));
        sources.retain(|source| source.shape != Shape::Instructions || !is_declined(source.name));
        sources
    }

    /// The project's own instruction files under today's names, and those of `named`.
    fn instruction_files<'p>(&self, repository: &Repository, named: impl Iterator<Item = &'p PathBuf>) -> Vec<String> {
        let patterns = strings(self.options, INSTRUCTION_NAMES);
        let has_name = |path: &str| patterns.iter().any(|name| name == split(path).1);
        let own = repository.files.iter().filter(|path| has_name(path) && !repository.is_foreign(path)).cloned();
        own.chain(named.filter_map(|path| self.relative(path)).filter(|path| has_name(path))).collect()
    }

    /// Today's options, with every one of `sources` loaded.
    fn widest(&self, sources: &[Source]) -> Value {
        let mut additions: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for source in sources {
            let (key, entry) = entry_for(source);
            additions.entry(key).or_default().push(entry);
        }
        let set = |(key, additions): (&str, Vec<String>)| {
            let mut list = strings(self.options, key);
            let mut seen: HashSet<_> = list.iter().map(|entry| cleaned(entry)).collect();
            let length = list.len();
            list.extend(additions.into_iter().filter(|entry| seen.insert(cleaned(entry))));
            (list.len() > length).then(|| OptionEdit::Set(key.into(), list.into()))
        };
        self.with(&additions.into_iter().filter_map(set).collect::<Vec<_>>())
    }

    fn file(&self, text: &Text, path: String) -> File {
        let reach = match text.delivery {
            Delivery::Excluded => Reach::Excluded,
            Delivery::Offered => Reach::Offered,
            Delivery::Named => Reach::Named,
            Delivery::Always if text.kind == Kind::Import => Reach::Always,
            Delivery::Conditional if text.has_hooks && text.patterns.is_empty() => Reach::Other(vec!["a hook".into()]),
            _ if !text.only_globs => Reach::Other(text.conditions.clone()),
            Delivery::Conditional if !text.patterns.is_empty() => Reach::Files(text.patterns.clone()),
            Delivery::Conditional | Delivery::Always => Reach::Always,
        };
        File {
            path,
            package: text.package.as_ref().and_then(|package| self.relative(package)).unwrap_or_default(),
            kind: text.kind,
            sent: text.sent.clone(),
            reach,
            presence: Presence::Unlisted,
            source: None,
            is_linked_to: false,
            is_ignored: false,
            imports: text.imports.clone(),
            has_hooks: text.has_hooks,
            has_front_matter: text.has_front_matter,
        }
    }

    /// Counts on the disk, since a glob matches ignored directories too.
    fn families(&self, sources: &[Source]) -> HashMap<String, usize> {
        let mut families = HashMap::new();
        for (source, glob) in sources.iter().filter_map(|source| Some((source, family_of(source)?))) {
            families.entry(glob).or_insert_with(|| {
                let siblings = std::fs::read_dir(self.root.join(split(&source.package).0)).into_iter().flatten();
                siblings.flatten().filter(|sibling| sibling.path().join(source.name).exists()).count()
            });
        }
        families
    }

    fn bring(&self, library: &Library, options: &Value) -> Result<HashMap<String, Vec<usize>>, engine::Error> {
        let samples = library.open_samples();
        if samples.is_empty() {
            return Ok(HashMap::new());
        }
        let loaded = self.engine.load(Some(options), &samples)?;
        let rules = library.files.iter().zip(0..).filter(|(file, _)| file.kind == Kind::Rule);
        let by_path: HashMap<_, _> = rules.map(|(file, index)| (self.root.join(&file.path), index)).collect();
        let mut brought = HashMap::new();
        for group in &loaded.groups {
            let texts = group.texts.iter().filter_map(|text| loaded.texts.get(*text));
            let files: Vec<_> = texts.filter_map(|text| by_path.get(&text.path).copied()).collect();
            brought
                .extend(group.files.iter().filter_map(|sample| Some((samples.get(*sample)?.clone(), files.clone()))));
        }
        Ok(brought)
    }

    fn with(&self, edits: &[OptionEdit]) -> Value {
        edited(self.options.clone(), edits)
    }

    /// `None` for what lies outside, such as a person's global rules, which their teammates do not have.
    fn relative(&self, path: &Path) -> Option<String> {
        path.strip_prefix(self.root).ok().map(with_slashes)
    }
}

/// Each file once, however many links lead to it, as the narrowest of the three loads has it.
fn merged<'a>(fixed: &'a Loaded, today: &'a Loaded, all: &'a Loaded) -> Vec<(&'a Text, Presence)> {
    let loads = [(fixed, Presence::Fixed), (today, Presence::Listed), (all, Presence::Unlisted)];
    let mut texts: Vec<_> =
        loads.iter().flat_map(|(loaded, presence)| loaded.texts.iter().map(|text| (text, *presence))).collect();
    let mut paths = HashSet::new();
    texts.retain(|(text, _)| paths.insert((&text.path, text.kind == Kind::Import)));
    let targets: Vec<_> = texts.par_iter().map(|(text, _)| (resolve(&text.path), text.kind == Kind::Import)).collect();
    let mut seen = HashSet::new();
    texts.into_iter().zip(targets).filter_map(|(text, target)| seen.insert(target).then_some(text)).collect()
}

/// A made-up file beside each instruction file, since only a touch finds one.
fn probes(instruction_files: &[String], sources: &[Source]) -> Vec<String> {
    let others = sources.iter().filter(|source| source.shape == Shape::Instructions);
    // A touch in `.claude` would load `.claude/CLAUDE.md` for that folder alone.
    let known: HashSet<_> = others.clone().map(|source| &source.path).collect();
    let unknown = instruction_files.iter().filter(|path| !known.contains(path));
    let directories = unknown.map(|path| split(path).0).chain(others.map(|source| &*source.package));
    directories.collect::<BTreeSet<_>>().into_iter().map(|directory| join(directory, "file")).collect()
}
