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
}

impl RuleDirectories {
    pub(super) fn read(project: &Project, request: &Request) -> Self {
        // A global option counts from each project's root, so there is nowhere to look.
        if project.scope == Scope::Global {
            return Self::default();
        }
        let is_present = |directory: &&str| request.goal == Goal::Install && project.root.join(directory).is_dir();
        Self { of_other_editors: OTHER_EDITORS.into_iter().filter(is_present).collect() }
    }
}
