//! A finished game as placements, which is how the viewer, the coach and fumen read it.

use super::{Mark, Play, Replay, SeatEvent, Setup};
use crate::block::Block;
use crate::game::{Lock, Millis, Move, Spin, Well, spin_of};
use crate::words::Text;

/// Where a piece goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Hold comes first.
    pub hold: bool,
    pub block: Block,
    pub spin: Spin,
}

impl Placement {
    /// Where a hard drop would put a block that has just made this move.
    pub fn after_drop(well: &dyn Well, step: Move) -> Placement {
        let block = well.landing(step.block);
        let can_spin = block == step.block && well.rules().has_attack();
        let spin = if can_spin {
            spin_of(step, |cell| well.is_blocked(cell))
        } else {
            Spin::None
        };
        Placement {
            hold: false,
            block,
            spin,
        }
    }
    pub fn same_as(&self, other: &Placement) -> bool {
        self.spin == other.spin && self.block.cells().eq(other.block.cells())
    }
}

/// One piece, as it was played.
#[derive(Clone)]
pub struct Turn {
    /// The well as the piece appeared: its board, queue, hold, streak and waiting garbage.
    pub before: Box<dyn Well>,
    pub appeared: Mark,
    pub used_hold: bool,
    pub lock: Lock,
    /// The lock ended the game in a loss.
    pub lost: bool,
}

impl Turn {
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
    fn each_turn(&self, seat: usize, visit: &mut dyn FnMut(Turn));
    /// The wells as they stood at a time, and that point in the game.
    fn seek(&self, time: Millis) -> (Play, Mark);
    /// A game of ours that ends at this point, for playing on from.
    fn up_to(&self, mark: Mark) -> Replay;

    /// Why what it shows of a seat may not be what was played.
    fn doubt(&self, _seat: usize) -> Option<Text<'_>> {
        None
    }
}
