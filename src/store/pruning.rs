//! Which replays go when there are too many, or no room. Records, pinned replays and files that cannot be read never do.

use super::records::{self, Entry};
use super::{Store, replays};
use crate::formats::sim;
use std::collections::HashMap;

/// A game of fewer pieces than this is a false start, and goes before any longer one.
const FALSE_START: u64 = 20;
/// A game with more keys than this is no false start, and need not be played to find that out.
const MANY_KEYS: usize = 1000;
/// A disk gives room in blocks of about this size.
const BLOCK: usize = 4096;

#[derive(Default)]
pub(super) struct Pruner {
    /// Each replay's pieces, up to `FALSE_START`, or `None` if it cannot be read.
    pieces: HashMap<String, Option<u64>>,
    /// Making room has failed once, and would only fail again.
    has_given_up: bool,
}

impl Store {
    fn count_pieces(&self, entry: &Entry) -> Option<u64> {
        if entry.category == records::Category::IMPORTED {
            return Some(FALSE_START);
        }
        let replay = sim::read_file(&self.read_replay(entry).ok()?).ok()?.replay;
        if replay.strokes.len() > MANY_KEYS {
            return Some(FALSE_START);
        }
        Some(replay.outcome().pieces(0).min(FALSE_START))
    }

    fn spare(&self) -> Vec<Entry> {
        let pinned = self.pinned();
        let mut spare = records::spare(&self.replays());
        spare.retain(|entry| !pinned.contains(entry));
        spare
    }

    /// False starts, the shortest first, and then the oldest. A date in the future is wrong, and counts as old.
    fn least_valued_first(&mut self, spare: Vec<Entry>) -> Vec<Entry> {
        let now = self.host.stamp();
        let mut valued = Vec::new();
        for entry in spare {
            let known = self.pruner.pieces.get(&entry.name()).copied();
            let pieces = known.unwrap_or_else(|| self.count_pieces(&entry));
            self.pruner.pieces.insert(entry.name(), pieces);
            if let Some(pieces) = pieces {
                valued.push(((pieces, entry.stamp <= now, entry.stamp.clone()), entry));
            }
        }
        valued.sort_by(|(a, _), (b, _)| a.cmp(b));
        valued.into_iter().map(|(_, entry)| entry).collect()
    }

    /// One replay has come, so at most one goes, and never that one.
    pub(super) fn prune(&mut self, newest: &Entry) {
        let spare = self.spare();
        if spare.len() <= self.host.spare_replays() {
            return;
        }
        let candidates = self.least_valued_first(spare);
        if candidates.len() > self.host.spare_replays()
            && let Some(min) = candidates.iter().find(|&entry| entry != newest)
        {
            self.delete_replay(min);
        }
    }

    /// Removes spare replays until the file can be written. If twice its size is not enough, they are put back.
    pub(super) fn make_room_and_write(&mut self, name: &str, bytes: &[u8]) -> Option<()> {
        if self.pruner.has_given_up {
            return None;
        }
        let mut removed: Vec<(String, Vec<u8>)> = Vec::new();
        let mut freed = 0;
        for entry in self.least_valued_first(self.spare()) {
            let path = replays::path(&entry);
            let Ok(Some(contents)) = self.host.read(&path, sim::MAX_FILE_BYTES) else {
                continue;
            };
            self.host.remove(&path);
            if self.host.write(name, bytes, true).is_ok() {
                return Some(());
            }
            freed += contents.len();
            removed.push((path, contents));
            if freed > 2 * (bytes.len() + BLOCK) {
                break;
            }
        }
        self.pruner.has_given_up = true;
        self.unwritten.extend(removed);
        self.retry();
        None
    }
}
