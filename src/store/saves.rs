//! Unfinished games: a file each, named for the game, so that no game can take another's place.

use super::{LAST_GAME, SAVES, Store};
use crate::error::Error;
use crate::formats::sim::{self, SaveNote};
use crate::play::{Play, Replay};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A game's name for life. It is also the last part of its replay's name, so a game is recorded only once.
pub type GameId = u32;

#[derive(Clone)]
pub struct Save {
    pub id: GameId,
    pub replay: Replay,
    /// The game as it stands.
    pub play: Play,
    pub note: SaveNote,
    /// What its file held, if it has one.
    pub state: SaveState,
}

/// What the store holds of a game. Another copy of the program may change that at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveState {
    Nothing,
    /// With a hash of the file.
    Saved(u64),
    Recorded,
}

pub(super) fn path(id: GameId) -> String {
    format!("{SAVES}/{id:08x}.json")
}

pub(super) fn id_of(name: &str) -> Option<GameId> {
    let id = GameId::from_str_radix(name.strip_suffix(".json")?, 16).ok()?;
    path(id).ends_with(&format!("/{name}")).then_some(id)
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

/// A file with no name for its game is named for its contents, so that two copies agree.
pub(super) fn parse(bytes: &[u8]) -> Result<Save, Error> {
    let line = sim::read_file(bytes)?;
    let play = line.replay.outcome();
    line.check(&play)?;
    let id = line.note.game.unwrap_or(hash(bytes) as GameId);
    Ok(Save {
        id,
        replay: line.replay,
        play,
        note: line.note,
        state: SaveState::Saved(hash(bytes)),
    })
}

impl Store {
    pub fn new_game_id(&self) -> GameId {
        self.host.random() as GameId
    }

    pub fn state_of(&self, id: GameId) -> SaveState {
        if self.is_recorded(id) {
            return SaveState::Recorded;
        }
        match self.read(&path(id)) {
            Ok(Some(bytes)) => SaveState::Saved(hash(&bytes)),
            Ok(None) | Err(_) => SaveState::Nothing,
        }
    }

    pub fn load_save(&self, id: GameId) -> Option<Save> {
        let name = path(id);
        if self.is_recorded(id) || !self.may_touch(&name) {
            return None;
        }
        let bytes = self.load(&name)?;
        let save = parse(&bytes)
            .map_err(|why| self.set_aside(&name, why))
            .ok()?;
        Some(Save { id, ..save })
    }

    /// The unfinished games but one, the last played first.
    pub fn saves_but(&self, left_out: GameId) -> Vec<Save> {
        let mut saves = Vec::new();
        for name in self.list(SAVES) {
            if let Some(id) = id_of(&name)
                && id != left_out
            {
                saves.extend(self.load_save(id));
            }
        }
        saves.sort_by(|a, b| b.note.saved.cmp(&a.note.saved));
        saves
    }

    pub fn write_save(&self, id: GameId, text: &str) -> SaveState {
        self.keep(&path(id), text.as_bytes(), false);
        SaveState::Saved(hash(text.as_bytes()))
    }

    pub fn remove_save(&self, id: GameId) {
        self.remove(&path(id));
    }

    /// The game last in play. If it has been played in and has no file of its own, as in version 1, it gets one.
    pub fn load_last_game(&self) -> Option<Save> {
        let bytes = self.load(LAST_GAME)?;
        let mut last = parse(&bytes)
            .map_err(|why| self.set_aside(LAST_GAME, why))
            .ok()?;
        match self.state_of(last.id) {
            SaveState::Nothing if last.replay.is_worth_keeping() && !last.play.is_over() => {
                self.keep(&path(last.id), &bytes, true);
            }
            SaveState::Saved(state) if last.state != SaveState::Saved(state) => {
                if let Some(newer) = self.load_save(last.id) {
                    return Some(newer);
                }
                last.state = SaveState::Nothing;
            }
            state => last.state = state,
        }
        Some(last)
    }

    pub fn write_last_game(&self, text: &str) {
        if self.write(LAST_GAME, text.as_bytes(), false) {
            self.state().last_game = Some(text.into());
        }
    }

    /// Whether another copy of the game has been played since this one last wrote.
    pub fn another_copy_played_last(&self) -> bool {
        let written = self.state().last_game.clone();
        written.is_some() && self.read(LAST_GAME).is_ok_and(|found| found != written)
    }
}
