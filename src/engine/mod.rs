//! Running the binary's own copy of the plugin's rule engine, without OpenCode.

mod error;
mod inspection;
mod loaded;
mod problem;
mod runtime;

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use error::Error;
pub use inspection::{Directory, InspectRequest, Inspection, Instructions, Rule};
pub use loaded::{Delivery, Group, Kind, Loaded, Text};
pub use problem::Problem;

use crate::bundle;
use crate::process::{self, TempDir};
use runtime::Runtime;

const ENTRY: &str = "inspect/offline.js";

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
    Imagine { root: &'a Path, question: &'a InspectRequest },
}

impl Engine {
    /// An engine for the project at `root`, on the Bun inside `opencode` if that is given, else on
    /// what PATH has. Each question may take `seconds`.
    pub fn new(root: &Path, opencode: Option<&Path>, seconds: u64) -> Result<Self, Error> {
        let runtimes = runtime::find(root, opencode)?;
        let files = bundle::FILES.iter().map(|(name, contents)| (name.as_str(), *contents));
        let package = TempDir::with_files(files)
            .map_err(|error| Error::EngineFailed(format!("it cannot be unpacked: {error}")))?;
        Ok(Self { root: root.to_owned(), runtimes, package, seconds })
    }

    /// What the plugin loads under `options`, or under the project's own, and what a touch of each
    /// of `files` brings. They are paths from the root, with forward slashes, and need not exist.
    pub fn load(&self, options: Option<&Value>, files: &[String]) -> Result<Loaded, Error> {
        self.ask(&Request::Load { root: &self.root, options, files })
    }

    /// What the RPC's `inspect` answers for an imagined session.
    pub fn inspect(&self, question: &InspectRequest) -> Result<Inspection, Error> {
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
        command.stdin(input);
        let answer = process::run(command, Duration::from_secs(self.seconds))?;
        let parse = |answer: process::Output| {
            serde_json::from_str(&answer.stdout)
                .map_err(|error| io::Error::other(if error.is_data() { error.to_string() } else { answer.summary() }))
        };
        answer.map(parse).transpose()
    }
}
