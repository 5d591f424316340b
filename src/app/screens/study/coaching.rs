//! What a finished review leaves behind: a line in the log, and puzzles.

use super::Review;
use crate::store::Store;
use crate::train::{PuzzleFinder, log};

/// One bad game should not fill a week's training.
const MAX_PUZZLES: usize = 10;

impl Review {
    /// Only a person's own play is logged and made into puzzles. In another game's match, that is the first player's.
    fn is_the_players_own(&self) -> bool {
        self.recording.setup().is_person(self.seat) && (self.names.is_empty() || self.seat == 0)
    }

    pub(super) fn is_finding_puzzles(&self) -> bool {
        self.is_the_players_own()
            && self.puzzles < MAX_PUZZLES
            && self.finder.as_ref().is_none_or(|finder| !finder.is_done())
    }

    pub(super) fn find_puzzles(&mut self, store: &mut Store) {
        let finder = self.finder.get_or_insert_with(|| {
            store.add_to_log(vec![log::Line::of_review(&self.review, store.host.stamp())]);
            PuzzleFinder::new(&self.review)
        });
        if let Some(puzzle) = finder.step(&self.review) {
            let today = store.today();
            self.puzzles +=
                usize::from(store.change_training(|training| training.add_puzzle(&puzzle, today)));
        }
    }
}
