//! The game in a desktop window.

use super::audio::Speaker;
use super::clipboard::Clipboard;
use super::files::{self, Files};
use super::fonts::InstalledFonts;
use super::hosting::Hosting;
use super::signals::Signals;
use super::sizing::{Sizing, wanted_size};
use super::socket::Socket;
use super::system::System;
use super::waker::{Mailbox, Waker};
use super::{given, opening, pads, warn};
use crate::app::{App, Input, Launch, Outcome, Platform, Request};
use crate::error::Error;
use crate::frame::paint::use_system_font;
use crate::game::Millis;
use crate::listed::Listed;
use crate::platform::window::{self, Shell};
use crate::ui::{Key, Source};
use macroquad::miniquad::window::{order_quit, schedule_update};
use rfd::FileDialog;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// Where nothing else limits the frame rate.
const SHORTEST_FRAME: Duration = Duration::from_micros(4166);
/// Input that comes during a frame does not wake the loop, so after input or a resize there is one more frame.
const AFTER_INPUT: Duration = Duration::from_millis(40);

/// rfd answers Cancel at once where the system has no file chooser. No person is this quick.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

pub fn play(launch: Launch, scale: Option<f32>) -> Result<(), Error> {
    let lacks_display = std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty());
    if cfg!(target_os = "linux") && lacks_display {
        return Err(Error::NoDisplay);
    }
    let start = Instant::now();
    let launch = Launch {
        lacks_address: page_address().is_empty(),
        ..launch
    };
    let app = App::new(Rc::new(Files::new()), Platform::Desktop, launch);
    let has_opened = opening::watch(app.lang());
    // The screen is not known until the window is open, and it is fitted then.
    let size = wanted_size(app.natural_size(), scale, 1.0, (f32::MAX, f32::MAX));
    let app = Rc::new(RefCell::new(app));
    window::open(app.clone(), size, move || {
        has_opened();
        use_system_font(InstalledFonts::default());
        Desktop::new(start, scale)
    });
    app.borrow_mut().pause_and_save();
    Ok(())
}

/// What a link begins with. With nothing, it is only a link's end, which the game takes as a paste.
fn page_address() -> String {
    let when_built = option_env!("FANGKUAI_PAGE").unwrap_or_default();
    std::env::var("FANGKUAI_PAGE").unwrap_or(when_built.into())
}

struct Desktop {
    start: Instant,
    frame_start: Instant,
    had_input: bool,
    /// Without it there is no waker either, and the loop polls.
    system: Option<System>,
    waker: Option<Waker>,
    mailbox: Mailbox,
    mail: Receiver<Input>,
    sizing: Sizing,
    speaker: Speaker,
    clipboard: Clipboard,
    signals: Signals,
    socket: Socket,
    hosting: Option<Hosting>,
}

impl Desktop {
    fn new(start: Instant, scale: Option<f32>) -> Desktop {
        let system = System::attach();
        let waker = system.as_ref().map(|system| Waker::start(system.knocker()));
        let (mailbox, mail) = Mailbox::new(waker.clone());
        #[cfg(target_os = "linux")]
        if let Some(system) = &system {
            system.take_drops(mailbox.clone());
        }
        pads::start(mailbox.clone());
        super::motion::ask(mailbox.clone());
        let post = mailbox.clone();
        Desktop {
            socket: Socket::new(move |id, event| post.post(Input::Socket(id, event))),
            hosting: None,
            start,
            frame_start: start,
            had_input: false,
            system,
            waker,
            clipboard: Clipboard::start(mailbox.clone()),
            mailbox,
            mail,
            sizing: Sizing::new(scale),
            speaker: Speaker::default(),
            signals: Signals::catch().unwrap_or_default(),
        }
    }

    /// On a thread of its own, so that the game goes on meanwhile.
    fn pick(&self, ask: fn(FileDialog) -> Option<Vec<PathBuf>>) {
        let mailbox = self.mailbox.clone();
        std::thread::spawn(move || {
            let asked = Instant::now();
            match ask(FileDialog::new()) {
                Some(paths) => mailbox.post(Input::Files(given::with_folders_opened(paths))),
                None if asked.elapsed() < QUICKEST_CANCEL => {
                    mailbox.post(Input::Done(Outcome::NoFileChooser))
                }
                None => {}
            }
        });
    }

