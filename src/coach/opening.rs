//! Finding the pieces of a game that build a known opener.

use crate::game::Spin;
use crate::openers::{OPENERS, Stage};
use crate::play::PlayedPiece;
use crate::position::{Board, Spot, garbage_rows};
use std::cmp::Reverse;

/// For each piece, the place in `OPENERS` of the opener that it is a part of. One can begin on any empty well.
pub fn openers_in(turns: &[PlayedPiece]) -> Vec<Option<usize>> {
    let mut openers = vec![None; turns.len()];
    for (start, turn) in turns.iter().enumerate() {
        let rules = turn.before.rules();
        let follows_a_perfect_clear = start > 0 && turns[start - 1].lock.reward.perfect;
        let may_be_empty = start == 0 || follows_a_perfect_clear;
        if !may_be_empty || !rules.has_attack() || turn.before.top() < rules.height {
            continue;
        }
        let mut found = Vec::new();
        for (number, opener) in OPENERS.iter().enumerate() {
            let mirrored = Vec::from_iter(opener.stages.iter().copied().map(Stage::mirrored));
            for stages in [&opener.stages, &mirrored] {
                found.push((number, pieces_of(stages, &turns[start..])));
            }
        }
        // Several can come to one stack. It is then the one whose first stage was built soonest.
        let longest = found
            .into_iter()
            .min_by_key(|(_, (pieces, first_built))| (Reverse(pieces.len()), *first_built));
        let (number, (pieces, _)) = longest.unwrap_or_default();
        for piece in pieces {
            openers[start + piece] = Some(number);
        }
    }
    openers
}

/// Those that are a part of a stage that was finished, and the one that finished the first. They may come in any
/// order, and one may go elsewhere.
fn pieces_of(stages: &[Stage], turns: &[PlayedPiece]) -> (Vec<usize>, Option<usize>) {
    let mut stack = Board::EMPTY;
    let mut stage = 0;
    let mut has_strayed = false;
    let mut placed = Vec::new();
    let mut finished = 0;
    let mut first_built = None;
    for (piece, turn) in turns.iter().enumerate() {
        let risen = garbage_rows(&*turn.before).count_ones() as i32;
        let block = turn.lock.block.moved(risen, 0);
        if stage == stages.len()
            || block
                .cells()
                .any(|(row, _)| row >= turn.before.rules().height)
        {
            break;
        }
        let spot = Spot::of(block, Spin::None);
        let now = &stages[stage];
        // A held piece may be put down for the next stage before this one is whole.
        let next = stages.get(stage + 1).filter(|_| now.spin.is_empty());
        let is_the_spin = spot.cells() == now.spin && turn.lock.lines() > 0;
        if is_the_spin || next.unwrap_or(now).stack.holds(&spot.cells()) {
            placed.push(piece);
        } else if std::mem::replace(&mut has_strayed, true) || turn.lock.lines() > 0 {
            break;
        }
        let was_built = now.is_built_in(&stack);
        stack.lock(spot);
        // The piece that players put in different places may come after the rest of its stage.
        let is_the_last_of_the_first =
            stage == 1 && stages[0].spin.is_empty() && stages[0].stack.holds(&spot.cells());
        if is_the_last_of_the_first && !now.is_built_in(&stack) {
            finished = placed.len();
        } else if (is_the_spin && was_built) || now.is_built_in(&stack) {
            finished = placed.len();
            first_built = first_built.or(Some(piece));
            stage += usize::from(is_the_spin || next.is_some());
        }
    }
    placed.truncate(finished);
    (placed, first_built)
}
