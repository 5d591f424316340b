//! What a key or a pad button does to the game in play.

use super::Playing;
use crate::app::keymap::KeyMap;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::frame::{Control, Opening, Phase};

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
            (Phase::Opening, _) if self.style().opening == Opening::ChoiceOfSpeed => {
                self.choose_speed(source)
            }
            (Phase::Opening, _) => self.begin(),
            (Phase::Paused, _) if confirms || self.style().resumes_on_any_key => {
                return self.resume(services);
            }
            (Phase::Ended, _) if confirms && source != Source::Key(Key::Space) => {
                if bound.is_none() || !self.has_just_ended() {
                    return self.again(services);
                }
            }
            (_, Some((seat, control))) => return self.use_control(source, seat, control, services),
            (_, None) => {}
        }
        Go::Stay
    }

    fn choose_speed(&mut self, source: Source) {
        match (source.nav(), source) {
            (Some(Nav::Confirm), _) => self.begin(),
            (Some(Nav::Sideways(step)), _) => self.step_speed(step),
            (Some(Nav::Vertical(step)), _) => self.step_speed(-step),
            (_, Source::Key(Key::A)) => self.step_speed(-1),
            (_, Source::Key(Key::D)) => self.step_speed(1),
            (_, Source::Key(key)) => {
                if let Some(speed) = key
                    .digit()
                    .filter(|speed| (1..=self.setup().top_level()).contains(speed))
                {
                    self.set_speed(speed);
                }
            }
            _ => {}
        }
    }
}
