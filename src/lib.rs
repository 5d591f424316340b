//! Fangkuai, a falling-block game.
//!
//! [`Game`] and [`Block`] are the classic game, which `examples/tutorial.rs` draws on one page.
//! `run` is the whole program.

// The page and the tutorial each use only a part. The native build of the whole still reports what is dead.
#![cfg_attr(
    any(target_arch = "wasm32", not(feature = "full")),
    expect(dead_code, unused_imports)
)]

// The heart: all that `cargo tutorial` builds.
mod block;
mod editions;
mod game;

pub use block::{Block, Kind};
pub use game::{Action, Game};

// The rest is behind the `full` feature, which is on by default.
#[cfg(feature = "full")]
mod app;
#[cfg(feature = "full")]
mod audio;
#[cfg(feature = "full")]
mod bot;
#[cfg(all(feature = "full", not(target_arch = "wasm32")))]
mod cli;
#[cfg(feature = "full")]
mod coach;
#[cfg(feature = "full")]
mod error;
#[cfg(feature = "full")]
mod formats;
#[cfg(feature = "full")]
mod frame;
#[cfg(feature = "full")]
mod import;
#[cfg(feature = "full")]
mod jobs;
#[cfg(feature = "full")]
mod listed;
#[cfg(feature = "full")]
mod net;
#[cfg(feature = "full")]
mod openers;
#[cfg(feature = "full")]
mod platform;
#[cfg(feature = "full")]
mod play;
#[cfg(feature = "full")]
mod position;
#[cfg(feature = "full")]
mod report;
#[cfg(feature = "full")]
mod store;
#[cfg(feature = "full")]
mod train;
#[cfg(feature = "full")]
mod ui;
#[cfg(feature = "full")]
mod words;
// The tuner, the fuzz targets and the benchmarks' hooks are tools, but they need the private parts.
#[cfg(feature = "workshop")]
#[doc(hidden)]
#[path = "../tools/rust/workshop/mod.rs"]
pub mod workshop;

#[cfg(all(feature = "full", not(target_arch = "wasm32")))]
pub use cli::run;
#[cfg(all(feature = "full", target_arch = "wasm32"))]
pub use platform::web::run;
