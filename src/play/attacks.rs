//! Garbage on its way to a well: from the other seat, from a recording, or from `fire`.

use super::Play;
use crate::game::{Garbage, Lock, Millis, Waiting};

/// Rows of garbage, or one strip, and when it was sent.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub time: Millis,
    pub count: u64,
}

impl Play {
    pub(super) fn send_attacks(&mut self, seat: usize, lock: &Lock) {
        let attacks = match self.seats[seat].well.rules().garbage {
            _ if self.seats.len() == 1 && !self.is_remote => return,
            Garbage::Strips(_) => vec![1; lock.lines() as usize],
            Garbage::Rows => lock.sent.map(u64::from).to_vec(),
            Garbage::None => return,
        };
        for rows in attacks {
            let count = self.handicaps[seat].lets_through(rows);
            if count > 0 {
                let time = self.now;
                self.outbox[seat].push(Attack { time, count });
            }
        }
    }

    pub(super) fn deliver_attacks(&mut self) {
        while let Some(attack) = self.later_attacks.get(self.arrived)
            && attack.time <= self.now
        {
            self.seats[attack.seat].well.receive(attack.garbage);
            self.arrived += 1;
        }
        if let Some(garbage) = self
            .barrage
            .as_mut()
            .and_then(|barrage| barrage.take(self.now))
        {
            self.seats[0].well.receive(garbage);
        }
        if self.is_remote {
            return;
        }
        for (from, outbox) in self.outbox.iter_mut().enumerate() {
            for Attack { count, .. } in outbox.drain(..) {
                let rival = &mut self.seats[1 - from].well;
                let column = self.rng.pick(rival.rules().width as usize) as i32;
                rival.receive(Waiting::new(count, column));
            }
        }
    }
}
