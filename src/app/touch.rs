//! A finger on the game: drag to move, tap to turn, drag down to soft drop, flick down to drop and up to hold.

use crate::frame::paint::Point;
use crate::game::{Action, Millis};

/// In the menus' units, which are points on a phone.
const TAP_SLOP: f32 = 10.0;
const FLICK_LENGTH: f32 = 45.0;
/// A flick covers its length within this time of the finger lifting, or is over this soon altogether.
const FLICK_TIME: Millis = 90;
const QUICK: Millis = 250;

#[derive(Debug, PartialEq)]
pub enum Lift {
    Tap,
    FlickDown,
    FlickUp,
    Nothing,
}

pub struct Gesture {
    pub seat: usize,
    /// The number of the piece that it began on. It steers no other.
    pub piece: u64,
    /// How far the finger goes for one cell.
    step: f32,
    anchor: Point,
    start: (Millis, Point),
    /// Where it has been within `FLICK_TIME`, and the one place before that.
    trail: Vec<(Millis, Point)>,
    has_moved: bool,
}

impl Gesture {
    pub fn new(seat: usize, piece: u64, cell: f32, now: Millis, at: Point) -> Gesture {
        Gesture {
            seat,
            piece,
            step: cell.clamp(14.0, 36.0),
            anchor: at,
            start: (now, at),
            trail: vec![(now, at)],
            has_moved: false,
        }
    }

    /// The steps that the finger has asked for by coming here.
    pub fn move_to(&mut self, now: Millis, at: Point) -> Vec<Action> {
        self.trail.push((now, at));
        let stale = self
            .trail
            .iter()
            .filter(|(time, _)| now - time > FLICK_TIME)
            .count();
        self.trail.drain(..stale.saturating_sub(1));
        self.has_moved |= (at.0 - self.start.1.0).hypot(at.1 - self.start.1.1) > TAP_SLOP;

        // A step one way forgives any drift the other way.
        let right = (at.0 - self.anchor.0) / self.step;
        let down = (at.1 - self.anchor.1) / self.step;
        if right.abs() >= 1.0 && right.abs() > down.abs() {
            self.anchor = (self.anchor.0 + right.trunc() * self.step, at.1);
            vec![
                if right > 0.0 {
                    Action::Right
                } else {
                    Action::Left
                };
                right.abs().min(30.0) as usize
            ]
        } else if down.abs() >= 1.0 {
            self.anchor = (at.0, self.anchor.1 + down.trunc() * self.step);
            vec![Action::Down; down.clamp(0.0, 40.0) as usize]
        } else {
            Vec::new()
        }
    }

    pub fn lift(&self, now: Millis, at: Point) -> Lift {
        let lately = self
            .trail
            .iter()
            .find(|(time, _)| now - time <= FLICK_TIME)
            .map_or(at, |&(_, place)| place);
        let from = [
            Some(lately),
            (now - self.start.0 <= QUICK).then_some(self.start.1),
        ];
        let is_flick =
            |from: &Point| (at.1 - from.1).abs() >= FLICK_LENGTH.max(1.5 * (at.0 - from.0).abs());
        match from.into_iter().flatten().find(is_flick) {
            Some(from) if at.1 > from.1 => Lift::FlickDown,
            Some(_) => Lift::FlickUp,
            None if self.has_moved => Lift::Nothing,
            None => Lift::Tap,
        }
    }
}
