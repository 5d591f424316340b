//! The end of a game, on whichever screen it comes.

use super::services::Services;
use crate::formats::sim;
use crate::game::Millis;
use crate::play::{Play, Recording, Replay, Session, Timeline, finesse};
use crate::store::records::{self, Category, Unranked};
use crate::store::{GameId, Store, Summary};
use crate::train::{daily, place_name};
use crate::words::Text;

/// What a finished game came to.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub enum RecordOutcome {
    NewBest,
    /// With its place, from 1, if it is among the ten best.
    Counted(Option<usize>),
    NotCounted(Unranked),
    NotStored,
}

impl RecordOutcome {
    /// Among the ten best, from 1.
    pub fn place(self) -> Option<usize> {
        match self {
            RecordOutcome::NewBest => Some(1),
            RecordOutcome::Counted(place) => place,
            RecordOutcome::NotCounted(_) | RecordOutcome::NotStored => None,
        }
    }

    /// What the player should be told of it, unless it is plain to see.
    pub fn remark(self) -> Option<Text<'static>> {
        match self {
            RecordOutcome::NotCounted(why @ (Unranked::Helped(_) | Unranked::GivenPosition)) => {
                Some(why.text())
            }
            RecordOutcome::NotStored => Some(Text::CouldNotBeStored),
            _ => None,
        }
    }
}

/// Stores the game, sets any record, and moves the ladder.
pub fn finish_game(id: GameId, session: &Session, services: &mut Services) -> RecordOutcome {
    services.climb_ladder(session.replay(), session.play());
    record(id, session, &services.store)
}

/// Moves a game to the replays.
fn record(id: GameId, session: &Session, store: &Store) -> RecordOutcome {
    let replay = session.replay();
    let play = session.play();
    // A game that was undone to its start can still be redone.
    if !play.has_pieces() && !play.can_redo() {
        store.remove_save(id);
        return RecordOutcome::NotCounted(Unranked::NotFinished);
    }
    let category = Category::of(&replay.setup);
    let result = records::result(replay, play);
    let best = store.records(category).first().and_then(|best| best.figure);
    store.log_game(id, replay, play);
    note_finesse_faults(replay, play, store);
    if let (Ok(time), Some((day, race))) =
        (result, daily::race_of(&replay.setup, store.today_in_utc()))
    {
        let today = store.today();
        store.change_training(|training| {
            training.daily_mut(day).note_time(race, time as Millis);
            training.daily_mut(day).note_done_on(today);
        });
    }
    let text = sim::write_replay(replay, play);
    let summary = Summary::of(replay, play);
    let stored = text
        .ok()
        .and_then(|text| store.archive(id, category, result.ok(), &text, summary));
    match (result, stored) {
        (Err(why), _) => RecordOutcome::NotCounted(why),
        (Ok(_), None) => RecordOutcome::NotStored,
        (Ok(figure), Some(_)) => {
            let beats_best = best.is_none_or(|best| category.rank(figure) < category.rank(best));
            let is_winners = play.winner().is_some_and(|seat| {
                replay.setup.is_person(seat) && play.seats[seat].well.status().score == figure
            });
            if beats_best && (replay.setup.is_solo() || is_winners) {
                RecordOutcome::NewBest
            } else {
                let best = store.records(category);
                RecordOutcome::Counted(
                    best.iter()
                        .position(|entry| entry.id == id)
                        .map(|place| place + 1),
                )
            }
        }
    }
}

/// The places that the finesse drill then sets most.
fn note_finesse_faults(replay: &Replay, play: &Play, store: &Store) {
    let Some(&seat) = replay.setup.people().first() else {
        return;
    };
    if !play.well().rules().has_attack() || play.seats[seat].figures.finesse_faults == 0 {
        return;
    }
    store.change_training(|training| {
        Timeline::new(replay.so_far()).each_piece(seat, &mut |played| {
            if finesse::better_keys(&played.lock, played.steering).is_some() {
                training.note_finesse(&place_name(played.lock.block), false);
            }
        })
    });
}
