//! Taking the coach through the library, and keeping what it finds.

use crate::coach::COACH_VERSION;
use crate::formats::to_json;
use crate::import::AnyReplay;
use crate::report::{GameFindings, Job};
use crate::store::Store;
use crate::store::records::Entry;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::task::Poll;
use std::thread::JoinHandle;

const FILE: &str = "report";
/// The whole file is written each time, so a larger one waits for more that is new: this share of it.
const SAVE_EVERY: usize = 40;
/// With no other core, so many pieces are judged in a frame.
const PIECES_PER_FRAME: usize = 2;

#[derive(Default, Deserialize, Serialize)]
struct Stored {
    coach: u32,
    /// By the name of the game's entry.
    games: BTreeMap<String, GameFindings>,
}

enum ReviewTask {
    InFrames(Box<Job>),
    OnAThread(JoinHandle<GameFindings>),
    Done(GameFindings),
}

impl ReviewTask {
    /// A game that cannot be read has no findings.
    fn begin(entry: &Entry, store: &Store) -> ReviewTask {
        let file = store.read_replay(entry).unwrap_or_default();
        if store.host.cores() > 0 {
            return ReviewTask::OnAThread(std::thread::spawn(move || Job::finish(&file)));
        }
        match AnyReplay::read(&file) {
            Ok(replay) => ReviewTask::InFrames(Job::new(replay).into()),
            Err(_) => ReviewTask::Done(GameFindings::default()),
        }
    }

    fn step(self) -> ReviewTask {
        match self {
            ReviewTask::OnAThread(thread) if thread.is_finished() => {
                ReviewTask::Done(thread.join().unwrap_or_default())
            }
            ReviewTask::InFrames(mut job) => match (0..PIECES_PER_FRAME).find_map(|_| job.step()) {
                Some(findings) => ReviewTask::Done(findings),
                None => ReviewTask::InFrames(job),
            },
            unchanged => unchanged,
        }
    }
}

#[derive(Default)]
pub struct Reviewing {
    /// `None` until its file has come.
    stored: Option<Stored>,
    unsaved: usize,
    under_way: Vec<(String, ReviewTask)>,
}

impl Reviewing {
    pub fn findings(&self, entry: &Entry) -> Option<&GameFindings> {
        self.stored.as_ref()?.games.get(&entry.name())
    }

    /// A frame's work on these games. Returns whether anything new is known.
    pub fn work(&mut self, wanted: &[Entry], store: &Store) -> bool {
        let Some(stored) = &mut self.stored else {
            return self.load(store);
        };
        for entry in wanted {
            let has_room = self.under_way.len() < store.host.cores().max(1);
            let is_new = self.under_way.iter().all(|(id, _)| *id != entry.name());
            if has_room && is_new && store.fetch(entry).is_ready() && store.check_now(entry).is_ok()
            {
                self.under_way
                    .push((entry.name(), ReviewTask::begin(entry, store)));
            }
        }
        let known = stored.games.len();
        for (id, work) in std::mem::take(&mut self.under_way) {
            match work.step() {
                ReviewTask::Done(findings) => drop(stored.games.insert(id, findings)),
                unfinished => self.under_way.push((id, unfinished)),
            }
        }
        let found = stored.games.len() - known;
        self.unsaved += found;
        if self.unsaved > known / SAVE_EVERY {
            self.save(store);
        }
        found > 0
    }

    fn load(&mut self, store: &Store) -> bool {
        let Poll::Ready(file) = store.read_worked_out(FILE) else {
            return false;
        };
        let read = file.and_then(|file| serde_json::from_slice::<Stored>(&file).ok());
        self.stored = Some(
            read.filter(|stored| stored.coach == COACH_VERSION)
                .unwrap_or(Stored {
                    coach: COACH_VERSION,
                    games: BTreeMap::new(),
                }),
        );
        true
    }

    pub fn save(&mut self, store: &Store) {
        if let Some(stored) = self.stored.as_ref().filter(|_| self.unsaved > 0) {
            store.keep_worked_out(FILE, &to_json(stored));
            self.unsaved = 0;
        }
    }
}
