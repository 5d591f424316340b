//! Finished games. Only the player ever deletes one.

use super::records::{Category, Entry};
use super::{GameId, PINS, REPLAYS, SAVES, Store, Summary, figures, reviews};
use crate::error::Error;
use crate::formats::{link, sim};
use crate::import::AnyReplay;
use crate::play::Replay;
use std::borrow::Cow;

/// Where the host packs replays, it packs those that are longer than this.
const PACK_FROM: usize = 16 << 10;

/// A deleted replay, held so that it can be put back.
pub struct Deleted {
    entry: Entry,
    stored: Vec<u8>,
    summary: Option<Summary>,
    was_pinned: bool,
}

pub(super) fn path(entry: &Entry) -> String {
    format!("{REPLAYS}/{}", entry.name())
}

fn waiting_path(entry: &Entry) -> String {
    format!("{SAVES}/{}", entry.name())
}

fn pin_path(entry: &Entry) -> String {
    format!("{PINS}/{}", entry.name())
}

pub(super) fn is_packed(stored: &[u8]) -> bool {
    stored.starts_with(link::PREFIX.as_bytes())
}

/// A replay's file, from the form in which it is stored.
pub(super) fn unpack(stored: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    if is_packed(stored) {
        return Ok(link::decode(&String::from_utf8_lossy(stored))?.into());
    }
    Ok(stored.into())
}

pub(super) fn should_pack(file: &[u8], host_packs: bool) -> bool {
    host_packs && file.len() > PACK_FROM
}

pub(super) fn stored_form(text: &str, host_packs: bool) -> String {
    match should_pack(text.as_bytes(), host_packs) {
        true => link::encode(text),
        false => text.into(),
    }
}

impl Store {
    fn entries(&self, folder: &str) -> Vec<Entry> {
        self.list(folder)
            .iter()
            .filter_map(|name| Entry::parse(name))
            .collect()
    }

    pub fn replays(&self) -> Vec<Entry> {
        let mut entries = self.entries(REPLAYS);
        for waiting in self.entries(SAVES) {
            if !entries.contains(&waiting) {
                entries.push(waiting);
            }
        }
        entries
    }

    pub fn replay_with_id(&self, id: GameId) -> Option<Entry> {
        self.replays().into_iter().find(|entry| entry.id == id)
    }

    pub(super) fn is_recorded(&self, id: GameId) -> bool {
        let ending = format!("_{id:08x}.json");
        [REPLAYS, SAVES]
            .iter()
            .any(|folder| self.list(folder).iter().any(|name| name.ends_with(&ending)))
    }

    /// As it is stored, which may be packed.
    pub(super) fn read_stored(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        if let Ok(Some(bytes)) = self.read(&waiting_path(entry)) {
            return Ok(bytes);
        }
        self.read(&path(entry))?.ok_or(Error::NoLongerThere)
    }

    pub fn read_replay(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        Ok(unpack(&self.read_stored(entry)?)?.into())
    }

    /// For a game that was played here.
    pub fn own_replay(&self, entry: &Entry) -> Result<Replay, Error> {
        Ok(sim::read_file(&self.read_replay(entry)?)?.replay)
    }

    /// Waits for an import to come from a browser's database.
    pub async fn fetch(&self, entry: &Entry) {
        self.fetched(&path(entry)).await
    }

    /// A replay that turns out to be damaged is from then on in no figure.
    pub fn open_replay(&self, entry: &Entry) -> Result<AnyReplay, Error> {
        let replay = self
            .read_replay(entry)
            .and_then(|file| AnyReplay::read(&file));
        replay.inspect_err(|why| self.note_unreadable(entry, why))
    }

    /// Keeps a finished game in place of its save. Returns its entry, if that is now safely stored.
    pub fn archive(
        &self,
        id: GameId,
        category: Category,
        figure: Option<u64>,
        text: &str,
        summary: Summary,
    ) -> Option<Entry> {
        let entry = Entry {
            category,
            stamp: self.host.stamp(),
            figure,
            id,
        };
        let stored = stored_form(text, self.host.packs_replays()).into_bytes();
        if !self.keep(&path(&entry), &stored, true) {
            if !self.write(&waiting_path(&entry), &stored, true) {
                // Its save stays, so that a restart finds the game just short of its end.
                return None;
            }
            self.state().unwritten.remove(&path(&entry));
        }
        self.remove_save(id);
        self.keep_summary(&entry, &summary.for_file(text.as_bytes(), &stored));
        Some(entry)
    }

    /// While a replay waited in memory, another copy may have recorded the same game. Ours is then a game apart.
    pub(super) fn apart_from_recorded(&self, name: String) -> String {
        match name.rsplit('/').next().and_then(Entry::parse) {
            Some(entry) if self.is_recorded(entry.id) => path(&Entry {
                id: self.new_game_id(),
                figure: None,
                ..entry
            }),
            _ => name,
        }
    }

    /// Moves finished games to the replays, if that could not be done when they ended.
    pub fn move_waiting_replays(&self) {
        for entry in self.entries(SAVES) {
            if let Ok(stored) = self.read_stored(&entry)
                && self.host.write(&path(&entry), &stored, true).is_ok()
            {
                self.remove(&waiting_path(&entry));
            }
        }
    }

    pub fn delete_replay(&self, entry: &Entry) {
        if let Some(summary) = self.stored_summary(entry) {
            self.remove(&reviews::path(summary.id));
        }
        self.remove(&path(entry));
        self.remove(&waiting_path(entry));
        self.remove(&pin_path(entry));
        self.remove(&figures::path(entry));
        self.remove_save(entry.id);
    }

    pub fn delete_with_undo(&self, entry: &Entry) -> Result<Deleted, Error> {
        let deleted = Deleted {
            entry: entry.clone(),
            stored: self.read_stored(entry)?,
            summary: self.stored_summary(entry),
            was_pinned: self.pinned().contains(entry),
        };
        self.delete_replay(entry);
        Ok(deleted)
    }

    pub fn undo_delete(&self, deleted: &Deleted) -> Result<(), Error> {
        let entry = &deleted.entry;
        self.host.write(&path(entry), &deleted.stored, true)?;
        self.set_pinned(entry, deleted.was_pinned);
        if let Some(summary) = &deleted.summary {
            self.host
                .write(&figures::path(entry), &summary.write(), false)?;
        }
        Ok(())
    }

    pub fn pinned(&self) -> Vec<Entry> {
        self.entries(PINS)
    }

    pub fn set_pinned(&self, entry: &Entry, is_pinned: bool) {
        if is_pinned {
            self.write(&pin_path(entry), b"", true);
        } else {
            self.remove(&pin_path(entry));
        }
    }
}
