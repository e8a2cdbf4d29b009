//! Why the rule engine gave no answer.

use std::path::PathBuf;

use thiserror::Error;

use crate::diagnostic::{Diagnostic, Severity};

#[derive(Debug, Error)]
pub enum Error {
    #[error("the rule engine has nothing to run on: there is no `node`, `bun` or `opencode` outside the repository")]
    NoRuntime,
    #[error("OpenCode was not found: there is no program `{0}`")]
    OpencodeMissing(PathBuf),
    #[error("the rule engine did not answer within {0} s")]
    EngineTimeout(u64),
    #[error("the rule engine failed: {0}")]
    EngineFailed(String),
}

impl Error {
    pub fn explain(&self) -> Diagnostic {
        let install = "put Node.js 20.10 or later, Bun or OpenCode on PATH, or name OpenCode with `--opencode PATH`";
        // Scripts know these codes from when `rules` could only ask OpenCode.
        let (code, fix) = match self {
            Self::NoRuntime | Self::OpencodeMissing(_) => ("opencode-missing", install),
            Self::EngineTimeout(_) => ("opencode-timeout", "allow more time with `--timeout SECONDS`"),
            Self::EngineFailed(_) => ("opencode-failed", install),
        };
        Diagnostic::new(Severity::Error, code, self.to_string(), fix.into())
    }
}
