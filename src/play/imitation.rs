//! What a bot is told about the player whom it imitates.

use super::{Rank, Rates};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Imitation {
    /// The rank that gets as much from a piece.
    pub strength: Rank,
    pub pieces_a_minute: u16,
    /// The first bags that they build most, the favourite first. Each is ten columns, with the floor in the lowest bit.
    pub openers: [Option<[u8; 10]>; 3],
}

impl Imitation {
    pub const PIECES_A_MINUTE: RangeInclusive<u16> = 20..=300;

    /// The average player of a rank, who has no openers of their own.
    pub fn of_rank(rank: Rank) -> Imitation {
        Imitation {
            strength: rank,
            ..Imitation::with_rates(rank.rates())
        }
    }

    pub fn with_rates(rates: Rates) -> Imitation {
        let per_piece = |rates: Rates| rates.apm / rates.pps.max(0.01);
        let gap = |rank: &Rank| (per_piece(rank.rates()) - per_piece(rates)).abs();
        let nearer = |one: &Rank, other: &Rank| gap(one).total_cmp(&gap(other));
        let (slowest, fastest) = Imitation::PIECES_A_MINUTE.into_inner();
        Imitation {
            strength: Rank::all().into_iter().min_by(nearer).unwrap_or_default(),
            pieces_a_minute: ((60.0 * rates.pps).round() as u16).clamp(slowest, fastest),
            openers: [None; 3],
        }
    }

    /// In pieces a second.
    pub fn pace(&self) -> f64 {
        f64::from(self.pieces_a_minute) / 60.0
    }
}
