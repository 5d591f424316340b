//! Pausing, and the count that ends a pause.

use super::Playing;
use crate::app::cards;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::frame::Phase;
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

impl Playing {
    pub(super) fn pause(&mut self, services: &mut Services) {
        self.game.release_all();
        if !self.is_online() {
            self.pause = Pause::Yes;
        }
        self.save(services);
    }

    /// Leaves an opening screen up: `begin` ends that.
    pub fn resume(&mut self, services: &mut Services) -> Go {
        if self.is_online() {
            return Go::Stay;
        }
        if self.saver.is_stale(&services.store) {
            return self.catch_up(services);
        }
        let needs_count = self.hides_when_paused() && self.play().now() > 0;
        self.pause = match self.pause {
            Pause::Yes if needs_count => Pause::CountingIn(3 * RESUME_COUNT),
            Pause::CountingIn(left) => Pause::CountingIn(left),
            Pause::Yes | Pause::No => Pause::No,
        };
        Go::Stay
    }

    /// A game against the clock could otherwise be solved a piece at a time.
    pub(super) fn hides_when_paused(&self) -> bool {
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
