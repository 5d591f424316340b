//! How TETR.IO's piece shifts, turns, falls and waits on the ground.

use super::{Engine, VISIBLE};
use crate::block::Block;
use crate::game::{Move, Spin};
use crate::import::stack::height_of;
use crate::import::tetrio::file::Key;
use crate::import::tetrio::options::Handling;

/// After a lock by time, hard drop is ignored for so many steps of the clock.
const SAFE_LOCK: u32 = 7;
/// So many turns past the last lock reset, a piece is hurried down.
const SPARE_TURNS: u32 = 15;

impl Engine<'_> {
    fn gravity(&self) -> f64 {
        let Some(levels) = &self.options.levels else {
            return self.options.gravity.at(self.frame);
        };
        let passed = (self.level - 1) as f64;
        let seconds_per_row = (levels.base - passed * levels.speed).max(1e-9).powf(passed);
        (1.0 / 60.0 / seconds_per_row).min(1e6)
    }

    /// Whether the piece is on the ground again at once after each move.
    pub(super) fn is_20g(&self) -> bool {
        let handling = &self.options.handling;
        let always = self.options.may_be_20g && self.gravity() > VISIBLE;
        let soft_drop_is_instant =
            handling.sdf == Handling::INSTANT || self.gravity() * handling.sdf > VISIBLE;
        always
            || (self.held.contains(&Key::SoftDrop)
                && handling.prefers_soft_drop
                && soft_drop_is_instant)
    }

    fn has_used_its_resets(&self) -> bool {
        !self.options.infinite_movement && self.falling.resets >= self.options.lock_resets
    }

    fn at_height(&self, block: Block, height: f64) -> Block {
        Block {
            row: height_of(height.floor() as i32),
            ..block
        }
    }

    pub(super) fn set_height(&mut self, height: f64) {
        self.falling.height = height;
        self.builder.block = self.at_height(self.builder.block, height);
    }

    pub(super) fn shift(&mut self) {
        let moved = self.builder.block.moved(0, self.shifting.step());
        self.falling.is_against_a_wall = !self.builder.fits(moved);
        if !self.falling.is_against_a_wall {
            self.builder.block = moved;
            self.falling.spin = Spin::None;
            self.falling.resets += 1;
            while self.is_20g() && self.descend(1.0) {}
            self.restart_lock_delay();
        }
    }

    fn restart_lock_delay(&mut self) {
        if !self.has_used_its_resets() {
            self.falling.time_on_ground = 0.0;
        }
    }

    pub(super) fn turn(&mut self, quarters: u8) {
        let block = self.builder.block;
        let is_stalling = !self.options.infinite_movement
            && self.falling.turns > self.options.lock_resets + SPARE_TURNS;
        let rule_set = &self.options.rule_set;
        let mut tries = rule_set.kicks.tries(block.kind, block.facing, quarters);
        let place = |(right, up): (i32, i32)| block.turned(quarters).moved(-up, right);
        let Some((shift, kick)) = tries.find(|&(shift, _)| self.builder.fits(place(shift))) else {
            return;
        };
        self.builder.block = place(shift);
        // A kick leaves the piece near the top of its row.
        let height = if shift == (0, 0) || is_stalling {
            self.falling.height
        } else {
            self.falling.height.ceil() - 0.1
        };
        self.set_height(height + f64::from(shift.1));
        self.falling.resets += 1;
        self.falling.turn_resets += 1;
        self.falling.turns += 1;
        let turn = Move {
            block: self.builder.block,
            kick: Some(kick),
        };
        let stack = &self.builder.position().stack;
        self.falling.spin = if stack.fits(turn.block.moved(1, 0)) {
            Spin::None
        } else {
            rule_set.spins.of(turn, |cell| stack.is_blocked(cell))
        };
        self.cut_das();
        self.restart_lock_delay();
    }

    pub(super) fn cut_das(&mut self) {
        if self.falling.is_against_a_wall && self.options.handling.dcd > 0.0 {
            self.shifting.cut(&self.options.handling);
        }
    }

    /// Goes down by up to a row. A piece on the ground does not, even within its own row.
    pub(super) fn descend(&mut self, rows: f64) -> bool {
        let mut height = ((self.falling.height - rows) * 1e6).round() / 1e6;
        if height.fract() == 0.0 {
            height -= 1e-6;
        }
        let block = self.builder.block;
        if !self.builder.fits(block.moved(1, 0))
            || !self.builder.fits(self.at_height(block, height))
        {
            return false;
        }
        self.set_height(height);
        self.falling.spin = Spin::None;
        if height < self.falling.lowest || self.options.infinite_movement {
            self.falling.lowest = self.falling.lowest.min(height.floor());
            self.falling.resets = 0;
            self.falling.turn_resets = 0;
        }
        true
    }

    fn rows_to_fall(&self, time: f64) -> f64 {
        let sdf = self.options.handling.sdf;
        let rows = match self.held.contains(&Key::SoftDrop) {
            true if sdf == Handling::INSTANT => 400.0 * time,
            true => (self.gravity() * time * sdf).max(0.05 * sdf),
            false => self.gravity() * time,
        };
        let stalling = self
            .falling
            .turn_resets
            .saturating_sub(self.options.lock_resets + SPARE_TURNS);
        rows + if self.options.infinite_movement {
            0.0
        } else {
            0.5 * time * f64::from(stalling)
        }
    }

    pub(super) fn fall(&mut self, time: f64) {
        self.safe_lock = self.safe_lock.saturating_sub(1);
        let mut rows = self.rows_to_fall(time);
        if self.has_used_its_resets() && !self.builder.fits(self.builder.block.moved(1, 0)) {
            self.falling.must_lock = true;
            rows = VISIBLE;
        }
        while rows > 0.0 {
            if !self.descend(rows.min(1.0)) {
                return self.wait_on_the_ground(time);
            }
            rows -= 1.0;
        }
    }

    fn wait_on_the_ground(&mut self, time: f64) {
        self.falling.time_on_ground += time;
        if self.falling.time_on_ground > self.options.lock_time
            || self.falling.must_lock
            || self.has_used_its_resets()
        {
            self.safe_lock = if self.options.handling.safe_lock {
                SAFE_LOCK
            } else {
                0
            };
            self.lock(0);
        }
    }
}
