//! Works out the options with which the plugin runs in a project.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Configs, EntryInConfig, Role, options_of};
use crate::jsonc::Document;
use crate::paths::{self, resolve_parent};
use crate::project::options::{Definition, RULE_DIRECTORIES, layered};
use crate::project::{Project, read_file};

impl Configs {
    /// Returns the options that the entries give, without defaults. `{}` where nothing is installed.
    pub fn effective_options(&self) -> Value {
        self.option_layers().into_iter().reduce(|global, own| layered(&global, &own)).unwrap_or(json!({}))
    }

    /// Returns the options of each of [`Self::option_entries`].
    pub fn option_layers(&self) -> Vec<Value> {
        self.option_entries().into_iter().map(substituted).collect()
    }

    /// Returns the options of the global entry alone. `{}` where there is none.
    pub fn global_options(&self) -> Value {
        let is_global =
            |config: &Path| Project::global().is_ok_and(|global| global.configs().iter().any(|own| own == config));
        self.option_entries().into_iter().find(|(config, _)| is_global(&config.path)).map_or(json!({}), substituted)
    }

    /// Returns the entries whose options count: the global config's, then the last one for the nearest install.
    pub fn option_entries(&self) -> Vec<EntryInConfig<'_>> {
        let own = self.project.package();
        let mut entries = self.loaded_entries();
        entries.retain(|(config, entry)| config.is_well_formed(entry));
        let package_of = |&(_, entry): &EntryInConfig| match &entry.role {
            Role::Own => Some(own.clone()),
            Role::OtherCopy(package) => Some(package.clone()),
            _ => None,
        };
        let leading_to =
            |package: PathBuf| entries.iter().filter(move |listed| package_of(listed).as_ref() == Some(&package));

        let above = self.project.root.ancestors().skip(1).map(|root| Project::new(root.to_owned()).package());
        let installs = std::iter::once(own.clone()).chain(above.map(|package| resolve_parent(&package)));
        let served =
            installs.chain(entries.iter().filter_map(package_of)).find_map(|package| leading_to(package).next_back());
        let global = Project::global().ok().and_then(|global| {
            leading_to(global.package()).rfind(|(config, _)| global.configs().contains(&config.path))
        });
        let mut layers: Vec<_> = global.into_iter().chain(served).copied().collect();
        layers.dedup_by(|(_, first), (_, second)| std::ptr::eq(*first, *second));
        layers
    }

    /// Returns the rule directories that `cli.json` gives the sidebar.
    pub fn tui_rule_directories(&self) -> Vec<String> {
        let ours = self.tui.entries().filter(|(_, entry)| matches!(entry.role, Role::Own | Role::OtherCopy(_)));
        let layers = Vec::from_iter(ours.last().map(substituted));
        let list = Definition::find(RULE_DIRECTORIES).map(|option| option.effective(&layers)).unwrap_or_default();
        serde_json::from_value(list).unwrap_or_default()
    }
}

/// Returns the entry's options once OpenCode has filled in `{env:NAME}` and `{file:PATH}`.
fn substituted((config, entry): EntryInConfig) -> Value {
    let Some(options) = options_of(config.node(entry)) else { return json!({}) };
    let (source, directory) = (options.source(), config.path.parent().unwrap_or(Path::new("")));
    let attempt = |spell: fn(&str) -> String| {
        let text = fill(&source, "{env:", |name| spell(&std::env::var(name).unwrap_or_default()));
        let text = fill(&text, "{file:", |name| escaped(contents(&directory.join(paths::expand_home(name))).trim()));
        Some(Document::parse(text.into_bytes()).ok()?.root()?.to_value())
    };
    // A variable is put in as it is, and is escaped only if the text would not parse otherwise.
    let filled = attempt(str::to_owned).or_else(|| attempt(escaped));
    Some(filled.unwrap_or_else(|| options.to_value())).filter(Value::is_object).unwrap_or(json!({}))
}

/// Replaces each placeholder that starts with `opening`.
fn fill(text: &str, opening: &str, value_of: impl Fn(&str) -> String) -> String {
    let mut parts = text.split(opening);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        let filled = part.split_once('}').map(|(name, rest)| value_of(name) + rest);
        done + &filled.unwrap_or_else(|| format!("{opening}{part}"))
    })
}

/// A file that cannot be read counts as empty.
fn contents(path: &Path) -> String {
    let (bytes, _) = read_file(path).ok().flatten().unzip();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// Spells `text` as it would stand inside a JSON string.
fn escaped(text: &str) -> String {
    let quoted = json!(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
