//! What each control does, whether it came from a key, a pad or a finger.

use super::{Activity, Message, Playing, ask_first};
use crate::app::screen::Go;
use crate::app::screens::{Menu, OpenedOver};
use crate::app::services::Services;
use crate::frame::{Control, Phase};
use crate::ui::Source;
use crate::words::Text;

impl Playing {
    /// `source` is what will be let go to end a move.
    pub(super) fn use_control(
        &mut self,
        source: Source,
        seat: usize,
        control: Control,
        services: &mut Services,
    ) -> Go {
        if self.use_in_drill(control, services) {
            return Go::Stay;
        }
        if let Some(go) = self.use_online(control, services) {
            return go;
        }
        match (control, self.phase()) {
            (Control::Play(action), Phase::Running) => self.game.press(source, seat, action),
            (Control::Restart | Control::PlayAgain, _) => return self.again(services),
            (Control::Pause, Phase::Paused) if !self.is_counting_in() => {
                return self.resume(services);
            }
            (Control::Pause, _) => self.pause(services),
            (Control::Hint, Phase::Running) if self.has_a_record_at_stake() => {
                return ask_first(Message::Control(control), Some(source));
            }
            (Control::Hint, Phase::Running) => self.hint.toggle(&mut self.game.session),
            (Control::Review, Phase::Ended) => return self.review(services),
            (Control::Menu, _) => {
                let mut menu = Menu::new(self.id(), &self.game.session, services);
                menu.can_undo_restart = self.can_undo_restart();
                if let Activity::Drill(drill) = &self.activity {
                    menu.over = OpenedOver::Drill(drill.puzzle().cloned().map(Box::new));
                }
                return Go::open(menu);
            }
            (Control::Mute, _) => {
                services.settings.muted = !services.settings.muted;
                services.tell(if services.settings.muted {
                    Text::SoundOff
                } else {
                    Text::SoundOn
                });
            }
            (Control::Play(_) | Control::Hint | Control::Review | Control::Skip, _) => {}
        }
        Go::Stay
    }
}
