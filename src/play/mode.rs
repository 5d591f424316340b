//! The modes, as data. Each states only how it differs from endless.

use super::goal::{Goal, Target};
use super::{Fire, Rank};
use crate::editions::Edition;
use crate::game::{Levels, Millis};
use crate::words::{Text, clock, figure};

const COUNTDOWN: Millis = 3 * super::COUNT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mode {
    pub name: &'static str,
    pub title: Text<'static>,
    pub about: Text<'static>,
    pub goal: Goal,
    pub levels: Levels,
    pub countdown: Millis,
    pub ranking: Ranking,
    pub has_undo: bool,
    /// A full well is emptied, and play goes on.
    pub wipes_when_full: bool,
    /// Garbage comes from an opponent, or as if from one.
    pub is_a_fight: bool,
    pub fire: Option<Fire>,
    /// In a match of two players, the rounds that win it.
    pub wins_needed: Option<u32>,
}

/// What a record is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Score,
    /// The shortest time to the goal.
    Time,
    /// The longest time before topping out.
    Survival,
    /// It keeps no records, and is not in the menu.
    None,
}

impl Mode {
    /// Marathon with no last row, which is also how the tutorial editions go.
    pub const ENDLESS: Mode = Mode {
        name: "endless",
        title: Text::Endless,
        about: Text::AboutEndless,
        goal: Goal::of(Target::None),
        levels: Levels::Rise,
        countdown: 0,
        ranking: Ranking::Score,
        has_undo: false,
        wipes_when_full: false,
        is_a_fight: false,
        fire: None,
        wins_needed: None,
    };
    pub const MARATHON: Mode = Mode {
        name: "marathon",
        title: Text::Marathon,
        about: Text::AboutMarathon,
        goal: Goal::of(Target::Rows(150)),
        ..Mode::ENDLESS
    };
    pub const SPRINT: Mode = Mode {
        name: "sprint",
        title: Text::Sprint,
        about: Text::AboutSprint(40),
        goal: Goal::of(Target::Rows(40)),
        levels: Levels::Stay,
        countdown: COUNTDOWN,
        ranking: Ranking::Time,
        ..Mode::ENDLESS
    };
    pub const ULTRA: Mode = Mode {
        name: "ultra",
        title: Text::Ultra,
        about: Text::AboutUltra,
        goal: Goal::of(Target::Time(120_000)),
        levels: Levels::Stay,
        countdown: COUNTDOWN,
        ..Mode::ENDLESS
    };
    pub const DIG: Mode = Mode {
        name: "dig",
        title: Text::Dig,
        about: Text::AboutDig(18),
        goal: Goal::of(Target::Garbage(18)),
        ..Mode::SPRINT
    };
    pub const SPRINTS: [Mode; 3] = [
        Mode {
            name: "sprint20",
            title: Text::SprintOf(20),
            about: Text::AboutSprint(20),
            goal: Goal::of(Target::Rows(20)),
            ..Mode::SPRINT
        },
        Mode::SPRINT,
        Mode {
            name: "sprint100",
            title: Text::SprintOf(100),
            about: Text::AboutSprint(100),
            goal: Goal::of(Target::Rows(100)),
            ..Mode::SPRINT
        },
    ];
    pub const DIGS: [Mode; 3] = [
        Mode {
            name: "dig10",
            title: Text::DigOf(10),
            about: Text::AboutDig(10),
            goal: Goal::of(Target::Garbage(10)),
            ..Mode::DIG
        },
        Mode::DIG,
        Mode {
            name: "dig100",
            title: Text::DigOf(100),
            about: Text::AboutDig(100),
            goal: Goal::of(Target::Garbage(100)),
            ..Mode::DIG
        },
    ];
    pub const ZEN: Mode = Mode {
        name: "zen",
        title: Text::Zen,
        about: Text::AboutZen,
        levels: Levels::Weightless,
        has_undo: true,
        wipes_when_full: true,
        ..Mode::ENDLESS
    };
    pub const VERSUS: Mode = Mode {
        name: "versus",
        title: Text::Versus,
        about: Text::AboutVersus,
        levels: Levels::Stay,
        countdown: COUNTDOWN,
        is_a_fight: true,
        wins_needed: Some(3),
        ..Mode::ENDLESS
    };
    /// Versus against a ranked bot, whose result moves the player's rank.
    pub const LADDER: Mode = Mode {
        name: "ladder",
        title: Text::Ladder,
        about: Text::AboutLadder,
        ..Mode::VERSUS
    };
    pub const FIRE: Mode = Mode::under(Fire::of(Rank::LOWEST));
    /// Level 1 for ever: what the bot plays by itself.
    pub const STEADY: Mode = Mode {
        name: "steady",
        title: Text::Steady,
        levels: Levels::Stay,
        ranking: Ranking::None,
        ..Mode::ENDLESS
    };

    /// What a game from elsewhere is shown and filed as. Neither can be played.
    pub const IMPORTED: Mode = Mode {
        name: "imported",
        title: Text::Imported,
        is_a_fight: true,
        ..Mode::STEADY
    };
    pub const IMPORTED_RACE: Mode = Mode {
        ranking: Ranking::Time,
        is_a_fight: false,
        ..Mode::IMPORTED
    };

    /// What every exercise of Train is played in. It is never stored.
    pub const TRAINING: Mode = Mode {
        name: "training",
        title: Text::Train,
        levels: Levels::Still,
        ..Mode::STEADY
    };

    pub const ALL: [Mode; 14] = [
        Mode::MARATHON,
        Mode::ENDLESS,
        Mode::SPRINT,
        Mode::SPRINTS[0],
        Mode::SPRINTS[2],
        Mode::ULTRA,
        Mode::DIG,
        Mode::DIGS[0],
        Mode::DIGS[2],
        Mode::ZEN,
        Mode::VERSUS,
        Mode::LADDER,
        Mode::FIRE,
        Mode::STEADY,
    ];

    pub const fn under(fire: Fire) -> Mode {
        Mode {
            name: "fire",
            title: Text::UnderFire,
            about: Text::AboutUnderFire,
            levels: Levels::Stay,
            ranking: Ranking::Survival,
            is_a_fight: true,
            fire: Some(fire),
            ..Mode::ENDLESS
        }
    }

    /// An edition's modes, its usual one first. Only rules with attack have more than one.
    pub fn all_of(edition: Edition) -> &'static [Mode] {
        if edition.rules().has_attack() {
            &Mode::ALL
        } else {
            &[Mode::ENDLESS]
        }
    }

    pub fn can_be_chosen_in(edition: Edition) -> bool {
        Mode::all_of(edition).len() > 1
    }

    /// The same mode at each of its lengths, if it has several.
    pub fn lengths(self) -> Option<[Mode; 3]> {
        [Mode::SPRINTS, Mode::DIGS]
            .into_iter()
            .find(|lengths| lengths.contains(&self))
    }

    /// A result of this mode: a time or a score.
    pub fn show(self, result: u64) -> String {
        if self.is_timed() {
            clock(result.min(i64::MAX as u64) as i64, 3)
        } else {
            figure(result)
        }
    }

    /// Whether its result is a time.
    pub fn is_timed(self) -> bool {
        matches!(self.ranking, Ranking::Time | Ranking::Survival)
    }

    pub fn is_race(self) -> bool {
        self.ranking == Ranking::Time
    }
}
