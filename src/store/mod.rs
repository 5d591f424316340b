//! What is kept between runs. A file that cannot be read is never written over, and what cannot be written
//! waits in memory until it can.

pub mod adding;
pub mod backup;
pub mod bindings;
mod examining;
mod figures;
mod host;
pub mod library;
pub mod records;
mod replays;
pub mod restore;
pub mod reviews;
mod saves;
pub mod settings;
pub mod summary;
pub mod themes;
mod training;

pub use examining::{Examine, Examined};
pub use figures::Figures;
pub use host::{Batch, Given, Host};
pub use replays::Deleted;
pub use saves::{GameId, Save, SaveState};
pub use summary::Summary;

use crate::error::Error;
use crate::formats::sim;
use crate::jobs::until;
use crate::jobs::{Job, Progress};
use crate::words::{Lang, Text};
use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::task::Poll;

const SETTINGS: &str = "settings.toml";
/// The game last in play, or how the next one begins.
const LAST_GAME: &str = "save.json";
/// Unfinished games, and finished ones that could not yet be moved to the replays.
const SAVES: &str = "saves";
const REPLAYS: &str = "replays";
/// Each replay's figures, under the replay's own name.
const SUMMARIES: &str = "summaries";
/// What the coach has worked out.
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
    CannotReadGames(Error),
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
    Damaged {
        name: String,
        why: Error,
    },
    Mended(String),
    /// A game in a backup.
    NotRestored {
        name: String,
        why: Error,
    },
}

impl StoreProblem {
    pub fn say(&self, lang: Lang) -> String {
        let cause = |why| lang.error(why);
        match self {
            StoreProblem::CannotSave(why) => lang.text(Text::CannotSave(&cause(why))),
            StoreProblem::CannotReadGames(why) => lang.text(Text::CannotReadGames(&cause(why))),
            StoreProblem::LeftAsItIs { name, why } => lang.text(Text::LeftAsItIs {
                name,
                why: &cause(why),
            }),
            StoreProblem::SetAside { name, kept, why } => lang.text(Text::SetAside {
                name,
                kept,
                why: &cause(why),
            }),
            StoreProblem::BadSetting { name, why } => lang.text(Text::BadSetting {
                name,
                why: &cause(why),
            }),
            StoreProblem::Damaged { name, why } => lang.text(Text::DamagedGame(name, &cause(why))),
            StoreProblem::NotRestored { name, why } => {
                lang.text(Text::DamagedInTheBackup(name, &cause(why)))
            }
            StoreProblem::Mended(name) => lang.text(Text::MendedGame(name)),
        }
    }
}

/// A copy is the same store, so a job can hold one while the screens go on using it.
#[derive(Clone)]
pub struct Store {
    pub host: Rc<dyn Host>,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    problems: Vec<StoreProblem>,
    has_warned: bool,
    /// Files that hold something we could neither read nor move.
    untouchable: HashSet<String>,
    /// Games that could not be written. They are read and listed like any other file.
    unwritten: BTreeMap<String, Vec<u8>>,
    /// What this copy of the game last put in `LAST_GAME`.
    last_game: Option<Vec<u8>>,
    /// The settings file, as it was when it was last taken up.
    settings_file: Option<Vec<u8>>,
    /// Those that have been read or worked out, by their summaries' paths, with the replay's size at that time.
    figures: HashMap<String, (Option<usize>, Figures)>,
}

impl Store {
    pub fn new(host: Rc<dyn Host>) -> Store {
        Store {
            host,
            state: Rc::default(),
        }
    }

    /// Starts long work on this store.
    pub fn job<T>(&self, work: impl AsyncFnOnce(Store, Progress) -> T + 'static) -> Job<T> {
        let store = self.clone();
        Job::new(self.host.clone(), async move |progress| {
            work(store, progress).await
        })
    }

    /// Tells the player if their games are out of reach, so that an empty library does not look like the truth.
    pub fn warn_if_closed(&self) {
        let has_warned = self.state().has_warned;
        if !has_warned && let Poll::Ready(Err(why)) = self.host.open() {
            self.tell(StoreProblem::CannotReadGames(why));
        }
    }

