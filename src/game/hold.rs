//! Putting a piece aside for later.

use super::{Event, Game};
use crate::block::Kind;

#[derive(Clone, Default)]
pub(super) struct Hold {
    pub kind: Option<Kind>,
    /// It can be used once for each piece.
    pub is_used: bool,
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub(super) fn swap_with_hold(&mut self) {
        if self.hold.is_used {
            return;
        }
        self.hold.is_used = true;
        let piece = match self.hold.kind.replace(self.block.kind) {
            Some(held) => held.into(),
            None => self.dealer.deal(),
        };
        self.events.push(Event::Held);
        self.spawn(piece);
    }
}
