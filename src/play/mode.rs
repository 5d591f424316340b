//! The modes, as data. Each states only how it differs from endless.

use super::goal::{Goal, Target};
use crate::editions::Edition;
use crate::game::{Gravity, Levels, Millis};
use crate::words::Text;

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
    /// In a match of two players, the rounds that win it.
    pub wins_needed: Option<u32>,
}

/// What a record is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Score,
    /// The shortest time to the goal.
    Time,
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
        about: Text::AboutSprint,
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
        about: Text::AboutDig,
        goal: Goal::of(Target::Garbage(18)),
        ..Mode::SPRINT
    };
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
        wins_needed: Some(3),
        ..Mode::ENDLESS
    };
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
        ..Mode::STEADY
    };
    pub const IMPORTED_RACE: Mode = Mode {
        ranking: Ranking::Time,
        ..Mode::IMPORTED
    };

    pub const ALL: [Mode; 8] = [
        Mode::MARATHON,
        Mode::ENDLESS,
        Mode::SPRINT,
        Mode::ULTRA,
        Mode::DIG,
        Mode::ZEN,
        Mode::VERSUS,
        Mode::STEADY,
    ];

    /// An edition's modes, its usual one first. They need levels that rise with the rows, or can be kept from it.
    pub fn all_of(edition: Edition) -> &'static [Mode] {
        match edition.rules().gravity {
            Gravity::ByRows(..) => &Mode::ALL,
            Gravity::Fixed(_) | Gravity::ByScore(..) | Gravity::Chosen(_) => &[Mode::ENDLESS],
        }
    }

    pub fn can_be_chosen_in(edition: Edition) -> bool {
        Mode::all_of(edition).len() > 1
    }

    pub fn is_race(self) -> bool {
        self.ranking == Ranking::Time
    }
}
