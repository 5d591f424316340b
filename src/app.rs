//! The whole program, less its window: inputs and the time go in, a picture and requests come out.

mod bindings;
mod context;
mod drawing;
mod input;
mod keeping;
mod keyboard;
mod launch;
mod layer;
mod page;
mod pointer;
mod records;
mod screens;
mod settings;
mod sharing;
pub mod sound;
mod store;
mod table;
mod toolbar;
mod touch;

pub use context::{Request, Venue};
pub use input::{Button, Input, Key, Pointer, Source, Stage};
pub use launch::Launch;
#[cfg(feature = "workshop")]
pub use settings::{Settings, file as settings_file};
pub use store::Host;

use crate::editions::Edition;
use crate::frame::paint::Size;
use crate::frame::{self, Phase};
use crate::game::Millis;
use crate::lang::Lang;
use context::{Context, Go};
use layer::Layer;
use screens::Results;

/// A longer gap between frames is a stalled or sleeping machine, not time played.
const LONGEST_FRAME: Millis = 1000;
/// How long the end of a `modern` game stays in view before its results.
const BEFORE_RESULTS: Millis = 1100;

pub struct App {
    context: Context,
    /// The screens over the game, topmost last.
    layers: Vec<Layer>,
    held: Vec<Source>,
    pointers: pointer::Pointers,
    /// In real pixels, and how many of them make one unit of the menus.
    size: Size,
    unit: f32,
    last_frame: Option<Millis>,
}

impl App {
    pub fn new(host: Box<dyn Host>, venue: Venue, launch: Launch) -> App {
        let context = launch::open(host, venue, launch);
        let (layers, held, pointers) = Default::default();
        let mut app = App {
            context,
            layers,
            held,
            pointers,
            size: (1.0, 1.0),
            unit: 1.0,
            last_frame: None,
        };
        app.navigate();
        app
    }

    /// `density` is real pixels to a point.
    pub fn resize(&mut self, (w, h): Size, density: f32) {
        self.size = (w.max(1.0), h.max(1.0));
        let w = self.size.0 / density;
        let h = self.size.1 / density;
        // Menus keep their natural size, shrink in a small window and grow in a large one.
        self.unit = density * (w.min(h) / 380.0).min(1.0).max((w / 600.0).min(h / 760.0));
        self.context.narrow = w < 0.72 * h;
    }

    /// The edition in view, and the size of its canvas.
    pub fn shown(&self) -> (Edition, Size) {
        let on_top = self
            .layers
            .iter()
            .rev()
            .find_map(|layer| layer.screen.setup());
        let setup = on_top.unwrap_or(self.context.table.setup());
        (
            setup.edition,
            frame::size(setup.edition, setup.players, false).0,
        )
    }

    pub fn lang(&self) -> Lang {
        self.context.lang()
    }

    pub fn title(&self) -> &'static str {
        self.lang().pick("俄罗斯方块", "Fangkuai")
    }

    /// One frame. Inputs carry no time of their own, so a key let go counts from the frame before and a key
    /// pressed counts from this one: a slow frame can shorten a hold, but never turns a tap into a slide.
    pub fn frame(&mut self, now: Millis, inputs: Vec<Input>) {
        let passed = self
            .last_frame
            .replace(now)
            .map_or(0, |last| now.saturating_sub(last).max(0));
        self.context.now += passed.min(60_000);
        for input in &inputs {
            match *input {
                Input::Release(source) => self.context.table.release(source),
                Input::Pointer(Pointer {
                    id,
                    stage: Stage::Up | Stage::Cancel,
                    ..
                }) => {
                    self.context.table.release(Source::Finger(id));
                }
                Input::Unfocus | Input::Close => self.context.table.release_all(),
                _ => {}
            }
        }
        let passed = passed.min(LONGEST_FRAME);
        match self.layers.last_mut() {
            Some(layer) => layer.screen.tick(passed, &mut self.context),
            None => self.context.table.run_clock(passed),
        }
        for input in inputs {
            self.take(input);
            self.navigate();
        }
        self.context.finish_frame();
        if self.layers.is_empty() && self.context.table.results_are_due(BEFORE_RESULTS) {
            self.layers
                .push(Layer::new(Box::new(Results::new(&self.context))));
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Press(source) => self.press(source),
            Input::Release(source) => self.release(source),
            Input::Pointer(pointer) => self.point(pointer),
            Input::Wheel(notches) => self.scroll(-60.0 * notches),
            Input::Paste(text) => self.context.paste(&text),
            Input::Copy => self.context.copy_board(),
            Input::File { name, bytes } => self.context.open_replay(&name, bytes),
            Input::Unfocus => self.put_away(),
            Input::Close => {
                self.put_away();
                self.context.requests.push(Request::Quit);
            }
        }
    }

    /// Lets go of every key, pauses and saves.
    pub fn put_away(&mut self) {
        self.held.clear();
        self.pointers.forget();
        for layer in &mut self.layers {
            layer.screen.rest();
        }
        self.context.table.pause();
        self.context.save();
    }

    /// Goes where the last input asked to go.
    fn navigate(&mut self) {
        let Some(go) = self.context.go.take() else {
            return;
        };
        self.pointers.forget();
        for layer in &mut self.layers {
            layer.screen.rest();
        }
        match go {
            Go::Open(screen) => {
                self.context.table.pause();
                self.context.save();
                // Opening files one after another would otherwise pile up screens without end.
                self.layers.truncate(8);
                self.layers.push(Layer::new(screen));
            }
            Go::Back if self.layers.len() > 1 => self.layers.truncate(self.layers.len() - 1),
            Go::Back
                if self
                    .layers
                    .pop()
                    .is_some_and(|layer| layer.screen.resumes()) =>
            {
                self.context.table.resume()
            }
            Go::Back | Go::Game => self.layers.clear(),
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.context.requests)
    }

    /// How long until the picture changes by itself: 0 for the next frame, `None` for never.
    pub fn wake(&self) -> Option<Millis> {
        let table = &self.context.table;
        let moving = match self.layers.last() {
            Some(layer) => layer.screen.is_moving(),
            None => table.phase() == Phase::Running || table.is_settling(),
        };
        let timers = [
            self.context.next_toast_end(),
            self.pointers.menu_button_until,
        ]
        .into_iter()
        .flatten();
        let soonest = timers
            .map(|time| time - self.context.now)
            .filter(|&wait| wait > 0)
            .min();
        if moving { Some(0) } else { soonest }
    }
}

#[cfg(test)]
mod tests;
