//! The ways in which a game comes to be in play, and leaves it.

use super::hint::Hint;
use super::saving::Saver;
use super::{Solo, Splits};
use crate::app::finishing::RecordOutcome;
use crate::app::ladder::help_carried_on;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::app::table::Table;
use crate::editions::Edition;
use crate::formats::fumen::Lesson;
use crate::formats::sim::MAX_TIME;
use crate::frame::{self, Opening, Phase};
use crate::game::{Millis, Start};
use crate::play::{Driver, Help, Mode, Recording, Replay, Session, Setup, Timeline};
use crate::store::records;
use crate::store::{GameId, Save, SaveState};
use crate::train::daily;
use crate::words::Text;

/// A little short of all that a replay can hold.
const LONGEST_GAME: Millis = MAX_TIME - 2000;
const MAX_KEYS: usize = 600_000;

impl Solo {
    pub(super) fn new(session: Session, saver: Saver) -> Solo {
        Solo {
            could_count: records::disqualification(session.replay()).is_none(),
            table: Table::new(session),
            lesson: None,
            race: None,
            hint: Hint::default(),
            inside: None,
            splits: Splits::default(),
            best_splits: Splits::default(),
            saver,
            restarted: None,
        }
    }

    /// A new game, with a new seed and the player's handling. It begins with its opening screen if a person plays.
    pub fn start(mut setup: Setup, services: &mut Services) -> Solo {
        setup.start.seed = services.new_seed();
        Solo::start_on_its_seed(setup, services)
    }

    pub fn start_on_its_seed(mut setup: Setup, services: &mut Services) -> Solo {
        services.seat_ladder_opponent(&mut setup);
        for player in &mut setup.players {
            if !player.driver.is_like_a_person() {
                player.handling = services.settings.handling;
            }
        }
        if setup.is_zen_with_other_rules() && setup.start.board.is_empty() {
            services.tell(Text::ZenNeedsStandardRules);
        }
        let has_opening =
            frame::style(setup.edition).opening != Opening::None && setup.is_person(0);
        let mut solo = Solo::new(Session::new(setup), Saver::new(&services.store));
        solo.table.opening = has_opening.then_some(0);
        solo.best_splits = Splits::of_best(solo.setup(), &services.store);
        solo
    }

    /// A saved game, paused where it stood. A round that had not begun starts afresh.
    pub fn carry_on(save: &Save, services: &mut Services) -> Solo {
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
        let mut solo = Solo::new(session, saver);
        solo.table.pause();
        solo.hint.is_constant = save.note.coached;
        if let Some((text, page)) = &save.note.fumen
            && let Some(lesson) = Lesson::read(text)
                .ok()
                .and_then(|whole| whole.at_page(*page))
        {
            solo.set_lesson(lesson);
        }
        if Mode::SPRINTS.contains(&solo.play().mode) {
            solo.best_splits = Splits::of_best(solo.setup(), &services.store);
            solo.splits = Splits::of(
                solo.play().mode,
                Timeline::new(save.replay.so_far()).landmarks(),
            );
        }
        if let Some(race) = &save.note.race {
            solo.take_up_race(race);
        }
        solo
    }

    /// A finished game after a reload, and its results.
    pub fn finished(
        id: GameId,
        standing: RecordOutcome,
        race: Option<(String, bool)>,
        services: &Services,
    ) -> Option<(Solo, Go)> {
        let entry = services.store.replay_with_id(id)?;
        let replay = services.store.own_replay(&entry).ok()?;
        let mut solo = Solo::new(Session::resume(&replay), Saver::of_recorded(id, standing));
        if let Some(race) = &race {
            solo.take_up_race(race);
        }
        let results = solo.results();
        Some((solo, results))
    }

    /// The match that is under way, or else a new one.
    pub fn on_the_ladder(services: &mut Services) -> Solo {
        match services.ladder_match() {
            Some(save) => Solo::carry_on(&save, services),
            None => Solo::start(
                Setup::named(Edition::Modern, Some(Mode::LADDER), 0),
                services,
            ),
        }
    }

    /// Plays on from the end of a recorded game, in its first seat.
    pub fn take_over(mut replay: Replay, services: &mut Services) -> Solo {
        replay.setup.players[0].driver = Driver::Person;
        replay.help = Some(Help::TakeOver);
        let mut solo = Solo::new(Session::resume(&replay), Saver::new(&services.store));
        solo.table.pause();
        solo
    }

    /// A given position in zen, perhaps with a hint for every piece.
    pub fn practise(start: Start, is_coached: bool, services: &mut Services) -> Solo {
        let setup = Setup {
            start,
            ..Setup::named(Edition::Modern, Some(Mode::ZEN), 0)
        };
        let mut solo = Solo::start(setup, services);
        solo.table
            .game
            .session
            .note_help(if is_coached { Help::Hint } else { Help::Other });
        solo.could_count = false;
        solo.hint.is_constant = is_coached;
        solo
    }

    /// A fumen's pages are shown as long as they last, and then the coach's moves.
    pub fn follow(lesson: Lesson, services: &mut Services) -> Solo {
        let mut solo = Solo::practise(lesson.start.clone(), true, services);
        solo.set_lesson(lesson);
        solo
    }

    fn set_lesson(&mut self, lesson: Lesson) {
        if lesson.length() > 0 {
            self.lesson = Some(lesson);
        }
    }

    pub(super) fn follow_with(&mut self, setup: Setup, services: &mut Services) -> Solo {
        self.saver.finish(&mut self.table.game.session, services);
        let is_daily = daily::race_of(&setup, services.store.today_in_utc()).is_some();
        let mut next = if self.race.is_some() || is_daily {
            Solo::start_on_its_seed(setup, services)
        } else {
            Solo::start(setup, services)
        };
        next.saver = self.saver.next(&services.store);
        if let Some(race) = &self.race {
            next.set_race(race.racer.run.clone(), race.rival);
        }
        next.table.opening = None;
        next.hint.is_constant = self.hint.is_constant;
        if let Some(inside) = &self.inside {
            next.open_inside(inside.speed);
        }
        if let Some(help) = help_carried_on(self.table.game.session.replay(), next.setup()) {
            next.table.game.session.note_help(help);
        }
        next
    }

    /// Takes up the game as another window has left it.
    pub(super) fn catch_up(&mut self, services: &mut Services) -> Go {
        if let Some(save) = services.store.load_save(self.saver.id) {
            services.tell(Text::WentOnElsewhere);
            return Go::replace(Solo::carry_on(&save, services));
        }
        services.tell(Text::FinishedElsewhere);
        let mut setup = self.setup().clone();
        for player in &mut setup.players {
            player.wins = 0;
        }
        Go::replace(Solo::start(setup, services))
    }

    pub(super) fn is_as_long_as_can_be_kept(&self) -> bool {
        let is_long = self.play().now() >= LONGEST_GAME
            || self.table.game.session.replay().strokes.len() >= MAX_KEYS;
        is_long && self.table.phase() == Phase::Running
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
        Go::replace(self.follow_with(setup, services))
    }
}
