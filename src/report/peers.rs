//! What each kind of fault usually costs, by pace. `arena habits` prints these figures, from the matches that docs/report.md names.

use crate::coach::Fault;

/// The highest pace of each band, in pieces a second.
pub const PACES: [f64; 2] = [1.15, f64::INFINITY];

/// In rows for 100 pieces: each of `Fault::CHARGED`, and then all that the coach charges.
#[rustfmt::skip]
const USUAL: [([f32; Fault::CHARGED.len()], f32); PACES.len()] = [
    ([17.7, 1.7, 1.8, 4.8, 0.1, 11.1, 3.7, 35.5, 8.3, 2.1, 11.8, 3.4, 3.7, 0.0, 3.2], 119.2),
    ([8.3, 0.5, 2.3, 2.5, 0.2, 8.3, 3.1, 24.5, 3.1, 2.4, 5.9, 1.6, 2.6, 0.2, 3.7], 78.4),
];

pub fn band_of(pace: f64) -> usize {
    PACES.partition_point(|&highest| highest < pace)
}

pub fn of_pace(pace: f64) -> ([f32; Fault::CHARGED.len()], f32) {
    USUAL[band_of(pace)]
}
