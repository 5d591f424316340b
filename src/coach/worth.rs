//! What a move is worth, in rows.

use super::constants::{CONSTANTS, Prices};
use super::danger::Load;
use crate::bot::Aim;
use crate::game::{RuleSet, Well};
use crate::play::Mode;
use crate::position::Placement;
use serde::{Deserialize, Serialize};

/// The roof of a T-slot covers so many rows.
const SLOT_ROWS: u32 = 1;
/// The roof of a slot for a triple covers so many.
pub const TRIPLE_ROWS: u32 = 4;
/// Past so many rows, a tank is priced only by its danger and by the search. Cancelling badly can be worse.
const MAX_TANKED: u32 = 3;

/// What a game is played for, which decides how its moves are scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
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

    pub fn prices(self) -> &'static Prices {
        &CONSTANTS.prices[&self]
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
    /// The other rows that have a cell under an overhang.
    pub covered_rows: u32,
    /// How many rows the top stands above the middle of the stack.
    pub tower: i32,
    /// The move put a T elsewhere, while a slot was ready for a double or a triple.
    pub wasted_t: bool,
    /// The rows of garbage that the move let rise into the top of the well.
    pub tanked_high: u32,
    pub load: Load,
    /// The chance of topping out soon, from that load.
    pub danger: f32,
    pub tops_out: bool,
}

impl Standing {
    pub const EMPTY: Standing = Standing {
        earned: 0,
        judged: 0,
        attack: 0,
        sealed_rows: 0,
        sealed_garbage: 0,
        covered_rows: 0,
        tower: 0,
        wasted_t: false,
        tanked_high: 0,
        load: Load {
            height: 0.0,
            rows_with_holes: 0.0,
        },
        danger: 0.0,
        tops_out: false,
    };

    pub fn points(&self) -> i32 {
        self.earned + self.judged
    }

    /// The board alone, without what the move itself earned or wasted.
    pub fn board(&self) -> Standing {
        Standing {
            earned: 0,
            attack: 0,
            wasted_t: false,
            tanked_high: 0,
            ..*self
        }
    }

    pub fn is_perfect_clear(&self) -> bool {
        self.attack > 0 && self.load.height == 0.0
    }

    /// In rows.
    pub fn risk(&self, prices: &Prices) -> f32 {
        let danger = if self.tops_out { 1.0 } else { self.danger };
        let tanked = self.tanked_high.min(MAX_TANKED);
        prices.danger * danger + prices.tanked_row * tanked as f32
    }

    /// What the player's own holes, towers and wasted T take off, in rows.
    pub fn damage(&self, prices: &Prices) -> f32 {
        let covered = self.covered_rows.saturating_sub(SLOT_ROWS);
        let deep = self.covered_rows.saturating_sub(TRIPLE_ROWS);
        prices.sealed_row * self.sealed_rows as f32
            + prices.covered_row * covered as f32
            + prices.deep_row * deep as f32
            + self.tower_price(prices)
            + prices.wasted_t * f32::from(self.wasted_t)
    }

    pub fn tower_price(&self, prices: &Prices) -> f32 {
        prices.tower_row * (self.tower as f32 - prices.harmless_tower).max(0.0)
    }

    /// In rows.
    pub fn worth(&self, prices: &Prices) -> f32 {
        let garbage = prices.sealed_garbage * self.sealed_garbage as f32;
        prices.rows(self.points()) - garbage - self.damage(prices) - self.risk(prices)
    }

    /// An attack that has been made is worth more than one that a search expects.
    pub fn real_worth(&self, prices: &Prices) -> f32 {
        self.worth(prices) + prices.real_attack * self.attack as f32
    }
}

/// A move, and what the pieces in view can make of it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub placement: Placement,
    pub standing: Standing,
    /// The points that the search adds with the later pieces.
    pub outlook: i32,
    /// The rows that a T could clear by a spin after it.
    pub slot_rows: u32,
}

impl Choice {
    /// What the search makes of it, with all the pieces in view.
    pub fn points(&self) -> i32 {
        self.standing.points() + self.outlook
    }

    /// In rows.
    pub fn worth(&self, prices: &Prices) -> f32 {
        self.standing.worth(prices) + prices.outlook_share * prices.rows(self.outlook)
    }
}
