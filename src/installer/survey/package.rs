//! The installed package as it is on disk.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::tree::{Found, Tree};
use crate::bundle;
use crate::fingerprint::fingerprint;
use crate::installer::Error;
use crate::installer::receipt::Receipt;
use crate::paths::resolve;
use crate::project::{self, Project, RECEIPT_NAME, Scope, not_a_file, temporary};

const BACKUP_NAME: &str = "toolkit-backup";

#[cfg_attr(test, derive(Default))]
pub struct Package {
    pub directory: PathBuf,
    /// How many directories do not exist, counting outwards from the package's own.
    pub missing_directories: usize,
    pub receipt: Option<Receipt>,
    pub receipt_bytes: Option<Vec<u8>>,
    /// Every file that the receipt or the bundle names, by its path within the package.
    pub files: BTreeMap<String, File>,
    /// Where edited files can be backed up without overwriting an earlier backup. It is `None` without `--force`.
    pub backup: Option<Backup>,
    pub leftovers: Vec<PathBuf>,
}

pub struct File {
    pub state: FileState,
    /// The contents are borrowed from the bundle if they equal it, as they nearly always do.
    pub contents: Option<Cow<'static, [u8]>>,
    /// Whether the receipt lists it.
    pub owned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileState {
    Missing,
    /// The file equals the bundled one. The receipt does not matter here, since a killed run may have written the file.
    Current,
    /// The file matches the receipt, but not the bundle.
    Outdated,
    Edited,
    /// The file at this path is not ours. It is either where ours belongs, or where a directory above ours belongs.
    Unmanaged(PathBuf),
}

pub struct Backup {
    pub directory: PathBuf,
    /// Whether the directory already holds the edited files, as it does after a killed run.
    pub is_made: bool,
}

impl Package {
    pub fn read(project: &Project, wants_backup: bool) -> Result<Self, Error> {
        let directory = project.package();
        let missing_directories = count_missing_directories(project)?;
        let mut tree = Tree::new(&directory);
        let receipt_bytes = match tree.look_up(RECEIPT_NAME)? {
            Found::File(bytes) => Some(bytes),
            Found::Nothing => None,
            Found::Obstacle(path, file_type) => return Err(not_a_file(&path, file_type).into()),
        };
        let receipt_path = directory.join(RECEIPT_NAME);
        let receipt = receipt_bytes.as_deref().map(|bytes| Receipt::parse(&receipt_path, bytes)).transpose()?;

        let recorded = receipt.as_ref().map(|receipt| &receipt.files);
        let names: BTreeSet<_> = bundle::FILES.keys().chain(recorded.into_iter().flat_map(BTreeMap::keys)).collect();
        let mut files = BTreeMap::new();
        for name in names {
            let recorded = recorded.and_then(|files| files.get(name));
            files.insert(name.clone(), File::read(&mut tree, name, recorded)?);
        }

        let backups = (1..).map(|number| match number {
            1 => directory.with_file_name(BACKUP_NAME),
            _ => directory.with_file_name(format!("{BACKUP_NAME}-{number}")),
        });
        let mut leftovers = tree.leftovers;
        let mut backup = None;
        for candidate in backups.take_while(|_| wants_backup) {
            leftovers.extend(temporary::leftovers(&candidate));
            backup = Backup::try_in(candidate, &files);
            if backup.is_some() {
                break;
            }
        }
        Ok(Self { directory, missing_directories, receipt, receipt_bytes, files, backup, leftovers })
    }

    /// Lists the installed files that have gone missing. Files that only a newer version has do not count.
    pub fn missing_paths(&self) -> Vec<PathBuf> {
        let missing = self
            .files
            .iter()
            .filter(|(_, file)| file.state == FileState::Missing && (file.owned || self.receipt.is_none()));
        missing.map(|(name, _)| self.directory.join(name)).collect()
    }

    /// Returns the paths of the files in `state`.
    pub fn paths_in(&self, state: &FileState) -> Vec<PathBuf> {
        self.files.iter().filter(|(_, file)| file.state == *state).map(|(name, _)| self.directory.join(name)).collect()
    }
}

impl File {
    fn read(tree: &mut Tree, name: &str, recorded: Option<&String>) -> Result<Self, Error> {
        let owned = recorded.is_some();
        let (state, contents) = match tree.look_up(name)? {
            Found::Nothing => (FileState::Missing, None),
            Found::Obstacle(path, file_type) if owned && file_type.is_symlink() => {
                return Err(Error::LinkedPackage(path));
            }
            Found::Obstacle(path, _) => (FileState::Unmanaged(path), None),
            Found::File(contents) => {
                if let Some(same) = bundle::FILES.get(name).copied().filter(|bundled| *bundled == contents) {
                    return Ok(Self { state: FileState::Current, contents: Some(same.into()), owned });
                }
                let found = fingerprint(&contents);
                let state = match recorded {
                    _ if bundle::FINGERPRINTS.get(name) == Some(&found) => FileState::Current,
                    Some(recorded) if *recorded == found => FileState::Outdated,
                    Some(_) => FileState::Edited,
                    None => FileState::Unmanaged(tree.root.join(name)),
                };
                (state, Some(contents.into()))
            }
        };
        Ok(Self { state, contents, owned })
    }
}

impl Backup {
    /// Returns a backup in `directory`, unless that exists and does not already hold the edited files.
    fn try_in(directory: PathBuf, files: &BTreeMap<String, File>) -> Option<Self> {
        let Ok(metadata) = directory.symlink_metadata() else { return Some(Self { directory, is_made: false }) };
        let mut tree = Tree::new(&directory);
        let mut edited = files.iter().filter(|(_, file)| file.state == FileState::Edited);
        let is_kept = |(name, file): (&String, &File)| matches!(tree.look_up(name), Ok(Found::File(kept)) if file.contents.as_deref() == Some(&kept));
        (metadata.is_dir() && edited.all(is_kept)).then(|| Self { directory: directory.clone(), is_made: true })
    }
}

fn count_missing_directories(project: &Project) -> Result<usize, Error> {
    let directories = project.creatable_directories();
    let missing = directories.iter().take_while(|directory| directory.symlink_metadata().is_err()).count();
    for (depth, directory) in directories.iter().enumerate().skip(missing) {
        let escapes = || project.scope == Scope::Project && !resolve(directory).starts_with(&project.root);
        if directory.is_symlink() && (depth == 0 || escapes()) {
            return Err(Error::LinkedPackage(directory.clone()));
        } else if !directory.is_dir() {
            return Err(project::Error::NotADirectory(directory.clone()).into());
        }
    }
    Ok(missing)
}
