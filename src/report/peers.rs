//! What each kind of fault usually costs, by pace. `arena habits` prints these figures, from the matches that docs/report.md names.

use crate::coach::Fault;

/// The highest pace of each band, in pieces a second.
pub const PACES: [f64; 2] = [1.15, f64::INFINITY];

/// In rows for 100 pieces: each of `Fault::CHARGED`, and then all that the coach charges.
#[rustfmt::skip]
const USUAL: [([f32; Fault::CHARGED.len()], f32); PACES.len()] = [
    ([18.4, 1.6, 2.0, 3.9, 0.1, 14.4, 3.3, 33.4, 8.5, 2.2, 12.4, 2.6, 4.1, 0.0, 3.4], 119.5),
    ([8.3, 0.5, 2.5, 2.3, 0.2, 10.3, 2.8, 22.6, 3.6, 2.5, 6.0, 1.3, 2.8, 0.2, 4.0], 78.0),
];

pub fn band_of(pace: f64) -> usize {
    PACES.partition_point(|&highest| highest < pace)
}

pub fn of_pace(pace: f64) -> ([f32; Fault::CHARGED.len()], f32) {
    USUAL[band_of(pace)]
}
