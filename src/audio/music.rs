//! Our own tune: sixteen slow bars of broken chords in C, under a few long notes. It is played a beat at a time.

use crate::game::Millis;

pub const BEAT: Millis = 380;

/// A bar's eight beats, each as its notes in semitones from A4.
type Bar = [&'static [i8]; 8];

const C: Bar = [
    &[-21, 7],
    &[-14],
    &[-9],
    &[-5, 10],
    &[-7],
    &[-9],
    &[-14, 5],
    &[],
];
const A_MINOR: Bar = [
    &[-24, 3],
    &[-17],
    &[-12],
    &[-9, 7],
    &[-5],
    &[-9],
    &[-12],
    &[],
];
const F: Bar = [
    &[-16, 0],
    &[-9],
    &[-4],
    &[-9, 3],
    &[-2],
    &[-4, 5],
    &[-9, 7],
    &[],
];
const G: Bar = [
    &[-14, 5],
    &[-7],
    &[-2],
    &[-7],
    &[-4, 2],
    &[-7],
    &[-10, -2],
    &[],
];
const D_MINOR: Bar = [
    &[-19, 8],
    &[-12],
    &[-7],
    &[-4, 12],
    &[-7],
    &[-9, 10],
    &[-12, 8],
    &[],
];
const E_MINOR: Bar = [
    &[-17, 7],
    &[-10],
    &[-5],
    &[-2],
    &[-5, 10],
    &[-7],
    &[-10, 2],
    &[],
];
const HOME: Bar = [&[-21, 3], &[-14], &[-9], &[-5], &[-2], &[], &[-9], &[]];
const TUNE: [Bar; 16] = [
    C, A_MINOR, F, G, C, A_MINOR, F, HOME, D_MINOR, E_MINOR, F, G, D_MINOR, E_MINOR, G, HOME,
];

pub fn notes(beat: i64) -> &'static [i8] {
    let beats = TUNE.as_flattened();
    beats[beat.rem_euclid(beats.len() as i64) as usize]
}
