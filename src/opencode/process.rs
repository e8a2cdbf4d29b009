//! Running a program that may hang.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::Command;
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

/// Gives `None` if the time ran out. Standard input is the caller's to set.
pub fn capture(command: &mut Command, time: Duration) -> io::Result<Option<Answer>> {
    // Unlike pipes, files never fill up, and nobody waits for a grandchild to close them.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    if !finishes_within(command, time)? {
        return Ok(None);
    }
    Ok(Some(Answer { stdout: read_back(stdout)?, stderr: read_back(stderr)? }))
}

/// Runs the command in a process group of its own, since `opencode` may be only a launcher, and
/// ends the group if the time runs out or this process is told to end.
#[cfg(unix)]
fn finishes_within(command: &mut Command, time: Duration) -> io::Result<bool> {
    use std::os::unix::process::CommandExt;
    use std::time::Instant;

    use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};

    const POLL: Duration = Duration::from_millis(20);
    /// OpenCode takes up to three seconds to end its server, which outlives a client that is killed.
    const GRACE: Duration = Duration::from_secs(5);

    let signals = super::signals::Deferred::begin()?;
    let mut child = command.process_group(0).spawn()?;
    let (group, start) = (Pid::from_child(&child), Instant::now());
    while start.elapsed() < time && !signals.is_pending() {
        if child.wait_timeout(POLL)?.is_some() {
            return Ok(true);
        }
    }
    kill_process_group(group, Signal::TERM).ok();
    let asked = Instant::now();
    while child.try_wait()?.is_none() || test_kill_process_group(group).is_ok() {
        if asked.elapsed() > GRACE {
            kill_process_group(group, Signal::KILL).ok();
            break;
        }
        std::thread::sleep(POLL);
    }
    Ok(false)
}

#[cfg(not(unix))]
fn finishes_within(command: &mut Command, time: Duration) -> io::Result<bool> {
    let mut child = command.spawn()?;
    let finished = child.wait_timeout(time)?.is_some();
    if !finished {
        let mut end_tree = Command::new("taskkill");
        end_tree.args(["/T", "/F", "/PID", &child.id().to_string()]).output().map(drop).or_else(|_| child.kill())?;
    }
    Ok(finished)
}

fn read_back(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_ANSWER_SIZE).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
