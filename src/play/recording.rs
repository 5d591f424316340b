//! A finished game as placements, which is how the board, the coach and fumen read it.

use super::finesse::Steering;
use super::{Mark, Play, Replay, SeatEvent, Setup};
use crate::game::{Lock, Millis, Well};
use crate::position::Placement;
use crate::words::Text;

/// One piece, as it was played.
#[derive(Clone)]
pub struct PlayedPiece {
    /// The well as the piece appeared: its board, queue, hold, streak and waiting garbage.
    pub before: Box<dyn Well>,
    pub appeared: Mark,
    /// From 1. After an undo, a number comes again.
    pub number: usize,
    /// From its appearing to its lock.
    pub time: Millis,
    pub steering: Steering,
    pub used_hold: bool,
    pub lock: Lock,
    /// The lock ended the game in a loss.
    pub lost: bool,
}

impl PlayedPiece {
    pub fn placement(&self) -> Placement {
        Placement {
            hold: self.used_hold,
            block: self.lock.block,
            spin: self.lock.spin,
        }
    }
}

pub trait Recording {
    fn setup(&self) -> &Setup;
    fn length(&self) -> Millis;
    /// Every lock, undo and redo, in order.
    fn landmarks(&self) -> &[SeatEvent];
    /// Shows `visit` each of a seat's pieces in order. A long game's would not all fit in memory at once.
    fn each_piece(&self, seat: usize, visit: &mut dyn FnMut(PlayedPiece));
    /// Shows `visit` both wells just after each of those pieces, with its number.
    fn after_each_piece(&self, seat: usize, visit: &mut dyn FnMut(usize, &Play));
    /// Whether a person pressed a seat's keys, so that their number and timing mean something.
    fn has_real_keys(&self, seat: usize) -> bool;
    /// The wells as they stood at a time, and that point in the game.
    fn seek(&self, time: Millis) -> (Play, Mark);
    /// A game of ours that ends at this point, for playing on from.
    fn up_to(&self, mark: Mark) -> Replay;

    /// Why what it shows of a seat may not be what was played.
    fn warning(&self, _seat: usize) -> Option<Text<'_>> {
        None
    }
}
