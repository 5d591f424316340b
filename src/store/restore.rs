//! Restoring a backup: all of it, or if anything goes wrong, none of it.

use super::backup::{BYTES_PER_STEP, MARK, MAX_BYTES, Stored, VERSION};
use super::records::{Category, Entry};
use super::settings::file;
use super::{Batch, GameId, LOG, SaveState, Store, Summary, TRAINING, replays, summary};
use crate::error::{Error, Expected};
use crate::formats::fields::Fields;
use crate::formats::text::{self, quoted};
use crate::formats::{link, sim};
use crate::import::AnyReplay;
use crate::train::Training;
use crate::train::log::Log;
use std::collections::{BTreeMap, HashSet};
use std::task::{Poll, ready};

/// Real replays pack to about a tenth, and a file that packs far better is made to fill the disk.
const MAX_UNPACKED: u64 = 8 << 30;

/// It adds the backup's games to those that are here, and takes its settings.
pub struct Restore {
    /// Still packed. They are taken from the end.
    left: Vec<(String, Stored, String)>,
    total: usize,
    /// The backup's summaries, still packed, by their paths.
    summaries: BTreeMap<String, String>,
    /// The games that are here: by their ids, and imports also by their summaries' keys.
    ids: HashSet<GameId>,
    keys: HashSet<String>,
    batch: Box<dyn Batch>,
    unpacked: u64,
    new_games: usize,
}

fn packed_files(bytes: Vec<u8>) -> Result<BTreeMap<String, String>, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::BackupTooBig);
    }
    let text = text::decode(&bytes)?;
    drop(bytes);
    let fields = Fields::parse(&text).map_err(Error::in_players_words)?;
    let version = fields.number(MARK, 1..=i64::MAX)?;
    let version = version.ok_or(Error::Missing(MARK))?;
    if version > VERSION {
        return Err(Error::Newer {
            version,
            known: VERSION,
        });
    }
    let files = fields.get("files", Expected::Files)?;
    files.ok_or(Error::Missing("files"))
}

impl Restore {
    pub fn new(backup: Vec<u8>, store: &Store) -> Result<Restore, Error> {
        let mut left = Vec::new();
        let mut summaries = BTreeMap::new();
        for (path, packed) in packed_files(backup)? {
            match Stored::named(&path) {
                None => return Err(Error::NotInABackup(quoted(&path))),
                Some(Stored::Summary) => drop(summaries.insert(path, packed)),
                Some(stored) => left.push((path, stored, packed)),
            }
        }
        // Replays take the time, so they go first. The files that a game in play changes are merged last.
        left.sort_by_key(|(_, stored, _)| matches!(stored, Stored::Replay(_)));
        let here = store.library();
        let summaries_here = here.iter().filter_map(|game| game.figures.summary());
        Ok(Restore {
            total: left.len(),
            left,
            summaries,
            ids: here.iter().map(|game| game.entry.id).collect(),
            keys: summaries_here.map(|summary| summary.key.clone()).collect(),
            batch: store.host.begin_batch(),
            unpacked: 0,
            new_games: 0,
        })
    }

    /// How many files are done, and of how many.
    pub fn progress(&self) -> (usize, usize) {
        (self.total - self.left.len(), self.total)
    }

    /// After this, it is too late to give up.
    pub fn is_committing(&self) -> bool {
        self.left.is_empty()
    }

    /// Returns how many games were new.
    pub fn step(&mut self, store: &Store) -> Poll<Result<usize, Error>> {
        let stop_at = self.unpacked + BYTES_PER_STEP as u64;
        while let Some((path, stored, packed)) = self.left.pop() {
            let contents = link::decode(&packed).map_err(|_| Error::IsDamaged.within(&path))?;
            self.unpacked += contents.len() as u64;
            if self.unpacked > MAX_UNPACKED {
                return Poll::Ready(Err(Error::BackupTooBig));
            }
            match &stored {
                Stored::Replay(entry) if store.should_pack(&contents) => {
                    self.add_replay(entry, &contents, packed.as_bytes())?
                }
                Stored::Replay(entry) => self.add_replay(entry, &contents, &contents)?,
                _ => self.add_other(&path, &stored, &contents, store)?,
            }
            if self.unpacked > stop_at && matches!(stored, Stored::Replay(_)) {
                return Poll::Pending;
            }
        }
        ready!(self.batch.commit())?;
        Poll::Ready(Ok(self.new_games))
    }

    fn add_replay(&mut self, entry: &Entry, replay: &[u8], stored: &[u8]) -> Result<(), Error> {
        if self.ids.contains(&entry.id) {
            return Ok(());
        }
        let summary_path = summary::path(entry);
        let packed = self.summaries.remove(&summary_path);
        let summary = packed
            .and_then(|packed| Summary::read(&link::decode(&packed).ok()?))
            .or_else(|| Some(Summary::of_any(&AnyReplay::read(replay).ok()?)));
        let has_key = summary
            .as_ref()
            .is_some_and(|it| self.keys.contains(&it.key));
        if entry.category == Category::IMPORTED && has_key {
            return Ok(());
        }
        self.batch.add(&replays::path(entry), stored)?;
        self.new_games += 1;
        match summary {
            Some(summary) => self.batch.add(&summary_path, &summary.write(stored.len())),
            None => Ok(()),
        }
    }

    fn add_other(
        &mut self,
        path: &str,
        stored: &Stored,
        contents: &[u8],
        store: &Store,
    ) -> Result<(), Error> {
        // What cannot be used takes the place of nothing, but is not lost either.
        let aside = store.kept_name(path);
        match stored {
            Stored::Settings if file::read(contents).is_err() => self.batch.add(&aside, contents),
            Stored::Settings | Stored::Theme => match store.read(path)? {
                Some(here) if here == contents => Ok(()),
                Some(here) => {
                    self.batch.add(&aside, &here)?;
                    self.batch.add(path, contents)
                }
                None => self.batch.add(path, contents),
            },
            Stored::Training => {
                let mut training = store.training();
                match Training::read(contents) {
                    Ok(other) if store.may_touch(TRAINING) => {
                        training.merge(other);
                        self.batch.add(path, training.write().as_bytes())
                    }
                    _ => self.batch.add(&aside, contents),
                }
            }
            Stored::Log => match store.log_with(Log::read(&text::to_utf8(contents)).lines) {
                _ if !store.may_touch(LOG) => self.batch.add(&aside, contents),
                Some(merged) => self.batch.add(path, &merged),
                None => Ok(()),
            },
            Stored::Save(id) if is_further_on(*id, contents, store) => {
                self.new_games += 1;
                self.batch.add(path, contents)
            }
            Stored::Pin => self.batch.add(path, b""),
            Stored::Save(_) | Stored::Replay(_) | Stored::Summary => Ok(()),
        }
    }
}

/// Whether a save has all that is here of its game, and more.
fn is_further_on(id: GameId, contents: &[u8], store: &Store) -> bool {
    if store.state_of(id) == SaveState::Recorded {
        return false;
    }
    let Some(here) = store.load_save(id) else {
        return true;
    };
    sim::read_file(contents).is_ok_and(|line| line.replay.until > here.replay.until)
}
