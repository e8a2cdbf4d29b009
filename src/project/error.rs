//! Why a project or one of its files cannot be read. Variant names are the `code`s of `--json`, so they are fixed.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::Project;
use super::options::InvalidOption;
use crate::diagnostic::{Diagnostic, Location, Severity};
use crate::jsonc::Cause;
use crate::wording::shell_word;

/// The size of the largest file that is read or written, in bytes.
pub const MAX_FILE_SIZE: usize = 16 << 20;

#[derive(Clone, Debug, Error, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub enum Error {
    /// `fs_err` has named the operation and the file in `cause`.
    #[error("{cause}")]
    ReadFailed { path: PathBuf, cause: String },
    #[error("`{0}` is not a directory")]
    NotADirectory(PathBuf),
    #[error("`{path}` is {kind}, not a regular file")]
    NotAFile { path: PathBuf, kind: &'static str },
    #[error("`{0}` is a dangling symbolic link: its target does not exist")]
    DanglingLink(PathBuf),
    #[error("`{0}` is too large: the limit is {limit} MiB", limit = MAX_FILE_SIZE >> 20)]
    TooLarge(PathBuf),
    #[error("`{0}` is outside the project")]
    OutsideProject(PathBuf),
    #[error("cannot find OpenCode's global config directory")]
    NoGlobalDirectory,
    #[error("cannot parse `{location}`: {cause}")]
    InvalidSyntax { location: Location, cause: Cause },
    #[error("cannot use `{location}`: {subject} is not {expected}")]
    WrongType { location: Location, subject: String, expected: &'static str },
    #[error("{}{invalid}", .location.as_ref().map(|location| format!("`{location}`: ")).unwrap_or_default())]
    BadOption { location: Option<Location>, invalid: Box<InvalidOption> },
}

impl From<InvalidOption> for Error {
    fn from(invalid: InvalidOption) -> Self {
        Self::BadOption { location: None, invalid: Box::new(invalid) }
    }
}

impl Error {
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::ReadFailed { path: path.to_owned(), cause: cause.to_string() }
    }

    /// Describes the error, and suggests commands that work on `project`.
    pub fn explain(&self, project: &Project) -> Diagnostic {
        let diagnostic = Diagnostic::new(Severity::Error, self.into(), self.to_string(), self.fix(project));
        Diagnostic { location: self.location(), ..diagnostic }
    }

    fn fix(&self, project: &Project) -> String {
        match self {
            Self::ReadFailed { .. } => "check that the path exists and that you may read it".into(),
            Self::NotADirectory(_) => "name a directory, or move what is there out of the way".into(),
            Self::NotAFile { .. } => "move it out of the way, then run the command again".into(),
            Self::DanglingLink(_) => "restore its target or remove the link".into(),
            Self::TooLarge(_) => "make the file smaller or move it out of the way".into(),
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
            Self::BadOption { location, invalid } => {
                let Some(fix) = &invalid.fix else {
                    return format!("`{}` lists the options", project.command("config get"));
                };
                let owner = location.as_ref().and_then(|location| project.config_owner(&location.path));
                let unset = owner.map(|owner| owner.command(&format!("config unset {}", shell_word(&invalid.key))));
                unset.map_or_else(|| fix.clone(), |command| format!("{fix}; `{command}` removes the option"))
            }
        }
    }

    fn location(&self) -> Option<Location> {
        match self {
            Self::InvalidSyntax { location, .. } | Self::WrongType { location, .. } => Some(location.clone()),
            Self::BadOption { location, .. } => location.clone(),
            Self::NoGlobalDirectory => None,
            Self::ReadFailed { path, .. }
            | Self::NotAFile { path, .. }
            | Self::NotADirectory(path)
            | Self::DanglingLink(path)
            | Self::TooLarge(path)
            | Self::OutsideProject(path) => Some(Location::file(path)),
        }
    }
}
