//! Building the first stage of an opener, from the pieces in view.

use super::search::{Board, Movement, Spot, each_spot};
use crate::block::Kind;
use crate::game::{Rng, Well, deal_bag};
use crate::openers::{OPENERS, Stage};

/// Each opener's first stage, plain and mirrored, in a random order. Perfect clears are left out.
pub fn shuffled(rng: &mut Rng) -> Vec<Stage> {
    let with_spins = OPENERS.iter().filter(|opener| opener.perfect.is_none());
    deal_bag(
        with_spins.flat_map(|opener| [opener.stages[0], opener.stages[0].mirrored()]),
        rng,
    )
}

/// The next piece's place in the first of `stages` that can still be finished. Those that cannot are removed.
pub fn next_spot(well: &dyn Well, stages: &mut Vec<Stage>) -> Option<Spot> {
    let board = Board::of(well);
    while let Some(stage) = stages.first() {
        if board.holds(&stage.stack) {
            stages.clear();
        } else if let Some(spot) = first_step(&stage.stack, board, &well.pieces_in_view()) {
            return Some(spot);
        } else {
            stages.remove(0);
        }
    }
    None
}

/// Either of the first two pieces can be played. When the pieces in view run out, it hopes for the best.
fn first_step(stack: &Board, board: Board, queue: &[Kind]) -> Option<Spot> {
    if !stack.holds(&board) {
        return None;
    }
    for place in 0..queue.len().min(2) {
        let mut rest = queue.to_vec();
        let mut spots = Vec::new();
        each_spot(&board, rest.remove(place), Movement::SRS, &mut spots);
        for spot in spots.into_iter().filter(|spot| stack.holds(&spot.cells())) {
            let mut after = board;
            after.lock(spot);
            if after.holds(stack) || rest.len() < 2 || first_step(stack, after, &rest).is_some() {
                return Some(spot);
            }
        }
    }
    None
}
