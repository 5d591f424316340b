//! Keeping the game in play: as a save while it lasts, and then among the replays.
//!
//! Another window may have the same game open. Before each write, the store must still hold what this one last saw.

use crate::app::finishing::{RecordOutcome, finish_game};
use crate::app::ladder::help_carried_on;
use crate::app::services::Services;
use crate::formats::sim::{self, SaveNote};
use crate::game::Millis;
use crate::play::{Driver, Help, Replay, Session, Setup};
use crate::store::records::Unranked;
use crate::store::{GameId, Save, SaveState, Store};

/// A killed process loses no more than this.
const AUTOSAVE: Millis = 2000;

/// How far a game had come when it was saved.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    until: Millis,
    keys: usize,
}

pub struct Saver {
    pub id: GameId,
    state: SaveState,
    saved: Option<Progress>,
    /// The rest of what was saved, which can change while the game stands still.
    saved_help: (Option<Help>, bool),
    /// Set once the game is recorded.
    pub standing: Option<RecordOutcome>,
    /// The save of the round after this one, in a match that goes on.
    next_round: Option<(GameId, SaveState)>,
}

impl Progress {
    fn of(replay: &Replay) -> Progress {
        Progress {
            until: replay.until,
            keys: replay.strokes.len(),
        }
    }
}

impl Saver {
    pub fn new(store: &Store) -> Saver {
        Saver::holding(store.new_game_id(), SaveState::Nothing)
    }

    fn holding(id: GameId, state: SaveState) -> Saver {
        Saver {
            id,
            state,
            saved: None,
            saved_help: (None, false),
            standing: None,
            next_round: None,
        }
    }

    pub fn of(save: &Save, session: &Session) -> Saver {
        let mut saver = Saver::holding(save.id, save.state);
        saver.saved = Some(Progress::of(session.replay()));
        saver.saved_help = (session.replay().help, save.note.coached);
        saver
    }

    pub fn of_recorded(id: GameId, standing: RecordOutcome) -> Saver {
        Saver {
            standing: Some(standing),
            ..Saver::holding(id, SaveState::Recorded)
        }
    }

    /// The game is not wanted: its save goes, and no other is written.
    pub fn abandon(&mut self, store: &Store) {
        store.remove_save(self.id);
        self.standing = Some(RecordOutcome::NotCounted(Unranked::NotFinished));
    }

    /// The saver of the game that Play again starts.
    pub fn next(&self, store: &Store) -> Saver {
        match self.next_round {
            Some((id, state)) if store.state_of(id) == state => Saver::holding(id, state),
            _ => Saver::new(store),
        }
    }

    /// The game that a reload should come back to.
    pub fn returning_id(&self) -> GameId {
        self.next_round.map_or(self.id, |(id, _)| id)
    }

    /// Whether another window has played on in this game, or finished it.
    pub fn is_stale(&self, store: &Store) -> bool {
        let found = store.state_of(self.id);
        self.standing.is_none() && found != self.state && found != SaveState::Nothing
    }

    /// Returns false if the game is now another window's. If both have played on, this one becomes a game apart.
    fn claim(&mut self, session: &mut Session, store: &Store) -> bool {
        if !self.is_stale(store) {
            return true;
        }
        if self.saved == Some(Progress::of(session.replay())) {
            return false;
        }
        // Until a key was saved, the two had nothing in common but their start.
        if self.saved.is_some_and(|saved| saved.keys > 0) {
            session.note_help(Help::Copy);
        }
        *self = Saver::new(store);
        true
    }

    pub fn is_due(&self, session: &Session) -> bool {
        let replay = session.replay();
        let is_behind = |saved: Progress| {
            replay.until - saved.until >= AUTOSAVE
                || (saved.keys == 0
                    && replay.is_worth_keeping()
                    && self.state == SaveState::Nothing)
        };
        self.standing.is_none() && (session.play().is_over() || self.saved.is_none_or(is_behind))
    }

    pub fn save(&mut self, session: &mut Session, note: SaveNote, services: &mut Services) {
        let store = &services.store;
        let coached = note.coached;
        session.settle();
        store.retry();
        if session.play().is_over() {
            self.finish(session, services);
            return;
        }
        let progress = Progress::of(session.replay());
        let is_unchanged =
            self.saved == Some(progress) && self.saved_help == (session.replay().help, coached);
        if is_unchanged || self.standing.is_some() || !self.claim(session, store) {
            return;
        }
        let is_first_save = self.saved.is_none();
        self.saved = Some(progress);
        self.saved_help = (session.replay().help, coached);
        if session.setup().people().is_empty() {
            write_unplayed(Replay::new(for_people(session.setup().clone())), store);
            return;
        }
        let note = SaveNote {
            game: Some(self.id),
            saved: store.host.stamp(),
            ..note
        };
        let Ok(text) = sim::write_save(session.replay(), session.play(), &note) else {
            return;
        };
        if session.replay().is_worth_keeping() {
            self.state = store.write_save(self.id, &text);
            store.write_last_game(&text);
        } else if is_first_save || !store.another_copy_played_last() {
            store.write_last_game(&text);
        }
    }

    /// The game is over, or the player has restarted it.
    pub fn finish(&mut self, session: &mut Session, services: &mut Services) {
        let store = &services.store;
        session.settle();
        if self.standing.is_some() || !self.claim(session, store) {
            return;
        }
        let was_played = session.replay().is_worth_keeping();
        if was_played || !store.another_copy_played_last() {
            let mut next = session.setup().next_round(session.play());
            if next.people().is_empty() {
                next = for_people(next);
            }
            let help = help_carried_on(session.replay(), &next);
            self.next_round = write_unplayed(
                Replay {
                    help,
                    ..Replay::new(next)
                },
                store,
            );
        }
        self.standing = Some(finish_game(self.id, session, services));
    }
}

/// After watching the bot, the next start is the player's own game.
fn for_people(mut setup: Setup) -> Setup {
    for player in &mut setup.players {
        player.driver = Driver::Person;
        player.wins = 0;
    }
    setup
}

/// Keeps how the next game begins. Returns its save, if it is a round of a match that has a score.
fn write_unplayed(replay: Replay, store: &Store) -> Option<(GameId, SaveState)> {
    let id = store.new_game_id();
    let note = SaveNote {
        game: Some(id),
        saved: store.host.stamp(),
        ..SaveNote::default()
    };
    let text = sim::write_save(&replay, &replay.outcome(), &note).ok()?;
    let save = replay
        .is_worth_keeping()
        .then(|| (id, store.write_save(id, &text)));
    store.write_last_game(&text);
    save
}
