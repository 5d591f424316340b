//! Pausing, and the count that ends a pause.

use super::Playing;
use crate::app::cards;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::game::Millis;

/// Each number of the count after a pause shows for this long.
const RESUME_COUNT: Millis = 400;

impl Playing {
    pub(super) fn pause(&mut self, services: &mut Services) {
        self.game.release_all();
        self.is_paused = !self.is_online();
        self.resuming_in = None;
        self.save(services);
    }

    /// Leaves an opening screen up: `begin` ends that.
    pub fn resume(&mut self, services: &mut Services) -> Go {
        if self.is_online() {
            return Go::Stay;
        }
        if self.keeper.is_stale(&services.store) {
            return self.catch_up(services);
        }
        if self.hides_when_paused() && self.play().now() > 0 {
            self.resuming_in.get_or_insert(3 * RESUME_COUNT);
        } else {
            self.is_paused = false;
        }
        Go::Stay
    }

    /// A game against the clock could otherwise be solved a piece at a time.
    pub(super) fn hides_when_paused(&self) -> bool {
        cards::is_secret(self.game.session.replay())
    }

    pub(super) fn countdown(&self) -> Millis {
        match self.resuming_in {
            Some(left) => (left + RESUME_COUNT - 1) / RESUME_COUNT,
            None => self.play().countdown(),
        }
    }

    pub(super) fn count_in(&mut self, passed: Millis) {
        if let Some(left) = self.resuming_in {
            self.resuming_in = Some(left - passed).filter(|&left| left > 0);
            self.is_paused = self.resuming_in.is_some();
        }
    }
}
