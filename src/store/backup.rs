//! Everything that is kept, as one file, for moving to another device. `restore.rs` reads it back.

use super::records::Entry;
use super::{
    LOG, PINS, REPLAYS, SAVES, SETTINGS, SUMMARIES, Store, THEME, TRAINING, figures, replays,
    reviews, saves,
};
use crate::error::{Error, Expected};
use crate::formats::fields::{self, Fields};
use crate::formats::{link, packed, sim, text, to_json};
use crate::jobs::Progress;
use serde::Serialize;
use std::collections::BTreeMap;

/// The field by which a backup is known. It holds the format's version.
pub const MARK: &str = "fangkuai_backup";
const FILES: &str = "files";
const VERSION: i64 = 4;
/// The same for writing and for reading, so that every backup that is written can be restored.
pub const MAX_BYTES: usize = packed::MAX_BYTES;

/// A file of a backup, by what its name says it is.
pub(super) enum Stored {
    Settings,
    Theme,
    Training,
    Log,
    Save(super::GameId),
    Replay(Box<Entry>),
    Summary,
    Review,
    Pin,
}

impl Stored {
    /// A backup can hold no other name, so it can write nowhere else.
    pub(super) fn named(path: &str) -> Option<Stored> {
        match path.split_once('/') {
            None if path == SETTINGS => Some(Stored::Settings),
            None if path == THEME => Some(Stored::Theme),
            None if path == TRAINING => Some(Stored::Training),
            None if path == LOG => Some(Stored::Log),
            Some((SAVES, name)) => saves::id_of(name).map(Stored::Save),
            Some((REPLAYS, name)) => Entry::parse(name).map(|entry| Stored::Replay(entry.into())),
            Some((SUMMARIES, name)) => Entry::parse(name).map(|_| Stored::Summary),
            Some((PINS, name)) => Entry::parse(name).map(|_| Stored::Pin),
            _ => reviews::is_path(path).then_some(Stored::Review),
        }
    }
}

/// Whether a file begins as a backup does. A tool that reorders the fields may put the files first.
pub fn may_be_one(start: &[u8]) -> bool {
    fields::first_name(start).is_some_and(|name| name == MARK || name == FILES)
}

#[derive(Serialize)]
pub struct Backup {
    fangkuai_backup: i64,
    /// Each is packed as a link is.
    pub(super) files: BTreeMap<String, String>,
}

impl Backup {
    /// It fails if a folder cannot be read, because a backup without it would look whole. A damaged game is
    /// left out, and the player is told.
    pub async fn of(store: &Store, progress: &Progress) -> Result<Backup, Error> {
        store.opened().await?;
        for folder in [SAVES, PINS, SUMMARIES, REPLAYS] {
            store.host.list(folder)?;
        }
        let mut files = Files::default();
        let entries = store.replays();
        for (done, entry) in entries.iter().enumerate() {
            progress.reach(done, entries.len()).await;
            if progress.is_cancelled() {
                return Err(Error::Cancelled);
            }
            match store.check(entry, progress).await {
                Ok(summary) => {
                    files.add(figures::path(entry), &summary.write())?;
                    files.add_review(reviews::path(summary.id), store).await?;
                }
                Err(Error::Newer { .. }) => {}
                // The player has just deleted it.
                Err(Error::NoLongerThere) => continue,
                Err(why) if why.is_from_the_system() => return Err(why),
                Err(_) => continue,
            }
            files.add(replays::path(entry), &store.read_stored(entry)?)?;
        }
        files.add_review(reviews::SUMS.into(), store).await?;
        let mut paths = [SETTINGS, THEME, TRAINING, LOG].map(String::from).to_vec();
        for folder in [SAVES, PINS] {
            let names = store.list(folder);
            paths.extend(names.iter().map(|name| format!("{folder}/{name}")));
        }
        paths.retain(|path| Stored::named(path).is_some());
        for path in paths {
            if let Some(contents) = store.read(&path)? {
                files.add(path, &contents)?;
            }
        }
        Ok(Backup {
            fangkuai_backup: VERSION,
            files: files.packed,
        })
    }

    pub fn write(&self) -> Result<String, Error> {
        let text = to_json(self) + "\n";
        if text.len() > MAX_BYTES {
            return Err(Error::BackupTooBig);
        }
        Ok(text)
    }

    pub fn read(bytes: Vec<u8>) -> Result<Backup, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::BackupTooBig);
        }
        let text = text::decode(&bytes)?;
        drop(bytes);
        let fields = Fields::parse(&text).map_err(Error::in_players_words)?;
        let version = fields.number(MARK, 1..=i64::MAX)?;
        let version = version.ok_or(Error::Missing(MARK))?;
        Error::check_version(version, VERSION)?;
        let files = fields.get(FILES, Expected::Files)?;
        let files: BTreeMap<String, String> = files.ok_or(Error::Missing(FILES))?;
        if let Some(path) = files.keys().find(|path| Stored::named(path).is_none()) {
            return Err(Error::NotInABackup(text::quoted(path)));
        }
        Ok(Backup {
            fangkuai_backup: version,
            files,
        })
    }

    pub(super) fn file(&self, path: &str) -> Option<Vec<u8>> {
        link::decode(self.files.get(path)?).ok()
    }

    /// Whether nothing would be lost if this one took the older one's place.
    pub fn has_all_of(&self, older: &Backup) -> bool {
        older.files.keys().all(|path| match Stored::named(path) {
            Some(Stored::Summary | Stored::Review | Stored::Pin) => true,
            Some(Stored::Replay(_)) => {
                self.files.get(path) == older.files.get(path) || self.file(path) == older.file(path)
            }
            Some(Stored::Save(id)) => {
                self.has_finished(id) || self.time_played(path) >= older.time_played(path)
            }
            _ => self.files.contains_key(path),
        })
    }

    fn has_finished(&self, id: super::GameId) -> bool {
        let is_its_replay = |path: &String| matches!(Stored::named(path), Some(Stored::Replay(entry)) if entry.id == id);
        self.files.keys().any(is_its_replay)
    }

    fn time_played(&self, save: &str) -> Option<i64> {
        Some(sim::read_file(&self.file(save)?).ok()?.replay.until)
    }
}

/// Those of a backup that is being made.
#[derive(Default)]
struct Files {
    packed: BTreeMap<String, String>,
    bytes: usize,
}

impl Files {
    /// One that cannot be read is left out, because it can be worked out again.
    async fn add_review(&mut self, path: String, store: &Store) -> Result<(), Error> {
        store.fetched(&path).await;
        match store.read(&path) {
            Ok(Some(review)) if review.len() <= sim::MAX_BYTES => self.add(path, &review),
            _ => Ok(()),
        }
    }

    fn add(&mut self, path: String, contents: &[u8]) -> Result<(), Error> {
        let packed = pack(contents).map_err(|why| why.within(&path))?;
        self.bytes += path.len() + packed.len();
        if self.bytes > MAX_BYTES {
            return Err(Error::BackupTooBig);
        }
        self.packed.insert(path, packed);
        Ok(())
    }
}

/// Only what can be unpacked again.
fn pack(contents: &[u8]) -> Result<String, Error> {
    if replays::is_packed(contents) {
        let packed = String::from_utf8_lossy(contents);
        if link::decode(&packed).is_ok() {
            return Ok(packed.into());
        }
    }
    if contents.len() > sim::MAX_BYTES {
        return Err(Error::ReplayTooBig);
    }
    Ok(link::encode(contents))
}
