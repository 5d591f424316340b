//! The moves, as `sim` takes them, that put pieces in given places while time stands still.

use super::reach::KEYS;
use super::search::{Movement, Spot};
use crate::block::Block;
use crate::game::{Action, Move, Well};
use crate::play::Placement;
use rustc_hash::FxHashSet;

/// How far Down goes. Few places need a stop in mid-air, and looking for those takes much longer.
#[derive(Clone, Copy, PartialEq)]
enum Fall {
    ToTheGround,
    OneRow,
}

/// Plays the search's places in `well`, with hold where it is needed, and returns the moves.
pub fn play_spots(well: &mut dyn Well, spots: &[Spot], movement: Movement) -> Option<Vec<Action>> {
    let mut all = Vec::new();
    for spot in spots {
        let placement = Placement {
            hold: spot.kind != well.block().kind,
            block: spot.block(),
            spin: spot.spin,
        };
        all.extend(play_out(well, &placement, movement)?);
    }
    Some(all)
}

/// The moves for some placements in any edition, up to the first that is out of reach.
pub fn moves_for(start: &dyn Well, placements: Vec<Placement>) -> Vec<Action> {
    let mut well = start.duplicate();
    let movement = Movement::of(well.rule_set());
    let each = placements
        .into_iter()
        .map_while(|placement| play_out(&mut *well, &placement, movement));
    each.flatten().collect()
}

/// Plays a placement in `well`, and returns the moves. `None` if it is out of reach.
pub fn play_out(
    well: &mut dyn Well,
    placement: &Placement,
    movement: Movement,
) -> Option<Vec<Action>> {
    let mut all = Vec::new();
    if placement.hold {
        well.step(Action::Hold);
        all.push(Action::Hold);
    }
    while well.is_sliding_in() && !well.is_over() {
        well.step(Action::Down);
        all.push(Action::Down);
    }
    let route = |fall| route(well, placement, movement, fall);
    let mut moves = route(Fall::ToTheGround).or_else(|| route(Fall::OneRow))?;
    if !well.rules().has(Action::HardDrop) {
        moves.pop();
    }
    for action in moves {
        well.step(action);
        all.push(action);
    }
    while !well.rules().has(Action::HardDrop)
        && !well.is_over()
        && well.events().iter().all(|event| event.lock().is_none())
    {
        well.step(Action::Down);
        all.push(Action::Down);
    }
    Some(all)
}

/// With the hard drop at their end.
fn route(
    well: &dyn Well,
    target: &Placement,
    movement: Movement,
    fall: Fall,
) -> Option<Vec<Action>> {
    let is_allowed = |&key: &Action| {
        well.rules().has(key) && (key != Action::HalfTurn || movement.has_half_turns)
    };
    let columns = |block: Block| block.cells().map(|(_, col)| col);
    let drops_in = |step: Move| {
        columns(step.block).eq(columns(target.block))
            && Placement::after_drop(well, step).same_as(target)
    };
    // Each place that has been reached, with the one before it and the key between them.
    let mut reached: Vec<(Move, Option<(usize, Action)>)> = vec![(well.falling(), None)];
    let mut seen = FxHashSet::default();
    let mut here = 0;
    while !drops_in(reached.get(here)?.0) {
        for key in KEYS.into_iter().filter(is_allowed) {
            let Some(mut next) = well.foresee(reached[here].0.block, key) else {
                continue;
            };
            if key == Action::Down && fall == Fall::ToTheGround {
                next.block = well.landing(next.block);
            }
            let kick = next
                .kick
                .filter(|_| well.rule_set().spins.can_spin(next.block.kind));
            if seen.insert((next.block.row, next.block.col, next.block.facing, kick)) {
                reached.push((next, Some((here, key))));
            }
        }
        here += 1;
    }
    let mut moves = vec![Action::HardDrop];
    while let (step, Some((before, key))) = reached[here] {
        let rows = step.block.row - reached[before].0.block.row;
        moves.extend(vec![
            key;
            if key == Action::Down {
                rows as usize
            } else {
                1
            }
        ]);
        here = before;
    }
    moves.reverse();
    Some(moves)
}
