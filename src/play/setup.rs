//! Everything about a game that is settled before its first key.

use super::{Handling, Mode};
use crate::editions::Edition;
use crate::game::{Action, Garbage, Gravity, Levels, Start};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub edition: Edition,
    pub mode: Mode,
    pub players: usize,
    pub start: Start,
    pub handling: Handling,
}

impl Setup {
    /// One player in an empty well, with no goal: a `sim` line that gives only its edition.
    pub fn plain(edition: Edition, seed: u64) -> Setup {
        let level = if matches!(edition.rules().gravity, Gravity::Chosen(_)) {
            2
        } else {
            1
        };
        let start = Start {
            seed,
            level,
            ..Start::default()
        };
        Setup {
            edition,
            mode: Mode::Endless,
            players: 1,
            start,
            handling: Handling::default(),
        }
    }

    /// The game that people get by an edition's name, and a mode's if it has modes.
    pub fn named(edition: Edition, mode: Option<Mode>, seed: u64) -> Setup {
        let rules = edition.rules();
        let mode = if rules.has_attack() {
            mode.unwrap_or(Mode::Marathon)
        } else {
            Mode::Endless
        };
        let for_two = mode == Mode::Versus || matches!(rules.garbage, Garbage::Strips(_));
        Setup {
            mode,
            players: if for_two { 2 } else { 1 },
            ..Setup::plain(edition, seed)
        }
    }

    /// Whether it is a game that the menu offers, with no board, pieces or garbage given.
    pub fn is_standard(&self) -> bool {
        let named = Setup::named(self.edition, Some(self.mode), self.start.seed);
        self.players == named.players
            && self.start
                == Start {
                    level: self.start.level,
                    ..named.start
                }
    }

    /// The highest starting level or speed that can be chosen.
    pub fn top_level(&self) -> u64 {
        match self.edition.rules().gravity {
            Gravity::Chosen(times) => times.len() as u64,
            Gravity::ByRows(_, times) if self.mode.levels() == Levels::Rise => {
                times.len() as u64 + 1
            }
            _ => 1,
        }
    }

    pub fn actions(&self) -> &'static [Action] {
        if self.mode == Mode::Zen {
            &Action::ALL
        } else {
            self.edition.rules().actions
        }
    }
}
