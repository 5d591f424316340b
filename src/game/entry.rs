//! Where a new piece enters.

use super::{Game, Locking, Move};
use crate::block::Block;

impl<const W: usize, const H: usize> Game<W, H> {
    /// A dealt block, lifted as far as the rule set lifts it. It may still not fit.
    pub(super) fn lifted(&self, mut block: Block) -> Block {
        if self.rule_set.enters_high {
            block.row = self.rules.start.0 - 1;
        }
        if self.rule_set.clear_saves && self.attack.streak.clears > 0 {
            while !self.fits(block) && block.row > -self.rules.spare_rows {
                block.row -= 1;
            }
        }
        block
    }

    pub(super) fn drops_on_entry(&self) -> bool {
        self.rules.locking == Locking::AfterDelay && !self.rule_set.enters_high
    }

    /// Where a dealt block would be once it had entered. `None` if it would end the game.
    pub(super) fn foresee_entry(&self, dealt: Block) -> Option<Move> {
        let mut block = self.lifted(dealt);
        if !self.fits(block) {
            return None;
        }
        if self.drops_on_entry() && !self.is_grounded(block) {
            block.row += 1;
        }
        Some(Move { block, kick: None })
    }
}
