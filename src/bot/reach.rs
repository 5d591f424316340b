//! Where keys can take the falling piece, asked of the real rules, with gravity pulling between the keys.

use crate::block::Block;
use crate::game::{Action, Kick, Locking, Millis, Move, Well};
use crate::play::Placement;
use std::collections::{HashSet, VecDeque};

/// In the order tried, which decides between routes of one length.
pub const KEYS: [Action; 6] = [
    Action::Turn,
    Action::TurnBack,
    Action::HalfTurn,
    Action::Left,
    Action::Right,
    Action::Down,
];
/// More than any well has.
const MAX_ROWS: i64 = 64;

/// Every different place for the falling piece and then for the one that hold would bring, the easiest first.
/// Places that end the game at once are left out, unless there are no others.
pub fn placements(well: &dyn Well, key_gap: Millis) -> Vec<Placement> {
    let mut starts = vec![(false, well.falling())];
    if let Some(held) = after_hold(well) {
        starts.push((true, held));
    }
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    for (hold, from) in starts {
        explore(well, from, key_gap, |step| {
            let placement = Placement {
                hold,
                ..Placement::after_drop(well, step)
            };
            if seen.insert(identity(&placement)) {
                found.push(placement);
            }
            false
        });
    }
    let is_in_view = |placement: &Placement| placement.block.cells().any(|(row, _)| row >= 0);
    if well.rule_set().locks_out && found.iter().any(is_in_view) {
        found.retain(is_in_view);
    }
    found
}

/// The piece that hold would bring, if it is another kind and has room.
fn after_hold(well: &dyn Well) -> Option<Move> {
    let status = well.status();
    let kind = status.hold.unwrap_or(well.previews()[0].kind);
    let is_a_choice = status.can_hold && kind != well.block().kind;
    well.foresee_entry(kind).filter(|_| is_a_choice)
}

/// The same number for placements with the same cells and spin.
fn identity(placement: &Placement) -> u64 {
    let mut identity = placement.spin as u64;
    for (row, col) in placement.block.cells() {
        identity = (identity << 11) | (((row & 63) << 5) | col) as u64;
    }
    identity
}

/// The next key on the way to `target`: `HardDrop` when it only has to fall, and `Down` to go to the ground first.
pub fn next_key(well: &dyn Well, target: &Placement, key_gap: Millis) -> Option<Action> {
    explore(well, well.falling(), key_gap, |step| {
        let is_lined_up =
            step.block.col == target.block.col && step.block.facing == target.block.facing;
        is_lined_up && Placement::after_drop(well, step).same_as(target)
    })
}

/// Visits what the keys can reach, fewest keys first, and returns the first key towards the one that is wanted.
fn explore(
    well: &dyn Well,
    from: Move,
    key_gap: Millis,
    mut is_wanted: impl FnMut(Move) -> bool,
) -> Option<Action> {
    let rules = well.rules();
    let row_time = well.status().row_time;
    let rows_fallen = |keys: i64| {
        if row_time == 0 {
            MAX_ROWS * keys
        } else {
            keys * key_gap / row_time
        }
    };
    // Without a lock delay there is no time to move a piece that has reached the ground.
    let is_useful = |&key: &Action| {
        rules.has(key) && (key != Action::Down || rules.locking == Locking::AfterDelay)
    };
    let mut visited =
        Visited::new(rules.has_attack() && well.rule_set().spins.can_spin(from.block.kind));
    let mut queue = VecDeque::from([(from, 0, Action::HardDrop)]);
    while let Some((step, keys_so_far, first_key)) = queue.pop_front() {
        if is_wanted(step) {
            return Some(first_key);
        }
        // The first key is pressed now; gravity has its say before each later one.
        let rows = if keys_so_far == 0 {
            0
        } else {
            rows_fallen(keys_so_far + 1) - rows_fallen(keys_so_far)
        };
        let Some(block) = after_falling(well, step.block, rows) else {
            continue;
        };
        for key in KEYS.into_iter().filter(is_useful) {
            let Some(mut next) = well.foresee(block, key) else {
                continue;
            };
            if key == Action::Down {
                next.block = well.landing(next.block);
            }
            if visited.insert(next) {
                let first_key = if keys_so_far == 0 { key } else { first_key };
                queue.push_back((next, keys_so_far + 1, first_key));
            }
        }
    }
    None
}

/// `None` if it would lock on the way.
fn after_falling(well: &dyn Well, mut block: Block, rows: i64) -> Option<Block> {
    for _ in 0..rows {
        match well.foresee(block, Action::Down) {
            Some(lower) => block = lower.block,
            None if well.rules().locking == Locking::AfterDelay => break,
            None => return None,
        }
    }
    Some(block)
}

struct Visited {
    /// For each row, facing and way of arriving, a bit for each column.
    columns: [[[u32; 3]; 4]; MAX_ROWS as usize],
    spins_count: bool,
}

impl Visited {
    fn new(spins_count: bool) -> Visited {
        Visited {
            columns: [[[0; 3]; 4]; MAX_ROWS as usize],
            spins_count,
        }
    }

    /// Returns true the first time.
    fn insert(&mut self, Move { block, kick }: Move) -> bool {
        let arrival = match kick {
            _ if !self.spins_count => 0,
            None => 0,
            Some(Kick::Near) => 1,
            Some(Kick::Far) => 2,
        };
        let columns =
            &mut self.columns[(block.row & 63) as usize][usize::from(block.facing)][arrival];
        // A box can stand up to three columns outside the well.
        let column = 1 << (block.col + 4);
        let is_new = *columns & column == 0;
        *columns |= column;
        is_new
    }
}