    fn shortest_frame(&self) -> Duration {
        self.system
            .as_ref()
            .and_then(System::frame_time)
            .unwrap_or(SHORTEST_FRAME)
    }

    fn sleep_out(&self, frame: Duration) {
        std::thread::sleep(frame.saturating_sub(self.frame_start.elapsed()));
    }
}

impl Shell for Desktop {
    fn now(&self) -> Millis {
        self.frame_start.duration_since(self.start).as_millis() as Millis
    }

    fn gather(&mut self, inputs: &mut Vec<Input>) {
        // A fast mouse could ask for a thousand frames a second.
        self.sleep_out(self.shortest_frame());
        self.frame_start = Instant::now();
        if let Some(waker) = &self.waker {
            waker.wake_at(self.frame_start + System::LONGEST_REST);
        }
        let dropped = macroquad::prelude::get_dropped_files();
        if !dropped.is_empty() {
            let paths = dropped.into_iter().filter_map(|file| file.path);
            inputs.push(Input::Files(paths.collect()));
        }
        if let Some(system) = &mut self.system {
            system.gather(inputs);
        }
        // Going full screen loses the focus for a moment, which is no reason to pause.
        if inputs.contains(&Input::Unfocus) && self.sizing.is_switching() {
            inputs.retain(|input| *input != Input::Unfocus);
            inputs.extend(Key::ALL.iter().map(|&key| Input::Release(Source::Key(key))));
        }
        self.clipboard.start_frame();
        inputs.extend(self.mail.try_iter());
        self.had_input = self.sizing.has_changed() || !inputs.is_empty();
        self.signals.set_all_saved(false);
        if macroquad::input::is_quit_requested() || self.signals.take_ending().is_some() {
            inputs.push(Input::Close);
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Quit => {
                self.socket.finish();
                order_quit();
            }
            Request::Socket(command) => self.socket.execute(command),
            Request::Host(room) => {
                let started = Hosting::start(&room).map(|(hosting, invitation)| {
                    self.hosting = Some(hosting);
                    invitation
                });
                self.mailbox.post(Input::Hosting(started));
            }
            Request::StopHosting => self.hosting = None,
            Request::CopyLink(fragment) => self.clipboard.copy(page_address() + &fragment),
            Request::FullScreen => self.sizing.toggle_full_screen(self.system.as_ref()),
            Request::Sound(cue, volume) => self.speaker.play(cue.samples(volume)),
            Request::Copy(text) => self.clipboard.copy(text),
            Request::Paste { .. } => self.clipboard.paste(),
            Request::Download { name, text } => {
                let outcome = match files::export(&name, &text) {
                    Ok(path) => Outcome::Exported(path.display().to_string()),
                    Err(why) => Outcome::NotExported(why),
                };
                self.mailbox.post(Input::Done(outcome));
            }
            Request::Log(notice) => warn(&notice),
            Request::PickFiles => self.pick(|dialog| dialog.pick_files()),
            Request::PickFolder => self.pick(|dialog| dialog.pick_folders()),
            Request::KeepStorage | Request::SaveSeat(_) => {}
        }
    }

    fn rest(&mut self, app: &App) {
        if let Some(system) = &self.system {
            self.sizing.fit(app, system);
        }
        // A still screen may not be woken to see a signal, and has nothing to save.
        self.signals.set_all_saved(app.wake() != Some(0));
        let wait = app.wake().map(|wait| Duration::from_millis(wait as u64));
        match &self.waker {
            _ if wait == Some(Duration::ZERO) => schedule_update(),
            // Waiting for the waker instead of sleeping lets a key start its frame at once.
            Some(waker) => {
                let longest = if self.had_input || self.clipboard.is_waiting() {
                    AFTER_INPUT
                } else {
                    System::LONGEST_REST
                };
                let wait = wait.unwrap_or(longest).min(longest);
                waker.wake_by(self.frame_start + wait.max(self.shortest_frame()));
            }
            None => {
                self.sleep_out(AFTER_INPUT);
                schedule_update();
            }
        }
    }
}
