//! The options with which the plugin runs in a project.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Listed, Role, Survey, options_of, read_file};
use crate::installer::options::layered;
use crate::installer::paths::resolve_parent;
use crate::installer::{Project, Scope, host};
use crate::jsonc::Document;

impl Survey {
    /// The options that the entries give, without defaults. `{}` where nothing is installed.
    #[allow(dead_code)]
    pub fn effective_options(&self) -> Value {
        self.option_layers().iter().fold(json!({}), |below, above| layered(&below, above))
    }

    /// The options of each of [`Self::option_entries`].
    pub fn option_layers(&self) -> Vec<Value> {
        self.option_entries().into_iter().map(substituted).collect()
    }

    /// The entries whose options count: the global install's, then that of the nearest install.
    pub fn option_entries(&self) -> Vec<Listed<'_>> {
        let entries = self.entries_in_load_order();
        let own = self.project.package();
        let package_of = |&(_, entry): &Listed| match &entry.role {
            Role::Own => Some(own.clone()),
            Role::OtherCopy(package) => Some(package.clone()),
            _ => None,
        };
        let packages: Vec<_> = entries.iter().filter_map(package_of).collect();
        let is_loaded = |package: &PathBuf| packages.contains(package);
        let global = Project::global().ok().filter(|_| self.project.scope == Scope::Project);
        let global = global.map(|global| global.package()).filter(is_loaded);
        let above =
            self.project.root.ancestors().skip(1).map(|root| resolve_parent(&Project::new(root.to_owned()).package()));
        let nearest = std::iter::once(own.clone()).chain(above).find(is_loaded);
        let mut layers: Vec<_> = global
            .or_else(|| packages.first().filter(|_| nearest.is_none()).cloned())
            .into_iter()
            .chain(nearest)
            .collect();
        layers.dedup();
        let last_for = |package| entries.iter().rfind(|listed| package_of(listed).as_ref() == Some(package)).copied();
        layers.iter().filter_map(last_for).collect()
    }
}

/// The entry's options once OpenCode has filled in `{env:NAME}` and `{file:PATH}`.
fn substituted((config, entry): Listed) -> Value {
    let Some(options) = options_of(config.node(entry)) else { return json!({}) };
    let text = fill(&options.source(), "{env:", |name| Some(std::env::var(name).unwrap_or_default()));
    let text = fill(&text, "{file:", |name| quoted_contents(name, config.path.parent()?));
    let filled = Document::parse(text.into_bytes()).ok().and_then(|document| Some(document.root()?.to_value()));
    Some(filled.unwrap_or_else(|| options.to_value())).filter(Value::is_object).unwrap_or(json!({}))
}

/// Replaces each placeholder that starts with `opening` and has a value.
fn fill(text: &str, opening: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = text.split(opening);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        let filled = part.split_once('}').and_then(|(name, rest)| Some(value_of(name)? + rest));
        done + &filled.unwrap_or_else(|| format!("{opening}{part}"))
    })
}

/// A file's text as it stands within a JSON string.
fn quoted_contents(name: &str, directory: &Path) -> Option<String> {
    let (contents, _) = read_file(&directory.join(host::expand_home(name))).ok()??;
    let quoted = json!(String::from_utf8_lossy(&contents).trim()).to_string();
    Some(quoted[1..quoted.len() - 1].to_owned())
}
