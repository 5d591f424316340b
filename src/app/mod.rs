//! The whole program, less its window: inputs and the time go in, a picture and requests come out.
//!
//! It is a stack of screens, with the game in play at the bottom.

mod cards;
mod content;
mod finishing;
mod input;
mod inside;
pub mod intake;
mod keymap;
mod keys;
mod ladder;
mod launch;
mod live;
mod notices;
mod online;
mod playing;
mod reviewing;
mod screen;
mod screens;
mod services;
mod sharing;
mod stack;
mod table;
pub mod tasks;

pub use content::Content;
pub use input::{Input, Outcome};
pub use launch::{HistoryState, Launch};
pub use services::{Platform, Request};
#[cfg(not(target_arch = "wasm32"))]
pub use sharing::Part;

use crate::frame::paint::{Canvas, Grid, Rect, Size, rect};
use crate::frame::{self, Look};
use crate::game::Millis;
use crate::store::Host;
use crate::ui::{Key, Pointer, PointerPhase, Source, TapGuard};
use crate::words::Lang;
use std::rc::Rc;

use playing::{Drill, GameScreen, Online};
use screen::{Go, Open, Screen};
use services::Services;
use table::Table;

/// A longer gap between frames is a stalled or sleeping machine, not time played.
const LONGEST_FRAME: Millis = 1000;
/// In points. On a phone, whose window cannot be made larger, nothing that must be read is smaller.
const MIN_TEXT: f32 = 11.25;
const WIDEST_PHONE: f32 = 450.0;
const SCROLL_PER_NOTCH: f32 = 60.0;
/// Menus keep their natural size between these two windows, and shrink or grow beyond them.
const SMALL_WINDOW: f32 = 360.0;
const LARGE_WINDOW: Size = (600.0, 760.0);
/// It has room for a board and the coach side by side.
const WIDE_WINDOW: Size = (1120.0, 700.0);

pub struct App {
    game: Open<Box<dyn GameScreen>>,
    /// The screens over the game, topmost last.
    over: Vec<Box<Open>>,
    /// The games and screens that this game was started from, topmost last.
    below: Vec<stack::Level>,
    services: Services,
    /// The window in real pixels, and how many of them make one unit of the menus.
    size: Size,
    unit: f32,
    /// Real pixels to a point.
    density: f32,
    last_frame: Option<Millis>,
    guard: TapGuard,
    /// The last tap, for a screen that stays but changes under it.
    last_tap: TapGuard,
    /// How many times the screen on top has changed.
    changes: u64,
}

impl App {
    pub fn new(host: Rc<dyn Host>, platform: Platform, launch: Launch) -> App {
        let mut services = Services::new(host, platform, &launch);
        let (game, go) = launch.open(&mut services);
        let mut app = App {
            game: Open::new(game),
            over: Vec::new(),
            below: Vec::new(),
            services,
            size: (1.0, 1.0),
            unit: 1.0,
            density: 1.0,
            last_frame: None,
            guard: TapGuard::default(),
            last_tap: TapGuard::default(),
            changes: 0,
        };
        app.go(go);
        app
    }

    /// `density` is real pixels to a point.
    pub fn resize(&mut self, (w, h): Size, density: f32) {
        let has_turned = self.last_frame.is_some() && (w < h) != (self.size.0 < self.size.1);
        if has_turned && self.services.device.touch {
            self.pause_and_save();
        }
        self.size = (w.max(1.0), h.max(1.0));
        self.density = density;
        let w = self.size.0 / density;
        let h = self.size.1 / density;
        let shrunk = (w.min(h) / SMALL_WINDOW).min(1.0);
        let grown = (w / LARGE_WINDOW.0).min(h / LARGE_WINDOW.1);
        self.unit = density * shrunk.max(grown);
        self.services.device.area = (self.size.0 / self.unit, self.size.1 / self.unit);
    }

