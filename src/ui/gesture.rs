//! What a finger on the game is doing: dragging by steps, tapping or flicking.

use crate::frame::paint::Point;
use crate::game::{Action, Millis};

/// In the menus' units, which are points on a phone.
const TAP_SLOP: f32 = 10.0;
const FLICK_LENGTH: f32 = 45.0;
/// A flick goes this many times as far up or down as sideways.
const FLICK_STEEPNESS: f32 = 1.5;
/// A flick covers its length within this time of the finger lifting, or is over this soon altogether.
const FLICK_TIME: Millis = 90;
const QUICK: Millis = 250;
/// A finger that has rested for longer than this was not tapping.
const LONGEST_TAP: Millis = 400;
const MAX_STEPS: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lift {
    Tap,
    FlickDown,
    FlickUp,
    Nothing,
}

#[derive(Clone, Copy)]
struct Sample {
    time: Millis,
    x: f32,
    y: f32,
}

pub struct Gesture {
    /// How far the finger goes for one step.
    step: f32,
    /// Where the next step is counted from.
    anchor: Sample,
    start: Sample,
    /// Where it has been within `FLICK_TIME`.
    trail: Vec<Sample>,
    has_moved: bool,
}

impl Gesture {
    pub fn new(cell: f32, time: Millis, (x, y): Point) -> Gesture {
        let start = Sample { time, x, y };
        Gesture {
            step: cell.clamp(14.0, 36.0),
            anchor: start,
            start,
            trail: vec![start],
            has_moved: false,
        }
    }

    /// The steps that the finger has asked for by coming here.
    pub fn move_to(&mut self, time: Millis, (x, y): Point) -> Vec<Action> {
        self.trail.push(Sample { time, x, y });
        self.trail.retain(|sample| time - sample.time <= FLICK_TIME);
        self.has_moved |= (x - self.start.x).hypot(y - self.start.y) > TAP_SLOP;

        // A step one way forgives any drift the other way.
        let right = (x - self.anchor.x) / self.step;
        let down = (y - self.anchor.y) / self.step;
        if right.abs() >= 1.0 && right.abs() > down.abs() {
            self.anchor.x += right.trunc() * self.step;
            self.anchor.y = y;
            let way = if right > 0.0 {
                Action::Right
            } else {
                Action::Left
            };
            vec![way; right.abs().min(MAX_STEPS) as usize]
        } else if down.abs() >= 1.0 {
            self.anchor.x = x;
            self.anchor.y += down.trunc() * self.step;
            vec![Action::Down; down.clamp(0.0, MAX_STEPS) as usize]
        } else {
            Vec::new()
        }
    }

    pub fn lift(&self, time: Millis, at: Point) -> Lift {
        if let Some(flick) = self.trail.first().and_then(|&lately| flick(lately, at)) {
            return flick;
        }
        if time - self.start.time <= QUICK
            && let Some(flick) = flick(self.start, at)
        {
            return flick;
        }
        if self.has_moved || time - self.start.time > LONGEST_TAP {
            Lift::Nothing
        } else {
            Lift::Tap
        }
    }
}

fn flick(from: Sample, (x, y): Point) -> Option<Lift> {
    let down = y - from.y;
    if down.abs() < FLICK_LENGTH.max(FLICK_STEEPNESS * (x - from.x).abs()) {
        return None;
    }
    Some(if down > 0.0 {
        Lift::FlickDown
    } else {
        Lift::FlickUp
    })
}
