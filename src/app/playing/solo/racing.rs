//! Racing a run: a friend's challenge, or the player's own best.

use super::{Solo, Splits};
use crate::app::services::Services;
use crate::formats::challenge::Challenge;
use crate::play::{Racer, Run, Timeline};
use crate::store::Store;
use crate::store::records::Category;
use crate::words::Text;

pub struct Race {
    pub racer: Racer,
    pub rival: Rival,
}

impl Race {
    /// The challenge's file, and whether it is the player's own best.
    pub fn to_save(&self) -> (String, bool) {
        let run = self.racer.run.clone();
        let challenge = Challenge { run, answers: None };
        (challenge.write(), self.rival == Rival::OwnBest)
    }
}

/// Who is being raced.
#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    Friend,
    OwnBest,
}

impl Rival {
    pub fn name(self) -> Text<'static> {
        match self {
            Rival::Friend => Text::Friend,
            Rival::OwnBest => Text::YourBest,
        }
    }
}

/// The record of a mode, as it was played.
pub fn best_game(category: Category, store: &Store) -> Option<Timeline> {
    let entry = store.records(category).into_iter().next()?;
    Some(Timeline::new(store.own_replay(&entry).ok()?))
}

impl Solo {
    /// The run's own pieces, with the run beside them.
    pub fn race(run: Run, rival: Rival, services: &mut Services) -> Solo {
        let mut solo = Solo::start_on_its_seed(run.setup(), services);
        solo.set_race(run, rival);
        solo
    }

    pub(super) fn set_race(&mut self, run: Run, rival: Rival) {
        if let Ok(whole) = run.played_out() {
            self.best_splits = Splits::of(run.mode, &whole.locks);
        }
        let mut racer = Racer::new(run);
        racer.advance(self.play().now());
        self.race = Some(Race { racer, rival });
    }

    /// From a save's note.
    pub(super) fn take_up_race(&mut self, (file, is_own): &(String, bool)) {
        let rival = if *is_own {
            Rival::OwnBest
        } else {
            Rival::Friend
        };
        if let Ok(challenge) = Challenge::read(file.as_bytes()) {
            self.set_race(challenge.run, rival);
        }
    }
}
