//! Time passing: falls, locks and the repeats of held keys, each in its own millisecond.

use super::{Play, Target};
use crate::game::{Action, DownKey, Millis};

impl Play {
    /// Runs the clock to `limit`: what falls or locks then has happened, and keys of that millisecond may follow.
    pub fn advance(&mut self, limit: Millis) {
        while self.step(limit) {}
    }

    /// The smallest part of `advance`. Returns false when there is nothing left to do before `limit`.
    pub fn step(&mut self, limit: Millis) -> bool {
        if self.now >= limit || self.is_finished() {
            return false;
        }
        if self.now < 0 {
            self.now = limit.min(0);
        } else if self.is_closed {
            self.pass_time(limit);
        } else {
            for seat in 0..self.seats.len() {
                self.repeat_sideways(seat);
                self.repeat_down(seat);
            }
            self.is_closed = true;
        }
        self.deliver_attacks();
        true
    }

    fn repeat_sideways(&mut self, seat: usize) {
        let Some(action) = self.keys[seat].sideways_due(self.now) else {
            return;
        };
        let is_instant = self.handling(seat).arr == 0;
        let steps = if is_instant {
            self.seats[seat].well.rules().width
        } else {
            1
        };
        for _ in 0..steps {
            self.make_move(seat, action);
        }
    }

    fn repeat_down(&mut self, seat: usize) {
        if self.seats[seat].well.rules().down_key == DownKey::SoftDrops {
            self.seats[seat]
                .well
                .hold_soft_drop(self.keys[seat].soft_drop());
            return;
        }
        for _ in 0..self.keys[seat].downs_due(self.now) {
            if !self.keys[seat].holds_down() || self.seats[seat].well.is_over() {
                break;
            }
            self.make_move(seat, Action::Down);
        }
    }

    /// Jumps to the next time at which anything happens.
    fn pass_time(&mut self, limit: Millis) {
        let mut next = limit;
        if let Target::Time(end) = self.mode.goal.target {
            next = next.min(end);
        }
        if let Some(attack) = self.later_attacks.get(self.arrived) {
            next = next.min(attack.time);
        }
        if let Some(barrage) = &self.barrage {
            next = next.min(barrage.due);
        }
        for (seat, keys) in self.seats.iter().zip(&self.keys) {
            if let Some(wait) = seat.well.deadline() {
                next = next.min(self.now + wait);
            }
            if let Some(repeat) = keys.next_repeat(self.now, &*seat.well) {
                next = next.min(repeat);
            }
        }
        let passed = next - self.now;
        self.now = next;
        self.is_closed = false;
        for seat in 0..self.seats.len() {
            self.call(seat, None, |well| well.advance(passed));
            self.collect(seat);
        }
    }
}
