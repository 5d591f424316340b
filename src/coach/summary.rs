//! What a reviewed game comes to.

use super::{Fault, Grade, Review};
use crate::bot::field::Field;
use crate::game::Millis;
use std::cmp::Reverse;

/// How many of each thing are named.
const NAMED: usize = 3;
/// A piece that takes this many times the usual time, and this long at least, is a hesitation.
const TIMES_THE_USUAL: Millis = 2;
const SHORTEST_HESITATION: Millis = 400;

/// One kind of mistake, over the whole game.
pub struct Cost {
    pub fault: Fault,
    /// The pieces that made it, the worst first.
    pub pieces: Vec<usize>,
    /// The points of accuracy that it took.
    pub points: f64,
}

pub struct Summary {
    /// The dearest first.
    pub costs: Vec<Cost>,
    /// In a loss, the move at which it was lost.
    pub lost_at: Option<usize>,
    /// Every piece with a finesse fault, the most wasteful first.
    pub finesse_faults: Vec<usize>,
    /// The longest first.
    pub hesitations: Vec<usize>,
}

impl Review {
    /// Of the pieces judged so far.
    pub fn summary(&self) -> Summary {
        let wasted = |piece: usize| {
            Some(self.turns[piece].steering.presses - self.better_keys(piece)?.len() as u64)
        };
        let mut finesse_faults: Vec<usize> = (0..self.turns.len())
            .filter(|&piece| wasted(piece).is_some())
            .collect();
        finesse_faults.sort_by_key(|&piece| Reverse(wasted(piece)));
        Summary {
            costs: self.costs(),
            lost_at: self.lost_at(),
            finesse_faults,
            hesitations: self.hesitations(),
        }
    }

    fn costs(&self) -> Vec<Cost> {
        let mut costs: Vec<Cost> = Vec::new();
        for (piece, verdict) in self.verdicts.iter().enumerate() {
            let Some(fault) = verdict.reason.fault() else {
                continue;
            };
            let points = (100 - verdict.grade.marks()) as f64 / self.verdicts.len() as f64;
            match costs.iter_mut().find(|cost| cost.fault == fault) {
                Some(cost) => {
                    cost.pieces.push(piece);
                    cost.points += points;
                }
                None => costs.push(Cost {
                    fault,
                    pieces: vec![piece],
                    points,
                }),
            }
        }
        costs.sort_by(|a, b| b.points.total_cmp(&a.points));
        costs.truncate(NAMED);
        for cost in &mut costs {
            cost.pieces
                .sort_by_key(|&piece| Reverse(self.verdicts[piece].grade));
        }
        costs
    }

    /// The first of the worst moves since the stack, with its waiting garbage, was last in the lower half of the well.
    fn lost_at(&self) -> Option<usize> {
        if !self.is_done() || !self.turns.last()?.lost {
            return None;
        }
        let last_safe = self.turns.iter().rposition(|turn| {
            let height = (Field::of(&*turn.before).height() as u64)
                .saturating_add(turn.before.waiting_count());
            height <= turn.before.rules().height as u64 / 2
        });
        let last = self.turns.len() - 1;
        let blamed = (last_safe.unwrap_or(0)..=last)
            .filter(|&piece| self.verdicts[piece].grade >= Grade::Mistake);
        Some(
            blamed
                .min_by_key(|&piece| Reverse(self.verdicts[piece].grade))
                .unwrap_or(last),
        )
    }

    fn hesitations(&self) -> Vec<usize> {
        // The first piece's time is spent getting ready.
        let mut pieces: Vec<usize> = (1..self.turns.len())
            .filter(|_| self.has_real_keys)
            .collect();
        pieces.sort_by_key(|&piece| Reverse(self.turns[piece].time));
        let usual = pieces
            .get(pieces.len() / 2)
            .map_or(0, |&piece| self.turns[piece].time);
        pieces.retain(|&piece| {
            self.turns[piece].time >= SHORTEST_HESITATION.max(TIMES_THE_USUAL * usual)
        });
        pieces.truncate(NAMED);
        pieces
    }
}
