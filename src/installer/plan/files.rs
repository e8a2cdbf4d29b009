//! Plans the changes to the files of the package.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Action, Change, FileKind, Plan};
use crate::bundle;
use crate::installer::receipt::Receipt;
use crate::installer::survey::{FileState, Package};
use crate::installer::{Error, Request};
use crate::project::RECEIPT_NAME;

impl Plan {
    pub(super) fn write_package(&mut self, package: &Package, request: &Request) -> Result<(), Error> {
        if let Some(installed) = self.previous_version.clone()
            && installed.cmp_precedence(&bundle::version()).is_gt()
            && !request.force
        {
            return Err(Error::Downgrade { path: package.directory.clone(), installed });
        }
        let blocking_files: BTreeSet<_> = (bundle::FILES.keys())
            .filter_map(|name| match &package.files.get(name)?.state {
                FileState::Unmanaged(path) => Some(path.clone()),
                _ => None,
            })
            .collect();
        if !blocking_files.is_empty() {
            return Err(Error::UnmanagedFiles(blocking_files.into_iter().collect()));
        }
        self.back_up(package, request)?;

        // A running OpenCode reloads after each rename, so a file must arrive before those that may import it.
        let mut writes: Vec<_> = (package.files.iter())
            .filter(|(_, file)| file.state != FileState::Current)
            .filter_map(|(name, file)| {
                Some((name, file.contents.clone().map(Cow::into_owned), *bundle::FILES.get(name)?))
            })
            .collect();
        writes.sort_by_key(|(name, old, _)| (bundle::ENTRY_POINTS.contains(&name.as_str()), old.is_some()));
        let mut stage: Vec<_> = (writes.into_iter())
            .map(|(name, old, new)| change(package.directory.join(name), Action::Write { old, new: new.into() }))
            .collect();
        stage.extend(removals(package, |name| !bundle::FILES.contains_key(name), BTreeSet::new()));
        self.stages.push(stage);
        Ok(())
    }

    pub(super) fn write_receipt(&mut self, package: &Package, receipt: &Receipt) {
        self.version = Some(receipt.version.clone());
        if package.receipt.as_ref() != Some(receipt) {
            let write = Action::Write { old: package.receipt_bytes.clone(), new: receipt.to_bytes().into() };
            self.stages.push(vec![change(package.directory.join(RECEIPT_NAME), write)]);
        }
    }

    pub(super) fn remove_package(
        &mut self,
        package: &Package,
        request: &Request,
        created: impl Iterator<Item = PathBuf>,
    ) -> Result<(), Error> {
        self.back_up(package, request)?;
        self.stages.push(removals(package, |_| true, created.collect()));
        let receipt = package.receipt_bytes.clone().map(|old| Action::Remove { old });
        self.stages.extend(receipt.map(|remove| vec![change(package.directory.join(RECEIPT_NAME), remove)]));
        Ok(())
    }

    /// Plans a backup of each edited file, or refuses to continue without `--force`.
    fn back_up(&mut self, package: &Package, request: &Request) -> Result<(), Error> {
        let files = package.paths_in(&FileState::Edited);
        let Some(backup) = &package.backup else {
            return if files.is_empty() {
                Ok(())
            } else {
                Err(Error::EditedFiles { files, operation: request.operation })
            };
        };
        let mut stage = Vec::new();
        for (name, file) in package.files.iter().filter(|(_, file)| file.state == FileState::Edited) {
            let (original, path) = (package.directory.join(name), backup.directory.join(name));
            self.backups.push((original.clone(), path.clone()));
            if let Some(contents) = file.contents.clone().filter(|_| !backup.is_made) {
                let action = Action::Write { old: None, new: contents };
                stage.push(Change { path, kind: FileKind::Backup(original), action });
            }
        }
        // The backup comes first, so that it exists even if the run is killed later.
        self.stages.insert(0, stage);
        Ok(())
    }
}

/// Counts the directories that a first receipt records as created. A package directory that already holds our files
/// counts too, since a killed run may have made it.
pub fn count_created_directories(package: &Package) -> usize {
    let has_our_files = package.files.values().any(|file| file.state == FileState::Current);
    package.missing_directories.max(has_our_files.into())
}

/// Removes the receipt's files that `should_remove` selects. Their directories, and `directories`, go too if that
/// leaves them empty.
fn removals(
    package: &Package,
    should_remove: impl Fn(&str) -> bool,
    mut directories: BTreeSet<PathBuf>,
) -> Vec<Change> {
    let mut files = Vec::new();
    for (name, file) in package.files.iter().filter(|(name, file)| file.owned && should_remove(name)) {
        let parents = Path::new(name).ancestors().skip(1).filter(|parent| *parent != Path::new(""));
        directories.extend(parents.map(|parent| package.directory.join(parent)));
        files.extend(
            file.contents
                .as_deref()
                .map(|old| change(package.directory.join(name), Action::Remove { old: old.to_vec() })),
        );
    }
    // Directories come outermost first, so that one that can be removed whole takes a single rename.
    directories.into_iter().map(|directory| change(directory, Action::Prune)).chain(files).collect()
}

fn change(path: PathBuf, action: Action) -> Change {
    Change { path, kind: FileKind::Package, action }
}
