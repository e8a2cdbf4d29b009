//! What the rule engine says of a project.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Problem;
use super::{Engine, Error};

impl Engine {
    /// What the plugin loads under `options`, or under the project's own, and what a touch of each
    /// of `files` brings. They are paths from the root, with forward slashes, and need not exist.
    pub fn load(&self, options: Option<&Value>, files: &[String]) -> Result<Loaded, Error> {
        self.ask("inventory", &json!({ "options": options, "files": files }))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Loaded {
    /// The options in force, nested as in a config, with the defaults filled in.
    pub options: Value,
    pub texts: Vec<Text>,
    /// The files that were asked about, grouped by what a touch of them brings.
    pub groups: Vec<Group>,
    pub problems: Vec<Problem>,
    /// The tokens of a first request: always-on texts, OpenCode's own `AGENTS.md` among them, and
    /// the offers. OpenCode's `instructions` are not counted.
    pub first_request: usize,
}

/// A rule, an instruction file, or a file that one of those imports.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Text {
    pub kind: Kind,
    /// Absolute, as the file was reached.
    pub path: PathBuf,
    /// The `name` of a row of `editors.json`.
    pub editor: Option<String>,
    /// What the model gets: no front matter, and nothing that an `AGENTS.md` beside it has said.
    pub sent: String,
    pub tokens: usize,
    pub delivery: Delivery,
    /// Each condition in words, globs among them.
    pub conditions: Vec<String>,
    pub globs: Vec<String>,
    /// The same globs without braces.
    pub patterns: Vec<String>,
    /// Whether its globs match one of the files that were asked about, whatever its other conditions say.
    pub matches_a_file: bool,
    /// The directory below the root to which a rule is confined, or which an instruction file governs.
    pub package: Option<PathBuf>,
    /// The files that come with it, through any number of imports.
    pub imports: Vec<PathBuf>,
    pub has_hooks: bool,
    pub has_front_matter: bool,
    /// Whether it has no condition but its globs, if any.
    pub only_globs: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Rule,
    #[default]
    Instructions,
    /// Delivered as the first file that imports it is.
    Import,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    /// In the first request.
    #[default]
    Always,
    /// Once a file is touched, another condition holds or a hook fires.
    Conditional,
    /// The model gets one line about it.
    Offered,
    /// Only when a prompt names it.
    Named,
    /// Never, because of `excludeRules`.
    Excluded,
}

/// Files whose touch brings the same texts.
#[derive(Deserialize)]
pub struct Group {
    /// Ascending indices into [`Loaded::texts`], without those that are always there. Never empty.
    pub texts: Vec<usize>,
    /// Indices into the files that were asked about.
    pub files: Vec<usize>,
}
