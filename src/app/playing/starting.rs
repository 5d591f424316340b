//! The ways in which a game comes to be in play, and leaves it.

use super::Playing;
use super::hint::Hint;
use super::keeping::Keeper;
use super::pointers::Pointers;
use crate::app::live::LiveGame;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::editions::Edition;
use crate::formats::sim::MOST_TIME;
use crate::frame::{self, Opening};
use crate::game::{Millis, Start};
use crate::play::{Driver, Help, Mode, Replay, Session, Setup};
use crate::store::records;
use crate::store::{Save, SaveState};
use crate::words::Text;

/// A little short of all that a replay can hold.
const LONGEST_GAME: Millis = MOST_TIME - 2000;
const MOST_KEYS: usize = 600_000;

impl Playing {
    fn new(session: Session, keeper: Keeper) -> Playing {
        Playing {
            could_count: records::disqualification(session.replay()).is_none(),
            game: LiveGame::new(session),
            opening: None,
            is_paused: false,
            next_speed: None,
            resuming_in: None,
            hint: Hint::default(),
            keeper,
            pointers: Pointers::default(),
            last_count: 0,
            has_heard_end: false,
            has_shown_results: false,
        }
    }

    /// A new game, with a new seed and the player's handling. It begins with its opening screen if a person plays.
    pub fn start(mut setup: Setup, services: &mut Services) -> Playing {
        setup.start.seed = services.new_seed();
        for player in &mut setup.players {
            player.handling = services.settings.handling;
        }
        let has_opening =
            frame::style(setup.edition).opening != Opening::None && setup.is_person(0);
        let mut playing = Playing::new(Session::new(setup), Keeper::new(&mut services.store));
        playing.opening = has_opening.then_some(0);
        playing
    }

    /// A saved game, paused where it stood. A round that had not begun starts afresh.
    pub fn carry_on(save: &Save, services: &mut Services) -> Playing {
        let session = if save.replay.until == 0 {
            let mut setup = save.replay.setup.clone();
            setup.start.seed = services.new_seed();
            Session::resume(&Replay {
                help: save.replay.help,
                ..Replay::new(setup)
            })
        } else {
            Session::resume(&save.replay)
        };
        let keeper = match save.state {
            SaveState::Saved(_) => Keeper::of(save, &session),
            SaveState::Nothing | SaveState::Recorded => Keeper::new(&mut services.store),
        };
        let mut playing = Playing::new(session, keeper);
        playing.is_paused = true;
        playing.hint.is_constant = save.note.coached;
        playing
    }

    /// Plays on from the end of a recorded game, in its first seat.
    pub fn take_over(mut replay: Replay, services: &mut Services) -> Playing {
        replay.setup.players[0].driver = Driver::Person;
        replay.help = Some(Help::TakeOver);
        let mut playing = Playing::new(Session::resume(&replay), Keeper::new(&mut services.store));
        playing.is_paused = true;
        playing
    }

    /// A given position in zen, with a hint for every piece.
    pub fn practise(start: Start, services: &mut Services) -> Playing {
        let setup = Setup {
            start,
            ..Setup::named(Edition::Modern, Some(Mode::ZEN), 0)
        };
        let mut playing = Playing::start(setup, services);
        playing.game.session.note_help(Help::Hint);
        playing.could_count = false;
        playing.hint.is_constant = true;
        playing
    }

    /// Ends this game, and starts the next round or another like it.
    pub(super) fn again(&mut self, services: &mut Services) -> Go {
        let mut setup = self.setup().next_round(self.play());
        setup.start.level = self.speed();
        self.follow_with(setup, services)
    }

    fn follow_with(&mut self, setup: Setup, services: &mut Services) -> Go {
        self.keeper
            .finish(&mut self.game.session, &mut services.store);
        let mut next = Playing::start(setup, services);
        next.keeper = self.keeper.next(&mut services.store);
        next.opening = None;
        next.hint.is_constant = self.hint.is_constant;
        Go::play(next)
    }

    /// Another game is about to take its place. A person's stays as a save, and the bot's becomes a replay.
    pub fn leave(&mut self, services: &mut Services) {
        if self.setup().people().is_empty() {
            self.keeper
                .finish(&mut self.game.session, &mut services.store);
        } else {
            self.save(services);
        }
    }

    /// Takes up the game as another window has left it.
    pub(super) fn catch_up(&mut self, services: &mut Services) -> Go {
        if let Some(save) = services.store.load_save(self.keeper.id) {
            services.tell(Text::WentOnElsewhere);
            return Go::play(Playing::carry_on(&save, services));
        }
        services.tell(Text::FinishedElsewhere);
        let mut setup = self.setup().clone();
        for player in &mut setup.players {
            player.wins = 0;
        }
        Go::play(Playing::start(setup, services))
    }

    pub(super) fn is_as_long_as_can_be_kept(&self) -> bool {
        self.play().now() >= LONGEST_GAME || self.game.session.replay().strokes.len() >= MOST_KEYS
    }

    /// Records the game, and goes on from its position as a new one.
    pub(super) fn roll_over(&mut self, services: &mut Services) -> Go {
        services.warn(Text::RolledOver);
        let mut setup = self.setup().next_round(self.play());
        if setup.is_solo() {
            setup.start = Start {
                level: setup.start.level,
                ..self.play().well().position()
            };
        }
        self.follow_with(setup, services)
    }
}
