//! Fangkuai, a falling-block game.
//!
//! [`Game`] and [`Block`] are the classic game, which `examples/tutorial.rs` draws on one page.
//! [`run`] is the whole program.

// The page has no commands and no terminal. The native build still reports what is dead in both.
#![cfg_attr(target_arch = "wasm32", expect(dead_code, unused_imports))]

mod app;
mod audio;
mod block;
mod bot;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod coach;
mod editions;
mod error;
mod formats;
mod frame;
mod game;
mod import;
mod net;
mod openers;
mod platform;
mod play;
mod store;
mod train;
mod ui;
mod words;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use block::{Block, Kind};
#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
pub use game::{Action, Game};
#[cfg(target_arch = "wasm32")]
pub use platform::web::run;
