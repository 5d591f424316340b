//! What a player has done, counted.

use super::finesse::{self, Steering};
use super::{Rates, Seat, Style};
use crate::block::Kind;
use crate::game::{Action, Event, Lock, Spin};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub pieces: u64,
    pub keys: u64,
    /// Garbage rows cleared.
    pub dug: u64,
    pub finesse_faults: u64,
    /// Clears of one to four rows without a spin.
    pub plain_clears: [u32; 4],
    /// Full T-spins that cleared one to three rows.
    pub spin_clears: [u32; 3],
    pub mini_clears: u32,
    /// Clears with a spin of another piece than the T.
    pub other_spin_clears: u32,
    pub perfect_clears: u32,
    pub longest_combo: u8,
    /// Only in a fight.
    pub style: Style,
    /// In the well, after the last lock.
    garbage_rows: u32,
    /// Of the falling piece.
    pub steering: Steering,
    /// Of the piece that locked last.
    pub last_steering: Steering,
}

impl Figures {
    pub fn count_press(&mut self, action: Action) {
        self.keys += 1;
        self.steering.presses += u64::from(action.is_sideways() || action.is_turn());
        self.steering.has_half_turn |= action == Action::HalfTurn;
    }

    /// `None` in a game that is played by dragging.
    pub fn judged_finesse_faults(&self) -> Option<u64> {
        (!self.steering.is_dragged).then_some(self.finesse_faults)
    }

    pub fn count_event(&mut self, event: &Event) {
        match event {
            Event::Held => self.steering.presses = 0,
            Event::Locked(lock) => self.count_lock(lock),
            Event::Moved(_) | Event::Rewound => {}
        }
    }

    /// The rows of garbage and the height are the well's, once any garbage has risen after this lock.
    pub fn count_fight(&mut self, lock: &Lock, garbage_rows: u32, height: u32) {
        let risen = (garbage_rows + lock.dug).saturating_sub(self.garbage_rows);
        self.garbage_rows = garbage_rows;
        self.style
            .count_lock(lock, risen, height.saturating_sub(risen));
    }

    pub fn count_lock(&mut self, lock: &Lock) {
        self.last_steering = self.steering;
        self.steering.presses = 0;
        self.pieces += 1;
        self.dug += u64::from(lock.dug);
        self.finesse_faults += u64::from(finesse::better_keys(lock, self.last_steering).is_some());
        self.perfect_clears += u32::from(lock.reward.perfect);
        self.longest_combo = self.longest_combo.max(lock.reward.combo);
        match (lock.lines() as usize, lock.spin) {
            (0, _) => {}
            (lines, Spin::None) => self.plain_clears[lines.min(4) - 1] += 1,
            _ if lock.block.kind != Kind::T => self.other_spin_clears += 1,
            (lines, Spin::Full) => self.spin_clears[lines.min(3) - 1] += 1,
            (_, Spin::Mini) => self.mini_clears += 1,
        }
    }
}

impl Seat {
    pub fn rates(&self) -> Rates {
        let status = self.well.status();
        Rates::of(
            self.figures.pieces,
            status.attack,
            self.figures.dug,
            status.elapsed,
        )
    }

    /// `None` in a game that is played by dragging, where each cell counts as a key.
    pub fn keys_per_piece(&self) -> Option<f64> {
        let figures = &self.figures;
        (!figures.steering.is_dragged).then(|| figures.keys as f64 / figures.pieces.max(1) as f64)
    }
}
