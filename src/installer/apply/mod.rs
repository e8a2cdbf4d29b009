//! Carries out a plan, all or nothing.
//!
//! All new contents are first written beside their destinations and flushed, so a full disk stops the run before
//! anything has changed. Each change is then one rename. The old contents are kept until the last rename has succeeded,
//! so undoing needs no free space either.

mod disk;
mod fault;
mod lock;
mod staging;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

pub use lock::Lock;

use super::Error;
use super::plan::{Action, Change, Plan};
use crate::project::{read_file, temporary};
use staging::Staging;

/// Makes the plan's changes. Returns the temporary files that could not be deleted afterwards.
pub fn apply(plan: &Plan) -> Result<Vec<PathBuf>, Error> {
    disk::clear_owner_bits_of_umask();
    for leftover in &plan.leftovers {
        disk::delete(leftover).map_err(Error::writing(leftover))?;
    }
    let mut transaction = Transaction { plan, staging: Staging::default(), done: Vec::new() };
    let outcome = transaction.commit().map_err(|error| transaction.roll_back(error));
    let undeleted = transaction.clean_up();
    outcome.map(|()| undeleted)
}

struct Transaction<'a> {
    plan: &'a Plan,
    staging: Staging<'a>,
    done: Vec<Step<'a>>,
}

/// A rename that has been done, and may have to be undone.
#[derive(Clone, Copy)]
enum Step<'a> {
    Created(&'a Path),
    Replaced(&'a Path),
    Removed(&'a Path),
}

impl<'a> Step<'a> {
    fn path(self) -> &'a Path {
        let (Self::Created(path) | Self::Replaced(path) | Self::Removed(path)) = self;
        path
    }
}

impl<'a> Transaction<'a> {
    fn commit(&mut self) -> Result<(), Error> {
        self.staging.prepare(self.plan)?;
        for stage in &self.plan.stages {
            let start = self.done.len();
            for change in stage {
                self.perform(change)?;
            }
            let directories: BTreeSet<_> = self.done[start..].iter().filter_map(|step| step.path().parent()).collect();
            disk::flush(&Vec::from_iter(directories))?;
        }
        Ok(())
    }

    fn perform(&mut self, change: &'a Change) -> Result<(), Error> {
        let path = change.path.as_path();
        // If a directory was renamed as a whole, the files in it need no step of their own.
        if self.done.iter().any(|step| path.starts_with(step.path())) {
            return Ok(());
        }
        let failed = Error::writing(path);
        match &change.action {
            Action::Write { old: None, .. } => {
                let root = self.staging.root_of(path);
                disk::rename_if(&temporary::incoming(root), root, || ensure_absent(root))?;
                self.done.push(Step::Created(root));
            }
            Action::Write { old: Some(old), .. } => {
                disk::link_or_copy(path, &temporary::outgoing(path))
                    .map_err(|error| ensure_unchanged(path, old).err().unwrap_or_else(|| failed(error)))?;
                disk::rename_if(&temporary::incoming(path), path, || ensure_unchanged(path, old))?;
                self.done.push(Step::Replaced(path));
            }
            Action::Remove { old } => {
                disk::move_aside_if(path, || ensure_unchanged(path, old))?;
                self.done.push(Step::Removed(path));
            }
            Action::Prune if self.is_removable(path) => {
                disk::move_aside_if(path, || {
                    if self.is_removable(path) { Ok(()) } else { Err(Error::ChangedMeanwhile(path.to_owned())) }
                })?;
                self.done.push(Step::Removed(path));
            }
            Action::Prune => {}
        }
        Ok(())
    }

    /// Tells whether everything in `directory` is to be removed, is unchanged since the survey, and can be deleted.
    fn is_removable(&self, directory: &Path) -> bool {
        let mut entries = walkdir::WalkDir::new(directory).follow_root_links(false).into_iter();
        entries.all(|entry| {
            let Ok(entry) = entry else { return false };
            let action = self.plan.changes().find(|change| change.path == entry.path()).map(|change| &change.action);
            match action {
                Some(Action::Prune) => entry.file_type().is_dir() && disk::can_empty(entry.path()),
                Some(Action::Remove { old }) => ensure_unchanged(entry.path(), old).is_ok(),
                Some(Action::Write { .. }) => false,
                None => self.done.iter().any(|step| temporary::outgoing(step.path()) == entry.path()),
            }
        })
    }

    /// Undoes the steps in reverse order. If one cannot be undone, the project is left as a kill at that step would
    /// leave it.
    fn roll_back(&mut self, error: Error) -> Error {
        while let Some(step) = self.done.pop() {
            if let Err(cause) = undo(step) {
                return Error::RollbackFailed {
                    original: Box::new(error),
                    path: step.path().to_owned(),
                    cause: cause.to_string(),
                };
            }
        }
        error
    }

    fn clean_up(&self) -> Vec<PathBuf> {
        let displaced = self.plan.changes().filter(|change| !matches!(change.action, Action::Write { old: None, .. }));
        let outgoing = displaced.map(|change| temporary::outgoing(&change.path));
        let incoming = self.staging.roots().map(temporary::incoming);
        outgoing.chain(incoming).filter(|path| path.symlink_metadata().is_ok() && disk::delete(path).is_err()).collect()
    }
}

fn undo(step: Step) -> io::Result<()> {
    match step {
        Step::Created(path) => disk::rename(path, &temporary::incoming(path)),
        Step::Replaced(path) | Step::Removed(path) => disk::rename(&temporary::outgoing(path), path),
    }
}

fn ensure_unchanged(path: &Path, old: &[u8]) -> Result<(), Error> {
    let is_unchanged = !path.is_symlink() && read_file(path)?.is_some_and(|(contents, _)| contents == old);
    if is_unchanged { Ok(()) } else { Err(Error::ChangedMeanwhile(path.to_owned())) }
}

fn ensure_absent(path: &Path) -> Result<(), Error> {
    if path.symlink_metadata().is_err() { Ok(()) } else { Err(Error::ChangedMeanwhile(path.to_owned())) }
}
