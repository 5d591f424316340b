//! What a reviewed game comes to.

use super::{Fault, Loss, Review};
use crate::game::Millis;
use std::cmp::Reverse;

/// How many of each thing are named.
const NAMED: usize = 3;
/// A move is worth praise if it clears so many rows, or sends and digs them.
const NOTABLE_ROWS: u32 = 4;
/// A piece that takes this many times the usual time, and this long at least, is a hesitation.
const TIMES_THE_USUAL: Millis = 2;
const SHORTEST_HESITATION: Millis = 400;

/// One kind of mistake, over the whole game.
pub struct Cost {
    pub fault: Fault,
    /// The pieces that made it, the worst first.
    pub pieces: Vec<usize>,
    pub rows: f32,
}

pub struct Summary {
    /// The most costly first.
    pub costs: Vec<Cost>,
    pub loss: Option<Loss>,
    /// The sound moves that sent and dug the most, in the order played.
    pub highlights: Vec<usize>,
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
        let mut costs = self.costs();
        costs.truncate(NAMED);
        Summary {
            costs,
            loss: self.loss(),
            highlights: self.highlights(),
            finesse_faults,
            hesitations: self.hesitations(),
        }
    }

    /// The board, the report and the menu all add up these. The most costly is first.
    pub fn costs(&self) -> Vec<Cost> {
        let mut costs: Vec<Cost> = Vec::new();
        for (piece, verdict) in self.verdicts.iter().enumerate() {
            let Some(fault) = self.fault_at(piece) else {
                continue;
            };
            let rows = verdict.cost;
            match costs.iter_mut().find(|cost| cost.fault == fault) {
                Some(cost) => {
                    cost.pieces.push(piece);
                    cost.rows += rows;
                }
                None => costs.push(Cost {
                    fault,
                    pieces: vec![piece],
                    rows,
                }),
            }
        }
        costs.sort_by(|a, b| b.rows.total_cmp(&a.rows));
        for cost in &mut costs {
            cost.pieces
                .sort_by(|&a, &b| self.verdicts[b].cost.total_cmp(&self.verdicts[a].cost));
        }
        costs
    }

    pub fn highlights(&self) -> Vec<usize> {
        let rows = |piece: usize| {
            let lock = self.turns[piece].lock;
            lock.lines().max(lock.rows_made())
        };
        let mut pieces = Vec::from_iter(0..self.verdicts.len());
        pieces
            .retain(|&piece| rows(piece) >= NOTABLE_ROWS && !self.verdicts[piece].grade.is_fault());
        pieces.sort_by_key(|&piece| Reverse(rows(piece)));
        pieces.truncate(NAMED);
        pieces.sort();
        pieces
    }

    /// The middle one of the pieces' times.
    pub fn usual_time(&self) -> Millis {
        let mut times = Vec::from_iter(self.turns.iter().skip(1).map(|turn| turn.time));
        times.sort();
        times
            .get(times.len().saturating_sub(1) / 2)
            .copied()
            .unwrap_or(0)
    }

    fn hesitations(&self) -> Vec<usize> {
        // The first piece's time is spent getting ready.
        let mut pieces: Vec<usize> = (1..self.turns.len())
            .filter(|_| self.pace.is_some())
            .collect();
        pieces.sort_by_key(|&piece| Reverse(self.turns[piece].time));
        let usual = self.usual_time();
        pieces.retain(|&piece| {
            self.turns[piece].time >= SHORTEST_HESITATION.max(TIMES_THE_USUAL * usual)
        });
        pieces.truncate(NAMED);
        pieces
    }
}
