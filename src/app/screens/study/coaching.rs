//! The coach's work on the round in view, and what it leaves behind: a stored review, a line in the log, and puzzles.

use super::handing_on::SharedReview;
use super::{Showing, Study};
use crate::app::services::Services;
use crate::coach::{COACH_VERSION, Judgement, Review, Verdict};
use crate::import::AnyReplay;
use crate::jobs::{Job, Progress};
use crate::report::judging::judgements;
use crate::store::Store;
use crate::store::reviews::part_name;
use crate::store::summary::FileId;
use crate::train::{log, puzzles_in};
use futures_util::StreamExt;
use std::pin::pin;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};

/// One bad game should not fill a week's training.
const MAX_PUZZLES: usize = 10;

pub struct Coaching {
    /// It returns how many new puzzles the round has left.
    pub job: Job<usize>,
    verdicts: Receiver<Verdict>,
    is_the_players_own: bool,
}

struct Work {
    game: Rc<AnyReplay>,
    round: usize,
    player: usize,
    review: Review,
    verdicts: Sender<Verdict>,
}

impl Work {
    fn shared_review(&self) -> Option<Vec<Judgement>> {
        let AnyReplay::Ours(own) = &*self.game else {
            return None;
        };
        let shared: SharedReview = serde_json::from_str(own.shared_review.as_ref()?).ok()?;
        (shared.coach == COACH_VERSION).then_some(shared.pieces)
    }

    async fn add(&mut self, known: Option<&Judgement>, progress: &Progress) {
        if !self.review.is_done() {
            let _ = self.verdicts.send(self.review.add_verdict(known).clone());
            progress.pause().await;
        }
    }

    async fn judge(&mut self, store: &Store, progress: &Progress) {
        let game = self.game.clone();
        let id = FileId::of(game.text().as_bytes());
        let name = part_name(self.round, self.player);
        let count = self.review.turns.len();
        let stored = store.reviews(id).await.remove(&name);
        let known = self.shared_review().or(stored);
        if known.is_none() && self.review.verdicts.is_empty() {
            let mut judged = pin!(judgements(
                game.text(),
                self.round,
                self.player,
                count,
                progress
            ));
            while let Some(judgement) = judged.next().await {
                self.add(Some(&judgement), progress).await;
            }
        }
        for piece in self.review.verdicts.len()..count {
            self.add(known.iter().flatten().nth(piece), progress).await;
        }
        if known.is_none() {
            let all = self.review.verdicts.iter().map(Judgement::of).collect();
            store.add_reviews(id, [(name, all)].into()).await;
        }
    }

    async fn leave_puzzles(&self, store: &Store, progress: &Progress) -> usize {
        store.add_to_log(vec![log::Line::of_review(&self.review, store.host.stamp())]);
        let puzzles = puzzles_in(&self.review, MAX_PUZZLES, progress).await;
        let today = store.today();
        store.change_training(|training| {
            puzzles
                .iter()
                .filter(|puzzle| training.add_puzzle(puzzle, today))
                .count()
        })
    }
}

impl Study {
    /// Only a person's own play is logged and made into puzzles. Until they have said who they are, any side of an import is theirs.
    fn is_the_players_own(&self, services: &Services) -> bool {
        let is_own = match self.round.person {
            Some(_) => self.round.is_mine(services) || services.settings.my_names.is_empty(),
            None => self.was_played_here && self.round.recording.setup().is_person(self.round.seat),
        };
        is_own && !self.review().turns.is_empty()
    }

    fn start_coaching(&self, services: &Services) -> Coaching {
        let (sender, verdicts) = channel();
        let is_the_players_own = self.is_the_players_own(services);
        let mut work = Work {
            game: self.game.clone(),
            round: self.round.number,
            player: self.round.player,
            review: self.review().clone(),
            verdicts: sender,
        };
        let job = services.store.job(async move |store, progress| {
            work.judge(&store, &progress).await;
            match is_the_players_own {
                true => work.leave_puzzles(&store, &progress).await,
                false => 0,
            }
        });
        Coaching {
            job,
            verdicts,
            is_the_players_own,
        }
    }

    pub(super) fn coach_for_a_frame(&mut self, services: &mut Services) {
        let has_become_own = self.review().is_done() && self.is_the_players_own(services);
        let going = self
            .coaching
            .take()
            .filter(|coaching| coaching.is_the_players_own || !has_become_own);
        let mut coaching = going.unwrap_or_else(|| self.start_coaching(services));
        self.new_puzzles += coaching.job.run().unwrap_or(0);
        let judged = self.review().verdicts.len();
        self.round
            .review
            .verdicts
            .extend(coaching.verdicts.try_iter());
        self.coaching = Some(coaching);
        if self.review().verdicts.len() == judged {
            return;
        }
        if self.follows_the_coach {
            self.follow_the_coach();
        } else if self.lines.is_empty() && matches!(self.showing, Showing::Move) {
            self.find_lines();
        }
    }
}
