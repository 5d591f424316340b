//! What is known of each stored replay, and whether its file is still whole.

use super::records::{self, Category, Entry};
use super::{Examine, SUMMARIES, Store, StoreProblem, Summary, replays};
use crate::error::Error;
use crate::jobs::{Job, Progress, at_once};
use futures_util::stream::{self, StreamExt};
use std::pin::pin;
use std::rc::Rc;

#[derive(Clone)]
pub enum Figures {
    Known(Rc<Summary>),
    /// It was copied in by hand, or its file has changed. `Store::check` finds them.
    NotWorkedOut,
    Unreadable,
}

impl Figures {
    pub fn summary(&self) -> Option<&Summary> {
        match self {
            Figures::Known(summary) => Some(summary),
            _ => None,
        }
    }

    fn are_up_to_date(&self) -> bool {
        match self {
            Figures::Known(summary) => summary.is_current(),
            Figures::NotWorkedOut => false,
            Figures::Unreadable => true,
        }
    }
}

pub(super) fn path(entry: &Entry) -> String {
    format!("{SUMMARIES}/{}", entry.name())
}

impl Store {
    /// It does not read the replay, but it notices one whose size has changed.
    pub fn figures(&self, entry: &Entry) -> Figures {
        let size = self.host.size(&replays::path(entry));
        if let Some((size_then, figures)) = self.state().figures.get(&path(entry))
            && *size_then == size
        {
            return figures.clone();
        }
        match self.stored_summary(entry) {
            Some(summary)
                if !summary.is_damaged && size.is_none_or(|size| size == summary.bytes) =>
            {
                let figures = Figures::Known(Rc::new(summary));
                let known = (size, figures.clone());
                self.state().figures.insert(path(entry), known);
                figures
            }
            _ => Figures::NotWorkedOut,
        }
    }

    /// As it was last written, whatever has happened to the replay since.
    pub(super) fn stored_summary(&self, entry: &Entry) -> Option<Summary> {
        Summary::read(&self.read(&path(entry)).ok()??)
    }

    pub(super) fn keep_summary(&self, entry: &Entry, summary: &Summary) {
        // If this fails, nothing is lost: it is worked out again next time.
        let _ = self.host.write(&path(entry), &summary.write(), false);
        self.remember(entry, Figures::Known(Rc::new(summary.clone())));
    }

    pub(super) fn remember(&self, entry: &Entry, figures: Figures) {
        let size = self.host.size(&replays::path(entry));
        self.state().figures.insert(path(entry), (size, figures));
    }

    /// Reads a replay, to be sure that it is whole and that its summary is true. The player is told if it is not.
    pub async fn check(&self, entry: &Entry, progress: &Progress) -> Result<Summary, Error> {
        self.fetch(entry).await;
        let checked = self.true_summary(entry, progress).await;
        checked.inspect_err(|why| self.note_unreadable(entry, why))
    }

    /// For a game that was played here, which is short and needs no fetching.
    pub fn check_now(&self, entry: &Entry) -> Result<Summary, Error> {
        let (store, entry) = (self.clone(), entry.clone());
        let check = async move |progress| store.check(&entry, &progress).await;
        at_once(|| true, check).unwrap_or(Err(Error::Cancelled))
    }

    async fn true_summary(&self, entry: &Entry, progress: &Progress) -> Result<Summary, Error> {
        let stored = self.read_stored(entry)?;
        let file = replays::unpack(&stored)?;
        let old = self.stored_summary(entry);
        let added_at = old.as_ref().and_then(|old| old.added_at);
        let is_true = |old: &Summary| old.bytes == stored.len() && old.is_of(&file);
        if let Some(summary) = old.filter(is_true) {
            self.remember(entry, Figures::Known(Rc::new(summary.clone())));
            return Ok(summary);
        }
        let mut summary = Examine::summary(&file, progress)
            .await?
            .for_file(&file, &stored);
        if entry.is_undated() {
            summary.added_at = added_at.or(Some(self.host.unix_time()));
        }
        self.keep_summary(entry, &summary);
        Ok(summary)
    }

    pub(super) fn note_unreadable(&self, entry: &Entry, why: &Error) {
        let was_told = matches!(self.figures(entry), Figures::Unreadable);
        if was_told || *why == Error::NoLongerThere {
            return;
        }
        // Its summary stays, so that the original can be recognised when it is added again.
        if let Some(mut summary) = self.stored_summary(entry) {
            summary.is_damaged = true;
            self.keep_summary(entry, &summary);
        }
        self.remember(entry, Figures::Unreadable);
        self.tell(StoreProblem::Damaged {
            name: replays::path(entry),
            why: why.clone(),
        });
    }

    /// Works out the figures that are missing or from an older Fangkuai. Returns whether any are new.
    pub async fn update_figures(&self, progress: &Progress) -> bool {
        let mut entries = self.replays();
        entries.retain(|entry| !self.figures(entry).are_up_to_date());
        let checks = stream::iter(&entries).map(|entry| self.check(entry, progress));
        let mut checks = pin!(checks.buffer_unordered(progress.cores()).enumerate());
        while !progress.is_cancelled()
            && let Some((done, _)) = checks.next().await
        {
            progress.reach(done + 1, entries.len()).await;
        }
        entries
            .iter()
            .any(|entry| self.figures(entry).are_up_to_date())
    }

    pub fn updating_figures(&self) -> Job<bool> {
        self.job(async |store, progress| store.update_figures(&progress).await)
    }

    /// The table of records, the best first. A damaged replay has no place in it.
    pub fn records(&self, category: Category) -> Vec<Entry> {
        let is_whole = |entry: &Entry| match self.figures(entry) {
            Figures::Known(_) => true,
            Figures::NotWorkedOut => self.check_now(entry).is_ok(),
            Figures::Unreadable => false,
        };
        let ranked = records::ranked(&self.replays(), category).into_iter();
        ranked.filter(is_whole).take(records::KEPT).collect()
    }
}