    async fn opened(&self) -> Result<(), Error> {
        until(|| self.host.open()).await
    }

    async fn fetched(&self, name: &str) {
        until(|| self.host.fetch(name)).await
    }

    fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    fn tell(&self, problem: StoreProblem) {
        self.state().problems.push(problem);
    }

    pub fn take_problems(&self) -> Vec<StoreProblem> {
        std::mem::take(&mut self.state().problems)
    }

    /// Storage that fails gets one notice, however often it fails.
    pub fn warn(&self, why: Error) {
        let has_warned = std::mem::replace(&mut self.state().has_warned, true);
        if !has_warned {
            self.tell(StoreProblem::CannotSave(why));
        }
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        if let Some(bytes) = self.state().unwritten.get(name) {
            return Ok(Some(bytes.clone()));
        }
        self.host.read(name, sim::MAX_FILE_BYTES)
    }

    /// Reads a file that we may later want to write. One that cannot be read is from then on left alone.
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        self.read(name).unwrap_or_else(|why| {
            self.state().untouchable.insert(name.into());
            self.warn(why);
            None
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut names = self.host.list(folder).unwrap_or_default();
        let prefix = format!("{folder}/");
        names.extend(
            self.state()
                .unwritten
                .keys()
                .filter_map(|path| path.strip_prefix(&prefix))
                .map(String::from),
        );
        names.sort();
        names.dedup();
        names
    }

    fn may_touch(&self, name: &str) -> bool {
        !self.state().untouchable.contains(name)
    }

    /// Returns whether it was written.
    fn write(&self, name: &str, bytes: &[u8], durable: bool) -> bool {
        self.may_touch(name)
            && self
                .host
                .write(name, bytes, durable)
                .map_err(|why| self.warn(why))
                .is_ok()
    }

    /// Writes a game, or else holds it in memory.
    fn keep(&self, name: &str, bytes: &[u8], durable: bool) -> bool {
        match self.host.write(name, bytes, durable) {
            Ok(()) => {
                self.state().unwritten.remove(name);
                true
            }
            Err(why) => {
                self.warn(why);
                self.state().unwritten.insert(name.into(), bytes.into());
                false
            }
        }
    }

    /// Tries again to write what is held in memory.
    pub fn retry(&self) {
        let unwritten = std::mem::take(&mut self.state().unwritten);
        for (name, bytes) in unwritten {
            let name = self.apart_from_recorded(name);
            if self.host.write(&name, &bytes, true).is_err() {
                self.state().unwritten.insert(name, bytes);
            }
        }
    }

    fn remove(&self, name: &str) {
        self.state().unwritten.remove(name);
        self.host.remove(name);
    }

    fn leave(&self, name: &str, why: Error) {
        self.state().untouchable.insert(name.into());
        self.tell(StoreProblem::LeftAsItIs {
            name: name.into(),
            why,
        });
    }

    /// A new name for a file that is to be kept, but no longer used.
    pub fn kept_name(&self, name: &str) -> String {
        let stamp = self.host.stamp();
        format!("{name}.{stamp}-{:04x}.kept", self.host.random() as u16)
    }

    /// Returns the file's new name.
    fn rename_as_kept(&self, name: &str) -> Result<String, Error> {
        let kept = self.kept_name(name);
        self.host.rename(name, &kept)?;
        Ok(kept)
    }

    /// Writes a file that people edit. One that differs from it is set aside, and not lost.
    fn replace(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        match self.read(name)? {
            Some(here) if here == contents => return Ok(()),
            Some(_) => {
                self.rename_as_kept(name)?;
            }
            None => {}
        }
        self.host.write(name, contents, true)
    }

    fn set_aside(&self, name: &str, why: Error) {
        match self.rename_as_kept(name) {
            Ok(kept) => self.tell(StoreProblem::SetAside {
                name: name.into(),
                kept,
                why,
            }),
            Err(_) => self.leave(name, why),
        }
    }
}
