//! Running a program that may hang.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

const MAX_ANSWER_SIZE: u64 = 256 << 20;

pub struct Answer {
    pub stdout: String,
    pub stderr: String,
}

impl Answer {
    /// The start of all that was printed, on one line.
    pub fn gist(&self) -> String {
        let words: Vec<_> = self.stdout.split_whitespace().chain(self.stderr.split_whitespace()).collect();
        if words.is_empty() { "it printed nothing".into() } else { words.join(" ").chars().take(400).collect() }
    }
}

/// Gives `None` if the time ran out.
pub fn capture(command: &mut Command, time: Duration) -> io::Result<Option<Answer>> {
    // Unlike pipes, files never fill up, and nobody waits for a grandchild to close them.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child = command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    if child.wait_timeout(time)?.is_none() {
        stop(&mut child)?;
        return Ok(None);
    }
    Ok(Some(Answer { stdout: read_back(stdout)?, stderr: read_back(stderr)? }))
}

/// Ends the child and, since `opencode` may be a launcher, its group. The server ends with its client.
fn stop(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL).ok();
    child.kill()?;
    child.wait().map(drop)
}

fn read_back(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_ANSWER_SIZE).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
