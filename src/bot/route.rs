//! The moves, as `sim` takes them, that put pieces in given places while time stands still.

use super::search::Turning;
use crate::game::{Action, Move, Well};
use crate::play::Placement;
use rustc_hash::FxHashSet;

const KEYS: [Action; 6] = [
    Action::Turn,
    Action::TurnBack,
    Action::HalfTurn,
    Action::Left,
    Action::Right,
    Action::Down,
];

/// Plays the placements in `well`, and returns the moves. `None` if one of them is out of reach.
pub fn play_out(
    well: &mut dyn Well,
    placements: &[Placement],
    turning: Turning,
) -> Option<Vec<Action>> {
    let mut all = Vec::new();
    for placement in placements {
        if placement.hold {
            well.step(Action::Hold);
            all.push(Action::Hold);
        }
        for action in route(well, placement, turning)? {
            well.step(action);
            all.push(action);
        }
    }
    Some(all)
}

/// The fewest moves, the hard drop included.
fn route(well: &dyn Well, target: &Placement, turning: Turning) -> Option<Vec<Action>> {
    let is_allowed = |&key: &Action| key != Action::HalfTurn || turning == Turning::WithHalfTurns;
    // Each place that has been reached, with the one before it and the key between them.
    let mut reached: Vec<(Move, Option<(usize, Action)>)> = vec![(well.falling(), None)];
    let mut seen = FxHashSet::default();
    let mut here = 0;
    while !Placement::after_drop(well, reached.get(here)?.0).same_as(target) {
        for key in KEYS.into_iter().filter(is_allowed) {
            if let Some(next) = well.foresee(reached[here].0.block, key)
                && seen.insert((next.block.row, next.block.col, next.block.facing, next.kick))
            {
                reached.push((next, Some((here, key))));
            }
        }
        here += 1;
    }
    let mut moves = vec![Action::HardDrop];
    while let Some((before, key)) = reached[here].1 {
        moves.push(key);
        here = before;
    }
    moves.reverse();
    Some(moves)
}
