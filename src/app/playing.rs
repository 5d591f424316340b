//! The three screens on which a game is played, and what they do alike. Each owns a `Table`.

mod drill;
mod online;
mod solo;

pub use drill::Drill;
pub use online::Online;
pub use solo::{Rival, Solo, Splits, best_game};

use super::finishing::RecordOutcome;
use super::inside::Command;
use super::screen::{Go, KeyPress, Screen};
use super::services::Services;
use super::sharing;
use super::table::Table;
use crate::frame::paint::{Canvas, Point};
use crate::frame::{self, Control, Link, Phase, View};
use crate::game::Millis;
use crate::store::GameId;
use crate::ui::{Pointer, PointerPhase, ScreenPage, Source, Stage};
use serde::{Deserialize, Serialize};
use std::any::Any;

pub trait GameScreen: Any {
    fn table(&self) -> &Table;

    fn table_mut(&mut self) -> &mut Table;

    /// Adds what is its own to the table's view, and passes that on.
    fn show(&self, view: View, services: &Services, then: &mut dyn FnMut(&View));

    /// What it draws beside the game.
    fn draw_beside(&self, _canvas: &mut Canvas, _services: &Services) {}

    /// A control that is not a move, a pause or the sound. `source` is the key or the finger.
    fn use_control(&mut self, control: Control, source: Source, services: &mut Services) -> Go;

    fn answer(&mut self, request: Ask, services: &mut Services) -> Go;

    fn pass_time(&mut self, passed: Millis) {
        self.table_mut().tick(passed);
    }

    /// A frame's work, after its keys.
    fn update(&mut self, services: &mut Services) -> Go;

    fn save(&mut self, _services: &mut Services) {}

    fn resume(&mut self, _services: &mut Services) -> Go {
        self.table_mut().resume();
        Go::Stay
    }

    /// Another game is about to take its place.
    fn leave(&mut self, _services: &mut Services) {}

    /// What a reload of the page comes back to: a stored game, and what the store does not hold.
    fn place(&self) -> (GameId, Option<Unsaved>) {
        (GameId::default(), None)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Unsaved {
    Drill(drill::DrillPlace),
    /// A finished game, which is among the replays.
    Results {
        standing: RecordOutcome,
        race: Option<(String, bool)>,
    },
}

/// What the menu and the results can ask of a game.
#[derive(Clone, Copy)]
pub enum Ask {
    Watch,
    Review,
    Results,
    CopyBoard,
    UndoRestart,
    /// Zen has no end of its own.
    End,
}

#[derive(Clone)]
pub enum Message {
    Control(Control),
    Pointer(Pointer),
    Ask(Ask),
    Inside(Command),
    /// The player knows that this costs the record.
    Anyway(Box<Message>),
}

impl From<Ask> for Message {
    fn from(request: Ask) -> Message {
        Message::Ask(request)
    }
}

fn copy_board(table: &Table, services: &mut Services) -> Go {
    sharing::copy_board(table.play().well(), services);
    Go::Stay
}

impl dyn GameScreen {
    pub fn as_a<Kind: GameScreen>(&self) -> Option<&Kind> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn as_a_mut<Kind: GameScreen>(&mut self) -> Option<&mut Kind> {
        (self as &mut dyn Any).downcast_mut()
    }

    pub fn with_view<T>(&self, services: &Services, mut then: impl FnMut(&View) -> T) -> T {
        let mut result = None;
        self.table().with_view(services, |view| {
            self.show(view, services, &mut |view| result = Some(then(view)));
        });
        result.expect("every screen shows its view")
    }

    fn draw_all(&self, canvas: &mut Canvas, services: &Services) {
        let toolbar = self.table().toolbar(services);
        let draw = |canvas: &mut Canvas| {
            self.with_view(services, |view| frame::draw(canvas, toolbar.stage, view))
        };
        match self.table().room {
            Some(_) => canvas.in_miniature(draw),
            None => draw(canvas),
        }
        self.table().pointers.draw(canvas, &toolbar, services);
        self.draw_beside(canvas, services);
    }

    /// Only a skin knows where it puts its prompts, so it draws a frame that is not shown.
    fn link_at(&self, at: Point, services: &Services) -> Option<Link> {
        let mut canvas = Canvas::default();
        canvas.begin(services.device.area);
        self.draw_all(&mut canvas, services);
        canvas.link_at(at)
    }

    fn obey(&mut self, control: Option<Control>, source: Source, services: &mut Services) -> Go {
        match control {
            None => {}
            Some(Control::Mute) => services.toggle_sound(),
            Some(Control::Pause) if self.table().is_paused() => return self.resume(services),
            Some(Control::Pause) if !self.table().can_pause => {}
            Some(Control::Pause) => {
                self.table_mut().pause();
                self.save(services);
            }
            Some(control) => return self.use_control(control, source, services),
        }
        Go::Stay
    }
}

impl Screen for Box<dyn GameScreen> {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let stage = Stage::new(|canvas, _| self.draw_all(canvas, services));
        let mut page = ScreenPage::new();
        page.stage = Some(stage.takes_pointers(|pointer, _| Message::Pointer(pointer)));
        if let Some(solo) = self.as_a::<Solo>() {
            solo.add_buttons_of_inside(&mut page, services);
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Control(control) => self.obey(Some(control), Source::Finger(0), services),
            Message::Ask(request) => self.answer(request, services),
            Message::Anyway(message) => match self.as_a_mut::<Solo>() {
                Some(solo) => solo.do_anyway(*message, services),
                None => Go::Stay,
            },
            Message::Inside(command) => {
                if let Some(solo) = self.as_a_mut::<Solo>() {
                    solo.command_inside(command);
                }
                Go::Stay
            }
            Message::Pointer(pointer) => {
                let mut link = None;
                if pointer.phase == PointerPhase::Up && self.table().phase() != Phase::Running {
                    link = self.link_at(pointer.at, services);
                }
                let size = self.with_view(services, |view| view.size());
                let control = self.table_mut().point(pointer, size, link, services);
                self.obey(control, Source::Finger(pointer.id), services)
            }
        }
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let for_inside = self
            .as_a::<Solo>()
            .and_then(|solo| solo.command_of(key.source, services));
        if let Some(command) = for_inside {
            return Some(self.handle(Message::Inside(command), services));
        }
        if key.repeats {
            return Some(Go::Stay);
        }
        let control = self.table_mut().press_key(key.source, services);
        Some(self.obey(control, key.source, services))
    }

    fn release(&mut self, source: Source) {
        self.table_mut().game.release(source);
    }

    fn tick(&mut self, passed: Millis, _: &mut Services) {
        self.pass_time(passed);
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        self.update(services)
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        self.table().wake()
    }

    fn wants_room(&self) -> bool {
        self.table().room.is_some()
    }

    fn rest(&mut self, services: &mut Services) {
        self.table_mut().pointers.forget();
        self.table_mut().pause();
        self.save(services);
    }
}
