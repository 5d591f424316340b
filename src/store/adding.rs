//! Adding replays from elsewhere to the library. Each game is kept once, and nothing is ever removed for it.

use super::records::{Category, Entry};
use super::{Batch, Figures, Store, Summary, replays, summary};
use crate::error::Error;
use crate::formats::sim;
use crate::import::AnyReplay;
use std::collections::HashMap;
use std::task::{Poll, ready};

/// With this many, a backup still fits its own limit.
pub const MAX_IMPORTS: usize = 3000;

/// Knows which games are stored, without listing them again for each new one.
pub struct Adder {
    /// By their summaries' keys.
    stored: HashMap<String, Entry>,
    /// Their keys are not known yet.
    unsummarised: Vec<Entry>,
    imports: usize,
}

pub enum Addition {
    AlreadyThere(Entry),
    Writing(Writing),
}

/// A replay and its summary, on their way into the store.
pub struct Writing {
    entry: Entry,
    key: String,
    batch: Box<dyn Batch>,
}

impl Adder {
    pub fn new(store: &Store) -> Adder {
        let mut adder = Adder {
            stored: HashMap::new(),
            unsummarised: Vec::new(),
            imports: 0,
        };
        for entry in store.replays() {
            adder.imports += usize::from(entry.category == Category::IMPORTED);
            let figures = store.figures(&entry);
            adder.note(entry, figures);
        }
        adder
    }

    fn note(&mut self, entry: Entry, figures: Figures) {
        match figures {
            Figures::Known(summary) => drop(self.stored.insert(summary.key.clone(), entry)),
            Figures::NotWorkedOut => self.unsummarised.push(entry),
            Figures::Unreadable => {}
        }
    }

    /// How many more times `prepare` has work to do.
    pub fn steps_left(&self) -> usize {
        self.unsummarised.len()
    }

    /// Call it until it is ready, before the first `add`. Each call reads one replay that has no summary.
    pub fn prepare(&mut self, store: &Store) -> Poll<()> {
        let Some(entry) = self.unsummarised.last().cloned() else {
            return Poll::Ready(());
        };
        let figures = ready!(store.work_out_figures(&entry));
        self.unsummarised.pop();
        self.note(entry, figures);
        Poll::Pending
    }

    /// A replay of ours is stored as an import too, so that a file can never set a record.
    pub fn add(&self, replay: &AnyReplay, store: &Store) -> Result<Addition, Error> {
        let summary = Summary::of_any(replay);
        if let Some(entry) = self.stored.get(&summary.key) {
            return Ok(Addition::AlreadyThere(entry.clone()));
        }
        if self.imports >= MAX_IMPORTS {
            return Err(Error::LibraryFull(MAX_IMPORTS));
        }
        let text = match replay {
            AnyReplay::Ours(line) => &sim::write_replay(&line.replay, &line.replay.outcome())?,
            AnyReplay::Imported(import) => &import.text,
        };
        // The name comes from the game itself, so two windows that add it at once write the same file.
        let mut checksum = flate2::Crc::new();
        checksum.update(summary.key.as_bytes());
        let played = summary.played_at.map(|time| store.host.stamp_at(time));
        let entry = Entry {
            category: Category::IMPORTED,
            stamp: played.unwrap_or_else(|| store.host.stamp()),
            figure: None,
            id: checksum.sum(),
        };
        let stored = store.stored_form(text.as_bytes());
        let mut batch = store.host.begin_batch();
        batch.add(&replays::path(&entry), &stored)?;
        batch.add(&summary::path(&entry), &summary.write(stored.len()))?;
        Ok(Addition::Writing(Writing {
            entry,
            key: summary.key,
            batch,
        }))
    }

    pub fn finish(&mut self, writing: &mut Writing) -> Poll<Result<Entry, Error>> {
        ready!(writing.batch.commit())?;
        self.imports += 1;
        self.stored
            .insert(writing.key.clone(), writing.entry.clone());
        Poll::Ready(Ok(writing.entry.clone()))
    }
}
