//! Why a command failed or was refused. Variant names are the `code`s of `--json`, so they are fixed.

use std::io;
use std::path::{Path, PathBuf};

use semver::Version;
use thiserror::Error;

use super::{Operation, PluginCopy};
use crate::bundle::{self, NAME};
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::jsonc::EditError;
use crate::project::{self, Project};
use crate::wording::lines;

#[derive(Clone, Debug, Error, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub enum Error {
    /// The project could not be read. That error keeps its own code.
    #[error(transparent)]
    Project(#[from] project::Error),
    #[error("cannot write `{path}`: {cause}")]
    WriteFailed { path: PathBuf, cause: String, has_other_owner: bool },
    #[error("{original}; then `{path}` could not be put back: {cause}")]
    RollbackFailed { original: Box<Error>, path: PathBuf, cause: String },
    #[error("cannot lock `{path}`: {cause}")]
    LockFailed { path: PathBuf, cause: String },
    #[error("`{0}` was changed by another program during this run")]
    ChangedMeanwhile(PathBuf),

    #[error("`{0}` is a symbolic link, and the package is never written through one")]
    LinkedPackage(PathBuf),
    #[error("`{path}` is read-only")]
    ReadOnly { path: PathBuf, has_other_owner: bool },
    #[error("two entries of the plugin have different options")]
    ConflictingOptions(Box<[(Location, String); 2]>),
    #[error("cannot edit `{path}` safely: {cause}")]
    UnsafeEdit { path: PathBuf, cause: EditError },
    #[error("`{0}` was installed with `--config`, so its entry is not in one of the usual configs")]
    ConfigRequired(PathBuf),

    #[error("{NAME} is not installed in `{0}`")]
    NotInstalled(PathBuf),
    #[error("`{}` already loads the copy in `{}`, and OpenCode loads only the first copy of a plugin", .copy.config.display(), .copy.package.display())]
    Shadowed { copy: Box<PluginCopy>, config: PathBuf, entry: String },
    #[error("files that {NAME} did not install are in the way:")]
    UnmanagedFiles(Vec<PathBuf>),
    #[error("installed files have been edited:")]
    EditedFiles { files: Vec<PathBuf>, operation: Operation },
    #[error("the receipt `{path}` is corrupt: {cause}")]
    CorruptReceipt { path: PathBuf, cause: String },
    #[error("the receipt `{path}` has format {format}, which a newer {NAME} wrote")]
    NewerReceipt { path: PathBuf, format: u64 },
    #[error("refusing to downgrade `{path}` from {installed} to {bundled}", bundled = bundle::version())]
    Downgrade { path: PathBuf, installed: Version },
}

/// Only root can give a new file the owner of the one that it replaces.
#[derive(Debug, Error)]
#[error("it belongs to another user or group, and its replacement cannot: {0}")]
pub struct OwnerNotKept(pub io::Error);

impl Error {
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::WriteFailed {
            path: path.to_owned(),
            cause: cause.to_string(),
            has_other_owner: cause.downcast::<OwnerNotKept>().is_ok(),
        }
    }

    /// Describes the error, and suggests commands that work on `project`.
    pub fn explain(&self, project: &Project) -> Diagnostic {
        let details = match self {
            Self::Project(error) => return error.explain(project),
            Self::UnmanagedFiles(files) | Self::EditedFiles { files, .. } => {
                files.iter().map(|file| file.display().to_string()).collect()
            }
            Self::ConflictingOptions(both) => {
                let describe = |(location, source): &(Location, String)| {
                    let mut lines = lines(source).map(str::to_owned);
                    std::iter::once(format!("{location}: {}", lines.next().unwrap_or_default()))
                        .chain(lines)
                        .collect::<Vec<_>>()
                };
                both.iter().flat_map(describe).collect()
            }
            _ => Vec::new(),
        };
        Diagnostic {
            details,
            location: self.location(),
            ..Diagnostic::new(Severity::Error, self.into(), self.to_string(), self.fix(project))
        }
    }

    fn fix(&self, project: &Project) -> String {
        let package = project.relative(&project.package());
        match self {
            Self::Project(error) => error.explain(project).fix,
            Self::LockFailed { .. } => "check that the path exists and that you may read it".into(),
            Self::WriteFailed { has_other_owner: true, .. } | Self::ReadOnly { has_other_owner: true, .. } => {
                "nothing was changed; run the command as the file's owner, or make the file yours with `chown`".into()
            }
            Self::WriteFailed { .. } => {
                "nothing was changed; check permissions and free space, then run the command again".into()
            }
            Self::RollbackFailed { .. } => {
                "check permissions and free space, then run the command again to finish it".into()
            }
            Self::ChangedMeanwhile(_) => "nothing was changed; run the command again".into(),
            Self::LinkedPackage(_) => "remove the link, or run the command in the project that it leads to".into(),
            Self::ReadOnly { .. } => {
                "make it writable with `chmod u+w`, or choose another config with `--config`".into()
            }
            Self::ConflictingOptions(_) => {
                "merge the options into one entry and delete the other, then run the command again".into()
            }
            Self::UnsafeEdit { .. } => {
                format!("nothing was changed; edit the entry by hand, and report this as a bug in {NAME}")
            }
            Self::ConfigRequired(_) => "name that config again with `--config FILE`".into(),
            Self::NotInstalled(_) => format!("run `{}`", project.command("install")),
            Self::Shadowed { config, entry, .. } => format!(
                "the plugin already runs here; to give it this project's own options, add this to `plugins` in `{}`: {entry}",
                project.relative(config)
            ),
            Self::UnmanagedFiles(_) => "move them out of the way, then run the command again".into(),
            Self::EditedFiles { operation, .. } => format!(
                "run the command again with `--force` to back them up and {} them; if a formatter changed them, add the line `{package}/` to its ignore file",
                if *operation == Operation::Uninstall { "remove" } else { "replace" }
            ),
            Self::CorruptReceipt { .. } => {
                format!(
                    "restore it from version control, or move `{package}` away and run `{}`",
                    project.command("install")
                )
            }
            Self::NewerReceipt { .. } => format!("upgrade {NAME}, then run the command again"),
            Self::Downgrade { .. } => {
                format!("upgrade {NAME}, or run `{}` to downgrade", project.command("update --force"))
            }
        }
    }

    fn location(&self) -> Option<Location> {
        match self {
            Self::ConflictingOptions(both) => Some(both[0].0.clone()),
            Self::UnmanagedFiles(files) | Self::EditedFiles { files, .. } => {
                files.first().map(|file| Location::file(file))
            }
            Self::Shadowed { copy, .. } => Some(Location::file(&copy.config)),
            Self::Project(_) => None,
            Self::WriteFailed { path, .. }
            | Self::RollbackFailed { path, .. }
            | Self::LockFailed { path, .. }
            | Self::UnsafeEdit { path, .. }
            | Self::CorruptReceipt { path, .. }
            | Self::NewerReceipt { path, .. }
            | Self::Downgrade { path, .. }
            | Self::ChangedMeanwhile(path)
            | Self::LinkedPackage(path)
            | Self::ReadOnly { path, .. }
            | Self::ConfigRequired(path)
            | Self::NotInstalled(path) => Some(Location::file(path)),
        }
    }
}
