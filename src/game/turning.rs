//! Turns that need more than room.

use super::{Action, Game, Kick, TurnCheck};
use crate::block::Block;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub block: Block,
    /// `None` unless it was a turn.
    pub kick: Option<Kick>,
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
            kick: Some(Kick::Near),
        })
    }

    fn try_kicks(&self, block: Block, turned: Block) -> Option<Move> {
        let quarters = (4 + turned.facing - block.facing) % 4;
        let kicks = self.rule_set.kicks;
        for ((right, up), kick) in kicks.tries(block.kind, block.facing, quarters) {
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
