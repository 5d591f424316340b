//! Keeps a press that was meant for one screen from landing on the next.

use crate::frame::paint::Point;
use crate::game::Millis;

/// The second of a double tap comes this soon after the first, and this near to it.
const DOUBLE_TAP: Millis = 500;
const NEAR: f32 = 40.0;

#[derive(Default)]
pub struct TapGuard {
    time_left: Millis,
    /// `None` guards the whole screen.
    place: Option<Point>,
}

impl TapGuard {
    /// The screen has changed, by a press here or by itself.
    pub fn raise(&mut self, place: Option<Point>) {
        *self = TapGuard {
            time_left: DOUBLE_TAP,
            place,
        };
    }

    pub fn advance(&mut self, passed: Millis) {
        self.time_left = (self.time_left - passed).max(0);
    }

    pub fn stops(&self, (x, y): Point) -> bool {
        self.time_left > 0
            && self
                .place
                .is_none_or(|(from_x, from_y)| (x - from_x).hypot(y - from_y) < NEAR)
    }
}
