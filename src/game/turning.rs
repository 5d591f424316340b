//! Where a move or a turn would take a block.

use super::{Action, Game, TurnCheck};
use crate::block::{Block, Kind};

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
    let (tries, count) = match quarters {
        1 => (table[facing as usize], 4),
        2 => ([(0, 1); 4], 1),
        _ => (
            table[(facing as usize + 3) % 4].map(|(right, up)| (-right, -up)),
            4,
        ),
    };
    std::iter::once((0, 0)).chain(tries.into_iter().take(count))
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

    /// What `action` would do to `block`, or `None` if it would be refused.
    pub(super) fn attempt(&self, block: Block, action: Action) -> Option<Move> {
        let moved = match action {
            Action::Left => block.moved(0, -1),
            Action::Right => block.moved(0, 1),
            Action::Down => block.moved(1, 0),
            Action::Turn => return self.attempt_turn(block, 1),
            Action::HalfTurn => return self.attempt_turn(block, 2),
            Action::TurnBack => return self.attempt_turn(block, 3),
            _ => return None,
        };
        self.fits(moved).then_some(Move {
            block: moved,
            kick: None,
        })
    }

    fn attempt_turn(&self, block: Block, quarters: u8) -> Option<Move> {
        let turned = self.rules.turned(block, quarters);
        let allowed = match self.rules.turn_check {
            TurnCheck::Fits => self.fits(turned),
            TurnCheck::FitsHereAndBelow => self.fits(turned) && self.fits(turned.moved(1, 0)),
            TurnCheck::BoxClear => self.fits(Block {
                shape: [[true; 4]; 4],
                ..block
            }),
            TurnCheck::Kicks => {
                return (0..)
                    .zip(kicks(block.kind, block.facing, quarters))
                    .map(|(kick, (right, up))| Move {
                        block: turned.moved(-up, right),
                        kick: Some(kick),
                    })
                    .find(|step| self.fits(step.block));
            }
        };
        allowed.then_some(Move {
            block: turned,
            kick: Some(0),
        })
    }
}
