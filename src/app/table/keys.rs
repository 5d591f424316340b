//! What a key or a pad button does to the game in play.

use super::Playing;
use crate::app::keymap::KeyMap;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::frame::{Control, Phase};
use crate::game::{Action, DownKey};

use crate::ui::{Key, Nav, Source};

impl Playing {
    pub(super) fn press_key(&mut self, source: Source, services: &mut Services) -> Go {
        let bound = KeyMap::new(self.setup(), services)
            .controls(source)
            .first()
            .copied();
        let confirms = source.nav() == Some(Nav::Confirm);
        match (self.phase(), bound) {
            (_, Some((_, Control::Menu))) => {
                return self.use_control(source, 0, Control::Menu, services);
            }
            (_, Some((_, Control::Mute))) if !confirms => {
                return self.use_control(source, 0, Control::Mute, services);
            }
            (Phase::Opening, _) if self.can_choose_speed() && !confirms => {
                self.change_speed(source);
            }
            (Phase::Opening, _) => self.begin(),
            (Phase::Paused, _) if confirms || self.style().resumes_on_any_key => {
                return self.resume(services);
            }
            (_, None) if confirms && self.is_a_drill() => {
                return self.use_control(source, 0, Control::Skip, services);
            }
            (Phase::Ended, _) if self.can_choose_speed() && self.change_speed(source) => {}
            (Phase::Ended, _)
                if confirms && !self.is_a_drill() && source != Source::Key(Key::Space) =>
            {
                if bound.is_none() || !self.has_just_ended() {
                    return self.again(services);
                }
            }
            (_, Some((seat, control))) => return self.use_control(source, seat, control, services),
            (_, None) => {}
        }
        Go::Stay
    }

    /// Returns false if the key is not one that chooses a speed.
    fn change_speed(&mut self, source: Source) -> bool {
        let digit = match source {
            Source::Key(key) => key.digit(),
            _ => None,
        };
        match (source.nav(), source, digit) {
            (Some(Nav::Sideways(step)), ..) => self.step_speed(step),
            (Some(Nav::Vertical(step)), ..) => self.step_speed(-step),
            (_, Source::Key(Key::A), _) => self.step_speed(-1),
            (_, Source::Key(Key::D), _) => self.step_speed(1),
            (.., Some(speed)) if (1..=self.setup().top_level()).contains(&speed) => {
                self.set_speed(speed)
            }
            _ => return false,
        }
        true
    }

    /// A direction that was already down when play began or resumed counts from now.
    pub(super) fn take_up_held_keys(&mut self, services: &Services) {
        let soft_drops =
            self.setup().edition.rules().down_key == DownKey::SoftDrops && !self.is_a_drill();
        for &source in &services.device.held {
            if self.game.is_held(source) {
                continue;
            }
            let controls = KeyMap::new(self.setup(), services).controls(source);
            if let Some(&(seat, Control::Play(action))) = controls.first()
                && (action.is_sideways() || (action == Action::Down && soft_drops))
            {
                self.game.press(source, seat, action);
            }
        }
    }
}
