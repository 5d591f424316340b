//! The game in a desktop window.

use super::audio::Speaker;

use super::complain;
use super::files;
use super::files::Files;
use super::pads::Pads;
use super::signals::Signals;
use super::waker::Waker;
use crate::app::{App, Launch, Request, Venue};
use crate::error::Error;
use crate::frame::paint::Size;
use crate::game::Millis;
use crate::platform::window::{self, Shell};
use crate::ui::{Input, Key, Outcome, Source};
use macroquad::miniquad::window as system;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// No window opens higher than this many points, unless it is asked to.
const TALLEST: f32 = 700.0;
/// Where nothing else limits the frame rate.
const SHORTEST_FRAME: Duration = Duration::from_micros(4166);

/// X11 does not tell macroquad when a window is uncovered, so even a still picture is drawn this often.
const REPAINT: Duration = Duration::from_secs(2);
/// Input that comes during a frame does not wake the loop, so after input there is one more frame.
const AFTER_INPUT: Duration = Duration::from_millis(40);

pub fn play(launch: Launch, scale: Option<f32>) -> Result<(), Error> {
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        return Err(Error::NoDisplay);
    }
    // macroquad panics if it cannot open a window.
    let usual_hook = std::panic::take_hook();
    let app = Rc::new(RefCell::new(App::new(
        Box::new(Files::new()),
        Venue::Desktop,
        launch,
    )));
    let lang = app.borrow().lang();
    std::panic::set_hook(Box::new(move |panic| {
        let has_display = !panic.to_string().contains("XOpenDisplay");
        let why = if has_display {
            Error::NoOpenGl
        } else {
            Error::NoDisplay
        };
        complain(&format!("fangkuai: {}", lang.error(&why)));
        std::process::exit(1);
    }));
    let start = Instant::now();
    let size = natural_size(&app.borrow(), scale, 1.0);
    window::open(app.clone(), size, move || {
        std::panic::set_hook(usual_hook);
        Desktop::new(start, scale)
    });
    app.borrow_mut().put_away();
    Ok(())
}

fn natural_size(app: &App, scale: Option<f32>, density: f32) -> Size {
    let ((w, h), usual_scale) = app.natural_size();
    let scale = scale.unwrap_or(usual_scale.min(TALLEST / h) * density);
    ((w * scale).round(), (h * scale).round())
}

#[cfg(target_os = "linux")]
fn waker() -> Option<Waker> {
    let x11 = super::x11::X11::connect()?;
    Some(Waker::start(move || x11.knock()))
}

#[cfg(not(target_os = "linux"))]
fn waker() -> Option<Waker> {
    None
}

struct Desktop {
    start: Instant,
    frame_start: Instant,
    scale: Option<f32>,
    /// The size that we last gave the window. Once the player has chosen another, it is left alone.
    given_size: Size,
    is_full_screen: bool,
    /// Going full screen loses the focus for a moment, which is no reason to pause.
    switched_at: Option<Instant>,
    pending: Vec<Input>,
    had_input: bool,

    speaker: Speaker,
    pads: Pads,
    waker: Option<Waker>,
    signals: Signals,
}

impl Desktop {
    fn new(start: Instant, scale: Option<f32>) -> Desktop {
        // On macOS the loop never returns, so closing has to be seen from inside it.
        if cfg!(target_os = "macos") {
            macroquad::input::prevent_quit();
        }
        let waker = waker();
        Desktop {
            start,
            frame_start: start,

            scale,
            given_size: system::screen_size(),
            is_full_screen: false,
            switched_at: None,
            pending: Vec::new(),
            had_input: false,
            speaker: Speaker::default(),
            signals: Signals::catch().unwrap_or_default(),
            pads: Pads::start(waker.clone()),
            waker,
        }
    }

