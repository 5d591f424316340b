//! The keys of a PC keyboard, by the numbers of their places.

use crate::ui::Key::{self, *};

/// Runs of keys, each with its first number. Linux's event codes and Windows' scan codes agree below 89.
#[rustfmt::skip]
const RUNS: &[(u16, &[Key])] = &[
    (1, &[Escape]),
    (2, &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal, Backspace]),
    (15, &[Tab, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket, Enter]),
    (29, &[LeftControl, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
    (42, &[LeftShift, Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash, RightShift, NumMultiply]),
    (57, &[Space, CapsLock]),
    (71, &[Num7, Num8, Num9, NumSubtract, Num4, Num5, Num6, NumAdd, Num1, Num2, Num3, Num0, NumDecimal]),
    (87, &[F11]),
    (96, &[NumEnter, RightControl, NumDivide]),
    (102, &[Home, Up, PageUp, Left, Right, End, Down, PageDown, Insert, Delete]),
    (125, &[Command, Command]),
];

/// The keys that can type a letter end here.
const LAST_LETTER: u16 = 53;

pub fn all() -> impl Iterator<Item = (u16, Key)> {
    RUNS.iter()
        .flat_map(|&(first, keys)| (first..).zip(keys.iter().copied()))
}

pub fn with_letters() -> impl Iterator<Item = (u16, Key)> {
    all().filter(|&(number, _)| number <= LAST_LETTER)
}
