//! Going through a game piece by piece. docs/coach.md gives the method.

mod advice;
mod case;
mod cells;
mod grade;
mod hindsight;
mod line;
mod losses;
mod outcome;
mod plans;
mod reason;
mod summary;

pub use advice::Advice;
pub use grade::Grade;
pub use line::Step;
pub use reason::{Fault, Reason};
pub use summary::Summary;

use crate::bot::field::Field;
use crate::play::finesse::{self, Press};
use crate::play::{Mode, Placement, PlayedPiece, Recording};
use case::Case;

/// What a full well, and each hole, take from a position's health of 100.
const FULL_WELL_COST: i32 = 75;
const HOLE_COST: i32 = 4;

pub struct Verdict {
    pub grade: Grade,
    pub reason: Reason,
    /// Given for an inaccuracy or worse.
    pub better: Option<Placement>,
    /// Of the position that the piece left, 0 to 100.
    pub health: u8,
    /// It left the well empty.
    pub is_perfect: bool,
}

pub struct Review {
    /// Without those that were undone.
    pub turns: Vec<PlayedPiece>,
    /// One for each turn judged so far.
    pub verdicts: Vec<Verdict>,
    pub mode: Mode,
    has_real_keys: bool,
    /// A player who never holds is not blamed for what only hold could have done.
    uses_hold: bool,
    reached_goal: bool,
    /// The pieces before this one are mending a hole that has been blamed.
    mending_until: usize,
}

impl Review {
    pub fn new(recording: &dyn Recording, seat: usize) -> Review {
        let mut turns: Vec<PlayedPiece> = Vec::new();
        recording.each_piece(seat, &mut |turn| {
            turns.truncate(turn.number - 1);
            turns.push(turn);
        });
        let (end, _) = recording.seek(recording.length());
        if recording.setup().mode.has_undo {
            turns.truncate(end.pieces(seat) as usize);
        }
        Review {
            uses_hold: turns
                .iter()
                .any(|turn| turn.used_hold || turn.before.status().hold.is_some()),
            turns,
            verdicts: Vec::new(),
            mode: recording.setup().mode,
            has_real_keys: recording.has_real_keys(seat),
            reached_goal: end.reached_goal(),
            mending_until: 0,
        }
    }

    /// Judges one more piece, if there is one.
    pub fn judge_next(&mut self) -> Option<&Verdict> {
        if self.is_done() {
            return None;
        }
        let piece = self.verdicts.len();
        let case = Case::new(self, piece);
        let judgement = case.judge();
        let field = &case.outcome.field;
        let verdict = Verdict {
            grade: judgement.grade,
            reason: judgement.reason,
            better: judgement.better,
            health: if case.turn.lost {
                0
            } else {
                health(field, case.well.rules().height)
            },
            is_perfect: case.outcome.is_perfect(),
        };
        self.mending_until = self.mending_until.max(piece + 1 + judgement.pieces_to_mend);
        self.verdicts.push(verdict);
        self.verdicts.last()
    }

    pub fn is_done(&self) -> bool {
        self.verdicts.len() == self.turns.len()
    }

    /// The mean of the grades' marks, 0 to 100, over the pieces judged so far.
    pub fn accuracy(&self) -> f64 {
        let total: u64 = self
            .verdicts
            .iter()
            .map(|verdict| verdict.grade.marks())
            .sum();
        if self.verdicts.is_empty() {
            100.0
        } else {
            (10.0 * total as f64 / self.verdicts.len() as f64).round() / 10.0
        }
    }

    /// The shortest keys, if the player pressed more for this piece.
    pub fn better_keys(&self, piece: usize) -> Option<&'static [Press]> {
        let turn = &self.turns[piece];
        let counts = self.has_real_keys && turn.before.rules().has_attack();
        finesse::better_keys(&turn.lock, turn.steering).filter(|_| counts)
    }
}

/// Height costs little until the stack is high; each hole costs the same.
fn health(field: &Field, rows: i32) -> u8 {
    let height_cost = FULL_WELL_COST * field.height().pow(2) / rows.pow(2);
    (100 - height_cost - HOLE_COST * field.holes()).clamp(0, 100) as u8
}

#[cfg(test)]
mod tests;
