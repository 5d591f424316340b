//! What is shown of the game in play.

use super::{Activity, Playing, RecordOutcome, Toolbar};
use crate::app::keymap::KeyMap;
use crate::app::services::Services;
use crate::frame::paint::theme::CARD;
use crate::frame::paint::{Canvas, Grid, Ink, Rect, rect, wrap};
use crate::frame::{self, Look, Phase, Teaching, View};
use crate::net::Room;
use crate::play::Setup;
use crate::words::Text;

/// The room for a line on how things stand with a friend.
const STATUS_HEIGHT: f32 = 26.0;

impl Playing {
    pub(super) fn with_view<T>(&self, services: &Services, then: impl FnOnce(&View) -> T) -> T {
        let key_map = KeyMap::new(self.setup(), services);
        let mut racer = None;
        let mut teaching = None;
        match &self.activity {
            Activity::Game | Activity::Round(_) => {}
            Activity::Drill(drill) => {
                teaching = Some(drill.teaching(self.play().well(), &key_map, services));
            }
            Activity::Fumen(lesson) => teaching = self.page_of(lesson, services.lang()),
            Activity::Race(race) => racer = Some((&race.racer, race.rival.name())),
        }
        let hint = self.hint.block().filter(|_| teaching.is_none());
        let needs_hold = hint.is_some_and(|hint| hint.kind != self.play().well().block().kind);
        let teaching = teaching.or(needs_hold.then(|| Teaching {
            caption: services.text(Text::HoldFirst),
            ..Teaching::default()
        }));
        let split = self.splits.against(&self.best_splits).last();
        let own = self.game.view(services.lang());
        let shown = services
            .room()
            .and_then(Room::shown)
            .filter(|_| self.is_in_a_round());
        then(&View {
            setup: shown.map_or(own.setup, |_| self.shown_setup()),
            play: shown.unwrap_or(own.play),
            names: &services.names_in(shown.map_or(own.setup, |_| self.shown_setup())),
            racer,
            is_drill: self.is_a_drill(),
            teaching: teaching.as_ref(),
            split: split.and_then(|(rows, _, behind)| Some((rows, behind?))),
            hides_pieces: self.is_between_tries(),
            phase: self.phase(),
            look: Look {
                has_racer: self.is_racing(),
                ..services.look()
            },
            keys: &|seat, control| key_map.labels(seat, control),
            hint,
            new_best: self.saver.standing == Some(RecordOutcome::NewBest),
            remark: self.saver.standing.and_then(RecordOutcome::remark),
            speed_on_offer: self.can_choose_speed().then(|| self.speed()),
            shows_gestures: self.shows_gestures(services),
            countdown: self.countdown(),
            is_counting_in: self.is_counting_in(),
            is_hidden: self.is_hidden(),
            ..own
        })
    }

    pub(super) fn shows_gestures(&self, services: &Services) -> bool {
        services.device.touch
            && !services.settings.touch_buttons
            && services.settings.gesture_help
            && self.style().has_gesture_help
            && self.setup().is_person(0)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, services: &Services) {
        let toolbar = self.toolbar(services);
        self.with_view(services, |view| frame::draw(canvas, toolbar.stage, view));
        self.pointers.draw(canvas, &toolbar, services);
        if self.is_online() {
            draw_room_status(canvas, toolbar.stage, services);
        }
    }

    /// With every seat that is drawn.
    pub fn shown_setup(&self) -> &Setup {
        match &self.activity {
            Activity::Round(both) => both,
            _ => self.setup(),
        }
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
        let mut toolbar = Toolbar::new(self, phase, services);
        if self.is_online() {
            toolbar.stage.y += STATUS_HEIGHT;
            toolbar.stage.h = (toolbar.stage.h - STATUS_HEIGHT).max(1.0);
        }
        toolbar
    }
}

/// Above the stage. A long one hangs down over it.
fn draw_room_status(canvas: &mut Canvas, stage: Rect, services: &Services) {
    let Some((status, colour)) = services.room_status() else {
        return;
    };
    let ink = Ink::new(13.0, colour).within(stage.w - 32.0);
    let lines = wrap(&status, ink);
    let width = lines
        .iter()
        .map(|line| ink.measure(line))
        .fold(0.0, f32::max)
        + 24.0;
    let height = lines.len() as f32 * ink.line_height() + 4.0;
    let card = rect(
        stage.centre().0 - width / 2.0,
        stage.y - STATUS_HEIGHT + 3.0,
        width,
        height,
    );
    canvas.card(card, 10.0, CARD);
    canvas.paragraph((card.x + 12.0, card.y + 4.5), &status, ink);
}
