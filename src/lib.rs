//! Fangkuai, a falling-block game.
//!
//! [`Game`] and [`Block`] are the classic game, which `examples/tutorial.rs` draws on one page.
//! [`run`] is the whole program.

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

pub use block::{Block, Kind};
pub use game::{Action, Game};
pub use platform::run;
