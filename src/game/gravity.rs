//! Levels, and how long a row takes to fall.

use super::{DownKey, Game, Gravity, Locking, Millis, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Levels {
    Rise,
    Stay,
    /// The level stays, and pieces go down only when asked to.
    Weightless,
    /// As `Weightless`, and only a hard drop locks a piece.
    Still,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "full", derive(serde::Deserialize, serde::Serialize))]
pub enum SoftDrop {
    /// This many times as fast as gravity.
    Times(Millis),
    Instant,
}

#[derive(Clone)]
pub(super) struct FallClock {
    /// Time since the last fall.
    pub waited: Millis,
    pub is_hurried: bool,
    /// Set while Down is held.
    pub soft_drop: Option<SoftDrop>,
    /// A row's time by the rule set's gravity. It is fixed as a piece enters, so frames can be of any length.
    pub rule_set_time: Option<Millis>,
    levels: Levels,
    first_level: u64,
}

impl FallClock {
    pub fn new(rules: &Rules, first_level: u64, levels: Levels) -> FallClock {
        FallClock {
            waited: -rules.head_start,
            is_hurried: false,
            soft_drop: None,
            rule_set_time: None,
            levels,
            first_level: first_level.max(1),
        }
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    /// The level. It stays 0 in a game that never gets faster.
    pub fn level(&self) -> u64 {
        match self.rules.gravity {
            Gravity::Fixed(_) | Gravity::Chosen(_) => 0,
            Gravity::ByScore(points, _) => self.score / points,
            Gravity::ByRows(rows, _) if self.clock.levels == Levels::Rise => {
                self.clock.first_level + self.lines / rows
            }
            Gravity::ByRows(..) => self.clock.first_level,
        }
    }

    /// How long a row takes. 0 means that the block falls all the way.
    pub(super) fn row_time(&self) -> Millis {
        if let DownKey::Hurries(time) = self.rules.down_key
            && self.clock.is_hurried
        {
            return time;
        }
        let (times, place) = match self.rules.gravity {
            Gravity::Fixed(time) => return time,
            Gravity::ByScore(_, times) => (times, self.level()),
            Gravity::Chosen(times) => (times, self.clock.first_level - 1),
            Gravity::ByRows(_, times) => (times, self.level() - 1),
        };
        let by_level = times[(place as usize).min(times.len() - 1)];
        by_level.min(self.clock.rule_set_time.unwrap_or(by_level))
    }

    /// A row's time with soft drop counted in, or `None` if the block floats.
    pub(super) fn row_time_now(&self) -> Option<Millis> {
        match self.clock.soft_drop {
            Some(SoftDrop::Instant) => Some(0),
            Some(SoftDrop::Times(factor)) => Some((self.row_time() + factor - 1) / factor),
            None if matches!(self.clock.levels, Levels::Weightless | Levels::Still) => None,
            None => Some(self.row_time()),
        }
    }

    /// How long until the block next falls or locks by itself, if it ever does.
    pub(super) fn time_to_fall(&self) -> Option<Millis> {
        if self.is_over() || (self.is_waiting_to_lock() && self.clock.levels == Levels::Still) {
            return None;
        }
        let wait = if self.is_waiting_to_lock() {
            self.lock_delay.time_left()
        } else {
            self.row_time_now()? - self.clock.waited
        };
        Some(wait.max(1))
    }

    pub(super) fn count_wait(&mut self, time: Millis) {
        if self.is_waiting_to_lock() {
            self.lock_delay.on_ground += time;
        } else {
            self.clock.waited += time;
        }
    }

    fn is_waiting_to_lock(&self) -> bool {
        self.rules.locking == Locking::AfterDelay && self.is_grounded(self.block)
    }
}
