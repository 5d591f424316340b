//! Gravity. Time jumps from one deadline to the next, so a game comes out the same however it is cut into frames.

use super::{DownKey, Game, Gravity, Levels, Millis, Rules};

#[derive(Clone)]
pub(super) struct FallClock {
    /// Time since the last fall.
    pub waited: Millis,
    pub hurried: bool,
    pub levels: Levels,
    first_level: u64,
}

impl FallClock {
    pub fn new(rules: &Rules, first_level: u64, levels: Levels) -> FallClock {
        FallClock {
            waited: -rules.head_start,
            hurried: false,
            levels,
            first_level: first_level.max(1),
        }
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub(super) fn current_level(&self) -> u64 {
        match self.rules.gravity {
            Gravity::Fixed(_) | Gravity::Chosen(_) => 0,
            Gravity::ByScore(points, _) => self.score / points,
            Gravity::ByRows(rows, _) if self.clock.levels == Levels::Rise => {
                self.clock.first_level + self.lines / rows
            }
            Gravity::ByRows(..) => self.clock.first_level,
        }
    }

    /// How long a row takes. 0 means that the piece falls all the way.
    pub(super) fn row_time(&self) -> Millis {
        let at_most_last = |times: &[Millis], i: u64| times[i.min(times.len() as u64 - 1) as usize];
        match (self.rules.down_key, self.rules.gravity) {
            (DownKey::Hurries(time), _) if self.clock.hurried => time,
            (_, Gravity::Fixed(time)) => time,
            (_, Gravity::ByScore(_, times)) => at_most_last(times, self.current_level()),
            (_, Gravity::Chosen(times)) => at_most_last(times, self.clock.first_level - 1),
            (_, Gravity::ByRows(_, times)) => times
                .get(self.current_level() as usize - 1)
                .copied()
                .unwrap_or(0),
        }
    }

    /// How long until the piece next falls or locks by itself, if it ever does.
    pub(super) fn time_to_deadline(&self) -> Option<Millis> {
        let wait = match &self.guideline {
            _ if self.end.is_some() => None,
            Some(guideline) => self.guideline_deadline(guideline),
            None => Some(self.row_time() - self.clock.waited),
        };
        wait.map(|wait| wait.max(1))
    }

    /// Lets time pass, no further than the next deadline.
    pub(super) fn pass_time(&mut self, time: Millis) {
        if self.end.is_some() {
            return;
        }
        let due = self.time_to_deadline() == Some(time);
        self.elapsed += time;
        if self.guideline.is_some() {
            self.guideline_pass_time(time, due);
        } else if due {
            self.clock.waited = 0;
            self.fall();
        } else {
            self.clock.waited += time;
        }
    }
}
