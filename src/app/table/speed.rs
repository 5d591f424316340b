//! Choosing `duel`'s speed, before the first round and between rounds.

use super::Table;
use crate::app::live::LiveGame;
use crate::frame::{Opening, Phase};
use crate::play::Session;

impl Table {
    pub(super) fn can_choose_speed(&self) -> bool {
        let is_between_rounds = self.phase() == Phase::Ended && !self.has_just_ended();
        self.style().opening == Opening::ChoiceOfSpeed
            && (self.phase() == Phase::Opening || is_between_rounds)
            && self.can_pause
    }

    pub fn speed(&self) -> u64 {
        self.next_speed.unwrap_or(self.setup().start.level)
    }

    pub(super) fn set_speed(&mut self, speed: u64) {
        let mut setup = self.setup().clone();
        setup.start.level = speed.clamp(1, setup.top_level());
        match self.phase() {
            Phase::Opening => self.game = LiveGame::new(Session::new(setup)),
            _ => self.next_speed = Some(setup.start.level),
        }
    }

    pub(super) fn step_speed(&mut self, step: i32) {
        self.set_speed(self.speed().saturating_add_signed(step.into()));
    }
}
