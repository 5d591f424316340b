//! What ends a game, besides a full well.

use super::Seat;
use crate::game::{End, Millis};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub target: Target,
    /// The goal fails once so many pieces have locked without reaching it.
    pub piece_limit: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    None,
    Rows(u64),
    Time(Millis),
    Garbage(u64),
}

impl Goal {
    pub const fn of(target: Target) -> Goal {
        Goal {
            target,
            piece_limit: None,
        }
    }

    /// How the game ends, if it ends here.
    pub(super) fn judge(self, seat: &Seat, now: Millis, dug: u64) -> Option<End> {
        let is_reached = match self.target {
            Target::None => false,
            Target::Rows(rows) => seat.well.status().lines >= rows,
            Target::Time(end) => now >= end,
            Target::Garbage(rows) => dug >= rows,
        };
        if is_reached {
            Some(End::Goal)
        } else if self
            .piece_limit
            .is_some_and(|limit| seat.figures.pieces >= limit)
        {
            Some(End::Failed)
        } else {
            None
        }
    }
}
