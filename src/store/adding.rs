//! Adding replays from elsewhere to the library. Each game is kept once, and nothing is ever removed for it.

use super::records::{Category, Entry, UNDATED};
use super::summary::Side;
use super::{Batch, Examine, Examined, Figures, Store, StoreProblem, Summary, figures, replays};
use crate::error::Error;
use crate::formats::checksum;
use crate::import::Moves;
use crate::jobs::Progress;
use crate::jobs::until;
use std::collections::HashMap;

/// With this many, a backup still fits its own limit.
pub const MAX_IMPORTS: usize = 3000;

/// Knows which games are stored, without listing them again for each new one.
pub struct Adder {
    store: Store,
    progress: Progress,
    /// By their summaries' keys.
    whole: HashMap<String, Vec<Stored>>,
    /// With the summary from before the damage, if there is one.
    damaged: Vec<(Entry, Option<Summary>)>,
    imports: usize,
}

struct Stored {
    entry: Entry,
    checksum_of_moves: u32,
    /// Read only when another match has the same key.
    moves: Option<Moves>,
}

/// Where a game is in the library, or where it is to go.
pub enum Place {
    Taken(Entry),
    /// It is here, but its file is damaged.
    Damaged(Entry),
    Free(Entry),
}

impl Place {
    pub fn entry(&self) -> &Entry {
        match self {
            Place::Taken(entry) | Place::Damaged(entry) | Place::Free(entry) => entry,
        }
    }
}

/// An older Fangkuai's summary has another kind of key, so it is recognised by its date and its figures.
fn looks_like(old: &Summary, new: &Summary) -> bool {
    if old.is_current() {
        return old.key == new.key;
    }
    let figures = |side: &Side| (side.person.name.clone(), side.wins, side.score);
    let has_same_sides = old
        .sides
        .iter()
        .map(figures)
        .eq(new.sides.iter().map(figures));
    let has_same_pieces = old.sides[0].pieces == new.sides[0].pieces || new.rounds_left_out > 0;
    old.source == new.source && old.played_at == new.played_at && has_same_sides && has_same_pieces
}

impl Adder {
    pub async fn new(store: &Store, progress: &Progress) -> Adder {
        // If a browser's database stays shut, new games wait in its other storage.
        let _ = store.opened().await;
        store.update_figures(progress).await;
        let mut adder = Adder {
            store: store.clone(),
            progress: progress.clone(),
            whole: HashMap::new(),
            damaged: Vec::new(),
            imports: 0,
        };
        for entry in store.replays() {
            adder.imports += usize::from(entry.category == Category::IMPORTED);
            match store.figures(&entry) {
                Figures::Known(summary) => adder.note(entry, &summary),
                _ => adder
                    .damaged
                    .push((entry.clone(), store.stored_summary(&entry))),
            }
        }
        adder
    }

    fn note(&mut self, entry: Entry, summary: &Summary) {
        let with_this_key = self.whole.entry(summary.key.clone()).or_default();
        with_this_key.push(Stored {
            entry,
            checksum_of_moves: summary.moves,
            moves: None,
        });
    }

    /// A replay of ours is stored as an import too, so that a file can never set a record.
    pub async fn add(&mut self, game: Examined) -> Result<Place, Error> {
        let Examined {
            mut summary,
            stored,
            ..
        } = game;
        let stored = stored.as_bytes();
        // The name comes from the game alone, so two windows that add it at once write the same file.
        let host = self.store.host.clone();
        let wanted = Entry {
            category: Category::IMPORTED,
            stamp: summary
                .played_at
                .map_or(UNDATED.into(), |time| host.stamp_at(time)),
            figure: None,
            id: checksum(summary.identity().as_bytes()),
        };
        let place = self.find(stored, &summary, wanted).await;
        if matches!(place, Place::Taken(_)) {
            return Ok(place);
        }
        if place.entry().is_undated() {
            summary.added_at = Some(host.unix_time());
        }
        let mut batch = host.begin_batch();
        self.put(&mut *batch, &place, stored, &summary).await?;
        until(|| batch.commit()).await?;
        self.count(&place);
        self.note(place.entry().clone(), &summary);
        self.store.note_written(&place, summary);
        Ok(place)
    }

