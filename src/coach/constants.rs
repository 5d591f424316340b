//! The numbers that turn what the coach sees into rows and chances. tools/rust/workshop/fit/ writes them.

use super::worth::Purpose;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub static CONSTANTS: LazyLock<Constants> = LazyLock::new(|| {
    serde_json::from_str(include_str!("constants.json")).expect("constants.json matches Constants")
});

#[derive(Deserialize, Serialize)]
pub struct Constants {
    pub prices: BTreeMap<Purpose, Prices>,
    /// The logistic weights of `Glance::features`, and of `Load::features`.
    pub both_wells: Vec<f32>,
    pub one_well: Vec<f32>,
}

/// For games of one purpose. A price is in rows, and is 0 if it is left out.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prices {
    /// Of 100 of the search's points.
    pub points: f32,
    /// How much of what the search finds in the later pieces a person can be expected to get.
    pub outlook_share: f32,
    /// For each row with a cell that nothing can reach: the player's own rows, and rows of garbage.
    pub sealed_row: f32,
    pub sealed_garbage: f32,
    /// For each row with a cell under an overhang, past those of a T-slot.
    pub covered_row: f32,
    /// On top of that, for each covered row past those of the deepest slot. That is a blocked well.
    pub deep_row: f32,
    /// How far the top may stand above the middle of the stack, and the price of each row more.
    pub harmless_tower: f32,
    pub tower_row: f32,
    /// For a T that is put elsewhere while a slot is ready for it.
    pub wasted_t: f32,
    /// For each row of garbage that is let rise into the top of the well.
    pub tanked_row: f32,
    /// For a danger of 1.
    pub danger: f32,
    /// So small a loss is a matter of style.
    pub slack: f32,

    /// A move costs at most so many times the root of what the search alone holds against it, and so much more.
    pub times_the_search: f32,
    pub over_the_search: f32,
    /// On top of that come so many times the price of new holes and towers, and this for each row that was not sent.
    pub times_the_damage: f32,
    pub missed_attack: f32,
    /// How much of that damage still counts when a perfect clear follows, which may be luck.
    pub damage_before_perfect: f32,

    /// For each row that the player's own line really sent, and each row of garbage that it cancelled or dug.
    pub real_attack: f32,
    pub real_digging: f32,
    /// How much of what the search found after the best move the player's line must make up.
    pub outlook_in_hindsight: f32,
    /// The same, for each row of a T-slot that the best move leaves ready.
    pub slot_in_hindsight: f32,
    /// How much of the tidying in the player's line, past the best move's board, could have followed the best move too.
    pub tidying_share: f32,
    /// What the best move's line would gain with each later piece.
    pub gain: f32,
    /// The same again, for each row a piece that the player has sent so far.
    pub gain_by_form: f32,
    /// The same again, for each row that the move seemed to lose. So a large loss is excused only if it soon pays.
    pub interest: f32,
    /// How much of the garbage that came later is held against the player's line.
    pub arrival_share: f32,
    /// How much of a needless risk still counts when it has turned out well.
    pub risk_share: f32,
}

impl Prices {
    pub fn rows(&self, points: i32) -> f32 {
        self.points * points as f32 / 100.0
    }
}
