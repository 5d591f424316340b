//! Fangkuai, a falling-block game. Start reading at `game.rs`, `block.rs` and `frame.rs`.
//!
//! The library is the program: [`run`] is all that it offers.

mod block;
mod editions;
mod game;
mod platform;
mod play;
mod sim;
mod text;

pub use platform::run;
