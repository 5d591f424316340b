//! What is kept between runs. A file that cannot be read is never written over.

pub mod bindings;
pub mod records;
pub mod settings;

use crate::error::Error;
use crate::formats::sim::{self, Line};
use crate::play::Play;
use records::{Category, Entry};
use settings::{Settings, file};

const SETTINGS: &str = "settings.toml";
const SAVE: &str = "save.json";
const REPLAYS: &str = "replays";

/// The files, the date and rng, from wherever the game is running.
pub trait Host {
    /// `None` if there is no such file. It need not read much past `limit` bytes.
    fn read(&self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, Error>;
    /// All or nothing. `durable` asks that it outlast a power cut too, which can be slow.
    fn write(&mut self, name: &str, bytes: &[u8], durable: bool) -> Result<(), Error>;
    fn rename(&mut self, from: &str, to: &str) -> Result<(), Error>;
    fn remove(&mut self, name: &str);
    /// The names within a folder.
    fn list(&self, folder: &str) -> Vec<String>;
    /// How many replays that are not records it has room for.
    fn spare_replays(&self) -> usize;
    /// Local time, as `2026-12-25-093000`.
    fn stamp(&self) -> String;
    fn random(&mut self) -> u64;
}

pub enum Trouble {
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
    /// What the player should be told.
    pub troubles: Vec<Trouble>,
    has_warned: bool,
    /// Files that hold something we could neither read nor move.
    untouchable: Vec<&'static str>,
}

impl Store {
    pub fn new(host: Box<dyn Host>) -> Store {
        Store {
            host,
            troubles: Vec::new(),
            has_warned: false,
            untouchable: Vec::new(),
        }
    }

    /// Storage that fails gets one notice, however often it fails.
    fn warn(&mut self, why: Error) {
        if !self.has_warned {
            self.has_warned = true;
            self.troubles.push(Trouble::CannotSave(why));
        }
    }

    fn write(&mut self, name: &str, text: &[u8], durable: bool) {
        if !self.untouchable.contains(&name)
            && let Err(why) = self.host.write(name, text, durable)
        {
            self.warn(why);
        }
    }

    fn read(&mut self, name: &'static str, limit: usize) -> Option<Vec<u8>> {
        self.host.read(name, limit).unwrap_or_else(|why| {
            self.untouchable.push(name);
            self.warn(why);
            None
        })
    }

    fn leave(&mut self, name: &'static str, why: Error) {
        self.untouchable.push(name);
        self.troubles.push(Trouble::LeftAsItIs {
            name: name.into(),
            why,
        });
    }

    fn set_aside(&mut self, name: &'static str, why: Error) {
        let kept = format!(
            "{name}.{}-{:04x}.kept",
            self.host.stamp(),
            self.host.random() as u16
        );
        match self.host.rename(name, &kept) {
            Ok(()) => self.troubles.push(Trouble::SetAside {
                name: name.into(),
                kept,
                why,
            }),
            Err(_) => self.leave(name, why),
        }
    }

    fn refuse_settings(&mut self, why: Error) {
        match why {
            Error::Newer { .. } => self.leave(SETTINGS, why),
            _ => self.set_aside(SETTINGS, why),
        }
    }

    pub fn load_settings(&mut self) -> Settings {
        let default = Settings::default();
        match self
            .read(SETTINGS, file::MOST_BYTES)
            .map(|bytes| file::read(&bytes))
        {
            None => self.write(SETTINGS, &file::write(None, &default, &default), false),
            Some(Err(refusal)) => self.refuse_settings(refusal),
            Some(Ok(file::Read {
                settings, problems, ..
            })) => {
                for why in problems.into_iter().take(20) {
                    self.troubles.push(Trouble::BadSetting {
                        name: SETTINGS.into(),
                        why,
                    });
                }
                return settings;
            }
        }
        default
    }

    /// Reads the file again first, so that what a person or another copy of the game has changed in it stays.
    pub fn save_settings(&mut self, old: &Settings, new: &Settings) {
        if self.untouchable.contains(&SETTINGS) {
            return;
        }
        let document = match self
            .read(SETTINGS, file::MOST_BYTES)
            .map(|bytes| file::read(&bytes))
        {
            None => None,
            Some(Ok(file::Read {
                document: Some(document),
                ..
            })) => Some(document),
            Some(read) => {
                self.refuse_settings(read.err().unwrap_or(Error::SomeLinesNotToml));
                None
            }
        };
        self.write(SETTINGS, &file::write(document, old, new), true);
    }

    /// The game last in play, and how it stood.
    pub fn load_game(&mut self) -> Option<(Line, Play)> {
        let loaded = sim::read_file(&self.read(SAVE, sim::MOST_FILE_BYTES)?).and_then(|line| {
            let outcome = line.replay.outcome();
            line.check(&outcome)?;
            Ok((line, outcome))
        });
        loaded.map_err(|why| self.set_aside(SAVE, why)).ok()
    }

    pub fn save_game(&mut self, text: Result<String, Error>) {
        match text {
            Ok(text) => self.write(SAVE, text.as_bytes(), false),
            Err(why) => self.warn(why),
        }
    }

    pub fn replays(&self) -> Vec<Entry> {
        self.host
            .list(REPLAYS)
            .iter()
            .filter_map(|name| Entry::parse(name))
            .collect()
    }

    pub fn read_replay(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        self.host
            .read(&path(entry), sim::MOST_FILE_BYTES)?
            .ok_or(Error::NoLongerThere)
    }

    /// Keeps a replay. With a `figure` it stands for a record; returns whether that is a new best.
    pub fn archive(
        &mut self,
        category: Category,
        figure: Option<u64>,
        text: Result<String, Error>,
    ) -> bool {
        let entry = Entry {
            category,
            stamp: self.host.stamp(),
            figure,
            id: self.host.random() as u32,
        };
        let best = records::best(&self.replays(), category)
            .first()
            .and_then(|best| best.figure);
        let written = text.and_then(|text| {
            // A full store may have room for a record once spare replays have gone.
            match self
                .host
                .write(&path(&entry), text.as_bytes(), figure.is_some())
            {
                Err(_) if figure.is_some() => {
                    self.prune(self.host.spare_replays() / 4);
                    self.host.write(&path(&entry), text.as_bytes(), true)
                }
                written => written,
            }
        });
        written.unwrap_or_else(|why| self.warn(why));
        self.prune(self.host.spare_replays());
        figure.is_some_and(|figure| {
            figure > 0 && best.is_none_or(|best| category.rank(figure) < category.rank(best))
        })
    }

    /// Only what this version can read is its to remove.
    fn prune(&mut self, keep: usize) {
        for entry in records::spare(&self.replays()).into_iter().skip(keep) {
            if self
                .read_replay(&entry)
                .and_then(|bytes| sim::read_file(&bytes))
                .is_ok()
            {
                self.host.remove(&path(&entry));
            }
        }
    }
}

fn path(entry: &Entry) -> String {
    format!("{REPLAYS}/{}", entry.name())
}
