//! Says so when the other checks had to do without git's index.

use crate::check::finding::Finding;
use crate::check::input::Input;
use crate::check::metadata::Check;
use crate::diagnostic::Severity;

pub const CHECK: Check = Check {
    code: "index-unread",
    severity: Severity::Note,
    summary: "Git could not list the tracked files, so only those on disk were checked.",
    find,
};

fn find(input: &Input) -> Vec<Finding> {
    let finding = |cause: &String| Finding {
        message: format!("git's index cannot be read: {cause}"),
        details: vec!["tracked files with ignored names are missed, and what is not checked out counts as gone".into()],
        fix: "make `git ls-files` work here".into(),
        ..Finding::default()
    };
    input.repository.index_error.iter().map(finding).collect()
}
