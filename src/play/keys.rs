//! Held keys, and when they repeat.

use crate::game::{Action, DownKey, Millis, SoftDrop, Well};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Tells one press from another: two keys can mean Left, and each has its own repeat times.
pub type KeyId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// From a press to its first repeat.
    pub das: Millis,
    /// Between repeats. 0 goes straight to the wall.
    pub arr: Millis,
    pub soft_drop: SoftDrop,
}

impl Default for Handling {
    fn default() -> Handling {
        Handling {
            das: 167,
            arr: 33,
            soft_drop: SoftDrop::Times(20),
        }
    }
}

impl Handling {
    pub const DAS: RangeInclusive<Millis> = 1..=1000;
    pub const ARR: RangeInclusive<Millis> = 0..=500;
    pub const SOFT_DROP: RangeInclusive<Millis> = 1..=100;

    /// Where Down steps, the default soft drop repeats it like the default Left and Right.
    fn down_interval(self) -> Millis {
        match self.soft_drop {
            SoftDrop::Times(factor) => 660 / factor,
            SoftDrop::Instant => 0,
        }
    }

    /// The first repeat at or after `from` of a key pressed at `since`.
    fn repeat_from(self, since: Millis, interval: Millis, from: Millis) -> Millis {
        let first = since + self.das;
        let interval = interval.max(1);
        first + ((from - first).max(0) + interval - 1) / interval * interval
    }
}

#[derive(Clone, Default)]
pub(super) struct HeldKeys {
    /// The last one rules.
    sideways: BTreeMap<KeyId, (Action, Millis)>,
    down: BTreeMap<KeyId, Millis>,
    /// A stepping Down pressed in the millisecond in which a key locked the piece does not repeat.
    pub locked_by_key_at: Option<Millis>,
}

impl HeldKeys {
    pub fn press(&mut self, id: KeyId, action: Action, now: Millis, down_key: DownKey) {
        let holds = down_key == DownKey::SoftDrops
            || down_key == DownKey::Steps && self.locked_by_key_at != Some(now);
        if action.is_sideways() {
            self.sideways.insert(id, (action, now));
        } else if action == Action::Down && holds {
            self.down.insert(id, now);
        }
    }

    pub fn release(&mut self, id: KeyId) {
        self.sideways.remove(&id);
        self.down.remove(&id);
    }

    pub fn holds_down(&self) -> bool {
        !self.down.is_empty()
    }

    pub fn stop_down(&mut self) {
        self.down.clear();
    }

    /// The direction that repeats now, and whether it goes all the way.
    pub fn sideways_due(&self, now: Millis, handling: Handling) -> Option<(Action, bool)> {
        let &(action, since) = self.sideways.values().next_back()?;
        (handling.repeat_from(since, handling.arr, now) == now)
            .then_some((action, handling.arr == 0))
    }

    /// The most steps down that repeat now. A lock stops them sooner.
    pub fn downs_due(&self, now: Millis, handling: Handling) -> usize {
        let interval = handling.down_interval();
        let due = self
            .down
            .values()
            .filter(|&&since| handling.repeat_from(since, interval, now) == now)
            .count();
        if interval == 0 && due > 0 {
            usize::MAX
        } else {
            due
        }
    }

    /// The next repeat after `now` that can change anything. A piece against the wall needs no wake-ups.
    pub fn next_repeat(&self, now: Millis, handling: Handling, well: &dyn Well) -> Option<Millis> {
        let sideways = self
            .sideways
            .values()
            .next_back()
            .filter(|(action, _)| well.responds_to(*action));
        let sideways =
            sideways.map(|&(_, since)| handling.repeat_from(since, handling.arr, now + 1));
        if well.rules().down_key != DownKey::Steps {
            return sideways;
        }
        let downs = self
            .down
            .values()
            .map(|&since| handling.repeat_from(since, handling.down_interval(), now + 1));
        downs.chain(sideways).min()
    }
}
