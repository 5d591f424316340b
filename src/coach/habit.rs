//! Which habit a move stands for.

use super::summary::Cost;
use super::{Fault, Review};
use crate::game::Millis;

/// The first two bags.
const OPENING: usize = 14;
/// A stack is high above this, with its waiting garbage.
const HIGH: f32 = 12.0;

impl Review {
    /// `None` for a move that is no fault.
    pub fn fault_at(&self, piece: usize) -> Option<Fault> {
        let verdict = &self.verdicts[piece];
        let fault = verdict.reason.fault()?;
        Some(if self.spoils_an_opener(piece) {
            Fault::FailedOpeners
        } else if verdict.is_misdrop {
            Fault::Misdrops
        } else {
            fault
        })
    }

    /// The first stage was built, and the spin or perfect clear that it was for never came.
    fn spoils_an_opener(&self, piece: usize) -> bool {
        let first_clear = self
            .turns
            .iter()
            .take(OPENING + 2)
            .find(|turn| turn.lock.lines() > 0);
        let has_paid = first_clear.is_some_and(|turn| turn.lock.reward.attack() >= 4);
        piece < OPENING && !has_paid && self.opener().is_some()
    }

    /// The opener that the round began with, by its place in `OPENERS`.
    pub fn opener(&self) -> Option<usize> {
        self.openers.iter().take(2).find_map(|&opener| opener)
    }

    /// The rows that the player would have sent and dug, in the time that high pieces took beyond their usual.
    pub fn slowing_down(&self) -> Option<Cost> {
        let was_high = |&piece: &usize| self.aftermaths[piece - 1].own.load.height > HIGH;
        let (high, low): (Vec<usize>, Vec<usize>) = (1..self.turns.len()).partition(was_high);
        let time = |pieces: &[usize]| {
            pieces
                .iter()
                .map(|&piece| self.turns[piece].time)
                .sum::<Millis>() as f32
        };
        let lost = time(&high) - high.len() as f32 * time(&low) / low.len() as f32;
        let made: u32 = self.turns.iter().map(|turn| turn.lock.rows_made()).sum();
        let rows = lost * made as f32 / (time(&high) + time(&low));
        let slowest = high
            .into_iter()
            .max_by_key(|&piece| self.turns[piece].time)?;
        Some(Cost {
            fault: Fault::SlowWhenHigh,
            pieces: vec![slowest],
            rows: rows.is_finite().then_some(rows)?,
        })
    }
}
