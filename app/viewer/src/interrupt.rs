//! Holds back Ctrl-C and a request to terminate until a command has removed its unfinished files.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};

/// Create it before anything that cleans up when dropped, so that it is dropped last. If a signal has arrived by
/// then, the process ends as that signal would have ended it.
pub struct Interrupt {
    /// The signal that arrived, or 0.
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    pub fn defer() -> Result<Self> {
        let signal = Arc::<AtomicUsize>::default();
        for number in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        Ok(Self { signal })
    }

    /// Fails once a signal has arrived, so that `?` unwinds the command.
    pub fn check(&self) -> Result<()> {
        ensure!(self.signal.load(Ordering::SeqCst) == 0, "interrupted");
        Ok(())
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        let signal = self.signal.load(Ordering::SeqCst);
        if signal != 0 {
            drop(signal_hook::low_level::emulate_default_handler(signal as i32));
        }
    }
}
