//! Looking paths up by how they end, since prose often leaves out where they start.

use foldhash::HashMap;

use super::Repository;

pub struct Endings<'a> {
    /// The one path that ends so, or `None` if there are several. A file counts without its extension too.
    paths: HashMap<&'a str, Option<&'a str>>,
}

impl<'a> Endings<'a> {
    pub fn of(repository: &'a Repository) -> Self {
        let mut paths = HashMap::default();
        for path in repository.files.iter().chain(&repository.directories) {
            let starts = std::iter::once(0).chain(path.match_indices('/').map(|(slash, _)| slash + 1));
            for ending in starts.map(|start| &path[start..]) {
                for key in std::iter::once(ending).chain(without_extension(ending)) {
                    paths.entry(key).and_modify(|only| *only = None).or_insert(Some(path.as_str()));
                }
            }
        }
        Self { paths }
    }

    pub fn has(&self, ending: &str) -> bool {
        self.paths.contains_key(ending)
    }

    pub fn only_file_named(&self, name: &str) -> Option<&str> {
        self.paths.get(name).copied().flatten()
    }
}

fn without_extension(path: &str) -> Option<&str> {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map(|(stem, _)| stem)
}
