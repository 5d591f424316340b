//! Where keys can take the falling piece, asked of the real rules, with gravity pulling between the keys.

use crate::block::Block;
use crate::game::{Action, Millis, Move, Spin, Well, spin_of};
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Hold comes first.
    pub hold: bool,
    pub block: Block,
    pub spin: Spin,
}

impl Placement {
    pub fn same_as(&self, other: &Placement) -> bool {
        self.spin == other.spin && self.block.cells().eq(other.block.cells())
    }
}

/// Every different place for the falling piece and then for the one that hold would bring, the easiest first.
/// Places that end the game at once are left out, unless there are no others.
pub fn placements(well: &dyn Well, key_gap: Millis) -> Vec<Placement> {
    let status = well.status();
    let swapped = status.hold.unwrap_or(well.previews()[0].kind);
    let held = well.rules().new_block(swapped.into());
    let can_hold = status.can_hold
        && swapped != well.block().kind
        && !held.collides(|cell| well.is_blocked(cell));
    let held = well.foresee(held, Action::Down).unwrap_or(Move {
        block: held,
        kick: None,
    });

    let mut found: Vec<(u64, Placement)> = Vec::new();
    for (hold, from) in [(false, well.falling()), (true, held)]
        .into_iter()
        .take(1 + usize::from(can_hold))
    {
        explore(well, from, key_gap, |step| {
            let placement = Placement {
                hold,
                ..dropped(well, step)
            };
            let cells = placement
                .block
                .cells()
                .map(|(row, col)| ((row & 63) << 5 | col) as u64);
            let key = cells.fold(placement.spin as u64, |key, cell| key << 11 | cell);
            if found.iter().all(|(other, _)| *other != key) {
                found.push((key, placement));
            }
            false
        });
    }
    let in_view = |placement: &Placement| placement.block.cells().any(|(row, _)| row >= 0);
    let any_in_view = found.iter().any(|(_, placement)| in_view(placement));
    found
        .into_iter()
        .map(|(_, placement)| placement)
        .filter(|placement| in_view(placement) || !any_in_view)
        .collect()
}

/// The next key on the way to `target`: `HardDrop` when it only has to fall, and `Down` to go to the ground first.
pub fn next_key(well: &dyn Well, target: &Placement, key_gap: Millis) -> Option<Action> {
    explore(well, well.falling(), key_gap, |step| {
        let lined_up =
            (step.block.col, step.block.facing) == (target.block.col, target.block.facing);
        lined_up && dropped(well, step).same_as(target)
    })
}

fn dropped(well: &dyn Well, step: Move) -> Placement {
    let block = well.landing(step.block);
    let spin = if block == step.block && well.rules().has_attack() {
        spin_of(step, |cell| well.is_blocked(cell))
    } else {
        Spin::None
    };
    Placement {
        hold: false,
        block,
        spin,
    }
}

/// Visits what the keys can reach, fewest keys first, and returns the first key towards the one that is wanted.
fn explore(
    well: &dyn Well,
    from: Move,
    key_gap: Millis,
    mut wanted: impl FnMut(Move) -> bool,
) -> Option<Action> {
    use Action::*;
    let guideline = well.rules().has_attack();
    let keys: &[Action] = if guideline {
        &[Turn, TurnBack, HalfTurn, Left, Right, Down]
    } else {
        &[Turn, Left, Right]
    };
    let row_time = well.status().row_time;
    let fallen = |keys: i64| {
        if row_time == 0 {
            64 * keys
        } else {
            keys * key_gap / row_time
        }
    };
    let mut seen = [[0_u32; 12]; 64];
    let mut queue = VecDeque::from([(from, 0, HardDrop)]);
    while let Some((step, count, first)) = queue.pop_front() {
        if wanted(step) {
            return Some(first);
        }
        let mut block = step.block;
        let mut locks = false;
        for _ in fallen(count)..fallen(count + 1) {
            let Some(lower) = well.foresee(block, Down) else {
                locks = !guideline;
                break;
            };
            block = lower.block;
        }
        // The first key is pressed now; gravity has its say before each later one.
        let block = if count == 0 { step.block } else { block };
        for &key in keys.iter().filter(|_| !locks || count == 0) {
            let Some(mut next) = well.foresee(block, key) else {
                continue;
            };
            if key == Down {
                next.block = well.landing(next.block);
            }
            let Block {
                row,
                col,
                facing,
                kind,
                ..
            } = next.block;
            let spins = guideline && kind == crate::block::Kind::T;
            let arrival = next
                .kick
                .filter(|_| spins)
                .map_or(0, |kick| 1 + usize::from(kick == 4));
            let seen = &mut seen[(row & 63) as usize][usize::from(facing) * 3 + arrival];
            if *seen & 1 << (col + 4) == 0 {
                *seen |= 1 << (col + 4);
                queue.push_back((next, count + 1, if count == 0 { key } else { first }));
            }
        }
    }
    None
}
