//! What each kind of fault usually costs, by pace. `arena habits` prints these figures, from the matches that docs/report.md names.

use crate::coach::Fault;

/// The highest pace of each band, in pieces a second.
pub const PACES: [f64; 2] = [1.15, f64::INFINITY];

/// In rows for 100 pieces: each of `Fault::CHARGED`, and then all that the coach charges.
#[rustfmt::skip]
const USUAL: [([f32; Fault::CHARGED.len()], f32); PACES.len()] = [
    ([18.1, 1.7, 2.0, 4.8, 0.1, 11.3, 3.7, 34.7, 8.3, 2.2, 11.9, 3.2, 3.7, 0.0, 3.2], 118.1),
    ([8.4, 0.5, 2.3, 2.6, 0.2, 8.4, 3.1, 24.0, 3.1, 2.5, 5.9, 1.5, 2.6, 0.2, 3.9], 77.4),
];

pub fn band_of(pace: f64) -> usize {
    PACES.partition_point(|&highest| highest < pace)
}

pub fn of_pace(pace: f64) -> ([f32; Fault::CHARGED.len()], f32) {
    USUAL[band_of(pace)]
}
