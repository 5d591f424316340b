//! What is shown of the game in play.

use super::{Playing, Standing, Toolbar};
use crate::app::keymap::KeyMap;
use crate::app::services::Services;
use crate::frame::paint::{Canvas, Grid};
use crate::frame::{self, Phase, Teaching, View};
use crate::words::Text;

impl Playing {
    pub(super) fn with_view<T>(&self, services: &Services, then: impl FnOnce(&View) -> T) -> T {
        let key_map = KeyMap::new(self.setup(), services);
        let teaching = match &self.drill {
            Some(drill) => Some(drill.teaching(self.play().well(), &key_map, services)),
            None => self.page_of_lesson(services.lang()),
        };
        let hint = self.hint.block().filter(|_| teaching.is_none());
        let needs_hold = hint.is_some_and(|hint| hint.kind != self.play().well().block().kind);
        let teaching = teaching.or(needs_hold.then(|| Teaching {
            caption: services.text(Text::HoldFirst),
            ..Teaching::default()
        }));
        let split = self.splits.against(&self.best_splits).last();
        then(&View {
            teaching: teaching.as_ref(),
            split: split.and_then(|(rows, _, behind)| Some((rows, behind?))),
            hides_pieces: self.is_between_tries(),
            phase: self.phase(),
            look: services.look(),
            keys: &|seat, control| key_map.labels(seat, control),
            hint,
            new_best: self.keeper.standing == Some(Standing::NewBest),
            remark: self.keeper.standing.and_then(Standing::remark),
            speed_on_offer: self.can_choose_speed().then(|| self.speed()),
            shows_gestures: self.shows_gestures(services),
            countdown: self.countdown(),
            is_counting_in: self.resuming_in.is_some(),
            is_hidden: self.phase() == Phase::Paused && self.hides_when_paused(),
            ..self.game.view(services.lang())
        })
    }

    pub(super) fn shows_gestures(&self, services: &Services) -> bool {
        services.device.touch
            && services.settings.gesture_help
            && self.style().has_gesture_help
            && self.setup().is_person(0)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, services: &Services) {
        let toolbar = self.toolbar(services);
        self.with_view(services, |view| frame::draw(canvas, toolbar.stage, view));
        self.pointers.draw(canvas, &toolbar, services);
    }

    pub fn grid(&self, services: &Services) -> Grid {
        self.with_view(services, frame::grid)
    }

    pub fn toolbar(&self, services: &Services) -> Toolbar {
        // Just after the end, the buttons under the thumbs stay as they were, and do nothing.
        let phase = if self.has_just_ended() {
            Phase::Running
        } else {
            self.phase()
        };
        Toolbar::new(self.setup(), phase, services)
    }
}
