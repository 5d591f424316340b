//! The coach's work, a little in each frame, and what it leaves behind: a stored review, a line in the log, and puzzles.

use super::{Showing, Study};
use crate::app::services::Services;
use crate::train::{PuzzleFinder, log};
use std::task::Poll;

/// One bad game should not fill a week's training.
const MAX_PUZZLES: usize = 10;
/// The coach's steps in one frame, while a replay plays and while the board is still.
const STEPS_WHILE_PLAYING: usize = 5;
const STEPS_WHILE_STILL: usize = 10;
/// The tutorial editions need no search, so their steps are very short.
const PLAIN_STEPS: usize = 30;

#[derive(Default)]
pub struct Coaching {
    has_looked_in_the_store: bool,
    /// Begun once every piece is judged.
    finder: Option<PuzzleFinder>,
    /// The new puzzles that this round has left.
    pub puzzles: usize,
}

impl Study {
    /// Only a person's own play is logged and made into puzzles. Until they have said who they are, any side of an import is theirs.
    fn is_the_players_own(&self, services: &Services) -> bool {
        match self.round.person {
            Some(_) => self.round.is_mine(services) || services.settings.my_names.is_empty(),
            None => self.was_played_here && self.round.recording.setup().is_person(self.round.seat),
        }
    }

    pub(super) fn is_coaching(&self, services: &Services) -> bool {
        let Coaching {
            finder, puzzles, ..
        } = &self.coaching;
        let has_more_puzzles =
            *puzzles < MAX_PUZZLES && finder.as_ref().is_none_or(|finder| !finder.is_done());
        let has_pieces = !self.review().turns.is_empty();
        !self.review().is_done()
            || (has_pieces && has_more_puzzles && self.is_the_players_own(services))
    }

    pub(super) fn coach_for_a_frame(&mut self, services: &mut Services) {
        if !self.is_coaching(services) {
            return;
        }
        if self.review().is_done() {
            return self.find_puzzles(services);
        }
        self.judge(services);
        if self.follows_the_coach {
            self.follow_the_coach();
        } else if self.lines.is_empty() && matches!(self.showing, Showing::Move) {
            self.find_lines();
        }
    }

    fn steps_in_this_frame(&self) -> usize {
        let review = self.review();
        let steps = if !review.turns[0].before.rules().has_attack() {
            PLAIN_STEPS
        } else if self.is_playing() {
            STEPS_WHILE_PLAYING
        } else {
            STEPS_WHILE_STILL
        };
        // A browser runs new code slowly at first, so the first frames do less.
        steps.min(2 + 2 * review.verdicts.len())
    }

    fn judge(&mut self, services: &mut Services) {
        let steps = self.steps_in_this_frame();
        let review = &mut self.round.review;
        if !self.coaching.has_looked_in_the_store {
            self.coaching.has_looked_in_the_store =
                services.store.restore_review(review) != Poll::Pending;
            return;
        }
        for _ in 0..steps {
            review.think();
        }
        if review.is_done() {
            services.store.keep_review(review);
        }
    }

    fn find_puzzles(&mut self, services: &mut Services) {
        let store = &services.store;
        let review = &self.round.review;
        let finder = self.coaching.finder.get_or_insert_with(|| {
            store.add_to_log(vec![log::Line::of_review(review, store.host.stamp())]);
            PuzzleFinder::new(review)
        });
        if let Some(puzzle) = finder.step(review) {
            let today = store.today();
            let is_new = store.change_training(|training| training.add_puzzle(&puzzle, today));
            self.coaching.puzzles += usize::from(is_new);
        }
    }
}
