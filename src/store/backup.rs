//! Everything that is kept, as one file, for moving to another device. `restore.rs` reads it back.

use super::records::Entry;
use super::{
    LOG, PINS, REPLAYS, SAVES, SETTINGS, SUMMARIES, Store, THEME, TRAINING, replays, saves,
};
use crate::error::Error;
use crate::formats::{link, packed, sim, text, to_json};
use serde::Serialize;
use std::collections::BTreeMap;
use std::task::{Poll, ready};

/// The field by which a backup is known. It holds the format's version.
pub(super) const MARK: &str = "fangkuai_backup";
pub(super) const VERSION: i64 = 3;
/// The same for writing and for reading, so that every backup that is written can be restored.
pub const MAX_BYTES: usize = packed::MAX_BYTES;
/// Writing and restoring stop for a frame after about this much.
pub(super) const BYTES_PER_STEP: usize = 256 << 10;

/// A file of a backup, by what its name says it is.
pub(super) enum Stored {
    Settings,
    Theme,
    Training,
    Log,
    Save(super::GameId),
    Replay(Box<Entry>),
    Summary,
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
            _ => None,
        }
    }

    /// The first version of the format that could hold it.
    fn version(&self) -> i64 {
        match self {
            Stored::Summary => 3,
            Stored::Theme | Stored::Training | Stored::Log => 2,
            _ => 1,
        }
    }
}

pub fn is_backup(bytes: &[u8]) -> bool {
    // A tool that reorders the fields puts the mark at the end.
    let end = &bytes[bytes.len().saturating_sub(100)..];
    text::begins_with_field(bytes, MARK) || text::begins_with_field(end, MARK)
}

#[derive(Serialize)]
struct File {
    fangkuai_backup: i64,
    /// Each is packed as a link is.
    files: BTreeMap<String, String>,
}

/// A backup that is being written, a few files at a time.
pub struct Backup {
    left: Vec<(String, Stored)>,
    total: usize,
    file: File,
    bytes: usize,
}

impl Backup {
    /// It fails if a folder cannot be read, because a backup without it would look whole.
    pub fn new(store: &Store) -> Result<Backup, Error> {
        let mut paths = [SETTINGS, THEME, TRAINING, LOG].map(String::from).to_vec();
        for folder in [SAVES, PINS, SUMMARIES, REPLAYS] {
            store.host.list(folder)?;
        }
        for folder in [SAVES, PINS, SUMMARIES] {
            let names = store.list(folder);
            paths.extend(names.iter().map(|name| format!("{folder}/{name}")));
        }
        paths.extend(store.replays().iter().map(replays::path));
        let with_kind = |path: String| Stored::named(&path).map(|stored| (path, stored));
        let left = Vec::from_iter(paths.into_iter().filter_map(with_kind));
        Ok(Backup {
            total: left.len(),
            left,
            file: File {
                fangkuai_backup: 1,
                files: BTreeMap::new(),
            },
            bytes: 0,
        })
    }

    /// How many files are done, and of how many.
    pub fn progress(&self) -> (usize, usize) {
        (self.total - self.left.len(), self.total)
    }

    pub fn step(&mut self, store: &Store) -> Poll<Result<String, Error>> {
        let mut read = 0;
        while let Some((path, stored)) = self.left.last() {
            if read > BYTES_PER_STEP {
                return Poll::Pending;
            }
            ready!(store.host.fetch(path));
            let contents = match stored {
                Stored::Replay(entry) => Some(store.read_stored(entry)?),
                _ => store.read(path)?,
            };
            if let Some(contents) = contents {
                read += contents.len();
                let packed = pack(&contents).map_err(|why| why.within(path))?;
                self.bytes += path.len() + packed.len();
                self.file.fangkuai_backup = self.file.fangkuai_backup.max(stored.version());
                self.file.files.insert(path.clone(), packed);
            }
            if self.bytes > MAX_BYTES {
                return Poll::Ready(Err(Error::BackupTooBig));
            }
            self.left.pop();
        }
        let text = to_json(&self.file) + "\n";
        if text.len() > MAX_BYTES {
            return Poll::Ready(Err(Error::BackupTooBig));
        }
        Poll::Ready(Ok(text))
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
