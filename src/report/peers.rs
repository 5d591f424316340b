//! What each kind of fault usually costs, by pace. `arena habits` prints these figures, from the matches that docs/report.md names.

use crate::coach::Fault;

/// The highest pace of each band, in pieces a second.
pub const PACES: [f64; 2] = [1.15, f64::INFINITY];

/// In rows for 100 pieces: each of `Fault::CHARGED`, and then all that the coach charges.
#[rustfmt::skip]
const USUAL: [([f32; Fault::CHARGED.len()], f32); PACES.len()] = [
    ([18.2, 1.6, 2.0, 4.8, 0.1, 11.4, 3.7, 35.8, 8.3, 2.2, 12.0, 3.1, 3.7, 0.0, 3.3], 119.5),
    ([8.2, 0.5, 2.5, 2.6, 0.2, 8.3, 3.1, 24.6, 3.1, 2.5, 6.0, 1.5, 2.6, 0.2, 3.9], 78.0),
];

pub fn band_of(pace: f64) -> usize {
    PACES.partition_point(|&highest| highest < pace)
}

pub fn of_pace(pace: f64) -> ([f32; Fault::CHARGED.len()], f32) {
    USUAL[band_of(pace)]
}
