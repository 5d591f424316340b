//! The browser. `web/page.js` is the other half: it answers each call by name, and queues the page's events.

mod store;
mod workers;

use super::window::{self, Shell, Surface};
use crate::app::{App, HistoryState, Input, Launch, Outcome, Platform, Request};
use crate::error::Error;
use crate::frame::paint::{GlyphBox, SystemFont, use_system_font};
use crate::game::Millis;
use crate::listed::Listed;
use crate::net::{SocketCommand, SocketEvent};
use crate::ui::{Button, Key, Source};
use crate::words::Lang;
use crate::words::Text;
use std::cell::RefCell;
use std::io;
use std::process::ExitCode;
use std::rc::Rc;
use store::BrowserStore;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns the answer's length, or the negated length of an error's message less one.
    fn page_call(name: *const u8, name_length: usize, data: *const u8, data_length: usize)
    -> isize;
    fn page_answer(into: *mut u8);
    fn page_download(name: *const u8, name_length: usize, file: *const u8, file_length: usize);
    fn page_sound(samples: *const f32, count: usize, rate: u32);
    safe fn page_now() -> f64;
}

fn call_for_bytes(name: &str, data: impl AsRef<[u8]>) -> Result<Vec<u8>, Error> {
    let data = data.as_ref();
    // SAFETY: the page reads only the name and the data, and then writes exactly as many bytes as it said it would.
    let length = unsafe { page_call(name.as_ptr(), name.len(), data.as_ptr(), data.len()) };
    let mut answer = vec![0; if length < 0 { !length } else { length } as usize];
    unsafe { page_answer(answer.as_mut_ptr()) };
    if length < 0 {
        Err(page_error(&answer))
    } else {
        Ok(answer)
    }
}

/// The page sends an error as its name, a line feed and its message.
fn page_error(bytes: &[u8]) -> Error {
    let text = String::from_utf8_lossy(bytes);
    let (name, message) = text.split_once('\n').unwrap_or_default();
    let kind = match name {
        "FolderRefused" => return Error::FolderRefused,
        "QuotaExceededError" => io::ErrorKind::StorageFull,
        "SecurityError" | "NotAllowedError" => io::ErrorKind::PermissionDenied,
        "NotFoundError" => io::ErrorKind::NotFound,
        _ => io::ErrorKind::Other,
    };
    io::Error::new(kind, message).into()
}

fn call(name: &str, data: &str) -> String {
    String::from_utf8_lossy(&call_for_bytes(name, data).unwrap_or_default()).into()
}

/// Runs the game in the page.
pub fn run() -> ExitCode {
    let launch = Launch {
        system_lang: Lang::of_locale(&call("language", "")).unwrap_or_default(),
        visit: serde_json::from_str(&call("visit", "")).ok(),
        seat: Some(call("takeSeat", "")).filter(|seat| !seat.is_empty()),
        lacks_address: call("address", "").is_empty(),
        touch: call("hasTouch", "") == "true",
        relay: Some(call("relay", "")).filter(|address| !address.is_empty()),
        ..Launch::from_address(&call("query", ""), &call("fragment", ""))
    };
    use_system_font(BrowserFont);
    let app = App::new(Rc::new(BrowserStore::default()), Platform::Browser, launch);
    window::open(
        Rc::new(RefCell::new(app)),
        (1.0, 1.0),
        BrowserShell::default,
    );
    ExitCode::SUCCESS
}

struct BrowserFont;

impl SystemFont for BrowserFont {
    fn advance(&self, character: char) -> Option<f32> {
        call("measureLetter", &character.to_string()).parse().ok()
    }

    fn draw(
        &self,
        character: char,
        size: f32,
        GlyphBox {
            side,
            left,
            baseline,
        }: GlyphBox,
    ) -> Vec<u8> {
        call_for_bytes(
            "drawLetter",
            format!("{size} {side} {left} {baseline}\n{character}"),
        )
        .unwrap_or_default()
    }
}

/// What the page was last told.
#[derive(Default)]
struct BrowserShell {
    lang: Option<Lang>,
    visit: Option<(HistoryState, usize)>,
    plays_with_ctrl: bool,
}

