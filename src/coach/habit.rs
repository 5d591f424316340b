//! Which habit a move stands for.

use super::{Fault, Review};
use crate::game::Spin;

/// The first two bags.
pub const OPENING: usize = 14;

impl Review {
    /// `None` for a move that is no fault.
    pub fn fault_at(&self, piece: usize) -> Option<Fault> {
        let verdict = &self.verdicts[piece];
        let fault = verdict.reason.fault()?;
        Some(
            if piece < OPENING && self.opener().is_some() && !self.finishes_its_opening() {
                Fault::FailedOpeners
            } else if verdict.misdrop.is_some() {
                Fault::Misdrops
            } else {
                fault
            },
        )
    }

    /// Whether the round's first clear was a spin, or a perfect clear came, by the time that an opener needs.
    pub fn finishes_its_opening(&self) -> bool {
        let locks = self.turns.iter().take(OPENING + 2).map(|turn| turn.lock);
        let mut clears = locks.filter(|lock| lock.lines() > 0).peekable();
        clears.peek().is_some_and(|first| first.spin != Spin::None)
            || clears.any(|lock| lock.reward.perfect)
    }

    /// The opener that the round began with, by its place in `OPENERS`.
    pub fn opener(&self) -> Option<usize> {
        self.openers.iter().take(2).find_map(|&opener| opener)
    }
}
