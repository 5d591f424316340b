//! A move and the pieces after it, so that its difference from another can be seen.

use super::{Advice, Review};
use crate::game::Well;
use crate::play::Placement;

/// No more than a player of `modern` could see coming.
const PIECES: usize = 4;

/// A well, and the piece that then goes into it. A line's last step has none.
pub struct Step {
    pub well: Box<dyn Well>,
    pub placement: Option<Placement>,
}

impl Review {
    /// What the player did, from this piece on.
    pub fn played_line(&self, piece: usize) -> Vec<Step> {
        let turns = self.turns[piece..].iter().take(PIECES);
        let mut line: Vec<Step> = turns
            .map(|turn| Step {
                well: turn.before.clone(),
                placement: Some(turn.placement()),
            })
            .collect();
        let last = &self.turns[piece + line.len() - 1];
        line.push(Step {
            well: last.placement().made_in(&*last.before),
            placement: None,
        });
        line
    }

    /// The better move, and then the coach's own. Empty if there is no better move.
    pub fn better_line(&self, piece: usize) -> Vec<Step> {
        let mut next = self.verdicts.get(piece).and_then(|verdict| verdict.better);
        let mut well = self.turns[piece].before.clone();
        let mut line = Vec::new();
        while let Some(placement) = next {
            let after = placement.made_in(&*well);
            line.push(Step {
                well,
                placement: next,
            });
            well = after;
            next = if line.len() < PIECES && !well.is_over() {
                Advice::new(&*well, self.mode).finish()
            } else {
                None
            };
        }
        if !line.is_empty() {
            line.push(Step {
                well,
                placement: None,
            });
        }
        line
    }
}
