//! Runs child processes, and makes sure that none outlives this program.
//!
//! One registry holds every running child and every temporary directory. When a signal asks this
//! program to end, a thread stops the children and deletes the directories first.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

const MAX_OUTPUT_SIZE: u64 = 256 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { children: BTreeMap::new(), directories: Vec::new(), handles_signals: false });

struct Registry {
    /// The running children by process id. Each leads a group, since `opencode` may be only a launcher.
    children: BTreeMap<u32, Box<dyn ChildWrapper>>,
    directories: Vec<tempfile::TempDir>,
    handles_signals: bool,
}

/// What a program printed.
pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Returns the start of everything that was printed, on one line.
    pub fn summary(&self) -> String {
        let words: Vec<_> = self.stdout.split_whitespace().chain(self.stderr.split_whitespace()).collect();
        if words.is_empty() { "it printed nothing".into() } else { words.join(" ").chars().take(400).collect() }
    }
}

/// Runs `command`, whose standard input the caller has set. If it is still running after `timeout`,
/// this stops it and its descendants, and returns `None`.
pub fn run(mut command: Command, timeout: Duration) -> io::Result<Option<Output>> {
    // Unlike pipes, files never fill up, and nobody waits for a grandchild to close them.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let (id, start) = (registry().spawn(command)?, Instant::now());
    while registry().is_running(id) {
        if start.elapsed() >= timeout {
            registry().stop(&[id]);
            return Ok(None);
        }
        thread::sleep(POLL_INTERVAL);
    }
    Ok(Some(Output { stdout: read_back(stdout)?, stderr: read_back(stderr)? }))
}

/// A directory that is deleted when this value is dropped, or when a signal ends the program.
pub struct TempDir(PathBuf);

impl TempDir {
    /// Creates a directory with `files`, each of which is a relative path and its contents.
    pub fn with_files<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> io::Result<Self> {
        // The lock is held while the files are written, or a write could recreate a deleted directory.
        let mut registry = registry();
        registry.handle_signals()?;
        let directory = tempfile::tempdir()?;
        for (name, contents) in files {
            let path = directory.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(directory.path()))?;
            fs::write(path, contents)?;
        }
        let path = directory.path().to_owned();
        registry.directories.push(directory);
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TempDir {
    fn drop(&mut self) {
        registry().directories.retain(|directory| directory.path() != self.0);
    }
}

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    fn spawn(&mut self, command: Command) -> io::Result<u32> {
        self.handle_signals()?;
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn()?;
        let id = child.id();
        self.children.insert(id, child);
        Ok(id)
    }

    /// Tells whether the child is still running, and forgets it once it has ended.
    fn is_running(&mut self, id: u32) -> bool {
        let is_running = self.children.get_mut(&id).is_some_and(|child| matches!(child.try_wait(), Ok(None)));
        if !is_running {
            self.children.remove(&id);
        }
        is_running
    }

    /// Ends these children and their descendants.
    fn stop(&mut self, ids: &[u32]) {
        let children: Vec<_> = ids.iter().filter_map(|id| self.children.remove(id)).collect();
        #[cfg(unix)]
        let children = ask_to_end(children);
        for mut child in children {
            child.kill().ok();
        }
    }

    fn handle_signals(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if !self.handles_signals {
            start_signal_thread()?;
        }
        self.handles_signals = true;
        Ok(())
    }
}

/// Sends SIGTERM to each child's group, and returns the children whose groups do not end in time.
#[cfg(unix)]
fn ask_to_end(mut children: Vec<Box<dyn ChildWrapper>>) -> Vec<Box<dyn ChildWrapper>> {
    use signal_hook::consts::{SIGCONT, SIGTERM};

    /// OpenCode takes up to three seconds to end its server, which outlives a client that is killed.
    const GRACE_PERIOD: Duration = Duration::from_secs(5);

    children.retain(|child| child.signal(SIGTERM).is_ok());
    let start = Instant::now();
    while !children.is_empty() && start.elapsed() < GRACE_PERIOD {
        thread::sleep(POLL_INTERVAL);
        // SIGCONT harms no process, and sending it fails once the group is empty.
        children.retain_mut(|child| matches!(child.try_wait(), Ok(None)) || child.signal(SIGCONT).is_ok());
    }
    children
}

#[cfg(unix)]
fn start_signal_thread() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    let clean_up_and_end = move || {
        let Some(signal) = signals.forever().next() else { return };
        // The lock is held until the program ends. So no other thread starts another child, and none
        // takes a stopped child for a failed one and carries on without its answer.
        let mut registry = registry();
        let ids: Vec<_> = registry.children.keys().copied().collect();
        registry.stop(&ids);
        registry.directories.clear();
        signal_hook::low_level::emulate_default_handler(signal).ok();
    };
    thread::Builder::new().spawn(clean_up_and_end).map(drop)
}

fn read_back(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_SIZE).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
