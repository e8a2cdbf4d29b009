//! Everything that a project can send to the model, as the rule engine lists it for `check`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Definition, DefinitionKind, Engine, Error, Problem};

impl Engine {
    pub fn inventory(&self, request: &InventoryRequest) -> Result<Inventory, Error> {
        self.ask("inventory", request)
    }
}

/// The files are paths from the root, with forward slashes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InventoryRequest<'a> {
    /// The options to use in place of those that the plugin finds in the configs.
    pub options: Option<Value>,
    pub own_files: Vec<&'a str>,
    /// Vendored code, fixtures and submodules. Their editor files are never reported as unloaded.
    pub foreign_files: Vec<&'a str>,
    pub touch_budget: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Inventory {
    pub texts: Vec<Text>,
    /// Each group holds the texts that the touch of some file adds to a request, as ascending indexes into `texts`.
    pub groups: Vec<Vec<usize>>,
    pub first_request: Cost,
    /// The largest request after one touch. It is only worked out if it is over the budget.
    pub heaviest_touch: Option<Touch>,
    /// The project's definitions for the editors in `editors`.
    pub definitions: Vec<Definition>,
    /// The definitions that OpenCode loads by itself, wherever they are.
    pub native_definitions: Vec<NativeDefinition>,
    pub unloaded: Vec<Unloaded>,
    pub unused_entries: Vec<UnusedEntry>,
    pub problems: Vec<Problem>,
}

/// A rule, an instruction file, or a file that one of those imports. What `excludeRules` leaves out is not listed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Text {
    pub kind: Kind,
    /// The absolute path by which the file was reached.
    pub path: PathBuf,
    pub delivery: Delivery,
    /// The `name` of a row of `editors.json`.
    pub editor: Option<String>,
    /// The directory below the root to which a rule is confined, or which an instruction file governs.
    pub package: Option<PathBuf>,
    /// The folder of rules in which a rule was found. A single file such as `.cursorrules` has none.
    pub folder: Option<PathBuf>,
    /// Each condition in words, including the globs.
    #[serde(default)]
    pub conditions: Vec<String>,
    #[serde(default)]
    pub globs: Vec<String>,
    /// Whether its globs match one of the project's files, whatever its other conditions say.
    #[serde(default)]
    pub matches_a_file: bool,
    /// Whether OpenCode puts it in every request, as it does with `AGENTS.md` and the files of `instructions`.
    #[serde(default)]
    pub is_sent_by_opencode: bool,
}

/// The kinds of things that an editor's set-up consists of.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Rule,
    Instructions,
    Import,
    Command,
    Subagent,
    Skill,
    Server,
    Hook,
    Setting,
    Guard,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Instructions => "instruction file",
            Self::Import => "import",
            Self::Command => "command",
            Self::Subagent => "subagent",
            Self::Skill => "skill",
            Self::Server => "MCP server",
            Self::Hook => "hook",
            Self::Setting => "setting",
            Self::Guard => "guard",
        }
    }
}

impl From<DefinitionKind> for Kind {
    fn from(kind: DefinitionKind) -> Self {
        match kind {
            DefinitionKind::Command => Self::Command,
            DefinitionKind::Subagent => Self::Subagent,
            DefinitionKind::Skill => Self::Skill,
            DefinitionKind::Server => Self::Server,
            DefinitionKind::Hook => Self::Hook,
            DefinitionKind::Setting => Self::Setting,
        }
    }
}

/// When the plugin sends a text. An import is sent with the file that imports it.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    /// It is in the first request.
    Always,
    /// It is sent once a file is touched, another condition holds or a hook fires.
    Conditional,
    /// The model gets one line about it.
    Offered,
    /// It is sent only when a prompt names it.
    Named,
}

/// The tokens of instruction text in one request, after repeated blocks are left out.
#[derive(Deserialize)]
pub struct Cost {
    pub tokens: usize,
    pub files: Vec<FileCost>,
}

#[derive(Deserialize)]
pub struct FileCost {
    pub path: PathBuf,
    pub tokens: usize,
    /// The earlier files that have the blocks which were left out of this one.
    pub repeats: Vec<PathBuf>,
}

#[derive(Deserialize)]
pub struct Touch {
    pub file: String,
    pub cost: Cost,
}

#[derive(Deserialize)]
pub struct NativeDefinition {
    pub kind: Kind,
    pub path: PathBuf,
}

/// One rule, guard or definition that naming its editor in `editors` would add.
#[derive(Deserialize)]
pub struct Unloaded {
    pub editor: EditorName,
    pub kind: Kind,
    pub path: PathBuf,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct EditorName {
    pub id: String,
    pub name: String,
}

/// An entry of a list option that matches no file.
#[derive(Deserialize)]
pub struct UnusedEntry {
    pub option: String,
    pub entry: String,
}