    /// A new game gets the `wanted` name, unless another game has that.
    pub(super) async fn find(
        &mut self,
        file: &[u8],
        summary: &Summary,
        mut wanted: Entry,
    ) -> Place {
        if let Some(entry) = self.stored_as(file, summary).await {
            return self.place_at(entry).await;
        }
        let is_its_file = |(entry, old): &(Entry, Option<Summary>)| match old {
            Some(old) => looks_like(old, summary),
            None => entry.stamp == wanted.stamp && (!entry.is_undated() || entry.id == wanted.id),
        };
        if let Some(found) = self.damaged.iter().position(is_its_file) {
            return Place::Damaged(self.damaged.swap_remove(found).0);
        }
        loop {
            self.store.fetch(&wanted).await;
            if self.store.read_stored(&wanted).is_err() {
                return Place::Free(wanted);
            }
            // Another window may just have added it.
            let there = self.store.check(&wanted, &self.progress).await;
            if there.is_ok_and(|there| there.identity() == summary.identity()) {
                return Place::Taken(wanted);
            }
            wanted.id = wanted.id.wrapping_add(1);
        }
    }

    /// For a game that has been stored under this name.
    pub(super) async fn place_at(&self, entry: Entry) -> Place {
        match self.store.check(&entry, &self.progress).await {
            Ok(_) => Place::Taken(entry),
            Err(Error::NoLongerThere) => Place::Free(entry),
            Err(_) => Place::Damaged(entry),
        }
    }

    async fn stored_as(&mut self, file: &[u8], summary: &Summary) -> Option<Entry> {
        let with_this_key = self.whole.get_mut(&summary.key)?;
        if let Some(same) = with_this_key
            .iter()
            .find(|stored| stored.checksum_of_moves == summary.moves)
        {
            return Some(same.entry.clone());
        }
        let moves_in = async |stored: &[u8]| {
            self.progress
                .ask(Examine, &replays::unpack(stored).ok()?)
                .await?
                .moves
        };
        let moves = moves_in(file).await?;
        for stored in with_this_key {
            if stored.moves.is_none() {
                self.store.fetch(&stored.entry).await;
                stored.moves =
                    moves_in(&self.store.read_stored(&stored.entry).unwrap_or_default()).await;
            }
            // One that cannot be read is damaged, and this file will mend it.
            if stored
                .moves
                .as_ref()
                .is_none_or(|its| its.agree_with(&moves))
            {
                return Some(stored.entry.clone());
            }
        }
        None
    }

    /// What is left of a damaged file is kept beside the mended one.
    pub(super) async fn put(
        &self,
        batch: &mut dyn Batch,
        place: &Place,
        stored: &[u8],
        summary: &Summary,
    ) -> Result<(), Error> {
        let entry = place.entry();
        let path = replays::path(entry);
        if let Place::Damaged(_) = place {
            self.store.fetched(&path).await;
            let remains = self.store.read_stored(entry)?;
            if !remains.is_empty() {
                batch.add(&self.store.kept_name(&path), &remains)?;
            }
        } else if entry.category == Category::IMPORTED && self.imports >= MAX_IMPORTS {
            return Err(Error::LibraryFull(MAX_IMPORTS));
        }
        batch.add(&path, stored)?;
        batch.add(&figures::path(entry), &summary.write())
    }

    pub(super) fn count(&mut self, place: &Place) {
        if let Place::Free(entry) = place {
            self.imports += usize::from(entry.category == Category::IMPORTED);
        }
    }
}

impl Store {
    pub(super) fn note_written(&self, place: &Place, summary: Summary) {
        self.remember(place.entry(), Figures::Known(summary.into()));
        if let Place::Damaged(entry) = place {
            let path = replays::path(entry);
            let is_outdated = |problem: &StoreProblem| matches!(problem, StoreProblem::Damaged { name, .. } if *name == path);
            self.state()
                .problems
                .retain(|problem| !is_outdated(problem));
            self.tell(StoreProblem::Mended(path));
        }
    }
}
