//! One well, told as the story of a piece: it falls, locks, clears rows, and the next one appears.

mod clock;
mod dealer;
mod event;
mod garbage;
mod guideline;
mod rules;
mod scoring;
mod start;
mod turning;
mod well;

pub use dealer::{Chance, Piece};
pub use event::{Action, End, Event, Lock};
pub use garbage::Waiting;
pub use guideline::{SoftDrop, spin_of};
pub use rules::*;
pub use scoring::{Reward, Spin, Streak};
pub use start::{Levels, Start, Tile};
pub use turning::{Move, kicks};
pub use well::Well;

use crate::block::{Block, Cell, Kind};
use dealer::Dealer;
use guideline::Guideline;
use std::collections::VecDeque;

/// Time in whole milliseconds. It is passed in: the rules never read a clock.
pub type Millis = i64;

/// A plain `Game` is the classic one, with its `[[bool; 10]; 20]` map. `H` includes any hidden rows.
#[derive(Clone)]
pub struct Game<const W: usize = 10, const H: usize = 20> {
    map: [[bool; W]; H],
    block: Block,
    score: u64,
    elapsed: Millis,

    lines: u64,
    end: Option<End>,
    rules: &'static Rules,
    dealer: Dealer,
    clock: clock::FallClock,
    /// Which piece left each cell. Only skins read it.
    tints: [[Option<Kind>; W]; H],
    /// Garbage from a rival that has yet to land.
    waiting: VecDeque<Waiting>,
    /// Hold, lock delay and spins, where the edition has them.
    guideline: Option<Guideline>,
    events: Vec<Event>,
}

impl<const W: usize, const H: usize> Game<W, H> {
    /// Does what a key asks.
    fn act(&mut self, action: Action) {
        if self.end.is_some() {
            return;
        }
        match self.meaning(self.block, action) {
            Action::Left | Action::Right | Action::Turn | Action::TurnBack | Action::HalfTurn => {
                self.try_move(action);
            }
            action if self.guideline.is_some() => self.guideline_act(action),
            _ => self.fall(),
        }
    }

    /// One row down. A piece that cannot go down locks.
    fn fall(&mut self) {
        if !self.try_move(Action::Down) {
            self.lock();
        }
    }

    /// Moves or turns the block, unless it would collide.
    fn try_move(&mut self, action: Action) -> bool {
        let Some(step) = self.attempt(self.block, action) else {
            return false;
        };
        let before = std::mem::replace(&mut self.block, step.block);
        self.guideline_moved(before, step, action);
        self.events.push(Event::Moved(action));
        true
    }

    /// The block becomes part of the map.
    fn lock(&mut self) {
        let mut lock = self.describe_lock();
        for cell in self.block.cells() {
            self.fill(cell, Some(self.block.kind));
        }
        if self.locked_too_high() {
            self.end = Some(End::TooHigh);
        } else {
            lock.cleared = self.clear_full_rows();
            self.score += self
                .guideline_points(&mut lock)
                .unwrap_or(10 * lock.lines() as u64);
            self.lines += lock.lines() as u64;
            self.land_garbage(&lock);
        }
        self.events.push(Event::Locked(lock));
        if self.end.is_none() {
            let next = self.dealer.deal();
            self.spawn(next);
        }
    }

    /// Removes every full row and lets the rows above it down. Returns the rows that went, a bit each from the floor.
    fn clear_full_rows(&mut self) -> u64 {
        let mut cleared = 0;
        for row in 0..H {
            if self.map[row] == [true; W] {
                self.map.copy_within(..row, 1);
                self.tints.copy_within(..row, 1);
                self.map[0] = [false; W];
                self.tints[0] = [None; W];
                cleared |= 1 << (H - 1 - row);
            }
        }
        cleared
    }

    /// A new piece appears. If it does not fit, the game is over.
    fn spawn(&mut self, piece: Piece) {
        self.block = self.rules.new_block(piece);
        self.clock.hurried = false;
        if self.fits(self.block) {
            self.guideline_spawned();
        } else {
            self.end = Some(End::NoRoom);
        }
    }

    fn fits(&self, block: Block) -> bool {
        !block.collides(|cell| self.is_blocked(cell))
    }

    fn is_blocked(&self, (row, col): Cell) -> bool {
        let outside = col < 0 || col >= W as i32 || row >= self.rules.height;
        outside
            || self.rules.entry.is_shut((row, col))
            || self.index((row, col)).is_some_and(|(r, c)| self.map[r][c])
    }

    fn locked_too_high(&self) -> bool {
        let in_top_row = || (0..W as i32).any(|col| self.is_blocked((0, col)));
        self.block.cells().all(|(row, _)| row < 0)
            || self.rules.top_out == TopOut::TopRow && in_top_row()
    }

    fn fill(&mut self, cell: Cell, tint: Option<Kind>) {
        if let Some((r, c)) = self.index(cell) {
            self.map[r][c] = true;
            self.tints[r][c] = tint;
        }
    }

    /// Where a cell is in the map, whose first rows are the hidden ones.
    fn index(&self, (row, col): Cell) -> Option<(usize, usize)> {
        let r = usize::try_from(row + H as i32 - self.rules.height).ok()?;
        let c = usize::try_from(col).ok()?;
        (r < H && c < W).then_some((r, c))
    }
}
