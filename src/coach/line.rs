//! A move and the pieces after it, so that its difference from another can be seen.

use super::advice::safe_options;
use super::outcome::Outcome;
use super::situation::Situation;
use super::worth::Purpose;
use super::{Reason, Review, praise};
use crate::block::Kind;
use crate::game::Well;
use crate::play::Mode;
use crate::position::Placement;

/// No more than a player of `modern` could see coming.
const PIECES: usize = 4;
const NODES: usize = 1000;

/// A well, and the piece that then goes into it. A line's last step has none.
pub struct Step {
    pub well: Box<dyn Well>,
    pub placement: Option<Placement>,
}

/// The piece that makes the most in a line, and what it does. `None` unless the whole line makes more than `to_beat`.
pub(super) fn payoff(line: &[Step], to_beat: u32) -> Option<(Kind, Reason)> {
    let outcome = |step: &Step| Some(Outcome::of(&*step.well, &step.placement?));
    let outcomes = Vec::from_iter(line.iter().filter_map(outcome));
    let made: u32 = outcomes.iter().map(|one| one.lock.rows_made()).sum();
    let best = outcomes.iter().max_by_key(|one| one.lock.rows_made())?;
    (made > to_beat).then(|| (best.kind(), praise::of(best)))
}

impl Review {
    /// The rows that the player sent and dug in `played_line`.
    pub(super) fn made_in_line(&self, piece: usize) -> u32 {
        let turns = self.turns[piece..].iter().take(PIECES);
        turns.map(|turn| turn.lock.rows_made()).sum()
    }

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
}

/// A move, and then the coach's own. It uses only the pieces that were in view at its start.
pub fn better_line(start: &dyn Well, mode: Mode, first: Placement) -> Vec<Step> {
    let purpose = Purpose::of(start, mode);
    // One of them is always left over, in hold or still to fall.
    let in_view = start.pieces_in_view().len() - usize::from(start.status().can_hold);
    let mut well = start.duplicate();
    let mut next = Some(first);
    let mut line = Vec::new();
    while let Some(placement) = next {
        let after = placement.made_in(&*well);
        line.push(Step {
            well,
            placement: next,
        });
        well = after;
        let goes_on = line.len() < PIECES.min(in_view) && !well.is_over();
        next = goes_on
            .then(|| next_move(&*well, purpose, in_view - line.len()))
            .flatten();
    }
    line.push(Step {
        well,
        placement: None,
    });
    line
}

fn next_move(well: &dyn Well, purpose: Purpose, pieces_known: usize) -> Option<Placement> {
    let situation = Situation::new(well, purpose);
    let options = safe_options(&situation);
    let perfect = situation
        .quick_clear(None)
        .filter(|line| line.len() <= pieces_known);
    let towards_it = perfect.and_then(|line| {
        options
            .iter()
            .find(|option| option.spot().cells() == line[0].cells())
    });
    towards_it
        .copied()
        .or_else(|| situation.search(&options, pieces_known, NODES))
}
