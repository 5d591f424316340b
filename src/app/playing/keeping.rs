//! Keeping the game in play: as the save while it lasts, and then among the replays.

use crate::formats::sim;
use crate::game::Millis;
use crate::play::{Driver, Replay, Session};
use crate::store::Store;
use crate::store::records::{self, Category};

/// A killed process loses no more than this.
const AUTOSAVE: Millis = 2000;

#[derive(Default)]
pub struct Keeper {
    /// The game's time when it was last saved.
    saved_at: Option<Millis>,
    is_archived: bool,
    pub is_new_best: bool,
}

impl Keeper {
    pub fn archive(&mut self, session: &mut Session, store: &mut Store) {
        session.settle();
        if session.play().has_pieces() && !self.is_archived {
            let figure = records::figure_of(session.replay(), session.play());
            let text = sim::write_replay(session.replay(), session.play());
            self.is_new_best = store.archive(Category::of(session.setup()), figure, text);
        }
        self.is_archived = true;
    }

    pub fn save_if_due(&mut self, session: &mut Session, store: &mut Store) {
        let has_just_ended = session.play().is_over() && !self.is_archived;
        if has_just_ended
            || self
                .saved_at
                .is_none_or(|saved_at| session.play().now() - saved_at >= AUTOSAVE)
        {
            self.save(session, store);
        }
    }

    /// Keeps the game for the next start: as it stands, or as the next one would begin.
    pub fn save(&mut self, session: &mut Session, store: &mut Store) {
        session.settle();
        if session.play().is_over() {
            self.archive(session, store);
        }
        let play = session.play();
        self.saved_at = Some(play.now());
        let is_watched = session.setup().people().is_empty();
        if !is_watched && !play.is_over() && play.now() > 0 {
            store.save_game(sim::write_replay(session.replay(), play));
            return;
        }
        let mut next = Replay::new(session.setup().next_round(play));
        if is_watched {
            for player in &mut next.setup.players {
                player.driver = Driver::Person;
                player.wins = 0;
            }
        }
        store.save_game(sim::write_replay(&next, &next.outcome()));
    }
}
