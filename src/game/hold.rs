//! Putting a piece aside for later.

use super::{Event, Game};
use crate::block::Block;

#[derive(Clone, Default)]
pub(super) struct Hold {
    /// As it will come back.
    pub block: Option<Block>,
    /// It can be used once for each piece.
    pub is_used: bool,
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub(super) fn swap_with_hold(&mut self) {
        if self.hold.is_used {
            return;
        }
        self.hold.is_used = true;
        let as_new = Block::new(self.block.kind, self.block.turns, self.rules.start);
        let next = match self.hold.block.replace(as_new) {
            Some(held) => held,
            None => self.dealer.deal(),
        };
        self.events.push(Event::Held);
        self.spawn(next);
    }
}
