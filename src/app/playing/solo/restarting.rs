//! Restart acts at once, so that a sprint can be tried again quickly. It can be undone instead.

use super::{RecordOutcome, Solo};
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::formats::sim::{self, SaveNote};
use crate::frame::figure;
use crate::play::Rank;
use crate::store::GameId;
use crate::words::Text;

/// With this many pieces a game is in earnest: a restart says how to undo it, and the one before can no longer be undone.
const IN_EARNEST: u64 = 10;

/// A game as it stood when it was restarted.
pub struct Restarted {
    id: GameId,
    save: String,
    /// A round that was given up may have cost a rank.
    rank: Option<Rank>,
}

impl Solo {
    /// Ends this game, and starts the next round or another like it.
    pub(super) fn again(&mut self, services: &mut Services) -> Go {
        let was_in_play = self.play().has_pieces() && !self.play().is_over();
        let restarted = match was_in_play {
            true => self.as_restarted(services),
            // A second slip must not cost the way back from the first.
            false => self.restarted.take().filter(|_| !self.play().is_over()),
        };
        // Otherwise no round against the bot need ever be lost.
        if was_in_play
            && !self.setup().is_solo()
            && let [seat] = self.setup().people()[..]
        {
            self.table.game.give_up(seat);
        }
        let mut next = self.next_game(services);
        if was_in_play && restarted.is_some() {
            self.tell_of_restart(services);
        }
        next.restarted = restarted;
        Go::replace(next)
    }

    fn next_game(&mut self, services: &mut Services) -> Solo {
        if let Some(lesson) = self.lesson.as_ref().and_then(|lesson| lesson.at_page(0)) {
            self.saver.finish(&mut self.table.game.session, services);
            return Solo::follow(lesson, services);
        }
        let mut setup = self.setup().next_round(self.play());
        setup.start.level = self.table.speed();
        self.follow_with(setup, services)
    }

    fn as_restarted(&mut self, services: &Services) -> Option<Restarted> {
        if self.setup().people().is_empty() || self.saver.is_stale(&services.store) {
            return None;
        }
        self.table.game.session.settle();
        let id = self.saver.id;
        let note = SaveNote {
            game: Some(id),
            saved: services.store.host.stamp(),
            ..self.save_note()
        };
        let save = sim::write_save(self.table.game.session.replay(), self.play(), &note).ok()?;
        let rank = services.settings.ladder;
        Some(Restarted { id, save, rank })
    }

    fn tell_of_restart(&self, services: &mut Services) {
        let is_counted = matches!(
            self.saver.standing,
            Some(RecordOutcome::NewBest | RecordOutcome::Counted(_))
        );
        if self.play().winner().is_some() {
            let [left, right] = self.setup().tally(self.play());
            services.tell(Text::RoundGivenUp { left, right });
        } else if is_counted {
            services.tell(Text::RecordedWith(&figure(
                self.play().well().status().score,
            )));
        }
        if self.play().pieces(0) >= IN_EARNEST {
            services.tell(Text::RestartCanBeUndone);
        }
    }

    pub(super) fn can_undo_restart(&self) -> bool {
        self.restarted.is_some() && self.play().pieces(0) < IN_EARNEST && !self.play().is_over()
    }

    pub(super) fn undo_restart(&mut self, services: &mut Services) -> Go {
        let Some(Restarted { id, save, rank }) = self.restarted.take() else {
            return Go::Stay;
        };
        let store = &services.store;
        if let Some(entry) = store.replay_with_id(id) {
            store.delete_replay(&entry);
        }
        store.write_save(id, &save);
        store.write_last_game(&save);
        let Some(save) = store.load_save(id) else {
            return Go::Stay;
        };
        // A match has only one round in play.
        if !self.play().has_pieces() || !self.setup().is_solo() {
            self.saver.abandon(store);
        }
        services.settings.ladder = rank;
        Go::replace(Solo::carry_on(&save, services))
    }
}