/// An event is its kind, a name and any data, with a line feed after the first two.
fn input(event: &[u8]) -> Option<Input> {
    let mut parts = event.splitn(3, |&byte| byte == b'\n');
    let kind = parts.next()?;
    let name = String::from_utf8_lossy(parts.next()?);
    let data = parts.next()?;
    let text = || String::from_utf8_lossy(data).into_owned();
    let source = || match name.split_once(' ') {
        Some((pad, button)) => Some(Source::Pad(
            pad.parse().ok()?,
            *Button::ALL.get(button.parse::<usize>().ok()?)?,
        )),
        None => Some(Source::Key(Key::of_platform(&name))),
    };
    let socket = |event| Some(Input::Socket(name.parse().ok()?, event));
    Some(match kind {
        b"press" => Input::Press(source()?),
        b"release" => Input::Release(source()?),
        b"types" => Input::Layout(vec![(Key::of_platform(&name), text().chars().next()?)]),
        b"typed" => Input::Typed(text().chars().next()?),
        b"opened" => socket(SocketEvent::Opened)?,
        b"heard" => socket(SocketEvent::Heard(text()))?,
        b"closed" => socket(SocketEvent::Closed)?,
        b"insecure" => socket(SocketEvent::Failed(Error::PageNeedsTls))?,
        b"unload" => Input::Unload,
        b"back" => Input::Back,
        b"focus" => Input::Focus,
        b"reducedMotion" => Input::ReducedMotion(name == "true"),
        b"paste" => Input::Paste(text()),
        b"copy" => Input::Copy,
        b"copied" => Input::Done(Outcome::Copied),
        b"notCopied" => Input::Done(Outcome::NotCopied),
        b"files" => Input::Files(text().lines().map(Into::into).collect()),
        b"cannotSave" => Input::CannotSave(page_error(data)),
        b"mayErase" => Input::MayErase(name == "true"),
        _ => Input::Unfocus,
    })
}

impl Shell for BrowserShell {
    fn now(&self) -> Millis {
        page_now() as Millis
    }

    fn gather(&mut self, inputs: &mut Vec<Input>) {
        let events = std::iter::from_fn(|| {
            call_for_bytes("nextEvent", "")
                .ok()
                .filter(|event| !event.is_empty())
        });
        inputs.extend(events.filter_map(|event| input(&event)));
    }

    fn serve(&mut self, request: Request) {
        let tell = |name: &str, data: &str| drop(call(name, data));
        match request {
            Request::Sound(cue, volume) => {
                let samples = cue.samples(volume);
                // SAFETY: the page copies this many samples, and keeps no pointer.
                unsafe { page_sound(samples.as_ptr(), samples.len(), crate::audio::SAMPLE_RATE) }
            }
            Request::Copy(text) => tell("copy", &text),
            Request::CopyLink(fragment) => tell("copyLink", &fragment),
            // SAFETY: the page copies the two strings, and keeps no pointer.
            Request::Download { name, text } => unsafe {
                page_download(name.as_ptr(), name.len(), text.as_ptr(), text.len())
            },
            Request::Paste { question, text } => tell("askForText", &format!("{question}\n{text}")),
            Request::PickFiles => tell("pick", "picker"),
            Request::PickFolder => tell("pick", "folder-picker"),
            Request::SaveSeat(seat) => tell("saveSeat", &seat),
            Request::KeepStorage => tell("keepStorage", ""),
            Request::Log(notice) => tell("announce", &notice),
            Request::Socket(SocketCommand::Open(id, url)) => {
                tell("openSocket", &format!("{id}\n{url}"))
            }
            Request::Socket(SocketCommand::Send(text)) => tell("sendOnSocket", &text),
            Request::Socket(SocketCommand::Close) => tell("closeSocket", ""),
            Request::Quit | Request::FullScreen | Request::Host(_) | Request::StopHosting => {}
        }
    }

    fn surface(&mut self) -> Surface {
        match &*call("surface", "") {
            "hidden" => Surface::Hidden,
            "restored" => Surface::Restored,
            _ => Surface::Shown,
        }
    }

    fn rest(&mut self, app: &App) {
        let lang = app.lang();
        if self.lang.replace(lang) != Some(lang) {
            call(
                "setTitle",
                &format!("{}\n{}", lang.name(), lang.text(Text::WindowTitle)),
            );
        }
        if self.plays_with_ctrl != app.plays_with_ctrl() {
            self.plays_with_ctrl = app.plays_with_ctrl();
            call("takeCtrl", &self.plays_with_ctrl.to_string());
        }
        let visit = (app.visit(), app.depth());
        if self.visit.replace(visit.clone()) != Some(visit) {
            call(
                "remember",
                &format!("{}\n{}", app.depth(), serde_json::json!(app.visit())),
            );
        }
        call(
            "wakeIn",
            &app.wake().map_or(String::new(), |wait| wait.to_string()),
        );
    }
}
