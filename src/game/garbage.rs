//! What a rival sends.

use super::{End, Game, Garbage, Lock, Millis};
use crate::block::Block;

/// Rows with their hole in `column`, or strips that start there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waiting {
    pub count: u64,
    pub column: i32,
    /// The time in the round from which it may rise. Until then it is travelling, and can only be cancelled.
    pub due: Millis,
}

impl Waiting {
    /// That may rise at once.
    pub fn new(count: u64, column: i32) -> Waiting {
        Waiting {
            count,
            column,
            due: 0,
        }
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub(super) fn rows_waiting(&self) -> u64 {
        let counts = self.waiting.iter().map(|garbage| garbage.count);
        counts.fold(0, u64::saturating_add)
    }

    /// Spends an attack on the oldest waiting garbage, and returns what is left of it.
    pub(super) fn cancel_garbage(&mut self, rows: u32) -> u32 {
        let progress = self.attack.progress;
        let rows = u64::from(rows);
        let power = self.rule_set.cancelling_power(
            rows,
            progress.pieces,
            self.rows_waiting(),
            progress.sent,
        );
        let mut cancelled = 0;
        while let Some(taken) = self.take_waiting(power - cancelled, Millis::MAX) {
            cancelled += taken.count;
        }
        let sent = rows.saturating_sub(cancelled);
        self.attack.progress.sent += sent;
        sent as u32
    }

    pub(super) fn land_garbage(&mut self, lock: &Lock) {
        if self.rules.garbage == Garbage::Rows && self.rule_set.clears_block && lock.cleared != 0 {
            return;
        }
        let now = self.round_time();
        let mut room = self.rule_set.rise_limit(now);
        while let Some(Waiting { count, column, .. }) = self.take_waiting(room, now) {
            room -= count;
            // More than a well's worth changes nothing further.
            for _ in 0..count.min(H as u64 + 1) {
                match self.rules.garbage {
                    Garbage::Strips(length) => self.lay_strip(column, length),
                    Garbage::Rows => self.raise_row(column),
                    Garbage::None => {}
                }
            }
        }
    }

    /// At most so much of the oldest attack, if it is due by this time.
    fn take_waiting(&mut self, most: u64, time: Millis) -> Option<Waiting> {
        let oldest = self.waiting.front_mut()?;
        if most == 0 || oldest.due > time {
            return None;
        }
        if oldest.count <= most {
            return self.waiting.pop_front();
        }
        oldest.count -= most;
        Some(Waiting {
            count: most,
            ..*oldest
        })
    }

    /// How many of the rows that are full with this block have a cell that no piece left.
    pub(super) fn garbage_rows_filled_by(&self, block: Block) -> u32 {
        let is_dug = |&row: &i32| {
            let Some((place, _)) = self.index((row, 0)) else {
                return false;
            };
            let added = block.cells().filter(|cell| cell.0 == row).count();
            let filled = self.map[place].iter().filter(|&&filled| filled).count();
            let coloured = self.tints[place].iter().flatten().count();
            added + filled == W && coloured < filled
        };
        (self.rules.height - H as i32..self.rules.height)
            .filter(is_dug)
            .count() as u32
    }

    /// A strip with no room for it is dropped.
    fn lay_strip(&mut self, first: i32, length: i32) {
        let columns = first..(first + length).min(W as i32);
        let free_rows =
            (0..).take_while(|&row| columns.clone().all(|col| !self.is_blocked((row, col))));
        if let Some(row) = free_rows.last() {
            for col in columns {
                self.fill((row, col), None);
            }
        }
    }

    pub(super) fn raise_row(&mut self, hole: i32) {
        if self.map[0] != [false; W] {
            self.end = Some(End::TooHigh);
        }
        self.map.copy_within(1.., 0);
        self.tints.copy_within(1.., 0);
        self.map[H - 1] = std::array::from_fn(|col| col as i32 != hole);
        self.tints[H - 1] = [None; W];
    }
}
