//! Why a command failed or was refused. Variant names are the `code`s of `--json`, so they are fixed.

use std::io;
use std::path::{Path, PathBuf};

use semver::Version;
use thiserror::Error;

use super::options::Mistake;
use super::survey::{MAX_FILE_SIZE, Provider};
use super::{Diagnostic, Goal, NAME, Place, Project, Severity, bundle, shell_word};
use crate::jsonc::{Cause, EditError};

#[derive(Clone, Debug, Error, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub enum Error {
    /// `fs_err` has named the operation and the file in `cause`.
    #[error("{cause}")]
    ReadFailed { path: PathBuf, cause: String },
    #[error("cannot write `{path}`: {cause}")]
    WriteFailed { path: PathBuf, cause: String, has_other_owner: bool },
    #[error("{original}; then `{path}` could not be put back: {cause}")]
    RollbackFailed { original: Box<Error>, path: PathBuf, cause: String },
    #[error("cannot lock `{path}`: {cause}")]
    LockFailed { path: PathBuf, cause: String },
    #[error("`{0}` was changed by another program during this run")]
    ChangedMeanwhile(PathBuf),

    #[error("`{0}` is not a directory")]
    NotADirectory(PathBuf),
    #[error("`{path}` is {kind}, not a regular file")]
    NotAFile { path: PathBuf, kind: &'static str },
    #[error("`{0}` is a dangling symbolic link: its target does not exist")]
    DanglingLink(PathBuf),
    #[error("`{0}` is a symbolic link, and the package is never written through one")]
    LinkedPackage(PathBuf),
    #[error("`{0}` is too large: the limit is {limit} MiB", limit = MAX_FILE_SIZE >> 20)]
    TooLarge(PathBuf),
    #[error("`{path}` is read-only")]
    ReadOnly { path: PathBuf, has_other_owner: bool },
    #[error("`{0}` is outside the project")]
    OutsideProject(PathBuf),
    #[error("cannot find OpenCode's global config directory")]
    NoGlobalDirectory,

    #[error("cannot parse `{place}`: {cause}")]
    InvalidSyntax { place: Place, cause: Cause },
    #[error("cannot use `{place}`: {subject} is not {expected}")]
    WrongType { place: Place, subject: String, expected: &'static str },
    #[error("{}{mistake}", .place.as_ref().map(|place| format!("`{place}`: ")).unwrap_or_default())]
    BadOption { place: Option<Place>, mistake: Box<Mistake> },
    #[error("two entries of the plugin have different options")]
    ConflictingOptions(Box<[(Place, String); 2]>),
    #[error("cannot edit `{path}` safely: {cause}")]
    UnsafeEdit { path: PathBuf, cause: EditError },
    #[error("the entry for `{0}` was written to a config that `--config` named")]
    ConfigRequired(PathBuf),

    #[error("{NAME} is not installed in `{0}`")]
    NotInstalled(PathBuf),
    #[error("`{}` already loads the copy in `{}`, and OpenCode loads only the first copy of a plugin", .provider.config.display(), .provider.package.display())]
    Shadowed { provider: Box<Provider>, config: PathBuf, entry: String },
    #[error("files that {NAME} did not install are in the way:")]
    UnmanagedFiles(Vec<PathBuf>),
    #[error("installed files have been edited:")]
    EditedFiles { files: Vec<PathBuf>, goal: Goal },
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

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::BadOption { place: None, mistake: Box::new(mistake) }
    }
}

