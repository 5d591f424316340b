//! The outside world: the only code that knows of the window, the terminal, files, sound, pads and the wall clock.

mod atlas;
mod events;
mod icon;
#[cfg(not(target_arch = "wasm32"))]
pub mod native;
mod painter;
#[cfg(target_arch = "wasm32")]
pub mod web;
mod window;
