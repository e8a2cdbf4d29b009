//! Holding back Ctrl-C and its kin until a child process has been ended.

use std::io;
use std::sync::Arc;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// While this lives, a signal that would end the process waits. It takes effect on drop.
pub struct Deferred(&'static State);

#[derive(Default)]
struct State {
    is_immediate: Arc<AtomicBool>,
    pending: Arc<AtomicUsize>,
}

impl Deferred {
    pub fn begin() -> io::Result<Self> {
        static STATE: OnceLock<State> = OnceLock::new();

        let is_first = STATE.get().is_none();
        let state = STATE.get_or_init(State::default);
        for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|_| is_first) {
            flag::register_conditional_default(signal, Arc::clone(&state.is_immediate))?;
            flag::register_usize(signal, Arc::clone(&state.pending), signal.unsigned_abs() as usize)?;
        }
        state.is_immediate.store(false, SeqCst);
        Ok(Self(state))
    }

    pub fn is_pending(&self) -> bool {
        self.0.pending.load(SeqCst) != 0
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        self.0.is_immediate.store(true, SeqCst);
        if let Ok(signal @ 1..) = self.0.pending.load(SeqCst).try_into() {
            low_level::emulate_default_handler(signal).ok();
        }
    }
}
