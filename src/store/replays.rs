//! Finished games.

use super::records::{self, Category, Entry};
use super::{GameId, PINS, REPLAYS, SAVES, Store};
use crate::error::Error;
use crate::game::Millis;
use crate::import::{AnyReplay, Import};
use crate::play::{Play, Replay};

/// What a list says of a replay, besides what its name does.
#[derive(Clone, Copy)]
pub struct Summary {
    pub score: u64,
    /// Cleared, or in a dig dug.
    pub rows: u64,
    pub length: Millis,
    pub unranked: Option<records::Unranked>,
}

impl Summary {
    pub fn of(replay: &Replay, play: &Play) -> Summary {
        Summary {
            score: play.well().status().score,
            rows: play.rows_towards_goal(),
            length: play.now(),
            unranked: records::result(replay, play).err(),
        }
    }

    /// Of its first player's rounds together.
    fn of_import(import: &Import) -> Summary {
        let sides = import.rounds.iter().map(|round| &round[0]);
        Summary {
            score: 0,
            rows: sides.clone().map(|side| side.lines()).sum(),
            length: sides.map(|side| side.length).sum(),
            unranked: Some(records::Unranked::Imported),
        }
    }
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

    pub(super) fn is_recorded(&self, id: GameId) -> bool {
        let ending = format!("_{id:08x}.json");
        [REPLAYS, SAVES]
            .iter()
            .any(|folder| self.list(folder).iter().any(|name| name.ends_with(&ending)))
    }

    pub fn read_replay(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        if let Ok(Some(bytes)) = self.read(&waiting_path(entry)) {
            return Ok(bytes);
        }
        self.read(&path(entry))?.ok_or(Error::NoLongerThere)
    }

    pub fn summary(&self, entry: &Entry) -> Option<Summary> {
        Some(
            match AnyReplay::read(&self.read_replay(entry).ok()?).ok()? {
                AnyReplay::Ours(line) => Summary::of(&line.replay, &line.replay.outcome()),
                AnyReplay::Imported(import) => Summary::of_import(&import),
            },
        )
    }

    /// Keeps another game's replay as it is. Its id is its checksum, so one that is opened twice is kept once.
    pub fn keep_import(&mut self, text: &str) -> Option<Entry> {
        let mut checksum = flate2::Crc::new();
        checksum.update(text.as_bytes());
        let id = checksum.sum();
        let is_it = |entry: &Entry| entry.id == id && entry.category == Category::IMPORTED;
        let kept = self.replays().into_iter().find(is_it);
        kept.or_else(|| self.archive(id, Category::IMPORTED, None, text))
    }

    /// Keeps a finished game in place of its save. Returns its entry, if that is now safely stored.
    pub fn archive(
        &mut self,
        id: GameId,
        category: Category,
        figure: Option<u64>,
        text: &str,
    ) -> Option<Entry> {
        let entry = Entry {
            category,
            stamp: self.host.stamp(),
            figure,
            id,
        };
        if self.keep(&path(&entry), text.as_bytes(), figure.is_some()) {
            self.prune(&entry);
        } else if self.write(&waiting_path(&entry), text.as_bytes(), true) {
            self.unwritten.remove(&path(&entry));
        } else {
            // Its save stays, so that a restart finds the game just short of its end.
            return None;
        }
        self.remove_save(id);
        Some(entry)
    }

    /// While a replay waited in memory, another copy may have recorded the same game. Ours is then a game apart.
    pub(super) fn apart_from_recorded(&mut self, name: String) -> String {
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
    pub fn move_waiting_replays(&mut self) {
        for entry in self.entries(SAVES) {
            if let Ok(bytes) = self.read_replay(&entry)
                && self.host.write(&path(&entry), &bytes, true).is_ok()
            {
                self.remove(&waiting_path(&entry));
            }
        }
    }

    pub fn delete_replay(&mut self, entry: &Entry) {
        self.remove(&path(entry));
        self.remove(&waiting_path(entry));
        self.remove(&pin_path(entry));
        self.remove_save(entry.id);
    }

    pub fn pinned(&self) -> Vec<Entry> {
        self.entries(PINS)
    }

    pub fn set_pinned(&mut self, entry: &Entry, is_pinned: bool) {
        if is_pinned {
            self.write(&pin_path(entry), b"", true);
        } else {
            self.remove(&pin_path(entry));
        }
    }
}
