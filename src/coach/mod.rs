//! Going through a game piece by piece. docs/coach.md gives the method.

mod advice;
mod blame;
mod cause;
mod cost;
pub mod danger;
mod fault;
mod gaps;
pub mod grade;
mod habit;
mod line;
mod opening;
mod outcome;
mod praise;
mod situation;
mod slip;
mod stored;
mod summary;
mod verdict;
mod worth;

pub use crate::words::Reason;
pub use advice::{Advice, Better};
pub use cause::Loss;
pub use fault::Fault;
pub use gaps::HIGH;
pub use grade::Grade;
pub use habit::OPENING;
pub use line::{Step, better_line};
pub use situation::with_garbage_due;
pub use slip::Slip;
pub use stored::{COACH_VERSION, Judgement};
pub use verdict::Verdict;

use crate::play::finesse;
use crate::play::{Mode, PlayedPiece, Rates, Recording};
use crate::position::{garbage_rows, keys::Press};

use danger::Glance;
use std::rc::Rc;

/// Both wells, just after a piece.
#[derive(Clone, Copy)]
pub struct Aftermath {
    pub own: Glance,
    pub rival: Option<Glance>,
}

#[derive(Clone)]
pub struct Review {
    /// Without those that were undone.
    pub turns: Rc<[PlayedPiece]>,
    /// One for each turn.
    pub aftermaths: Vec<Aftermath>,
    /// One for each turn judged so far.
    pub verdicts: Vec<Verdict>,
    /// For each turn, the place in `OPENERS` of the opener that it builds.
    openers: Vec<Option<usize>>,
    pub mode: Mode,
    /// In pieces a second. `None` unless a person pressed the keys.
    pub pace: Option<f64>,
    reached_goal: bool,
}

impl Review {
    pub fn new(recording: &dyn Recording, seat: usize) -> Review {
        let mut turns: Vec<PlayedPiece> = Vec::new();
        recording.each_piece(seat, &mut |turn| {
            turns.truncate(turn.number - 1);
            turns.push(turn);
        });
        let mut aftermaths = Vec::new();
        recording.after_each_piece(seat, &mut |number, play| {
            aftermaths.truncate(number - 1);
            aftermaths.push(Aftermath {
                own: Glance::of(&*play.seats[seat].well),
                rival: play
                    .seats
                    .get(1 - seat)
                    .map(|rival| Glance::of(&*rival.well)),
            });
        });
        let (end, _) = recording.seek(recording.length());
        if recording.setup().mode.has_undo {
            turns.truncate(end.pieces(seat) as usize);
            aftermaths.truncate(turns.len());
        }
        let millis = turns.iter().map(|turn| turn.time).sum();
        let rates = Rates::of(turns.len() as u64, 0, 0, millis);
        Review {
            openers: opening::openers_in(&turns),
            turns: turns.into(),
            aftermaths,
            verdicts: Vec::new(),
            mode: recording.setup().mode,
            pace: recording.has_real_keys(seat).then_some(rates.pps),
            reached_goal: end.reached_goal(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.verdicts.len() == self.turns.len()
    }

    /// Over the pieces judged so far. In a match it counts from the first garbage. Until then people play openings that
    /// they know by heart, and those say nothing of how well they will fight.
    pub fn accuracy(&self) -> Option<f64> {
        let is_under_fire = |turn: &PlayedPiece| {
            turn.before.waiting_count() > 0 || garbage_rows(&*turn.before) != 0
        };
        let judged = &self.turns[..self.verdicts.len()];
        let first = judged.iter().position(is_under_fire);
        let counted = &self.verdicts[first.unwrap_or(0)..];
        grade::accuracy(counted.iter().map(|verdict| verdict.cost))
    }

    /// The chance of topping out within 14 pieces after this one.
    pub fn danger(&self, piece: usize) -> f32 {
        let Aftermath { own, rival } = &self.aftermaths[piece];
        own.danger(rival.as_ref())
    }

    /// The rows of garbage that rose after a piece.
    pub fn risen(&self, piece: usize) -> u32 {
        let turn = &self.turns[piece];
        if !turn.before.rules().has_attack() {
            return 0;
        }
        let before = Glance::of(&*turn.before).cells;
        let after = self.aftermaths[piece].own.cells + 10 * turn.lock.lines();
        after.saturating_sub(before + 4) / 9
    }

    pub fn judges_finesse(&self) -> bool {
        let has_keys =
            |turn: &PlayedPiece| !turn.steering.is_dragged && turn.before.rules().has_attack();
        self.pace.is_some() && self.turns.last().is_some_and(has_keys)
    }

    /// The shortest keys, if the player pressed more for this piece.
    pub fn better_keys(&self, piece: usize) -> Option<&'static [Press]> {
        let turn = &self.turns[piece];
        finesse::better_keys(&turn.lock, turn.steering).filter(|_| self.judges_finesse())
    }
}

#[cfg(test)]
pub mod tests;
