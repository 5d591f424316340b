//! TETR.IO's held directions, in fractions of a frame.

use super::options::Handling;
use crate::import::stack::WIDTH;

#[derive(Clone, Copy, Default)]
struct Direction {
    is_held: bool,
    /// How much of DAS has passed, and how long it is since the last repeat.
    charge: f64,
    since_repeat: f64,
}

#[derive(Default)]
pub struct Shifting {
    /// Left and right.
    directions: [Direction; 2],
    /// The one that rules.
    last: usize,
}

impl Shifting {
    /// -1 is left.
    pub fn step(&self) -> i32 {
        2 * self.last as i32 - 1
    }

    pub fn press(&mut self, side: usize, is_charged: bool, handling: &Handling) {
        self.last = side;
        self.directions[side] = Direction {
            is_held: true,
            charge: if is_charged {
                handling.das - handling.dcd
            } else {
                0.0
            },
            since_repeat: handling.arr,
        };
    }

    pub fn release(&mut self, side: usize, handling: &Handling) {
        self.directions[side].is_held = false;
        self.directions[side].charge = 0.0;
        let other = &mut self.directions[1 - side];
        if other.is_held {
            self.last = 1 - side;
        }
        if handling.cancel {
            other.charge = 0.0;
            other.since_repeat = handling.arr;
        }
    }

    pub fn cut(&mut self, handling: &Handling) {
        for direction in &mut self.directions {
            direction.charge = direction.charge.min(handling.das - handling.dcd);
            direction.since_repeat = handling.arr;
        }
    }

    /// How many columns the piece is asked to go in this time.
    pub fn repeats(&mut self, time: f64, handling: &Handling) -> usize {
        let direction = &mut self.directions[self.last];
        if !direction.is_held {
            return 0;
        }
        let left_to_charge = (handling.das - direction.charge).max(0.0);
        direction.charge = (direction.charge + time).min(handling.das);
        if direction.charge < handling.das {
            return 0;
        }
        direction.since_repeat += (time - left_to_charge).max(0.0);
        if handling.arr == 0.0 {
            return WIDTH;
        }
        let repeats = (direction.since_repeat / handling.arr).floor();
        direction.since_repeat -= handling.arr * repeats;
        (repeats as usize).min(WIDTH)
    }
}
