//! Going through a game piece by piece.

mod reason;
mod verdict;

pub use reason::Reason;
pub use verdict::Grade;

use crate::bot::field::Field;
use crate::error::Error;
use crate::game::Spin;
use crate::play::{Mode, Placement, Recording, Turn};

/// An overhang counts as a set-up if a T-spin clears rows within this many pieces.
const HINDSIGHT: usize = 10;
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
}

pub struct Review {
    pub turns: Vec<Turn>,
    /// One for each turn judged so far.
    pub verdicts: Vec<Verdict>,
    mode: Mode,
}

impl Review {
    pub fn new(recording: &dyn Recording) -> Result<Review, Error> {
        if !recording.setup().is_solo() {
            return Err(Error::ReviewNeedsOnePlayer);
        }
        let mut turns = Vec::new();
        recording.each_turn(0, &mut |turn| turns.push(turn));
        Ok(Review {
            turns,
            verdicts: Vec::new(),
            mode: recording.setup().mode,
        })
    }

    /// Judges one more piece, if there is one.
    pub fn judge_next(&mut self) -> Option<&Verdict> {
        let (turn, later) = self.turns[self.verdicts.len()..].split_first()?;
        let spun_later = later
            .iter()
            .take(HINDSIGHT)
            .any(|turn| turn.lock.spin != Spin::None && turn.lock.lines() > 0);
        self.verdicts
            .push(verdict::judge(turn, self.mode, spun_later));
        self.verdicts.last()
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
}

/// Height costs little until the stack is high; each hole costs the same.
fn health(field: &Field, rows: i32) -> u8 {
    let height_cost = FULL_WELL_COST * field.height().pow(2) / rows.pow(2);
    (100 - height_cost - HOLE_COST * field.holes()).clamp(0, 100) as u8
}

#[cfg(test)]
mod tests;
