//! Everything that is kept, as one file, for moving to another device.

use super::records::Entry;
use super::settings::file;
use super::{
    LOG, PINS, REPLAYS, SAVES, SETTINGS, SaveState, Store, THEME, TRAINING, replays, saves,
};
use crate::error::{Error, Expected};
use crate::formats::fields::Fields;
use crate::formats::text::{self, quoted};
use crate::formats::{link, sim};
use std::collections::BTreeMap;

/// The field by which a backup is known. It holds the format's version.
const MARK: &str = "fangkuai_backup";
/// A backup with no theme and nothing of training in it is written as version 1.
const VERSION: i64 = 2;
const MAX_BYTES: usize = 32 << 20;
const MAX_UNPACKED: usize = 256 << 20;

/// A file of a backup, by what its name says it is.
enum Stored {
    Settings,
    Theme,
    Training,
    Log,
    Save(super::GameId),
    Replay(Entry),
    Pin(Entry),
}

impl Stored {
    /// A backup can hold no other name, so it can write nowhere else.
    fn named(path: &str) -> Option<Stored> {
        match path.split_once('/') {
            None if path == SETTINGS => Some(Stored::Settings),
            None if path == THEME => Some(Stored::Theme),
            None if path == TRAINING => Some(Stored::Training),
            None if path == LOG => Some(Stored::Log),
            Some((SAVES, name)) => saves::id_of(name).map(Stored::Save),
            Some((REPLAYS, name)) => Entry::parse(name).map(Stored::Replay),
            Some((PINS, name)) => Entry::parse(name).map(Stored::Pin),
            _ => None,
        }
    }
}

pub fn is_backup(bytes: &[u8]) -> bool {
    text::begins_with_field(bytes, MARK)
}

fn unpack(bytes: &[u8]) -> Result<Vec<(Stored, Vec<u8>)>, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::BackupTooBig);
    }
    let text = text::decode(bytes)?;
    let fields = Fields::parse(&text)?;
    let version = fields
        .number(MARK, 1..=i64::MAX)?
        .ok_or(Error::Missing(MARK))?;
    if version > VERSION {
        return Err(Error::Newer {
            version,
            known: VERSION,
        });
    }
    let files: BTreeMap<String, String> = fields
        .get("files", Expected::Files)?
        .ok_or(Error::Missing("files"))?;
    let mut unpacked = Vec::new();
    let mut total = 0;
    for (path, packed) in files {
        let stored = Stored::named(&path).ok_or_else(|| Error::NotInABackup(quoted(&path)))?;
        let contents = link::decode(&packed).map_err(|why| why.within(&path))?;
        total += contents.len();
        if total > MAX_UNPACKED {
            return Err(Error::BackupTooBig);
        }
        unpacked.push((stored, contents));
    }
    Ok(unpacked)
}

impl Store {
    pub fn back_up(&self) -> Result<String, Error> {
        let mut files = BTreeMap::new();
        let mut paths = [SETTINGS, THEME, TRAINING, LOG].map(String::from).to_vec();
        for folder in [SAVES, PINS] {
            paths.extend(
                self.list(folder)
                    .iter()
                    .map(|name| format!("{folder}/{name}")),
            );
        }
        for path in paths
            .into_iter()
            .filter(|path| Stored::named(path).is_some())
        {
            if let Some(bytes) = self.read(&path)? {
                files.insert(path, link::encode(&bytes));
            }
        }
        for entry in self.replays() {
            files.insert(
                replays::path(&entry),
                link::encode(&self.read_replay(&entry)?),
            );
        }
        let version = if [THEME, TRAINING, LOG]
            .iter()
            .any(|&name| files.contains_key(name))
        {
            VERSION
        } else {
            1
        };
        let text = serde_json::json!({MARK: version, "files": files}).to_string() + "\n";
        if text.len() > MAX_BYTES {
            Err(Error::BackupTooBig)
        } else {
            Ok(text)
        }
    }

    /// Adds a backup's games to those that are here, and takes its settings. Returns how many games were new.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        let mut new_games = 0;
        for (stored, contents) in unpack(bytes)? {
            match stored {
                Stored::Settings => self.restore_settings(&contents)?,
                Stored::Theme => self.replace(THEME, &contents)?,
                Stored::Training => self.restore_training(&contents)?,
                Stored::Log => self.restore_log(&contents),
                Stored::Pin(entry) => self.set_pinned(&entry, true),
                Stored::Replay(entry) if !self.is_recorded(entry.id) => {
                    self.host.write(&replays::path(&entry), &contents, false)?;
                    new_games += 1;
                }
                Stored::Save(id) if self.is_further_on(id, &contents) => {
                    self.host.write(&saves::path(id), &contents, false)?;
                    new_games += 1;
                }
                Stored::Replay(_) | Stored::Save(_) => {}
            }
        }
        Ok(new_games)
    }

    /// Whether a save has all that is here of its game, and more.
    fn is_further_on(&mut self, id: super::GameId, contents: &[u8]) -> bool {
        if self.state_of(id) == SaveState::Recorded {
            return false;
        }
        let Some(here) = self.load_save(id) else {
            return true;
        };
        sim::read_file(contents).is_ok_and(|line| line.replay.until > here.replay.until)
    }

    /// Settings that cannot be read take the place of nothing.
    fn restore_settings(&mut self, contents: &[u8]) -> Result<(), Error> {
        file::read(contents).map_err(|why| why.within(SETTINGS))?;
        self.replace(SETTINGS, contents)
    }
}
