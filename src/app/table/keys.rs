//! What a key or a pad button does to the game in play.

use super::Table;
use crate::app::keymap::KeyMap;
use crate::app::services::Services;
use crate::frame::{Control, Phase};
use crate::game::{Action, DownKey};
use crate::play::Mode;
use crate::ui::{Key, Nav, Source};

impl Table {
    /// The table makes moves itself. Any other control is returned, for the screen to act on.
    pub fn press_key(&mut self, source: Source, services: &Services) -> Option<Control> {
        let bound = KeyMap::new(self.setup(), services)
            .controls(source)
            .first()
            .copied();
        let confirms = source.nav() == Some(Nav::Confirm);
        match (self.phase(), bound) {
            (_, Some((_, Control::Menu))) => return Some(Control::Menu),
            (_, Some((_, Control::Mute))) if !confirms => return Some(Control::Mute),
            (_, Some((_, Control::Inside))) => return Some(Control::Inside),
            (Phase::Opening, _) if self.can_choose_speed() && !confirms => {
                self.change_speed(source);
            }
            (Phase::Opening, _) => self.begin(),
            (Phase::Paused, _) if confirms || self.style().resumes_on_any_key => {
                return self.ask_to_resume();
            }
            (Phase::Running, None) if confirms => return Some(Control::Skip),
            (Phase::Ended, _) if self.can_choose_speed() && self.change_speed(source) => {}
            (Phase::Ended, _) if confirms && source != Source::Key(Key::Space) => {
                if bound.is_none() || !self.has_just_ended() {
                    return Some(Control::PlayAgain);
                }
            }
            (_, Some((seat, Control::Play(action)))) => self.make_move(source, seat, action),
            (_, Some((_, control))) => return Some(control),
            (_, None) => {}
        }
        None
    }

    /// `source` is what will be let go to end it.
    pub(super) fn make_move(&mut self, source: Source, seat: usize, action: Action) {
        if self.phase() == Phase::Running && !self.is_frozen {
            self.game.press(source, seat, action);
        }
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
        let soft_drops = self.setup().edition.rules().down_key == DownKey::SoftDrops
            && self.setup().mode != Mode::TRAINING;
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
