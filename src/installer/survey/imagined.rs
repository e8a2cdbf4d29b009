//! Surveys of projects that exist only in a test's text.

use std::path::PathBuf;

use super::config::Attributes;
use super::package::File;
use super::{Classifier, Config, Configs, FileState, Package, Survey};
use crate::installer::receipt::{Created, Receipt};
use crate::installer::{Project, Request, bundle};

impl Survey {
    /// A project with these configs, by their paths within it, and with no package.
    pub fn imagine(configs: &[(&str, &str)], request: &Request) -> Self {
        let project = Project::new(std::path::absolute("/imagined").unwrap());
        let classifier = Classifier::new(&project, &request.adopt);
        let read = |path: PathBuf| {
            let text = configs.iter().find(|(name, _)| project.root.join(name) == path).map(|(_, text)| *text);
            Config::from_bytes(
                path,
                text.unwrap_or_default().as_bytes(),
                text.map(|_| Attributes::default()),
                &classifier,
            )
        };
        let missing = |name: &String| (name.clone(), File { state: FileState::Missing, contents: None, owned: false });
        let package = Package {
            directory: project.package(),
            missing_directories: 2,
            files: bundle::FILES.keys().map(missing).collect(),
            ..Package::default()
        };
        Self {
            configs: Configs::of(project.configs().into_iter().map(read)),
            outer: Configs::default(),
            last: Configs::default(),
            tui: Configs::default(),
            package: Ok(package),
            copies: Vec::new(),
            provider: None,
            other_rules: Vec::new(),
            absent_sources: Vec::new(),
            leftovers: Vec::new(),
            project: project.clone(),
        }
    }

    /// The same project with the bundled package, whose files are current but for `states`.
    pub fn with_package(mut self, created: Created, states: &[(&str, FileState)]) -> Self {
        let package = self.package.as_mut().unwrap();
        let file = |state: &FileState| File {
            state: state.clone(),
            contents: (*state != FileState::Missing).then(Default::default),
            owned: true,
        };
        package.files.values_mut().for_each(|slot| *slot = file(&FileState::Current));
        package.files.extend(states.iter().map(|(name, state)| ((*name).to_owned(), file(state))));
        package.receipt = Some(Receipt::new(created, false));
        (package.receipt_bytes, package.missing_directories) = (Some(Vec::new()), 0);
        self
    }
}
