//! What each kind of fault usually costs, by pace. `arena habits` prints these figures, from the matches that docs/report.md names.

use crate::coach::Fault;

/// The highest pace of each band, in pieces a second.
pub const PACES: [f64; 2] = [1.15, f64::INFINITY];

/// In rows for 100 pieces: each of `Fault::CHARGED`, and then all that the coach charges.
#[rustfmt::skip]
const USUAL: [([f32; Fault::CHARGED.len()], f32); PACES.len()] = [
    ([18.3, 1.6, 2.0, 3.9, 0.1, 13.9, 3.3, 33.3, 8.5, 2.2, 13.0, 2.6, 4.2, 0.0, 3.4], 119.5),
    ([8.3, 0.5, 2.5, 2.3, 0.2, 10.1, 2.8, 22.4, 3.6, 2.5, 6.4, 1.3, 2.8, 0.2, 4.0], 78.0),
];

pub fn band_of(pace: f64) -> usize {
    PACES.partition_point(|&highest| highest < pace)
}

pub fn of_pace(pace: f64) -> ([f32; Fault::CHARGED.len()], f32) {
    USUAL[band_of(pace)]
}
