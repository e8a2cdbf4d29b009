//! What a first request carries.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use crate::engine::{Delivery, Loaded, Text};
use crate::project::repository::instructions::NATIVE_NAME;

const BYTES_IN_A_TOKEN: usize = 4;

/// A first request without OpenCode's `instructions`.
pub struct Baseline {
    tokens: usize,
    paths: HashSet<PathBuf>,
}

impl Baseline {
    pub fn of(loaded: &Loaded) -> Self {
        Self { tokens: loaded.first_request, paths: always(loaded).map(|text| text.path.clone()).collect() }
    }

    /// What OpenCode sends without the plugin.
    pub fn unaided(loaded: &Loaded) -> Self {
        let native = || always(loaded).filter(|text| text.path.ends_with(NATIVE_NAME));
        Self { tokens: native().map(|text| text.tokens).sum(), paths: native().map(|text| text.path.clone()).collect() }
    }

    /// The tokens with these files and sizes added. No file is in a request twice.
    pub fn with<'a>(&self, files: impl Iterator<Item = &'a (PathBuf, usize)>) -> usize {
        let added: HashMap<_, _> = files.filter(|(path, _)| !self.paths.contains(path)).cloned().collect();
        self.tokens + added.values().sum::<usize>().div_ceil(BYTES_IN_A_TOKEN)
    }
}

fn always(loaded: &Loaded) -> impl Iterator<Item = &Text> {
    loaded.texts.iter().filter(|text| text.delivery == Delivery::Always)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_file_counts_once() {
        let baseline = super::Baseline { tokens: 7, paths: ["AGENTS.md".into()].into() };
        let files = ["a.md", "AGENTS.md", "b.md", "a.md"].map(|path| (path.into(), 400));
        assert_eq!(baseline.with(files.iter()), 207);
    }
}
