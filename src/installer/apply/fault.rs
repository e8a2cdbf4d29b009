//! Fault injection for the tests, which is compiled into debug builds only.
//!
//! `OPENCODE_TOOLKIT_FAULT=ACTION:N` acts at the Nth write step: `fail` fails it, `fail-from` fails
//! it and every later one, `kill` ends the process at once, and `pause` waits for a line of input.

use std::io;

#[cfg(not(debug_assertions))]
#[expect(clippy::unnecessary_wraps, reason = "it has to match its debug version")]
pub fn checkpoint() -> io::Result<()> {
    Ok(())
}

#[cfg(debug_assertions)]
pub fn checkpoint() -> io::Result<()> {
    use std::io::Write;
    use std::sync::atomic::{AtomicUsize, Ordering};

    static STEPS: AtomicUsize = AtomicUsize::new(1);

    let step = STEPS.fetch_add(1, Ordering::Relaxed);
    let fault = std::env::var("OPENCODE_TOOLKIT_FAULT").unwrap_or_default();
    match fault.split_once(':').and_then(|(action, at)| Some((action, at.parse::<usize>().ok()?))) {
        Some(("fail", at)) if step == at => Err(io::ErrorKind::StorageFull.into()),
        Some(("fail-from", at)) if step >= at => Err(io::ErrorKind::StorageFull.into()),
        // Like a signal, this runs no destructor.
        Some(("kill", at)) if step == at => std::process::exit(137),
        Some(("pause", at)) if step == at => {
            writeln!(io::stderr(), "paused")?;
            io::stdin().read_line(&mut String::new()).map(drop)
        }
        _ => Ok(()),
    }
}
