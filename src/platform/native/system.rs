//! What macroquad leaves undone on each system. Each file has a `System` with the same methods.

#[cfg_attr(target_os = "linux", path = "system/x11.rs")]
#[cfg_attr(windows, path = "system/windows.rs")]
#[cfg_attr(target_os = "macos", path = "system/macos.rs")]
mod this_one;

#[cfg(not(target_os = "macos"))]
mod places;

pub use this_one::System;
