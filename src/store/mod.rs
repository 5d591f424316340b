//! What is kept between runs. A file that cannot be read is never written over, and what cannot be written
//! waits in memory until it can.

pub mod adding;
pub mod backup;
pub mod bindings;
mod host;
pub mod library;
pub mod records;
mod replays;
pub mod restore;
mod reviews;
mod saves;
pub mod settings;
pub mod summary;
pub mod themes;
mod training;

pub use host::{Batch, Host};
pub use replays::Deleted;
pub use saves::{GameId, Save, SaveState};
pub use summary::{Figures, Summary};

use crate::error::Error;
use crate::formats::sim;
use std::collections::{BTreeMap, HashMap};

const SETTINGS: &str = "settings.toml";
/// The game last in play, or how the next one begins.
const LAST_GAME: &str = "save.json";
/// Unfinished games, and finished ones that could not yet be moved to the replays.
const SAVES: &str = "saves";
const REPLAYS: &str = "replays";
/// Each replay's figures, under the replay's own name.
const SUMMARIES: &str = "summaries";
/// What the coach has worked out, by a checksum of the game.
const REVIEWS: &str = "reviews";
/// An empty file for each replay that the player has pinned.
const PINS: &str = "pins";

const THEME: &str = "theme.toml";
const TRAINING: &str = "training.json";
/// A line for each finished game and each review. Deleting a replay leaves its lines.
const LOG: &str = "log.jsonl";

/// What the player should be told.
pub enum StoreProblem {
    CannotSave(Error),
    LeftAsItIs {
        name: String,
        why: Error,
    },
    SetAside {
        name: String,
        kept: String,
        why: Error,
    },
    BadSetting {
        name: String,
        why: Error,
    },
}

pub struct Store {
    pub host: Box<dyn Host>,
    pub problems: Vec<StoreProblem>,
    has_warned: bool,
    /// Files that hold something we could neither read nor move.
    untouchable: Vec<String>,
    /// Games that could not be written. They are read and listed like any other file.
    unwritten: BTreeMap<String, Vec<u8>>,
    /// What this copy of the game last put in `LAST_GAME`.
    last_game: Option<Vec<u8>>,
    /// The settings file, as it was when it was last taken up.
    settings_file: Option<Vec<u8>>,
    /// Those that have been read or worked out, by their summaries' paths.
    figures: HashMap<String, Figures>,
}

impl Store {
    pub fn new(host: Box<dyn Host>) -> Store {
        Store {
            host,
            problems: Vec::new(),
            has_warned: false,
            untouchable: Vec::new(),
            unwritten: BTreeMap::new(),
            last_game: None,
            settings_file: None,
            figures: HashMap::new(),
        }
    }

    /// Storage that fails gets one notice, however often it fails.
    pub fn warn(&mut self, why: Error) {
        if !self.has_warned {
            self.has_warned = true;
            self.problems.push(StoreProblem::CannotSave(why));
        }
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        match self.unwritten.get(name) {
            Some(bytes) => Ok(Some(bytes.clone())),
            None => self.host.read(name, sim::MAX_FILE_BYTES),
        }
    }

    /// Reads a file that we may later want to write. One that cannot be read is from then on left alone.
    fn load(&mut self, name: &str) -> Option<Vec<u8>> {
        self.read(name).unwrap_or_else(|why| {
            self.untouchable.push(name.into());
            self.warn(why);
            None
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut names = self.host.list(folder).unwrap_or_default();
        let prefix = format!("{folder}/");
        names.extend(
            self.unwritten
                .keys()
                .filter_map(|path| path.strip_prefix(&prefix))
                .map(String::from),
        );
        names.sort();
        names.dedup();
        names
    }

    fn may_touch(&self, name: &str) -> bool {
        !self
            .untouchable
            .iter()
            .any(|untouchable| untouchable == name)
    }

    /// Returns whether it was written.
    fn write(&mut self, name: &str, bytes: &[u8], durable: bool) -> bool {
        self.may_touch(name)
            && self
                .host
                .write(name, bytes, durable)
                .map_err(|why| self.warn(why))
                .is_ok()
    }

    /// Writes a game, or else holds it in memory.
    fn keep(&mut self, name: &str, bytes: &[u8], durable: bool) -> bool {
        match self.host.write(name, bytes, durable) {
            Ok(()) => {
                self.unwritten.remove(name);
                true
            }
            Err(why) => {
                self.warn(why);
                self.unwritten.insert(name.into(), bytes.into());
                false
            }
        }
    }

    /// Tries again to write what is held in memory.
    pub fn retry(&mut self) {
        for (name, bytes) in std::mem::take(&mut self.unwritten) {
            let name = self.apart_from_recorded(name);
            if self.host.write(&name, &bytes, true).is_err() {
                self.unwritten.insert(name, bytes);
            }
        }
    }

    fn remove(&mut self, name: &str) {
        self.unwritten.remove(name);
        self.host.remove(name);
    }

    fn leave(&mut self, name: &str, why: Error) {
        self.untouchable.push(name.into());
        self.problems.push(StoreProblem::LeftAsItIs {
            name: name.into(),
            why,
        });
    }

    /// A new name for a file that is to be kept, but no longer used.
    fn kept_name(&mut self, name: &str) -> String {
        let stamp = self.host.stamp();
        format!("{name}.{stamp}-{:04x}.kept", self.host.random() as u16)
    }

    /// Returns the file's new name.
    fn rename_as_kept(&mut self, name: &str) -> Result<String, Error> {
        let kept = self.kept_name(name);
        self.host.rename(name, &kept)?;
        Ok(kept)
    }

    /// Writes a file that people edit. One that differs from it is set aside, and not lost.
    fn replace(&mut self, name: &str, contents: &[u8]) -> Result<(), Error> {
        match self.read(name)? {
            Some(here) if here == contents => return Ok(()),
            Some(_) => {
                self.rename_as_kept(name)?;
            }
            None => {}
        }
        self.host.write(name, contents, true)
    }

    fn set_aside(&mut self, name: &str, why: Error) {
        match self.rename_as_kept(name) {
            Ok(kept) => self.problems.push(StoreProblem::SetAside {
                name: name.into(),
                kept,
                why,
            }),
            Err(_) => self.leave(name, why),
        }
    }
}
