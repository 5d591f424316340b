//! The signals that ask the program to end or to stop for now, caught so that it can save first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

#[derive(Default)]
pub struct Signals {
    /// The last one that asked it to end, or 0.
    ending: Arc<AtomicUsize>,
    suspending: Arc<AtomicBool>,
    is_all_saved: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let signals = Signals::default();
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            use signal_hook::flag::{register_conditional_default, register_usize};
            for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                register_conditional_default(signal, signals.is_all_saved.clone())?;
                register_usize(signal, signals.ending.clone(), signal as usize)?;
            }
        }
        Ok(signals)
    }

    pub fn catch_suspending(&self) -> io::Result<()> {
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGTSTP, self.suspending.clone())?;
        Ok(())
    }

    /// While there is nothing to save or to tidy, a signal simply ends the program.
    pub fn set_all_saved(&self, is_all_saved: bool) {
        self.is_all_saved.store(is_all_saved, SeqCst);
    }

    pub fn take_ending(&self) -> Option<usize> {
        Some(self.ending.swap(0, SeqCst)).filter(|&signal| signal != 0)
    }

    pub fn take_suspending(&self) -> bool {
        self.suspending.swap(false, SeqCst)
    }
}

/// The flag is raised by Ctrl+C. A second Ctrl+C ends the program at once.
pub fn catch_interrupt() -> io::Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let is_interrupted = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, is_interrupted.clone())?;
        signal_hook::flag::register(signal, is_interrupted.clone())?;
    }
    Ok(is_interrupted)
}
