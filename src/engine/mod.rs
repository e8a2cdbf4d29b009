//! Running the binary's own copy of the plugin's rule engine, without OpenCode.

mod loaded;
mod runtime;

use std::fs;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;
use thiserror::Error;

pub use loaded::{Delivery, Group, Kind, Loaded, Text};

use crate::installer::{Diagnostic, Severity, bundle};
use crate::opencode::{Answer, Inspection, Question, capture};
use runtime::Runtime;

const ENTRY: &str = "inspect/offline.js";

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

pub struct Engine {
    root: PathBuf,
    /// In order of preference. One that fails, such as an old Node.js, gives way to the next.
    runtimes: Vec<Runtime>,
    package: TempDir,
    seconds: u64,
}

/// What `inspect/offline.js` reads from its standard input.
#[derive(Serialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request<'a> {
    Load { root: &'a Path, options: Option<&'a Value>, files: &'a [String] },
    Imagine { root: &'a Path, question: &'a Question },
}

impl Engine {
    /// An engine for the project at `root`, on the Bun inside `opencode` if that is given, else on
    /// what PATH has. Each question may take `seconds`.
    pub fn new(root: &Path, opencode: Option<&Path>, seconds: u64) -> Result<Self, Error> {
        let runtimes = runtime::find(root, opencode)?;
        let package = unpack().map_err(|error| Error::EngineFailed(format!("it cannot be unpacked: {error}")))?;
        Ok(Self { root: root.to_owned(), runtimes, package, seconds })
    }

    /// What the plugin loads under `options`, or under the project's own, and what a touch of each
    /// of `files` brings. They are paths from the root, with forward slashes, and need not exist.
    pub fn load(&self, options: Option<&Value>, files: &[String]) -> Result<Loaded, Error> {
        self.ask(&Request::Load { root: &self.root, options, files })
    }

    /// What the RPC's `inspect` answers for an imagined session.
    pub fn imagine(&self, question: &Question) -> Result<Inspection, Error> {
        self.ask(&Request::Imagine { root: &self.root, question })
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request) -> Result<T, Error> {
        let mut failures = Vec::new();
        for runtime in &self.runtimes {
            match self.ask_on(runtime, request) {
                Ok(answer) => return answer.ok_or(Error::EngineTimeout(self.seconds)),
                Err(cause) => failures.push(format!("on `{}`, {cause}", runtime.program.display())),
            }
        }
        Err(Error::EngineFailed(failures.join("; ")))
    }

    /// Gives `None` if the time ran out.
    fn ask_on<T: DeserializeOwned>(&self, runtime: &Runtime, request: &Request) -> io::Result<Option<T>> {
        let mut input = tempfile::tempfile()?;
        input.write_all(&serde_json::to_vec(request)?)?;
        input.rewind()?;
        let mut command = runtime.command(self.package.path(), ENTRY);
        let answer = capture(command.stdin(input), Duration::from_secs(self.seconds))?;
        let parse = |answer: Answer| {
            serde_json::from_str(&answer.stdout)
                .map_err(|error| io::Error::other(if error.is_data() { error.to_string() } else { answer.gist() }))
        };
        answer.map(parse).transpose()
    }
}

fn unpack() -> io::Result<TempDir> {
    let package = tempfile::tempdir()?;
    for (name, contents) in bundle::FILES.iter() {
        let path = package.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(package.path()))?;
        fs::write(path, contents)?;
    }
    Ok(package)
}
