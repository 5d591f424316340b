//! Tools for working on the game, behind the `workshop` feature. None of this is a stable interface.

pub mod arena;
mod cores;
pub mod danger;
mod fights;
mod fuzz;
pub(crate) mod games;
pub mod habits;
pub mod manners;
mod matches;
pub mod people;
mod play_out;
pub mod ranks;
pub mod referee;
pub mod samples;
pub mod tutorials;

pub use fuzz::fuzz;

use crate::play::{Recording, Timeline};
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How long a replay file takes to open as the board opens it, and the slowest of a hundred seeks across it.
pub fn time_seeking(file: &[u8]) -> Result<(Duration, Duration)> {
    let start = Instant::now();
    let timeline = Timeline::new(crate::formats::sim::read_file(file)?.replay);
    let opening = start.elapsed();
    let seek = |step: i64| {
        let start = Instant::now();
        std::hint::black_box(timeline.seek(timeline.length() * (step * 37 % 100) / 99));
        start.elapsed()
    };
    Ok((opening, (0..100).map(seek).max().unwrap_or_default()))
}
