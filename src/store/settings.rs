//! What a player can set.

pub mod file;
mod slot;
pub(super) mod toml;

use super::bindings::Bindings;
use super::themes::ThemeName;
use super::{SETTINGS, Store, StoreProblem};
use crate::error::Error;
use crate::formats::text;
use crate::frame::Ghost;
use crate::play::{Handling, Rank};
use crate::words::Lang;

const MAX_PROBLEMS_SHOWN: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the system.
    pub lang: Option<Lang>,
    pub handling: Handling,
    /// 0 to 100.
    pub volume: i64,
    pub muted: bool,
    pub ghost: Ghost,
    /// 0 to 100.
    pub music: i64,
    pub theme: ThemeName,
    pub minor_figures: bool,
    /// `None` follows the system.
    pub reduced_motion: Option<bool>,
    /// Each of these is done once.
    pub has_invited: bool,
    /// The lesson is offered until it has been finished.
    pub has_offered_lesson: bool,
    pub has_asked_name: bool,
    pub has_offered_backup: bool,
    /// What a friend sees in a room.
    pub name: String,
    /// The player's names in other games.
    pub my_names: Vec<String>,
    /// The next opponent on the ladder, once it has been begun.
    pub ladder: Option<Rank>,
    pub colour_blind: bool,
    pub touch_buttons: bool,
    /// The gestures are shown in `modern`, until a few pieces have been played by touch.
    pub gesture_help: bool,
    /// The bindings are known to name places. Until then, on X11, they name what the keys type.
    pub keys_by_place: bool,
    pub on_finesse_fault: OnFault,
    pub bindings: Bindings,
}

crate::listed::listed! {
    /// What a finesse fault does in sprint and zen.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum OnFault {
        Nothing,
        Redo,
        Restart,
    }
}

impl Settings {
    pub const VOLUME: std::ops::RangeInclusive<i64> = 0..=100;

    /// With another's keys and handling.
    pub fn with_keys_of(&self, other: &Settings) -> Settings {
        Settings {
            handling: other.handling,
            bindings: other.bindings.clone(),
            keys_by_place: other.keys_by_place,
            ..self.clone()
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            lang: None,
            handling: Handling::default(),
            volume: 70,
            muted: false,
            ghost: Ghost::Modern,
            music: 0,
            theme: ThemeName::Night,
            minor_figures: true,
            reduced_motion: None,
            has_invited: false,
            has_offered_lesson: false,
            has_asked_name: false,
            has_offered_backup: false,
            name: String::new(),
            my_names: Vec::new(),
            ladder: None,
            colour_blind: false,
            touch_buttons: false,
            gesture_help: true,
            keys_by_place: false,
            on_finesse_fault: OnFault::Nothing,
            bindings: Bindings::default(),
        }
    }
}

impl Store {
    pub fn load_settings(&self) -> Settings {
        let default = Settings::default();
        let Some(bytes) = self.load(SETTINGS) else {
            self.write(SETTINGS, &file::write(None, &default, &default), false);
            return default;
        };
        self.state().settings_file = Some(bytes.clone());
        match file::read(&bytes) {
            Ok(read) => {
                for why in read.problems.into_iter().take(MAX_PROBLEMS_SHOWN) {
                    self.tell(StoreProblem::BadSetting {
                        name: SETTINGS.into(),
                        why,
                    });
                }
                read.settings
            }
            Err(why) => {
                self.refuse_settings(why);
                default
            }
        }
    }

    /// The settings in the file, if it has changed since they were last taken up.
    pub fn changed_settings(&self) -> Option<Settings> {
        let bytes = self.read(SETTINGS).ok()??;
        let is_same = self.state().settings_file.replace(bytes.clone()).as_ref() == Some(&bytes);
        Some(file::read(&bytes).ok().filter(|_| !is_same)?.settings)
    }

    /// Reads the file again first, so that what a person or another copy of the game has changed in it stays.
    pub fn save_settings(&self, old: &Settings, new: &Settings) {
        if !self.may_touch(SETTINGS) {
            return;
        }
        let mut document = None;
        if let Some(bytes) = self.load(SETTINGS) {
            match file::read(&bytes).and_then(|read| read.document.ok_or(Error::SomeLinesNotToml)) {
                Ok(sound) => {
                    document = Some(sound);
                    // Comments in GBK or Shift JIS cannot be written back, so that file is kept.
                    if let Err(why) = text::decode(&bytes) {
                        self.set_aside(SETTINGS, why);
                    }
                }
                Err(why) => self.refuse_settings(why),
            }
        }
        self.write(SETTINGS, &file::write(document, old, new), true);
    }

    fn refuse_settings(&self, why: Error) {
        match why {
            Error::Newer { .. } => self.leave(SETTINGS, why),
            _ => self.set_aside(SETTINGS, why),
        }
    }
}
