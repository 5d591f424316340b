//! Falling and dropping where a block may rest on the ground for a while before it locks.

use super::{Action, Game, Millis, Scoring};
use crate::block::Block;

const LOCK_DELAY: Millis = 500;
const MAX_RESTARTS: u8 = 15;
/// A hard drop this soon after a piece locked by itself was meant for that piece.
const HARD_DROP_GUARD: Millis = 100;
const POINTS_PER_SOFT_ROW: u64 = 1;
const POINTS_PER_HARD_ROW: u64 = 2;

#[derive(Clone, Default)]
pub(super) struct LockDelay {
    pub on_ground: Millis,
    restarts: u8,
    lowest_row: i32,
    no_hard_drop_until: Millis,
}

impl LockDelay {
    pub fn time_left(&self) -> Millis {
        if self.restarts == MAX_RESTARTS {
            1
        } else {
            LOCK_DELAY - self.on_ground
        }
    }

    fn start_afresh(&mut self, row: i32) {
        self.on_ground = 0;
        self.restarts = 0;
        self.lowest_row = row;
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub(super) fn is_grounded(&self, block: Block) -> bool {
        !self.fits(block.moved(1, 0))
    }

    /// A new piece has a clock of its own.
    pub(super) fn enter_with_lock_delay(&mut self) {
        self.lock_delay.start_afresh(self.block.row);
        self.clock.waited = 0;
        self.clock.rule_set_time = self.rule_set.gravity.at(self.round_time()).period();
        if self.drops_on_entry() {
            self.try_down();
        }
    }

    pub(super) fn fall_with_lock_delay(&mut self) {
        if self.is_grounded(self.block) {
            self.lock_delay.no_hard_drop_until = self.elapsed + HARD_DROP_GUARD;
            self.lock(0);
            return;
        }
        let rows = match self.row_time_now() {
            Some(0) => self.drop_to_ground(),
            _ => i32::from(self.try_down()),
        };
        if self.clock.soft_drop.is_some() {
            self.score_drop(POINTS_PER_SOFT_ROW * rows as u64);
        }
    }

    pub(super) fn soft_drop(&mut self) {
        if self.try_down() {
            self.score_drop(POINTS_PER_SOFT_ROW);
        }
        self.clock.waited = 0;
    }

    pub(super) fn hard_drop(&mut self) {
        if self.elapsed >= self.lock_delay.no_hard_drop_until {
            let rows = self.drop_to_ground();
            self.score_drop(POINTS_PER_HARD_ROW * rows as u64);
            self.lock(rows);
        }
    }

    /// Where only rows score, a drop is worth nothing.
    fn score_drop(&mut self, points: u64) {
        if self.rules.scoring == Scoring::SpinsAndStreaks {
            self.score += points;
        }
    }

    fn drop_to_ground(&mut self) -> i32 {
        let from = self.block.row;
        while self.try_down() {}
        self.block.row - from
    }

    /// The block is about to move to `to`. From its first move on the ground, each one buys it more time.
    pub(super) fn restart_lock_delay(&mut self, action: Action, to: Block) {
        let has_touched_down = self.lock_delay.restarts > 0 || self.is_grounded(self.block);
        if action != Action::Down && has_touched_down && self.lock_delay.restarts < MAX_RESTARTS {
            self.lock_delay.restarts += 1;
            self.lock_delay.on_ground = 0;
        }
        if to.row > self.lock_delay.lowest_row {
            self.lock_delay.start_afresh(to.row);
        }
        if self.is_grounded(to) {
            self.clock.waited = 0;
        }
    }
}
