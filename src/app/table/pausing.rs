//! Pausing, and the count that ends a pause.

use super::Table;
use crate::app::cards;
use crate::frame::{Control, Phase};
use crate::game::Millis;

/// Each number of the count after a pause shows for this long.
const RESUME_COUNT: Millis = 400;

/// The well shows for this much of the count, so that there is time to look at it.
const TIME_TO_LOOK: Millis = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    No,
    Yes,
    /// With the time that is left.
    CountingIn(Millis),
}

impl Table {
    pub fn pause(&mut self) {
        self.game.release_all();
        if self.can_pause {
            self.pause = Pause::Yes;
        }
    }

    pub fn is_paused(&self) -> bool {
        self.phase() == Phase::Paused && !self.is_counting_in()
    }

    pub(super) fn ask_to_resume(&self) -> Option<Control> {
        self.is_paused().then_some(Control::Pause)
    }

    /// Leaves an opening screen up: `begin` ends that.
    pub fn resume(&mut self) {
        let needs_count = self.hides_when_paused() && self.play().now() > 0;
        self.pause = match self.pause {
            Pause::Yes if needs_count => Pause::CountingIn(3 * RESUME_COUNT),
            Pause::CountingIn(left) => Pause::CountingIn(left),
            Pause::Yes | Pause::No => Pause::No,
        };
    }

    /// A game against the clock could otherwise be solved a piece at a time.
    pub fn hides_when_paused(&self) -> bool {
        cards::is_secret(self.game.session.replay())
    }

    pub(super) fn is_hidden(&self) -> bool {
        let is_nearly_over = matches!(self.pause, Pause::CountingIn(..=TIME_TO_LOOK));
        self.phase() == Phase::Paused && self.hides_when_paused() && !is_nearly_over
    }

    pub(super) fn is_counting_in(&self) -> bool {
        matches!(self.pause, Pause::CountingIn(_))
    }

    pub(super) fn countdown(&self) -> Millis {
        match self.pause {
            Pause::CountingIn(left) => (left + RESUME_COUNT - 1) / RESUME_COUNT,
            Pause::No | Pause::Yes => self.play().countdown(),
        }
    }

    pub(super) fn count_in(&mut self, passed: Millis) {
        self.pause = match self.pause {
            Pause::CountingIn(left) if left > passed => Pause::CountingIn(left - passed),
            Pause::CountingIn(_) => Pause::No,
            other => other,
        };
    }
}
