//! The ways in which a game comes to be in play, and leaves it.

use super::drill::{self, Drill};
use super::hint::Hint;
use super::pointers::Pointers;
use super::saving::Saver;
use super::{Activity, Pause, Playing, Splits};
use crate::app::live::LiveGame;
use crate::app::notices::Notices;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::editions::Edition;
use crate::formats::fumen::Lesson;
use crate::formats::sim::MAX_TIME;
use crate::frame::{self, Opening};
use crate::game::{Millis, Start};
use crate::play::{Driver, Help, Mode, Recording, Replay, Session, Setup, Timeline};
use crate::store::records;
use crate::store::{Save, SaveState};
use crate::train::{Course, daily};
use crate::words::Text;

/// A little short of all that a replay can hold.
const LONGEST_GAME: Millis = MAX_TIME - 2000;
const MAX_KEYS: usize = 600_000;

impl Playing {
    pub(super) fn new(session: Session, saver: Saver) -> Playing {
        Playing {
            could_count: records::disqualification(session.replay()).is_none(),
            game: LiveGame::new(session),
            opening: None,
            activity: Activity::Game,
            pause: Pause::No,
            next_speed: None,
            hint: Hint::default(),
            splits: Splits::default(),
            best_splits: Splits::default(),
            saver,
            pointers: Pointers::default(),
            heard: Default::default(),
            has_shown_results: false,
            restarted: None,
        }
    }

    /// A new game, with a new seed and the player's handling. It begins with its opening screen if a person plays.
    pub fn start(mut setup: Setup, services: &mut Services) -> Playing {
        setup.start.seed = services.new_seed();
        Playing::start_on_its_seed(setup, services)
    }

    pub fn start_on_its_seed(mut setup: Setup, services: &mut Services) -> Playing {
        services.seat_ladder_opponent(&mut setup);
        for player in &mut setup.players {
            if !matches!(player.driver, Driver::Ranked(_)) {
                player.handling = services.settings.handling;
            }
        }
        let has_opening =
            frame::style(setup.edition).opening != Opening::None && setup.is_person(0);
        let mut playing = Playing::new(Session::new(setup), Saver::new(&services.store));
        playing.opening = has_opening.then_some(0);
        playing.best_splits = Splits::of_best(playing.setup(), &services.store);
        playing
    }

    /// A saved game, paused where it stood. A round that had not begun starts afresh.
    pub fn carry_on(save: &Save, services: &mut Services) -> Playing {
        let is_daily = daily::race_of(&save.replay.setup, services.store.today_in_utc()).is_some();
        let session = if save.replay.until == 0 && save.note.race.is_none() && !is_daily {
            let mut setup = save.replay.setup.clone();
            setup.start.seed = services.new_seed();
            Session::resume(&Replay {
                help: save.replay.help,
                ..Replay::new(setup)
            })
        } else {
            Session::resume(&save.replay)
        };
        let saver = match save.state {
            SaveState::Saved(_) => Saver::of(save, &session),
            SaveState::Nothing | SaveState::Recorded => Saver::new(&services.store),
        };
        let mut playing = Playing::new(session, saver);
        playing.pause = Pause::Yes;
        playing.hint.is_constant = save.note.coached;
        if let Some((text, page)) = &save.note.fumen
            && let Some(lesson) = Lesson::read(text)
                .ok()
                .and_then(|whole| whole.at_page(*page))
        {
            playing.set_lesson(lesson);
        }
        if Mode::SPRINTS.contains(&playing.play().mode) {
            playing.best_splits = Splits::of_best(playing.setup(), &services.store);
            playing.splits = Splits::of(
                playing.play().mode,
                Timeline::new(save.replay.so_far()).landmarks(),
            );
        }
        if let Some(race) = &save.note.race {
            playing.take_up_race(race);
        }
        playing
    }

