//! Which entries of OpenCode's `instructions` setting the plugin makes needless.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Engine, Error};

impl Engine {
    /// Gives one answer for each of `entries`, under `options`. `files` are the project's own, from its root.
    pub fn judge_instructions(
        &self,
        options: &Value,
        entries: &[&str],
        files: &[String],
    ) -> Result<Vec<Coverage>, Error> {
        self.ask("instructions", &json!({ "options": options, "entries": entries, "files": files }))
    }
}

/// How far the plugin covers the files of one entry.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    /// How many files with any text the entry names.
    pub files: usize,
    /// The first of them for which the entry is still needed.
    pub first_kept: Option<KeptFile>,
}

#[derive(Deserialize)]
pub struct KeptFile {
    pub path: String,
    pub obstacle: Obstacle,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// The plugin would not send all of its text.
    NotDelivered,
    /// The plugin would send it only for work in its folder, where there is no source code to work on.
    NoSourceCode,
}
