//! What screens are lent: the settings, the store, the notices, and a way to ask things of the platform.

use super::Launch;
use super::notices::Notices;
use super::online::Connection;
use super::reviewing::Reviewing;
use super::screens::Then;
use crate::audio::Cue;
use crate::error::Error;
use crate::formats::text::printable;
use crate::frame::Look;
use crate::frame::paint::Size;
use crate::frame::paint::theme::Theme;
use crate::game::Millis;
use crate::jobs::Job;
use crate::net::SocketCommand;
use crate::store::settings::Settings;
use crate::store::themes::ThemeName;
use crate::store::{Host, Store};
use crate::ui::{Key, Keyboard, Source};
use crate::words::{Lang, Text};
use std::rc::Rc;

/// A window less wide than this share of its height is narrow.
const NARROW: f32 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Desktop,
    Browser,
    Terminal,
}

/// What only the platform can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    FullScreen,
    Sound(Cue, i64),
    /// This and the next two are answered with `Input::Done`.
    Copy(String),
    /// Copy the page's address with this fragment.
    CopyLink(String),
    Download {
        name: String,
        text: String,
    },
    /// Ask for text, and send it back as a paste. The page shows a field that starts with `text`, and the desktop reads the clipboard.
    Paste {
        question: String,
        text: String,
    },
    /// Ask for files or a folder, and send them back as if dropped.
    PickFiles,
    PickFolder,
    /// Ask the browser never to erase what is stored. It answers with `Input::MayErase`.
    KeepStorage,
    Socket(SocketCommand),
    /// Run a relay for the local network, for the room with this code.
    Host(String),
    StopHosting,
    /// Keep this for the page that a reload starts, and give it to that as `Launch::seat`.
    SaveSeat(String),
    /// A notice, for wherever else the platform can put it.
    Log(String),
}

/// What the game is being played on.
pub struct Device {
    pub platform: Platform,
    pub lang: Lang,
    /// The window, in the menus' units.
    pub area: Size,
    /// It was last used by touch.
    pub touch: bool,
    /// The last press was a pad's, so help names its buttons.
    pub uses_pad: bool,
    /// The keys and buttons that are down, in the order pressed.
    pub held: Vec<Source>,
    pub keyboard: Keyboard,
    /// Keys go elsewhere without the focus, but pads do not.
    pub has_focus: bool,
    /// The system asks for reduced motion.
    pub wants_stillness: bool,
    /// The browser has not promised to keep what is stored.
    pub may_erase: bool,
    /// The game is not on the web, so its links are only their ends.
    pub lacks_address: bool,
}

impl Device {
    pub fn holds(&self, key: Key) -> bool {
        self.held.contains(&Source::Key(key))
    }
}

pub struct Services {
    /// Screens change these freely. They are saved at the end of the frame.
    pub settings: Settings,
    /// The one that the settings name.
    pub theme: Theme,
    /// Every new game is dealt from this, if it is set.
    pub fixed_seed: Option<u64>,
    pub store: Store,
    pub device: Device,
    pub notices: Notices,
    pub online: Connection,
    /// The jobs that go on while the player does something else.
    pub background: Vec<Job<Then>>,
    pub reviewing: Reviewing,
    requests: Vec<Request>,
    saved_settings: Settings,
    /// What was asked for at the start. The language holds until the player picks another.
    asked_lang: Option<Lang>,
}

pub fn is_narrow((w, h): Size) -> bool {
    w < NARROW * h
}

impl Services {
    pub fn new(host: Rc<dyn Host>, platform: Platform, launch: &Launch) -> Services {
        let store = Store::new(host);
        let settings = store.load_settings();
        store.warn_if_closed();
        store.move_waiting_replays();
        let has_chosen_lang = launch
            .visit
            .as_ref()
            .is_some_and(|visit| visit.has_chosen_lang);
        Services {
            theme: store.load_theme(settings.theme),
            saved_settings: settings.clone(),
            settings,
            store,
            device: Device {
                platform,
                lang: launch.system_lang,
                area: (600.0, 600.0),
                touch: launch.touch,
                uses_pad: false,
                held: Vec::new(),
                keyboard: Keyboard::default(),
                has_focus: true,
                wants_stillness: false,
                may_erase: false,
                lacks_address: launch.lacks_address,
            },
            notices: Notices::default(),
            online: Connection {
                relay: launch
                    .relay
                    .as_ref()
                    .map(|address| address.trim_end_matches(|c| c != '/').into()),
                ..Connection::default()
            },
            background: Vec::new(),
            reviewing: Reviewing::default(),
            requests: Vec::new(),
            asked_lang: launch.lang.filter(|_| !has_chosen_lang),
            fixed_seed: launch.seed,
        }
    }

    pub fn lang(&self) -> Lang {
        self.asked_lang
            .or(self.settings.lang)
            .unwrap_or(self.device.lang)
    }

