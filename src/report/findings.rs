//! The sums over one player's reviews in one game, small enough to keep for a thousand.

use super::Sketch;
use super::circumstance::{self, Circumstance};
use super::openings::Opening;
use crate::coach::{Fault, Review};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Deserialize, Serialize)]
pub struct SideFindings {
    pub rounds: u32,
    pub pieces: u64,
    /// The sum of each piece's accuracy.
    pub marks: f64,
    /// The rows that every move cost, faults or not.
    pub charged: f32,
    pub causes: BTreeMap<String, u32>,
    /// By an opener's English name, or by the shape of a first bag that has none.
    pub openings: BTreeMap<String, Opening>,
    pub habits: BTreeMap<Fault, HabitCount>,
    /// How many of all the pieces were in each of `Circumstance::ALL`.
    pub circumstances: [u32; Circumstance::ALL.len()],
}

#[derive(Default, Deserialize, Serialize)]
pub struct HabitCount {
    /// Every time, the most costly first. The sketch is of that one.
    pub examples: Vec<Example>,
    pub sketch: Sketch,
}

/// The round and the player count from 1, and the piece from 0.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(into = "(usize, usize, usize, f32, u32)")]
pub struct Example {
    pub round: usize,
    pub player: usize,
    pub piece: usize,
    pub rows: f32,
    /// A bit for each of `Circumstance::ALL`.
    pub circumstances: u32,
}

/// It is stored without its fields' names, which would be most of the file.
impl From<Example> for (usize, usize, usize, f32, u32) {
    fn from(example: Example) -> Self {
        (
            example.round,
            example.player,
            example.piece,
            example.rows,
            example.circumstances,
        )
    }
}

impl SideFindings {
    pub fn add(&mut self, review: &Review, round: usize, player: usize, has_won: bool) {
        // A round with no pieces is in no average.
        let Some(accuracy) = review.accuracy() else {
            return;
        };
        self.rounds += 1;
        self.pieces += review.turns.len() as u64;
        self.marks += accuracy * review.turns.len() as f64;
        if let Some(loss) = review.loss() {
            *self.causes.entry(loss.cause.name().into()).or_default() += 1;
        }
        if let Some((key, opening)) = Opening::of(review, has_won) {
            self.openings.entry(key).or_default().add(&opening);
        }
        for (piece, circumstances) in circumstance::of_each_piece(review).into_iter().enumerate() {
            let rows = review.verdicts[piece].cost;
            self.charged += rows;
            for (bit, count) in self.circumstances.iter_mut().enumerate() {
                *count += circumstances >> bit & 1;
            }
            let Some(fault) = review.fault_at(piece) else {
                continue;
            };
            let count = self.habits.entry(fault).or_default();
            let place = count.examples.partition_point(|worse| worse.rows >= rows);
            if place == 0 {
                count.sketch = Sketch::of(&review.turns[piece]);
            }
            count.examples.insert(
                place,
                Example {
                    round,
                    player,
                    piece,
                    rows,
                    circumstances,
                },
            );
        }
    }

    pub fn examples(&self, fault: Fault) -> &[Example] {
        self.habits.get(&fault).map_or(&[], |count| &count.examples)
    }
}
