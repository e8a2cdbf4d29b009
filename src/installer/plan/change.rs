use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// One thing to do to one path.
pub struct Change {
    /// What is written. For a symlinked config this is the link's target.
    pub path: PathBuf,
    pub subject: Subject,
    pub action: Action,
}

impl Change {
    /// The link through which a config is written, if it is one.
    pub fn link(&self) -> Option<&Path> {
        match &self.subject {
            Subject::Config(config) if *config != self.path => Some(config),
            _ => None,
        }
    }
}

#[derive(PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Subject {
    /// The config that OpenCode knows by this path.
    Config(PathBuf),
    Package,
    /// A copy of this file.
    Backup(PathBuf),
}

/// `old` is what the survey read; if the file holds anything else by now, it is left alone.
pub enum Action {
    Write {
        old: Option<Vec<u8>>,
        new: Cow<'static, [u8]>,
    },
    Remove {
        old: Vec<u8>,
    },
    /// Removes a directory if it holds nothing but what the plan removes.
    Prune,
}
