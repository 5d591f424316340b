//! Fangkuai, a falling-block game. Start reading at `game.rs`, `block.rs` and `frame.rs`.
//!
//! The library is the program: [`run`] is all that it offers.

// The page has no commands and no terminal. The native build still reports what is dead in both.
#![cfg_attr(target_arch = "wasm32", expect(dead_code, unused_imports))]

mod app;
mod block;
mod bot;
mod centred;
mod editions;
mod frame;
mod fumen;
mod game;
mod lang;
mod platform;
mod play;
mod sim;
mod text;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use platform::run;
