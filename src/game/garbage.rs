//! What a rival sends.

use super::{End, Game, Garbage, Lock};

/// Rows with their hole in `column`, or strips that start there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waiting {
    pub count: u64,
    pub column: i32,
}

impl<const W: usize, const H: usize> Game<W, H> {
    /// Spends an attack on the oldest waiting garbage, and returns what is left of it.
    pub(super) fn cancel_garbage(&mut self, mut attack: u64) -> u64 {
        while attack > 0
            && let Some(oldest) = self.waiting.front_mut()
        {
            let cancelled = attack.min(oldest.count);
            attack -= cancelled;
            oldest.count -= cancelled;
            if oldest.count == 0 {
                self.waiting.pop_front();
            }
        }
        attack
    }

    pub(super) fn land_garbage(&mut self, lock: &Lock) {
        if self.rules.garbage == Garbage::Rows && lock.cleared != 0 {
            return;
        }
        for Waiting { count, column } in std::mem::take(&mut self.waiting) {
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
