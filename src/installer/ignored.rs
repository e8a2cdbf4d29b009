//! Warns when git would leave new files out of a commit.

use std::collections::{BTreeMap, BTreeSet};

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
    let package = project.package();
    let mut by_line = BTreeMap::new();
    for change in created {
        let Some(found) = ignores.find(&change.path, false) else { continue };
        let line = (found.location.path.clone(), found.location.line);
        let (_, to_add) = by_line.entry(line).or_insert((found, BTreeSet::new()));
        to_add.insert(if change.kind == FileKind::Package { &package } else { &change.path }.clone());
    }
    let notice = |(IgnoredBy { path, location, pattern }, to_add)| Notice::GitIgnored {
        path,
        location,
        pattern,
        to_add: Vec::from_iter(to_add),
    };
    by_line.into_values().map(notice).collect()
}