    /// One frame. Inputs carry no time of their own, so a key let go counts from the frame before and a key
    /// pressed counts from this one: a slow frame can shorten a hold, but never turns a tap into a slide.
    pub fn frame(&mut self, now: Millis, inputs: Vec<Input>) {
        let passed = self
            .last_frame
            .map_or(0, |last| now.saturating_sub(last).max(0));
        self.last_frame = Some(now);
        self.services.advance(passed);
        self.guard.advance(passed);
        self.last_tap.advance(passed);
        for input in &inputs {
            self.let_go_early(input);
        }
        let is_live = self.over.is_empty() && self.game.screen.as_a::<Online>().is_some();
        let played = if is_live {
            passed
        } else {
            passed.min(LONGEST_FRAME)
        };
        self.with_top(|top, services| top.screen.tick(played, services));
        for input in inputs {
            self.handle(input);
        }
        let changes = self.changes;
        self.with_top(|top, services| top.screen.end_frame(services));
        self.update_room(now, if is_live { 0 } else { passed });
        if self.changes != changes {
            self.guard.raise(None);
        }
        self.services.end_frame();
    }

    fn let_go_early(&mut self, input: &Input) {
        let game = &mut self.game.screen.table_mut().game;
        match *input {
            Input::Release(source) => game.release(source),
            Input::Pointer(pointer) if pointer.phase.is_last() => {
                game.release(Source::Finger(pointer.id))
            }
            Input::Unfocus | Input::Close => game.release_all(),
            _ => {}
        }
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Press(source) => self.press(source),
            Input::Release(source) => {
                self.services.device.held.retain(|&held| held != source);
                self.with_top(|top, _| top.screen.release(source));
            }
            Input::Pointer(pointer) => self.point(pointer),
            Input::Wheel(notches) => self
                .with_top(|screen, services| screen.scroll(-SCROLL_PER_NOTCH * notches, services)),
            Input::Typed(typed) => self.with_top(|top, _| top.screen.type_in(typed)),
            Input::Paste(text) => self.with_top(|top, services| top.screen.paste(&text, services)),
            Input::Socket(id, event) => {
                if let Some(room) = &mut self.services.online.room {
                    room.hear(id, event);
                }
            }
            Input::Hosting(started) => self.with_top(|_, services| services.begin_hosting(started)),
            Input::Copy => self.copy(),
            Input::Layout(keys) => {
                for (key, typed) in keys {
                    self.services.device.keyboard.learn(key, typed);
                }
            }
            Input::KeysWereNamedByLayout => self.name_stored_keys_by_place(),
            Input::Done(outcome) => sharing::tell_outcome(&outcome, &mut self.services),
            Input::Files(paths) => {
                self.with_top(|_, services| sharing::open_files(paths, services))
            }
            Input::CannotSave(why) => self.services.store.warn(why),
            Input::MayErase(may_erase) => self.services.device.may_erase = may_erase,
            Input::ReducedMotion(is_wanted) => self.services.device.wants_stillness = is_wanted,
            Input::Back => {
                let touch = self.services.device.touch;
                self.handle(Input::Press(Source::Key(Key::Escape)));
                self.handle(Input::Release(Source::Key(Key::Escape)));
                self.services.device.touch = touch;
            }
            Input::Focus => {
                self.services.device.has_focus = true;
                self.services.take_up_changed_settings();
            }
            Input::Unfocus => {
                self.services.device.has_focus = false;
                self.pause_and_save();
            }
            Input::Unload => {
                self.services.save_seat();
                self.pause_and_save();
            }
            Input::Close => {
                if self.services.room().is_some() {
                    self.go(Go::LeaveRoom);
                }
                self.pause_and_save();
                self.services.request(Request::Quit);
            }
        }
    }

    fn point(&mut self, pointer: Pointer) {
        let at = (pointer.at.0 / self.unit, pointer.at.1 / self.unit);
        self.services.device.has_focus |= pointer.phase == PointerPhase::Down;
        if pointer.phase == PointerPhase::Down && self.guard.stops(at) {
            return;
        }
        let changes = self.changes;
        let is_second_tap = self.last_tap.stops(at);
        self.with_top(|top, services| {
            top.point(Pointer { at, ..pointer }, is_second_tap, services)
        });
        if pointer.phase == PointerPhase::Up {
            self.last_tap.raise(Some(at));
        }
        if self.changes != changes {
            self.guard.raise(Some(at));
        }
        self.services.device.touch |= pointer.is_finger;
    }

    /// Lets go of every key, pauses and saves.
    pub fn pause_and_save(&mut self) {
        self.services.device.held.clear();
        (&mut self.game as &mut Open).rest(&mut self.services);
        // An earlier game may still be waiting in memory.
        self.services.store.retry();
        for screen in &mut self.over {
            screen.rest(&mut self.services);
        }
    }

    fn table(&self) -> &Table {
        self.game.screen.table()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let area = self.services.device.area;
        canvas.begin(self.size);
        canvas.theme = self.services.theme;
        if self.is_on_a_phone() {
            canvas.min_text = MIN_TEXT * self.density;
        }
        canvas.fit(rect(0.0, 0.0, self.size.0, self.size.1), area, |canvas| {
            self.top().draw(canvas, &self.services);
            online::draw_count(canvas, &self.services);
            self.services.notices.draw(canvas, self.room_for_notices());
        });
    }

    fn is_on_a_phone(&self) -> bool {
        let device = &self.services.device;
        let is_small = self.size.0.min(self.size.1) < WIDEST_PHONE * self.density;
        device.touch || (device.platform == Platform::Browser && is_small)
    }

    /// The top of a game or a picture, or the room that a page has left for them at its foot.
    fn room_for_notices(&self) -> Rect {
        let (w, h) = self.services.device.area;
        let height = self.services.notices.height(w);
        match self.over.last() {
            None if self.table().room.is_some() => rect(0.0, 0.0, w, h / 2.0),
            None => self.table().toolbar(&self.services).stage,
            Some(screen) => {
                screen
                    .room_for_notices(&self.services)
                    .unwrap_or(rect(0.0, h - height, w, height))
            }
        }
    }

    /// The same picture as characters, for a real terminal.
    pub fn grid(&self) -> Grid {
        let mut grid = self.game.screen.with_view(&self.services, frame::grid);
        if let Some(screen) = self.over.last() {
            grid.clear(grid.size());
            screen.write(&mut grid, &self.services);
        }
        self.services.notices.write(&mut grid);
        grid
    }

    /// The canvas of the game in view, and how much larger than that its window opens.
    pub fn natural_size(&self) -> (Size, f32) {
        if self.game.screen.wants_room() || self.over.iter().any(|open| open.screen.wants_room()) {
            return (WIDE_WINDOW, 1.0);
        }
        let on_top = self
            .over
            .iter()
            .rev()
            .find_map(|open| open.screen.other_game());
        let (setup, has_racer) = match on_top {
            Some(setup) => (setup.clone(), false),
            None => self.game.screen.with_view(&self.services, |view| {
                (view.setup.clone(), view.look.has_racer)
            }),
        };
        let look = Look {
            has_racer,
            ..Look::default()
        };
        let style = frame::style(setup.edition);
        ((style.size)(&setup, look), style.window_scale)
    }

    /// What a reload of the page should come back to.
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    pub fn visit(&self) -> HistoryState {
        let (game, unsaved) = self.game.screen.place();
        let drill = self.game.screen.as_a::<Drill>();
        let lowest = self.over.first().and_then(|open| open.screen.other_game());
        HistoryState {
            game,
            unsaved,
            has_chosen_lang: self.services.has_chosen_lang(),
            is_watching: drill.is_some_and(Drill::is_on_a_shared_puzzle) || lowest.is_some(),
            board: self.top().screen.board_place(),
        }
    }

    /// How many times Back has something to close.
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    pub fn depth(&self) -> usize {
        let below = self.below.iter().map(|level| level.over.len() + 1);
        below.sum::<usize>() + self.over.len()
    }

    pub fn lang(&self) -> Lang {
        self.services.lang()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        self.services.take_requests()
    }

    /// How long until the picture changes by itself: 0 for the next frame, `None` for never.
    pub fn wake(&self) -> Option<Millis> {
        let waits = [
            self.top().screen.wake(&self.services),
            self.services.notices.time_to_next_end(),
            self.services.reviewing.wake(),
            self.services
                .background
                .iter()
                .filter_map(|job| job.wake())
                .min(),
            self.services
                .has_open_room()
                .then_some(online::LONGEST_REST),
        ];
        waits.into_iter().flatten().min()
    }
}

#[cfg(test)]
mod tests;
