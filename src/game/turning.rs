//! Turns that need more than room: kicks, and the spins that they make.

use super::{Action, Game, Spin, TurnCheck};
use crate::block::{Block, Cell, Kind};

/// A T that needed this try makes a full spin, whatever its corners say.
pub const LAST_KICK: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub block: Block,
    /// For a turn, which try succeeded: 0 is the block's own place.
    pub kick: Option<u8>,
}

/// The Super Rotation System's kicks as (right, up), clockwise from each facing.
const KICKS: [[(i32, i32); 4]; 4] = [
    [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(1, 0), (1, -1), (0, 2), (1, 2)],
    [(1, 0), (1, 1), (0, -2), (1, -2)],
    [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[(i32, i32); 4]; 4] = [
    [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// The places, as (right, up), that 1, 2 or 3 clockwise quarter turns from `facing` try, in order.
pub fn kicks(kind: Kind, facing: u8, quarters: u8) -> impl Iterator<Item = (i32, i32)> {
    let table = if kind == Kind::I { &I_KICKS } else { &KICKS };
    let facing = usize::from(facing);
    let tries = match quarters {
        1 => table[facing].map(Some),
        2 => [Some((0, 1)), None, None, None],
        // A turn back undoes a clockwise one.
        _ => table[(facing + 3) % 4].map(|(right, up)| Some((-right, -up))),
    };
    std::iter::once((0, 0)).chain(tries.into_iter().flatten())
}

/// The spin that a block would lock with, if `kick` describes its last movement.
pub fn spin_of(Move { block, kick }: Move, is_blocked: impl Fn(Cell) -> bool) -> Spin {
    if block.kind != Kind::T || kick.is_none() {
        return Spin::None;
    }
    // Clockwise from the top left, so a T points at the corner of its facing and at the next.
    let corners = [(0, 0), (0, 2), (2, 2), (2, 0)]
        .map(|(row, col)| is_blocked((block.row + row, block.col + col)));
    let facing = usize::from(block.facing);
    if corners.iter().filter(|&&blocked| blocked).count() < 3 {
        Spin::None
    } else if kick == Some(LAST_KICK) || (corners[facing] && corners[(facing + 1) % 4]) {
        Spin::Full
    } else {
        Spin::Mini
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    /// While a piece slides in through a chute, every key means Down.
    pub(super) fn meaning(&self, block: Block, action: Action) -> Action {
        if self.rules.entry.holds(block) {
            Action::Down
        } else {
            action
        }
    }

    /// Where a turn from `block` to `turned` ends, or `None` if the rules refuse it.
    pub(super) fn check_turn(&self, block: Block, turned: Block) -> Option<Move> {
        let is_allowed = match self.rules.turn_check {
            TurnCheck::Fits => self.fits(turned),
            TurnCheck::FitsHereAndBelow => self.fits(turned) && self.fits(turned.moved(1, 0)),
            TurnCheck::BoxClear => self.fits(Block {
                shape: [[true; 4]; 4],
                ..block
            }),
            TurnCheck::Kicks => return self.try_kicks(block, turned),
        };
        is_allowed.then_some(Move {
            block: turned,
            kick: Some(0),
        })
    }

    fn try_kicks(&self, block: Block, turned: Block) -> Option<Move> {
        let quarters = (4 + turned.facing - block.facing) % 4;
        for (kick, (right, up)) in (0..).zip(kicks(block.kind, block.facing, quarters)) {
            let kicked = turned.moved(-up, right);
            if self.fits(kicked) {
                return Some(Move {
                    block: kicked,
                    kick: Some(kick),
                });
            }
        }
        None
    }
}
