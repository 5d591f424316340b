//! Restoring a backup: all of it, or if anything goes wrong, none of it.

use super::adding::{Adder, Place};
use super::backup::{Backup, Stored};
use super::records::{Category, Entry};
use super::settings::file;
use super::{
    Batch, Examine, GameId, LOG, SaveState, Store, StoreProblem, Summary, TRAINING, figures,
    replays,
};
use crate::error::Error;
use crate::formats::text;
use crate::formats::{link, sim};
use crate::jobs::Progress;
use crate::jobs::until;
use crate::train::Training;
use crate::train::log::Log;
use std::collections::HashMap;

/// Real replays pack to about a tenth, and a file that packs far better is made to fill the disk.
const MAX_UNPACKED: u64 = 8 << 30;

struct Restore<'a> {
    store: &'a Store,
    backup: &'a Backup,
    progress: &'a Progress,
    adder: Adder,
    /// The games that were played here, by their ids.
    own_games: HashMap<GameId, Entry>,
    batch: Box<dyn Batch>,
    new_games: usize,
    /// These two come true only when the batch is written.
    written: Vec<(Place, Summary)>,
    to_tell: Vec<StoreProblem>,
}

/// Adds a backup's games to those that are here, and takes its settings. Returns how many games were new.
pub async fn restore(backup: &Backup, store: &Store, progress: &Progress) -> Result<usize, Error> {
    let mut files = Vec::new();
    for (path, packed) in &backup.files {
        match Stored::named(path) {
            None | Some(Stored::Summary | Stored::Review) => {}
            Some(stored) => files.push((path, stored, packed)),
        }
    }
    // Replays take the time, so they go first. The files that a game in play changes are merged last.
    files.sort_by_key(|(_, stored, _)| !matches!(stored, Stored::Replay(_)));
    let adder = Adder::new(store, progress).await;
    let mut own_games = store.replays();
    own_games.retain(|entry| entry.category != Category::IMPORTED);
    let mut restore = Restore {
        store,
        backup,
        progress,
        adder,
        own_games: own_games
            .into_iter()
            .map(|entry| (entry.id, entry))
            .collect(),
        batch: store.host.begin_batch(),
        new_games: 0,
        written: Vec::new(),
        to_tell: Vec::new(),
    };
    let mut unpacked = 0;
    for (done, (path, stored, packed)) in files.iter().enumerate() {
        let contents = link::decode(packed).map_err(|_| Error::IsDamaged.within(path))?;
        unpacked += contents.len() as u64;
        if unpacked > MAX_UNPACKED {
            return Err(Error::BackupTooBig);
        }
        if let Stored::Replay(entry) = stored {
            restore.add_replay(path, entry, &contents).await?;
            progress.reach(done + 1, files.len()).await;
        } else {
            restore.add_other(path, stored, &contents)?;
        }
        if progress.is_cancelled() {
            return Err(Error::Cancelled);
        }
    }
    until(|| restore.batch.commit()).await?;
    for (place, summary) in restore.written {
        store.note_written(&place, summary);
    }
    for problem in restore.to_tell {
        store.tell(problem);
    }
    store.take_reviews_from(backup, progress).await;
    Ok(restore.new_games)
}

impl Restore<'_> {
    async fn add_replay(&mut self, path: &str, entry: &Entry, file: &[u8]) -> Result<(), Error> {
        let stored = match replays::should_pack(file, self.store.host.packs_replays()) {
            true => self.backup.files[path].as_bytes(),
            false => file,
        };
        let summary = match self.summary_of(entry, file).await {
            Ok(summary) => summary.for_file(file, stored),
            Err(why) => return self.add_unreadable(path, stored, why),
        };
        let place = match self.own_games.get(&entry.id) {
            _ if entry.category == Category::IMPORTED => {
                self.adder.find(file, &summary, entry.clone()).await
            }
            Some(here) => self.adder.place_at(here.clone()).await,
            None => Place::Free(entry.clone()),
        };
        if !matches!(place, Place::Taken(_)) {
            self.adder
                .put(&mut *self.batch, &place, stored, &summary)
                .await?;
            self.adder.count(&place);
            self.new_games += 1;
            self.written.push((place, summary));
        }
        Ok(())
    }

    async fn summary_of(&self, entry: &Entry, file: &[u8]) -> Result<Summary, Error> {
        let in_the_backup = self.backup.file(&figures::path(entry));
        match in_the_backup.and_then(|bytes| Summary::read(&bytes)) {
            Some(summary) if summary.is_of(file) => Ok(summary),
            _ => Examine::summary(file, self.progress).await,
        }
    }

    /// A damaged game stays in the backup. One from a newer Fangkuai is stored, for when that is installed.
    fn add_unreadable(&mut self, path: &str, stored: &[u8], why: Error) -> Result<(), Error> {
        if matches!(why, Error::Newer { .. }) && self.store.read(path)?.is_none() {
            self.new_games += 1;
            return self.batch.add(path, stored);
        }
        self.to_tell.push(StoreProblem::NotRestored {
            name: path.into(),
            why,
        });
        Ok(())
    }

    /// What cannot be used takes the place of nothing, but is not lost either.
    fn set_aside(&mut self, path: &str, contents: &[u8], why: Error) -> Result<(), Error> {
        let kept = self.store.kept_name(path);
        self.batch.add(&kept, contents)?;
        self.to_tell.push(StoreProblem::SetAside {
            name: path.into(),
            kept,
            why,
        });
        Ok(())
    }

    fn add_other(&mut self, path: &str, stored: &Stored, contents: &[u8]) -> Result<(), Error> {
        let store = self.store;
        match stored {
            Stored::Settings if let Err(why) = file::read(contents) => {
                self.set_aside(path, contents, Error::InTheBackup(why.into()))
            }
            Stored::Settings | Stored::Theme => {
                match store.read(path)? {
                    Some(here) if here == contents => return Ok(()),
                    Some(here) => self.set_aside(path, &here, Error::BackupTookItsPlace)?,
                    None => {}
                }
                self.batch.add(path, contents)
            }
            Stored::Training => {
                let mut training = store.training();
                match Training::read(contents) {
                    Err(why) => self.set_aside(path, contents, Error::InTheBackup(why.into())),
                    Ok(_) if !store.may_touch(TRAINING) => {
                        self.set_aside(path, contents, Error::CannotBeMerged)
                    }
                    Ok(other) => {
                        training.merge(other);
                        self.batch.add(path, training.write().as_bytes())
                    }
                }
            }
            Stored::Log => match store.log_with(Log::read(&text::to_utf8(contents)).lines) {
                _ if !store.may_touch(LOG) => self.set_aside(path, contents, Error::CannotBeMerged),
                Some(merged) => self.batch.add(path, &merged),
                None => Ok(()),
            },
            Stored::Save(id) if is_further_on(*id, contents, store) => {
                self.new_games += 1;
                self.batch.add(path, contents)
            }
            Stored::Pin => self.batch.add(path, b""),
            Stored::Save(_) | Stored::Replay(_) | Stored::Summary | Stored::Review => Ok(()),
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
