//! Taking the coach through the games of a report. It goes on while the player does something else.

use crate::game::Millis;
use crate::jobs::{Job, Progress};
use crate::report::SideFindings;
use crate::report::judging::SumSide;
use crate::store::Store;
use crate::store::records::Entry;
use crate::store::reviews::{Sums, side_name};
use crate::store::summary::FileId;
use futures_util::stream::{self, StreamExt};
use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;

/// All the sums are one file, so it is written when it has grown by this share. The reviews are written at once.
const SAVE_EVERY: usize = 10;

/// One side of a stored game.
#[derive(Clone, PartialEq)]
pub struct WantedSide {
    pub entry: Entry,
    pub id: FileId,
    pub side: usize,
}

impl WantedSide {
    pub fn name(&self) -> String {
        side_name(self.id, self.side)
    }

    /// `None` if its game is damaged.
    async fn findings(&self, store: &Store, progress: &Progress) -> Option<(String, SideFindings)> {
        let known = store.reviews(self.id).await;
        // Each of these takes a good part of a frame.
        progress.pause().await;
        store.check(&self.entry, progress).await.ok()?;
        progress.pause().await;
        let file = store.read_replay(&self.entry).ok()?;
        progress.pause().await;
        let task = SumSide {
            side: self.side,
            known,
        };
        let (findings, new) = progress.ask(task, &file).await;
        progress.pause().await;
        store.add_reviews(self.id, new).await;
        Some((self.name(), findings))
    }
}

#[derive(Default)]
pub struct Reviewing {
    pub sums: Rc<RefCell<Sums>>,
    wanted: Vec<WantedSide>,
    job: Option<Job<()>>,
    /// The report has run the job in this frame.
    is_watched: bool,
}

impl Reviewing {
    /// The most wanted first.
    pub fn want(&mut self, wanted: Vec<WantedSide>, store: &Store) {
        if self.is_busy() && wanted == self.wanted {
            return;
        }
        self.wanted = wanted.clone();
        let sums = self.sums.clone();
        self.job = Some(
            store.job(async move |store, progress| review(wanted, &sums, &store, &progress).await),
        );
    }

    pub fn is_busy(&self) -> bool {
        self.job.as_ref().is_some_and(|job| !job.is_done())
    }

    pub fn run(&mut self) {
        self.is_watched = true;
        self.job.as_mut().map(Job::run);
    }

    pub fn end_frame(&mut self) {
        if !std::mem::take(&mut self.is_watched) {
            self.job.as_mut().map(Job::run_in_the_background);
        }
    }

    pub fn wake(&self) -> Option<Millis> {
        self.job.as_ref()?.wake()
    }
}

async fn review(
    mut wanted: Vec<WantedSide>,
    sums: &RefCell<Sums>,
    store: &Store,
    progress: &Progress,
) {
    let is_missing = |side: &WantedSide| !sums.borrow().contains_key(&side.name());
    if !wanted.iter().any(is_missing) {
        return;
    }
    let stored = store.sums().await;
    let mut saved = stored.len();
    sums.borrow_mut().extend(stored);
    wanted.retain(is_missing);
    let each = stream::iter(&wanted).map(|side| side.findings(store, progress));
    let mut each = pin!(each.buffer_unordered(progress.cores()));
    while let Some(findings) = each.next().await {
        sums.borrow_mut().extend(findings);
        if sums.borrow().len() > saved + saved / SAVE_EVERY {
            store.keep_sums(&sums.borrow());
            saved = sums.borrow().len();
        }
        progress.pause().await;
    }
    if sums.borrow().len() > saved {
        store.keep_sums(&sums.borrow());
    }
}
