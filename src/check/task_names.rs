//! The names of the tasks that a repository defines: package scripts, Make targets and just recipes.

use std::collections::BTreeSet;

use super::source::Source;
use crate::project::repository::{Repository, split};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    Package,
    Make,
    Just,
}

/// The tasks of one runner in all directories, since prose seldom says where a command is run.
#[derive(Default)]
pub struct TaskNames {
    pub names: BTreeSet<String>,
    /// The start and the end of names that are made from a pattern or a variable.
    patterns: Vec<(String, String)>,
    /// The packages' dependencies, whose programs Yarn and Bun run as if they were scripts.
    pub programs: BTreeSet<String>,
}

impl TaskNames {
    pub fn of(runner: Runner, repository: &Repository) -> Self {
        let mut tasks = Self::default();
        for file in &repository.files {
            let name = split(file).1.to_lowercase();
            let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
            let add = match (runner, stem, extension) {
                (Runner::Package, "package", "json") => Self::add_package,
                (Runner::Make, "makefile", "am" | "pl") | (Runner::Make, "cmakelists", "txt") => Self::allow_any,
                (Runner::Make, "makefile" | "gnumakefile", _) | (Runner::Make, _, "mk" | "make") => Self::add_makefile,
                (Runner::Just, "justfile", _) | (Runner::Just, _, "justfile" | "just") => Self::add_justfile,
                _ => continue,
            };
            let path = repository.root.join(file);
            // A file outside a sparse checkout may define anything.
            let add = if path.symlink_metadata().is_ok() { add } else { Self::allow_any };
            add(&mut tasks, &Source::read(&path).text);
        }
        tasks
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
            || self.patterns.iter().any(|(start, end)| name.starts_with(start) && name.ends_with(end))
    }

    fn add_package(&mut self, text: &str) {
        let package: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        let keys = |table: &str| package[table].as_object().into_iter().flat_map(serde_json::Map::keys);
        self.names.extend(keys("scripts").cloned());
        let programs = ["bin", "dependencies", "devDependencies"].into_iter().flat_map(keys);
        self.programs.extend(programs.flat_map(|name| name.trim_start_matches('@').split('/')).map(str::to_owned));
    }

    /// Stands in for a file whose tasks cannot be known, such as a generated Makefile.
    fn allow_any(&mut self, _: &str) {
        self.patterns.push(Default::default());
    }

    fn add_makefile(&mut self, text: &str) {
        for line in text.replace("\\\n", " ").lines().filter(|line| !line.starts_with(['\t', '#'])) {
            let Some((targets, rest)) = line.split_once(':') else { continue };
            if targets.contains('=') || rest.trim_start_matches(':').starts_with('=') {
                continue;
            }
            for target in targets.split_whitespace() {
                match target.find(['%', '$']).zip(target.rfind(['%', ')', '}'])) {
                    Some((start, end)) => self.patterns.push((target[..start].into(), target[end + 1..].into())),
                    None => drop(self.names.insert(target.to_owned())),
                }
            }
        }
    }

    fn add_justfile(&mut self, text: &str) {
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#', '['])) {
            let mut words = line.trim_start_matches('@').split([' ', '\t', ':']).filter(|word| !word.is_empty());
            let name = match words.next() {
                Some("alias" | "mod" | "mod?") => words.next(),
                first => first.filter(|_| line.contains(':') && !line.contains(":=")),
            };
            self.names.extend(name.map(str::to_owned));
        }
    }
}