    /// Plays on from the end of a recorded game, in its first seat.
    pub fn take_over(mut replay: Replay, services: &mut Services) -> Playing {
        replay.setup.players[0].driver = Driver::Person;
        replay.help = Some(Help::TakeOver);
        let mut playing = Playing::new(Session::resume(&replay), Saver::new(&services.store));
        playing.pause = Pause::Yes;
        playing
    }

    /// A given position in zen, perhaps with a hint for every piece.
    pub fn practise(start: Start, is_coached: bool, services: &mut Services) -> Playing {
        let setup = Setup {
            start,
            ..Setup::named(Edition::Modern, Some(Mode::ZEN), 0)
        };
        let mut playing = Playing::start(setup, services);
        playing
            .game
            .session
            .note_help(if is_coached { Help::Hint } else { Help::Other });
        playing.could_count = false;
        playing.hint.is_constant = is_coached;
        playing
    }

    /// A fumen's pages are shown as long as they last, and then the coach's moves.
    pub fn follow(lesson: Lesson, services: &mut Services) -> Playing {
        let mut playing = Playing::practise(lesson.start.clone(), true, services);
        playing.set_lesson(lesson);
        playing
    }

    fn set_lesson(&mut self, lesson: Lesson) {
        if lesson.length() > 0 {
            self.activity = Activity::Fumen(lesson);
        }
    }

    pub fn train(course: Course, services: &mut Services) -> Playing {
        Playing::in_drill(Drill::new(course, services), services)
    }

    pub(super) fn in_drill(drill: Drill, services: &mut Services) -> Playing {
        let empty = Start {
            level: 1,
            ..Start::default()
        };
        let mut playing = Playing::new(
            drill::session_from(empty, services),
            Saver::new(&services.store),
        );
        playing.activity = Activity::Drill(Box::new(drill));
        playing
    }

    /// Once, at the end of a first tutorial game, the player is told that there is more.
    pub(super) fn invite_on(&self, services: &mut Services) {
        let is_due = self.play().is_over()
            && self.setup().edition == Edition::Classic
            && self.setup().is_person(0);
        if is_due && !std::mem::replace(&mut services.settings.has_invited, true) {
            let invitation = if services.device.touch {
                Text::InviteByTouch
            } else {
                Text::InviteByKeys
            };
            services
                .notices
                .show(services.text(invitation), Notices::LONG);
        }
    }

    pub(super) fn follow_with(&mut self, setup: Setup, services: &mut Services) -> Go {
        self.saver.finish(&mut self.game.session, &services.store);
        let is_daily = daily::race_of(&setup, services.store.today_in_utc()).is_some();
        let mut next = if self.is_racing() || is_daily {
            Playing::start_on_its_seed(setup, services)
        } else {
            Playing::start(setup, services)
        };
        next.saver = self.saver.next(&services.store);
        if let Activity::Race(race) = &self.activity {
            next.set_race(race.racer.run.clone(), race.rival);
        }
        next.opening = None;
        next.hint.is_constant = self.hint.is_constant;
        Go::play(next)
    }

    /// Another game is about to take its place. A person's stays as a save, and the bot's becomes a replay.
    pub fn leave(&mut self, services: &mut Services) {
        if self.setup().people().is_empty() {
            self.saver.finish(&mut self.game.session, &services.store);
        } else {
            self.save(services);
        }
    }

    /// Takes up the game as another window has left it.
    pub(super) fn catch_up(&mut self, services: &mut Services) -> Go {
        if let Some(save) = services.store.load_save(self.saver.id) {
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
        let is_long = self.play().now() >= LONGEST_GAME
            || self.game.session.replay().strokes.len() >= MAX_KEYS;
        is_long && self.activity.is_saved()
    }

    /// Records the game, and goes on from its position as a new one.
    pub(super) fn roll_over(&mut self, services: &mut Services) -> Go {
        services.warn(Text::RolledOver);
        let mut setup = self.setup().next_round(self.play());
        if setup.is_solo() {
            setup.later_attacks = Default::default();
            setup.start = Start {
                level: setup.start.level,
                ..self.play().well().position()
            };
        }
        self.follow_with(setup, services)
    }
}