    pub fn set_lang(&mut self, lang: Lang) {
        self.asked_lang = None;
        self.settings.lang = Some(lang);
    }

    pub(super) fn has_chosen_lang(&self) -> bool {
        self.asked_lang.is_none() && self.settings.lang.is_some()
    }

    /// The file has been replaced.
    pub(super) fn reload_settings(&mut self) {
        self.settings = self.store.load_settings();
        self.saved_settings = self.settings.clone();
        self.set_theme(self.settings.theme);
    }

    /// Another tab or window may have changed them.
    pub(super) fn take_up_changed_settings(&mut self) {
        if let Some(settings) = self.store.changed_settings() {
            self.saved_settings = settings.clone();
            let has_another_theme = settings.theme != self.settings.theme;
            self.settings = settings;
            if has_another_theme {
                self.set_theme(self.settings.theme);
            }
        }
    }

    pub fn set_theme(&mut self, name: ThemeName) {
        self.settings.theme = name;
        self.theme = self.store.load_theme(name);
    }

    /// A drag is one press for each column, so finesse cannot be judged from gestures.
    pub fn can_judge_finesse(&self) -> bool {
        !self.device.touch || self.settings.touch_buttons
    }

    pub fn text(&self, text: Text) -> String {
        self.lang().text(match text {
            // A touch screen has no keys, and nothing can be dropped on it.
            Text::AboutOpenAFile if self.device.touch => Text::AboutOpenAFileByTouch,
            Text::AboutDuel if self.device.touch => Text::AboutPlayDuel,
            Text::AboutVersus if self.device.touch => Text::AboutPlayVersus,
            text => text,
        })
    }

    pub fn cause(&self, error: &Error) -> String {
        self.lang().error(error)
    }

    /// Whether the window has room for cards and charts side by side.
    pub fn is_wide(&self) -> bool {
        self.device.area.0 >= 960.0
    }

    pub fn look(&self) -> Look {
        Look {
            ghost: self.settings.ghost,
            reduced_motion: self
                .settings
                .reduced_motion
                .unwrap_or(self.device.wants_stillness),
            hides_minor_figures: !self.settings.minor_figures,
            colour_blind: self.settings.colour_blind,
            touch: self.device.touch,
            touch_buttons: self.settings.touch_buttons,
            narrow: is_narrow(self.device.area),
            has_racer: false,
        }
    }

    /// A word on something that the player has just done.
    pub fn tell(&mut self, text: Text) {
        self.notices.show(self.text(text), Notices::BRIEFLY);
    }

    /// Something has gone wrong, which takes longer to read.
    pub fn warn(&mut self, text: Text) {
        self.show_warning(&self.text(text));
    }

    fn show_warning(&mut self, text: &str) {
        let notice = printable(text, 300);
        self.request(Request::Log(notice.clone()));
        self.notices.show(notice, Notices::LONG);
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn ask_for_text(&mut self, question: Text, text: &str) {
        self.request(Request::Paste {
            question: self.text(question),
            text: text.into(),
        });
    }

    pub fn toggle_sound(&mut self) {
        self.settings.muted = !self.settings.muted;
        self.tell(if self.settings.muted {
            Text::SoundOff
        } else {
            Text::SoundOn
        });
    }

    pub fn sound(&mut self, cue: Cue) {
        let volume = match cue {
            Cue::Music(_) => self.settings.music,
            _ => self.settings.volume,
        };
        let request = Request::Sound(cue, volume);
        if !self.settings.muted && volume > 0 && !self.requests.contains(&request) {
            self.request(request);
        }
    }

    /// Below 2⁵³, so that a replay's seed survives any JSON reader.
    pub fn new_seed(&mut self) -> u64 {
        self.fixed_seed
            .unwrap_or_else(|| self.store.host.random() >> 11)
    }

    pub(super) fn advance(&mut self, passed: Millis) {
        self.notices.advance(passed);
    }

    pub(super) fn end_frame(&mut self) {
        for mut job in std::mem::take(&mut self.background) {
            match job.run_in_the_background() {
                // The player has moved on, so its screen is not opened. A notice tells of its end.
                Some(then) => {
                    let first_new = self.requests.len();
                    then(self);
                    for request in &self.requests[first_new..] {
                        if let Request::Log(notice) = request {
                            self.notices.show(notice.clone(), Notices::LONG);
                        }
                    }
                }
                None => self.background.push(job),
            }
        }
        self.reviewing.end_frame();
        if self.settings != self.saved_settings {
            self.store
                .save_settings(&self.saved_settings, &self.settings);
            self.saved_settings = self.settings.clone();
        }
        for problem in self.store.take_problems() {
            self.show_warning(&problem.say(self.lang()));
        }
    }

    pub(super) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }
}
