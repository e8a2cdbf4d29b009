//! Waiting until what was written would survive a power cut.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;

use fs_err::File;

use super::fault::checkpoint;
use crate::installer::Error;

const MAX_THREADS: usize = 16;
const MIN_PER_THREAD: usize = 4;
const STACK_SIZE: usize = 128 << 10;

/// Flushes these files and directories.
pub fn flush(paths: &[&Path]) -> Result<(), Error> {
    let Some(first) = paths.first().filter(|_| cfg!(unix)) else { return Ok(()) };
    checkpoint().map_err(Error::writing(first))?;
    #[cfg(target_os = "linux")]
    if paths.len() > MIN_PER_THREAD && super::idle_disk::flush(paths).map_err(Error::writing(first))? {
        return Ok(());
    }
    let sync_each = |paths: &[&Path]| paths.iter().try_for_each(|path| sync(path).map_err(Error::writing(path)));
    // Flushes that wait together share the disk's own.
    thread::scope(|scope| {
        let mut shares = paths.chunks(paths.len().div_ceil(MAX_THREADS).max(MIN_PER_THREAD));
        let own = shares.next().unwrap_or_default();
        let spawn = |share| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || sync_each(share));
        let helpers: Vec<_> = shares.map(|share| (share, spawn(share))).collect();
        sync_each(own)?;
        helpers.into_iter().try_for_each(|(share, helper)| {
            // A share that got no thread is done here.
            helper.ok().and_then(|helper| helper.join().ok()).unwrap_or_else(|| sync_each(share))
        })
    })
}

fn sync(path: &Path) -> io::Result<()> {
    match File::open(path)?.sync_all() {
        // Some file systems cannot flush a directory, and there is nothing more to ask of them.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        outcome => outcome,
    }
}
