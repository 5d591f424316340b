//! The desktop and the terminal.

mod audio;
mod clipboard;
pub mod desktop;
pub mod drafts;
pub mod files;
mod fonts;
pub mod given;
pub mod hosting;
mod motion;
mod opening;
mod pads;
pub mod server;
pub mod signals;
mod sizing;
pub mod socket;
mod system;
mod terminal;
pub mod tty;
mod waker;

use crate::formats::text::printable;
use std::io::{self, Write};

/// Unlike `eprintln!`, this cannot panic.
pub fn print_error(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// On standard error, after the program's name.
pub fn warn(message: &str) {
    print_error(&format!("fangkuai: {}", printable(message, 500)));
}
