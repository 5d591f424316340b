//! Opening Inside beside the game, and passing it its keys and buttons.

use super::Solo;
use crate::app::inside::{Command, Inside, Speed};
use crate::app::keymap::KeyMap;
use crate::app::playing::Message;
use crate::app::services::Services;
use crate::frame::paint::Size;
use crate::ui::{ScreenPage, Source};

/// A narrower window has Inside's buttons in two rows.
const ONE_ROW: f32 = 620.0;
const ROW_HEIGHT: f32 = 53.0;

/// The window, less Inside's buttons.
pub fn above_the_buttons((w, h): Size) -> Size {
    let rows = if w < ONE_ROW { 2.0 } else { 1.0 };
    (w, (h - rows * ROW_HEIGHT - 7.0).max(1.0))
}

impl Solo {
    pub fn open_inside(&mut self, speed: Speed) {
        if Inside::is_offered_in(self.setup().edition) {
            self.inside = Some(Inside::new(&mut self.table, speed));
            self.table.room = Some(|window| Inside::room_for_the_game(above_the_buttons(window)));
        }
    }

    pub fn command_inside(&mut self, command: Command) {
        match &mut self.inside {
            Some(inside) if command != Command::Close => inside.obey(command, &mut self.table),
            _ => {
                self.inside = None;
                self.table.room = None;
                self.table.game.session.take_calls(false);
            }
        }
    }

    /// A key that the game uses stays the game's.
    pub fn command_of(&self, source: Source, services: &Services) -> Option<Command> {
        let is_free = KeyMap::new(self.setup(), services)
            .controls(source)
            .is_empty();
        match source {
            Source::Key(key)
                if is_free && self.inside.is_some() && self.table.opening.is_none() =>
            {
                Inside::command_of(key)
            }
            _ => None,
        }
    }

    pub fn add_buttons_of_inside(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let Some(inside) = &self.inside else {
            return;
        };
        let [speeds, steps] = inside.buttons(Message::Inside, services);
        page.begin_footer();
        if services.device.area.0 < ONE_ROW {
            page.row(steps);
            page.row(speeds);
        } else {
            page.row(steps.into_iter().chain(speeds));
        }
    }
}
