//! Held keys, and when they repeat.

use crate::game::{Action, DownKey, Millis, SoftDrop, Well};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Tells one press from another: two keys can mean Left, and each has its own repeat times.
pub type KeyId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Handling {
    /// From a press to its first repeat.
    pub das: Millis,
    /// Between repeats. 0 goes straight to the wall.
    pub arr: Millis,
    pub soft_drop: SoftDrop,
    /// A held direction leaves a new piece alone for this long.
    pub das_cut: Millis,
}

/// Where Down steps, this over the soft drop's factor is its repeat time: by default, that of Left and Right.
const DOWN_STEP: Millis = 660;

impl Default for Handling {
    fn default() -> Handling {
        Handling {
            das: 167,
            arr: 33,
            soft_drop: SoftDrop::Times(20),
            das_cut: 0,
        }
    }
}

impl Handling {
    pub const DAS: RangeInclusive<Millis> = 1..=1000;
    pub const ARR: RangeInclusive<Millis> = 0..=500;
    pub const DAS_CUT: RangeInclusive<Millis> = 0..=500;
    pub const SOFT_DROP: RangeInclusive<Millis> = 1..=100;

    fn down_interval(self) -> Millis {
        match self.soft_drop {
            SoftDrop::Times(factor) => DOWN_STEP / factor,
            SoftDrop::Instant => 0,
        }
    }

    /// The first repeat at or after `from` of a key pressed at `since`.
    fn repeat_from(self, since: Millis, interval: Millis, from: Millis) -> Millis {
        let first = since + self.das;
        let interval = interval.max(1);
        let repeats_before = ((from - first).max(0) + interval - 1) / interval;
        first + repeats_before * interval
    }
}

#[derive(Clone, Default)]
pub(super) struct HeldKeys {
    pub handling: Handling,
    /// The last one rules.
    sideways: BTreeMap<KeyId, (Action, Millis)>,
    down: BTreeMap<KeyId, Millis>,
    /// A stepping Down pressed in the millisecond in which a key locked the piece does not repeat.
    pub locked_by_key_at: Option<Millis>,
    /// When the last lock or hold brought a new piece.
    pub new_piece_at: Option<Millis>,
}

impl HeldKeys {
    pub fn new(handling: Handling) -> HeldKeys {
        HeldKeys {
            handling,
            ..HeldKeys::default()
        }
    }

    pub fn press(&mut self, id: KeyId, action: Action, now: Millis, down_key: DownKey) {
        let down_is_held = match down_key {
            DownKey::SoftDrops => true,
            DownKey::Steps => self.locked_by_key_at != Some(now),
            DownKey::Hurries(_) => false,
        };
        if action.is_sideways() {
            self.sideways.insert(id, (action, now));
        } else if action == Action::Down && down_is_held {
            self.down.insert(id, now);
        }
    }

    pub fn release_all(&mut self) {
        self.sideways.clear();
        self.down.clear();
        self.locked_by_key_at = None;
    }

    pub fn soft_drop(&self) -> Option<SoftDrop> {
        self.holds_down().then_some(self.handling.soft_drop)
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

    /// The direction that repeats now.
    pub fn sideways_due(&self, now: Millis) -> Option<Action> {
        let (action, due) = self.sideways_from(now)?;
        (due == now).then_some(action)
    }

    /// The direction that rules, and its first repeat at or after `from`.
    fn sideways_from(&self, from: Millis) -> Option<(Action, Millis)> {
        let &(action, since) = self.sideways.values().next_back()?;
        let cut_ends = self.new_piece_at.map(|time| time + self.handling.das_cut);
        let from = from.max(cut_ends.unwrap_or(from));
        Some((
            action,
            self.handling.repeat_from(since, self.handling.arr, from),
        ))
    }

    /// The first repeat at or after `from` of each Down that is held.
    fn downs_from(&self, from: Millis) -> impl Iterator<Item = Millis> {
        let interval = self.handling.down_interval();
        self.down
            .values()
            .map(move |&since| self.handling.repeat_from(since, interval, from))
    }

    /// The most steps down that repeat now. A lock stops them sooner.
    pub fn downs_due(&self, now: Millis) -> usize {
        let due = self.downs_from(now).filter(|&due| due == now).count();
        if due > 0 && self.handling.down_interval() == 0 {
            usize::MAX
        } else {
            due
        }
    }

    /// The next repeat after `now` that can change anything. A piece against the wall needs no wake-ups.
    pub fn next_repeat(&self, now: Millis, well: &dyn Well) -> Option<Millis> {
        let sideways = match self.sideways_from(now + 1) {
            Some((action, due)) if well.responds_to(action) => Some(due),
            _ => None,
        };
        match well.rules().down_key {
            DownKey::Steps => self.downs_from(now + 1).chain(sideways).min(),
            DownKey::Hurries(_) | DownKey::SoftDrops => sideways,
        }
    }
}
