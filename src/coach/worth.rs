//! What a move is worth, in rows.

use super::constants::Constants;
use super::danger::{Load, chance};
use crate::bot::Aim;

use crate::game::{RuleSet, Well};
use crate::play::{Mode, Placement};

/// What a game is played for, which decides how its moves are scored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    StandardAttack,
    LeagueAttack,
    /// A sprint, or a game too fast for spins.
    Race,
    Dig,
    /// The tutorial editions.
    Clean,
}

impl Purpose {
    pub fn of(well: &dyn Well, mode: Mode) -> Purpose {
        match Aim::of(well, mode) {
            _ if !well.rules().has_attack() => Purpose::Clean,
            Aim::Attack if *well.rule_set() == RuleSet::STANDARD => Purpose::StandardAttack,
            Aim::Attack => Purpose::LeagueAttack,
            Aim::Dig => Purpose::Dig,
            Aim::Clean | Aim::Quads => Purpose::Race,
        }
    }

    pub fn is_attack(self) -> bool {
        matches!(self, Purpose::StandardAttack | Purpose::LeagueAttack)
    }

    pub(super) fn aim(self) -> Aim {
        match self {
            Purpose::StandardAttack | Purpose::LeagueAttack => Aim::Attack,
            Purpose::Race => Aim::Quads,
            Purpose::Dig => Aim::Dig,
            Purpose::Clean => Aim::Clean,
        }
    }

    pub fn rows(self, points: i32, constants: &Constants) -> f32 {
        let prices = &constants.prices;
        let price = match self {
            Purpose::StandardAttack => prices.standard_points,
            Purpose::LeagueAttack | Purpose::Dig => prices.league_points,
            Purpose::Race => prices.race_points,
            Purpose::Clean => prices.clean_points,
        };
        price * points as f32 / 100.0
    }
}

/// How things stand after a move. Waiting garbage counts, but its holes are not known.
#[derive(Clone, Copy)]
pub struct Standing {
    /// The search's points for the moves on the way here, and for the position.
    pub earned: i32,
    pub judged: i32,
    /// The rows that those moves made.
    pub attack: u32,
    /// The player's own, and garbage.
    pub sealed_rows: u32,
    pub sealed_garbage: u32,
    /// By how many rows the top is a tower.
    pub tower: u32,
    /// The rows of garbage that the move let rise into the top of the well.
    pub tanked_high: u32,
    pub load: Load,
    pub tops_out: bool,
}

impl Standing {
    pub const EMPTY: Standing = Standing {
        earned: 0,
        judged: 0,
        attack: 0,
        sealed_rows: 0,
        sealed_garbage: 0,
        tower: 0,
        tanked_high: 0,
        load: Load {
            height: 0.0,
            rows_with_holes: 0.0,
        },
        tops_out: false,
    };

    pub fn points(&self) -> i32 {
        self.earned + self.judged
    }

    /// In rows.
    pub fn risk(&self, constants: &Constants) -> f32 {
        let danger = match self.tops_out {
            true => 1.0,
            false => chance(&self.load.features(), &constants.one_well),
        };
        constants.prices.top_out * danger + constants.prices.tanked_row * self.tanked_high as f32
    }

    /// In rows.
    pub fn worth(&self, purpose: Purpose, constants: &Constants) -> f32 {
        let prices = &constants.prices;
        let sealed = prices.sealed_row * self.sealed_rows as f32
            + prices.sealed_garbage * self.sealed_garbage as f32;
        purpose.rows(self.points(), constants)
            - sealed
            - prices.tower_row * self.tower as f32
            - self.risk(constants)
    }
}

/// A move, and what the pieces in view can make of it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub placement: Placement,
    pub standing: Standing,
    /// The points that the search adds with the later pieces.
    pub outlook: i32,
}

impl Choice {
    /// What the search makes of it, with all the pieces in view.
    pub fn points(&self) -> i32 {
        self.standing.points() + self.outlook
    }

    /// In rows.
    pub fn worth(&self, purpose: Purpose, constants: &Constants) -> f32 {
        let outlook = constants.prices.outlook_share * purpose.rows(self.outlook, constants);
        self.standing.worth(purpose, constants) + outlook
    }
}