    fn fit_window(&mut self, app: &App) {
        // macOS sizes windows in points, and the others in pixels.
        let density = system::dpi_scale();
        let in_points = cfg!(target_os = "macos");
        let (w, h) = natural_size(app, self.scale, if in_points { 1.0 } else { density });
        let pixels = if in_points {
            (w * density, h * density)
        } else {
            (w, h)
        };
        if pixels != self.given_size
            && system::screen_size() == self.given_size
            && !self.is_full_screen
        {
            system::set_window_size(w as u32, h as u32);
            self.given_size = pixels;
        }
    }
}

impl Shell for Desktop {
    fn now(&self) -> Millis {
        self.frame_start.duration_since(self.start).as_millis() as Millis
    }

    fn gather(&mut self, inputs: &mut Vec<Input>) {
        // A fast mouse could ask for a thousand frames a second.
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.frame_start.elapsed()));
        self.frame_start = Instant::now();
        if let Some(waker) = &self.waker {
            waker.wake_at(self.frame_start + REPAINT);
        }
        if inputs.contains(&Input::Unfocus)
            && self
                .switched_at
                .is_some_and(|at| at.elapsed() < Duration::from_millis(700))
        {
            inputs.retain(|input| *input != Input::Unfocus);
            inputs.extend(Key::ALL.iter().map(|&key| Input::Release(Source::Key(key))));
        }
        inputs.append(&mut self.pending);
        self.pads.gather(inputs);
        self.had_input = !inputs.is_empty();
        self.signals.set_all_saved(false);
        if macroquad::input::is_quit_requested() || self.signals.take_ending().is_some() {
            inputs.push(Input::Close);
        }
        for file in macroquad::prelude::get_dropped_files().into_iter().take(1) {
            let name = file
                .path
                .as_deref()
                .and_then(|path| path.file_name())
                .unwrap_or_default()
                .to_string_lossy()
                .into();
            inputs.push(Input::File {
                name,
                bytes: file.bytes.ok_or(Error::Unreadable),
            });
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Quit => system::order_quit(),
            Request::FullScreen => {
                self.is_full_screen = !self.is_full_screen;
                self.switched_at = Some(Instant::now());
                system::set_fullscreen(self.is_full_screen);
            }
            Request::Sound(cue, volume) => self.speaker.play(cue.samples(volume)),
            Request::Copy(text) => {
                system::clipboard_set(&text);
                self.pending.push(Input::Done(Outcome::Copied));
            }
            Request::Download { name, text } => {
                let outcome = match files::export(&name, &text) {
                    Ok(path) => Outcome::Exported(path.display().to_string()),
                    Err(why) => Outcome::NotExported(why),
                };
                self.pending.push(Input::Done(outcome));
            }
            Request::Paste => self
                .pending
                .push(Input::Paste(system::clipboard_get().unwrap_or_default())),
            Request::Log(notice) => complain(&format!("fangkuai: {notice}")),
            Request::CopyLink(_) | Request::PickFile => {}
        }
    }

    fn rest(&mut self, app: &App) {
        self.fit_window(app);
        // A still screen may not be woken to see a signal, and has nothing to save.
        self.signals.set_all_saved(app.wake() != Some(0));
        let wait = self
            .pending
            .first()
            .map(|_| 0)
            .or(app.wake())
            .map(|wait| Duration::from_millis(wait as u64));
        let is_moving = wait == Some(Duration::ZERO);
        let next_frame = self.frame_start + SHORTEST_FRAME;
        match &self.waker {
            _ if is_moving => system::schedule_update(),
            // Waiting for the waker instead of sleeping lets a key start its frame at once.
            Some(waker) => {
                let longest = if self.had_input { AFTER_INPUT } else { REPAINT };
                waker.wake_at(
                    next_frame.max(self.frame_start + wait.unwrap_or(longest).min(longest)),
                );
            }
            None if wait.is_some() || self.pads.need_polling() => {
                let frame = if is_moving {
                    SHORTEST_FRAME
                } else {
                    AFTER_INPUT
                };
                std::thread::sleep(frame.saturating_sub(self.frame_start.elapsed()));
                system::schedule_update();
            }
            None => {}
        }
    }
}
