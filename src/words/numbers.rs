//! Times and scores as they are shown.

use crate::game::Millis;

/// Minutes and seconds, with so many digits after the point.
pub fn clock(time: Millis, digits: usize) -> String {
    let time = time.max(0);
    let whole = format!("{}:{:02}", time / 60_000, time / 1000 % 60);
    let fraction = format!("{:03}", time % 1000);
    if digits == 0 {
        whole
    } else {
        format!("{whole}.{}", &fraction[..digits])
    }
}

/// A number in groups of three digits.
pub fn figure(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", figure(number / 1000), number % 1000)
    }
}

/// How far behind another time one is, in seconds and with its sign.
pub fn time_gap(behind: Millis) -> String {
    format!("{:+.2}", behind as f64 / 1000.0)
}
