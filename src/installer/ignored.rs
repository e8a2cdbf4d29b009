//! Warns when git would leave new files out of a commit.

use super::Notice;
use super::plan::{Action, Change, FileKind, Plan};
use crate::project::git::{self, IgnoredBy, Ignores};
use crate::project::{Project, Scope};

/// Returns a notice for each line of an ignore file that matches a file that `plan` creates.
/// Existing files are not checked, since git may track them whatever the ignore files say.
pub fn notices(project: &Project, plan: &Plan) -> Vec<Notice> {
    let is_new = |change: &&Change| {
        matches!(change.action, Action::Write { old: None, .. }) && !matches!(change.kind, FileKind::Backup(_))
    };
    let created: Vec<_> = plan.changes().filter(is_new).collect();
    if created.is_empty() || project.scope == Scope::Global || git::root(&project.root).is_none() {
        return Vec::new();
    }
    let ignores = Ignores::around(&project.root);
    let mut matches: Vec<_> = created.iter().filter_map(|change| ignores.find(&change.path, false)).collect();
    matches.sort_by_key(|found| (found.location.path.clone(), found.location.line, found.path.clone()));
    matches.dedup_by(|later, first| later.location == first.location);
    matches
        .into_iter()
        .map(|IgnoredBy { path, location, pattern }| Notice::GitIgnored { path, location, pattern })
        .collect()
}
