//! Runs the real OpenCode under a time limit, and asks the plugin inside it.

mod log;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use semver::Version;
use serde::Deserialize;
use serde_json::{Value, json};
use thiserror::Error;

pub use log::Warning;

use crate::diagnostic::{Diagnostic, Severity};
use crate::engine::{Definition, Inspection};
use crate::process;
use crate::project::Project;

const INSPECT: [&str; 4] = ["api", "--standalone", "POST", "/api/rpc/toolkit/inspect"];

/// Variant names are the `code`s of `--json`.
#[derive(Debug, Error, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub enum Error {
    #[error("OpenCode was not found: there is no program `{0}`")]
    OpencodeMissing(PathBuf),
    #[error("`{program}` is OpenCode {version}, which is V1; the plugin needs V2")]
    OpencodeV1 { program: PathBuf, version: Version },
    #[error("OpenCode did not answer within {0} s")]
    OpencodeTimeout(u64),
    #[error("`{program}` failed: {cause}")]
    OpencodeFailed { program: PathBuf, cause: String },
    #[error("OpenCode does not have the plugin active here: it is not installed, or did not load")]
    PluginInactive,
}

impl Error {
    pub fn explain(&self, project: &Project) -> Diagnostic {
        let fix = match self {
            Self::OpencodeMissing(_) | Self::OpencodeV1 { .. } => {
                "install V2 with `npm install --global @opencode/cli`, or name it with `--opencode PATH`".into()
            }
            Self::OpencodeTimeout(_) => {
                "allow more time with `--timeout SECONDS`; an npm plugin whose registry is out of reach holds OpenCode up".into()
            }
            Self::OpencodeFailed { .. } | Self::PluginInactive => format!(
                "`{}` says whether the plugin is installed; to see OpenCode's reasons, run `opencode {} -d '{{\"input\":{{}}}}' --print-logs` in the project",
                project.command("status"),
                INSPECT.join(" "),
            ),
        };
        Diagnostic::new(Severity::Error, self.into(), self.to_string(), fix)
    }
}

/// What the plugin answers from inside OpenCode.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    #[serde(flatten)]
    pub inspection: Inspection,
    /// The servers that OpenCode has set up. It is `None` if the plugin could not list them.
    pub mcp_servers: Option<Vec<McpServer>>,
    /// An older copy of the plugin lists none.
    #[serde(default)]
    pub definitions: Vec<Definition>,
}

#[derive(Deserialize)]
pub struct McpServer {
    pub name: String,
    pub status: String,
}

pub struct OpenCode {
    pub program: PathBuf,
    pub version: Version,
    limit: Limit,
}

#[derive(Clone, Copy)]
struct Limit {
    seconds: u64,
    start: Instant,
}

impl OpenCode {
    /// Finds `program`, on PATH if it is a bare name. This call and all later ones share the limit of `seconds`.
    pub fn find(program: &Path, seconds: u64) -> Result<Self, Error> {
        let limit = Limit { seconds, start: Instant::now() };
        let program = which::which(program).map_err(|_| Error::OpencodeMissing(program.to_owned()))?;
        // The version is checked first, because V1 would take the arguments of `api` for a project to open.
        let mut command = Command::new(&program);
        command.arg("--version");
        let output = run(command, limit)?;
        let version =
            output.stdout.split_whitespace().find_map(|word| Version::parse(word.trim_start_matches('v')).ok());
        match version {
            None => Err(Error::OpencodeFailed { program, cause: format!("it gave no version: {}", output.summary()) }),
            // Development builds of any generation are numbered 0.0.0.
            Some(version) if version.major < 2 && (version.major, version.minor) != (0, 0) => {
                Err(Error::OpencodeV1 { program, version })
            }
            Some(version) => Ok(Self { program, version, limit }),
        }
    }

    /// Asks the plugin in `directory`, on a private server that ends with the call. OpenCode may
    /// have logged `warnings` even if the plugin does not answer.
    pub fn inspect(&self, directory: &Path, warnings: &mut Vec<Warning>) -> Result<Answer, Error> {
        let mut command = Command::new(&self.program);
        command.args(INSPECT).arg("-d").arg(json!({ "input": {} }).to_string());
        command.current_dir(directory).env("PWD", directory).envs(log::ENVIRONMENT);
        let mut output = run(command, self.limit)?;
        (*warnings, output.stderr) = log::split(&output.stderr);
        let failed = |cause| Error::OpencodeFailed { program: self.program.clone(), cause };
        // Another plugin may have printed something first.
        let mut replies = std::iter::once(output.stdout.as_str()).chain(output.stdout.lines().rev());
        let reply =
            replies.find_map(|text| serde_json::from_str(text).ok().filter(Value::is_object)).unwrap_or_default();
        match reply.get("output") {
            Some(answer) => Answer::deserialize(answer)
                .map_err(|error| failed(format!("the plugin's answer is not understood: {error}"))),
            None if output.stdout.contains("rpc.unavailable") || output.stderr.contains("rpc.unavailable") => {
                Err(Error::PluginInactive)
            }
            None => Err(failed(output.summary())),
        }
    }
}

fn run(mut command: Command, limit: Limit) -> Result<process::Output, Error> {
    let remaining = Duration::from_secs(limit.seconds).saturating_sub(limit.start.elapsed());
    let program = PathBuf::from(command.get_program());
    command.stdin(Stdio::null());
    let output = process::run(command, remaining)
        .map_err(|error| Error::OpencodeFailed { program, cause: error.to_string() })?;
    output.ok_or(Error::OpencodeTimeout(limit.seconds))
}
