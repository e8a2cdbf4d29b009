use std::path::PathBuf;

use crate::installer::options::{OptionEdit, RULE_DIRECTORIES};
use crate::installer::{Goal, Project, Request, Scope};

/// Where other editors keep rules that the plugin can read.
const OTHER_EDITORS: [&str; 8] = [
    ".cursor/rules",
    ".claude/rules",
    ".agents/rules",
    ".windsurf/rules",
    ".continue/rules",
    ".clinerules",
    ".github/instructions",
    ".kiro/steering",
];

/// The rule directories that a user may want to hear about.
#[derive(Default)]
pub struct RuleDirectories {
    pub of_other_editors: Vec<&'static str>,
    /// Those that were asked for and do not exist.
    pub absent: Vec<PathBuf>,
}

impl RuleDirectories {
    pub(super) fn read(project: &Project, request: &Request) -> Self {
        // A global option counts from each project's root, so there is nowhere to look.
        if project.scope == Scope::Global {
            return Self::default();
        }
        let is_present = |directory: &&str| request.goal == Goal::Install && project.root.join(directory).is_dir();
        let asked_for = request.options.iter().filter_map(|edit| match edit {
            OptionEdit::Add(key, source) if key == RULE_DIRECTORIES && !source.starts_with('~') => Some(source),
            _ => None,
        });
        Self {
            of_other_editors: OTHER_EDITORS.into_iter().filter(is_present).collect(),
            absent: asked_for.map(|directory| project.root.join(directory)).filter(|path| !path.exists()).collect(),
        }
    }
}
