//! The desktop and the terminal.

mod audio;
pub mod desktop;
pub mod files;
mod pads;
mod signals;
mod terminal;
pub mod tty;
mod waker;
#[cfg(target_os = "linux")]
mod x11;

use std::io::{self, Write};

/// Unlike `eprintln!`, this cannot panic.
pub fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
