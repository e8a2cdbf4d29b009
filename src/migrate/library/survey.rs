//! Asking the rule engine what there is to load.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::files::{Loads, files, relative};
use super::{Library, family_of};
use crate::engine::{self, Engine, Kind, Loaded};
use crate::migrate::options::{INSTRUCTION_NAMES, INSTRUCTIONS_ENABLED, cleaned, entry_for, strings};
use crate::project::editors::Shape;
use crate::project::options::{Definition, OptionEdit, RULE_DIRECTORIES, contains_path, edited, value_at};
use crate::project::repository::{EditorSource, Repository, ancestors, join, split};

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
        let loads = Loads { fixed: fixed.as_ref().unwrap_or(&today), today: &today, all };
        let files = files(&loads, &repository, self.project, &instruction_files, source_of);
        let skipped = all.problems.iter().filter(|problem| problem.message.starts_with("skipped"));
        let skipped =
            skipped.filter_map(|problem| Some((self.relative(problem.path.as_ref()?)?, problem.message.clone())));
        let mut library = Library { skipped: skipped.collect(), ..Library::new(files, sources) };
        library.families = self.families(&library.sources);
        library.brought = self.bring(&library, &widest)?;
        Ok((library, today))
    }

    /// The editors' folders and files that have a say in the project, and that the options do not rule out.
    fn sources(&self, repository: &Repository) -> Vec<EditorSource> {
        let project = self.relative(self.project).unwrap_or_default();
        let within = |inner: &str, outer: &str| ancestors(inner).any(|directory| directory == outer);
        let names = strings(self.options, INSTRUCTION_NAMES).into();
        let is_default =
            |name| Definition::of(INSTRUCTION_NAMES).is_ok_and(|option| contains_path(&option.default, name));
        let is_off = value_at(self.options, INSTRUCTIONS_ENABLED) == Some(&Value::Bool(false));
        let is_declined = |name| is_off || (is_default(name) && !contains_path(&names, name));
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
    fn widest(&self, sources: &[EditorSource]) -> Value {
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

    /// Counts on the disk, since a glob matches ignored directories too.
    fn families(&self, sources: &[EditorSource]) -> HashMap<String, usize> {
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

    fn relative(&self, path: &Path) -> Option<String> {
        relative(self.root, path)
    }
}

/// A made-up file beside each instruction file, since only a touch finds one.
fn probes(instruction_files: &[String], sources: &[EditorSource]) -> Vec<String> {
    let others = sources.iter().filter(|source| source.shape == Shape::Instructions);
    // A touch in `.claude` would load `.claude/CLAUDE.md` for that folder alone.
    let known: HashSet<_> = others.clone().map(|source| &source.path).collect();
    let unknown = instruction_files.iter().filter(|path| !known.contains(path));
    let directories = unknown.map(|path| split(path).0).chain(others.map(|source| &*source.package));
    directories.collect::<BTreeSet<_>>().into_iter().map(|directory| join(directory, "file")).collect()
}
