//! Carrying out a plan, all or nothing.
//!
//! All new contents are first written beside their destinations and flushed, so a full disk stops
//! the run before anything has changed. Each change is then one rename, and what it displaces is
//! kept until the last one has succeeded, so that undoing needs no space either.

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
    disk::keep_owners_rights();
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

/// A rename that has happened.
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
        // A directory that came or went as a whole has taken its contents with it.
        if self.done.iter().any(|step| path.starts_with(step.path())) {
            return Ok(());
        }
        let failed = Error::writing(path);
        match &change.action {
            Action::Write { old: None, .. } => {
                let root = self.staging.root_of(path);
                disk::rename_if(&temporary::incoming(root), root, || expect_nothing(root))?;
                self.done.push(Step::Created(root));
            }
            Action::Write { old: Some(old), .. } => {
                disk::keep(path, &temporary::outgoing(path))
                    .map_err(|error| expect(path, old).err().unwrap_or_else(|| failed(error)))?;
                disk::rename_if(&temporary::incoming(path), path, || expect(path, old))?;
                self.done.push(Step::Replaced(path));
            }
            Action::Remove { old } => {
                disk::set_aside_if(path, || expect(path, old))?;
                self.done.push(Step::Removed(path));
            }
            Action::Prune if self.is_spent(path) => {
                disk::set_aside_if(path, || {
                    if self.is_spent(path) { Ok(()) } else { Err(Error::ChangedMeanwhile(path.to_owned())) }
                })?;
                self.done.push(Step::Removed(path));
            }
            Action::Prune => {}
        }
        Ok(())
    }

    /// Whether `directory` holds nothing but what the plan removes, unchanged since the survey and deletable.
    fn is_spent(&self, directory: &Path) -> bool {
        let mut entries = walkdir::WalkDir::new(directory).follow_root_links(false).into_iter();
        entries.all(|entry| {
            let Ok(entry) = entry else { return false };
            let action = self.plan.changes().find(|change| change.path == entry.path()).map(|change| &change.action);
            match action {
                Some(Action::Prune) => entry.file_type().is_dir() && disk::can_empty(entry.path()),
                Some(Action::Remove { old }) => expect(entry.path(), old).is_ok(),
                Some(Action::Write { .. }) => false,
                None => self.done.iter().any(|step| temporary::outgoing(step.path()) == entry.path()),
            }
        })
    }

    /// Undoes the steps, last first. If one resists, the project is as after a kill at that step.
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

fn expect(path: &Path, old: &[u8]) -> Result<(), Error> {
    let is_unchanged = !path.is_symlink() && read_file(path)?.is_some_and(|(contents, _)| contents == old);
    if is_unchanged { Ok(()) } else { Err(Error::ChangedMeanwhile(path.to_owned())) }
}

fn expect_nothing(path: &Path) -> Result<(), Error> {
    if path.symlink_metadata().is_err() { Ok(()) } else { Err(Error::ChangedMeanwhile(path.to_owned())) }
}