impl Error {
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::ReadFailed { path: path.to_owned(), cause: cause.to_string() }
    }

    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::WriteFailed {
            path: path.to_owned(),
            cause: cause.to_string(),
            has_other_owner: cause.downcast::<OwnerNotKept>().is_ok(),
        }
    }

    /// Describes the error, with commands that work on `project` if one has been found.
    pub fn explain(&self, project: Option<&Project>) -> Diagnostic {
        let details = match self {
            Self::UnmanagedFiles(files) | Self::EditedFiles { files, .. } => {
                files.iter().map(|file| file.display().to_string()).collect()
            }
            Self::ConflictingOptions(both) => both.iter().map(|(place, source)| format!("{place}: {source}")).collect(),
            _ => Vec::new(),
        };
        let anywhere = Project::anywhere();
        let fix = self.fix(project.unwrap_or(&anywhere));
        Diagnostic {
            details,
            place: self.place(),
            ..Diagnostic::new(Severity::Error, self.into(), self.to_string(), fix)
        }
    }

    fn fix(&self, project: &Project) -> String {
        let package = project.relative(&project.package());
        match self {
            Self::ReadFailed { .. } | Self::LockFailed { .. } => {
                "check that the path exists and that you may read it".into()
            }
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
            Self::NotADirectory(_) => "name a directory, or move what is there out of the way".into(),
            Self::NotAFile { .. } => "move it out of the way, then run the command again".into(),
            Self::DanglingLink(_) => "restore its target or remove the link".into(),
            Self::LinkedPackage(_) => "remove the link, or run the command in the project that it leads to".into(),
            Self::TooLarge(_) => "make the file smaller or move it out of the way".into(),
            Self::ReadOnly { .. } => "make it writable with `chmod u+w`, or choose another config with `--config`".into(),
            Self::OutsideProject(_) => {
                "choose its project with `-C DIR`, or use `--global` for the global config".into()
            }
            Self::NoGlobalDirectory => "set HOME, XDG_CONFIG_HOME or OPENCODE_CONFIG_DIR".into(),
            Self::InvalidSyntax { cause: Cause::TooDeep, .. } => {
                "flatten the config, then run the command again".into()
            }
            Self::InvalidSyntax { cause: Cause::WideEncoding, .. } => {
                "save it as UTF-8; OpenCode ignores the whole file until then".into()
            }
            Self::InvalidSyntax { .. } => "correct it; OpenCode ignores the whole file until then".into(),
            Self::WrongType { expected, .. } => format!("make it {expected}, then run the command again"),
            Self::BadOption { place: None, .. } => format!("`{}` lists the options", project.command("config get")),
            Self::BadOption { place: Some(place), mistake } => {
                let owner = project.config_owner(&place.path);
                let unset = owner.map(|owner| owner.command(&format!("config unset {}", shell_word(&mistake.key))));
                unset.map_or("correct it".into(), |command| format!("correct it, or run `{command}`"))
            }
            Self::ConflictingOptions(_) => {
                "merge the options into one entry and delete the other, then run the command again".into()
            }
            Self::UnsafeEdit { .. } => {
                format!("nothing was changed; edit the entry by hand, and report this as a bug in {NAME}")
            }
            Self::ConfigRequired(_) => "name that config again with `--config FILE`".into(),
            Self::NotInstalled(_) => format!("run `{}`", project.command("install")),
            Self::Shadowed { provider, config, entry } => project.update_of(provider).map_or_else(
                || format!(
                    "the plugin already runs here; to give it this project's own options, add this to `plugins` in `{}`: {entry}",
                    project.relative(config)
                ),
                |update| format!("that copy is too old to serve this project's own install; run `{update}`, then this command again"),
            ),
            Self::UnmanagedFiles(_) => "move them out of the way, then run the command again".into(),
            Self::EditedFiles { goal, .. } => format!(
                "run the command again with `--force` to back them up and {} them; if a formatter changed them, add the line `{package}/` to its ignore file",
                if *goal == Goal::Uninstall { "remove" } else { "replace" }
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

    fn place(&self) -> Option<Place> {
        match self {
            Self::InvalidSyntax { place, .. } | Self::WrongType { place, .. } => Some(place.clone()),
            Self::ConflictingOptions(both) => Some(both[0].0.clone()),
            Self::UnmanagedFiles(files) | Self::EditedFiles { files, .. } => {
                files.first().map(|file| Place::file(file))
            }
            Self::Shadowed { provider, .. } => Some(Place::file(&provider.config)),
            Self::BadOption { place, .. } => place.clone(),
            Self::NoGlobalDirectory => None,
            Self::ReadFailed { path, .. }
            | Self::WriteFailed { path, .. }
            | Self::RollbackFailed { path, .. }
            | Self::LockFailed { path, .. }
            | Self::NotAFile { path, .. }
            | Self::UnsafeEdit { path, .. }
            | Self::CorruptReceipt { path, .. }
            | Self::NewerReceipt { path, .. }
            | Self::Downgrade { path, .. }
            | Self::ChangedMeanwhile(path)
            | Self::NotADirectory(path)
            | Self::DanglingLink(path)
            | Self::LinkedPackage(path)
            | Self::TooLarge(path)
            | Self::ReadOnly { path, .. }
            | Self::OutsideProject(path)
            | Self::ConfigRequired(path)
            | Self::NotInstalled(path) => Some(Place::file(path)),
        }
    }
}
