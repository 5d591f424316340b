//! The numbers that turn what the coach sees into rows and chances. tools/rust/workshop/fit.rs writes them.

use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

pub static CONSTANTS: LazyLock<Constants> = LazyLock::new(|| {
    serde_json::from_str(include_str!("constants.json")).expect("constants.json matches Constants")
});

#[derive(Clone, Deserialize, Serialize)]
pub struct Constants {
    pub prices: Prices,
    /// The logistic weights of `Glance::features`, and of `Load::features`.
    pub both_wells: Vec<f32>,
    pub one_well: Vec<f32>,
}

/// All are in rows, but for the shares.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Prices {
    /// Of 100 points of the standard game's search, of the league's, of a race's, and of clean stacking.
    pub standard_points: f32,
    pub league_points: f32,
    pub race_points: f32,
    pub clean_points: f32,
    /// For each row with a cell that nothing can reach: the player's own rows, and rows of garbage.
    pub sealed_row: f32,
    pub sealed_garbage: f32,
    /// For each row by which a tower is too high.
    pub tower_row: f32,
    /// For each row of garbage that is let rise into the top of the well.
    pub tanked_row: f32,
    pub top_out: f32,
    /// In a race, so small a loss is a matter of style.
    pub race_slack: f32,
    /// How much of what the search finds in the later pieces a person can be expected to get.
    pub outlook_share: f32,

    /// In a fight, a move costs no more than so many times what the search alone holds against it, and so much more.
    pub times_the_search: f32,
    pub over_the_search: f32,

    /// For each row that the player's own line really sent.
    pub real_attack: f32,
    /// What the best move's line would gain with each later piece, in a fight and in a race.
    pub gain: f32,
    pub race_gain: f32,
    /// The same again, for each row a piece that the player has sent so far.
    pub standard_gain_by_form: f32,
    pub league_gain_by_form: f32,
    /// The same again, for each sealed row that there is to dig out.
    pub gain_by_digging: f32,
    /// How much of the garbage that came later is held against the player's line.
    pub arrival_share: f32,
    /// How much of a needless risk still counts when it has turned out well.
    pub risk_share: f32,
}
