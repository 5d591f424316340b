//! One player's attacks, sent and taken, in a remote round.
//!
//! Attacks are numbered, and each notes how many of the rival's had been taken when it left. So both machines can tell
//! which two crossed in flight, and cancel them by the same amount.

use crate::game::{Garbage, Millis, Rng, Waiting};
use crate::play::Session;

struct Sent {
    time: Millis,
    count: u64,
    had_taken: usize,
    /// What crossing attacks have left of it.
    uncancelled: u64,
}

pub struct AttackLog {
    sent: Vec<Sent>,
    /// When each of the rival's attacks was taken.
    pub taken: Vec<Millis>,
    columns: Rng,
}

impl AttackLog {
    pub fn new(seed: u64) -> AttackLog {
        AttackLog {
            sent: Vec::new(),
            taken: Vec::new(),
            columns: Rng(!seed),
        }
    }

    pub fn note_attacks(&mut self, session: &mut Session) {
        for attack in session.take_attacks() {
            self.sent.push(Sent {
                time: attack.time,
                count: attack.count,
                had_taken: self.taken.len(),
                uncancelled: attack.count,
            });
        }
    }

    /// When the rival sent the first attack that has not been taken, if there is one.
    pub fn next_from(&self, rival: &AttackLog) -> Option<Millis> {
        Some(rival.sent.get(self.taken.len())?.time)
    }

    /// That attack reaches the well, less what it crossed.
    pub fn take_next(&mut self, rival: &AttackLog, session: &mut Session) {
        self.note_attacks(session);
        let incoming = &rival.sent[self.taken.len()];
        let rules = session.setup().edition.rules();
        let mut count = incoming.count;
        // Nothing cancels a strip.
        if rules.garbage == Garbage::Rows {
            for crossed in &mut self.sent[incoming.had_taken..] {
                let cancelled = count.min(crossed.uncancelled);
                crossed.uncancelled -= cancelled;
                count -= cancelled;
            }
        }
        self.taken.push(session.play().now());
        let column = self.columns.pick(rules.width as usize) as i32;
        if count > 0 {
            session.receive(Waiting::new(count, column));
        }
    }
}
