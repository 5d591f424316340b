//! Where keys can take the falling piece, and which keys do it. It asks the real rules, so it serves every edition.

use super::{Movement, Placement, Spot};
use crate::block::Block;
use crate::game::{Action, Kick, Locking, Millis, Move, Well};
use rustc_hash::FxHashSet;

/// More than any well has.
const MAX_ROWS: i64 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Tap(Action),
    /// Held until the piece is at a wall, or on the ground.
    Hold(Action),
}

/// Someone's way of pressing keys.
pub struct Hands {
    /// In the order tried, which decides between routes of one length.
    pub presses: Vec<Press>,
    /// The time between two keys, in which gravity pulls. `None` if time stands still.
    pub key_gap: Option<Millis>,
}

impl Hands {
    /// `down` is how they go down, if they can.
    fn with(down: Option<Press>, has_half_turns: bool, key_gap: Option<Millis>) -> Hands {
        use Action::*;
        let mut presses = Vec::from([Turn, TurnBack, HalfTurn, Left, Right].map(Press::Tap));
        presses.retain(|&press| has_half_turns || press != Press::Tap(HalfTurn));
        presses.extend(down);
        Hands { presses, key_gap }
    }

    /// Without a lock delay there is no time to move a piece that has reached the ground.
    fn in_real_time(well: &dyn Well, key_gap: Millis) -> Hands {
        let has_delay = well.rules().locking == Locking::AfterDelay;
        Hands::with(
            has_delay.then_some(Press::Hold(Action::Down)),
            true,
            Some(key_gap),
        )
    }

    /// The rows that a piece falls after this many keys. The first key is pressed at once.
    fn rows_after(&self, keys: i64, row_time: Millis) -> i64 {
        match self.key_gap {
            Some(_) if keys > 0 && row_time == 0 => MAX_ROWS,
            Some(gap) if keys > 0 => (keys + 1) * gap / row_time - keys * gap / row_time,
            _ => 0,
        }
    }

    /// Visits what the keys can reach, fewest keys first. Returns the presses that lead to the first that is
    /// wanted, each with the rows that it took the piece down.
    pub fn route(
        &self,
        well: &dyn Well,
        from: Move,
        mut is_wanted: impl FnMut(Move) -> bool,
    ) -> Option<Vec<(Press, i32)>> {
        let row_time = well.status().row_time;
        let spins_count =
            well.rules().has_attack() && well.rule_set().spins.can_spin(from.block.kind);
        let mut visited = Visited::new(spins_count);
        // Each place, with its number of keys, the place before it and the press between them.
        let mut reached = vec![(from, 0_i64, None::<(usize, Press)>)];
        let mut here = 0;
        while !is_wanted(reached.get(here)?.0) {
            let (step, keys, _) = reached[here];
            let fallen = after_falling(well, step.block, self.rows_after(keys, row_time));
            for &press in &self.presses {
                if let Some(next) = fallen.and_then(|block| after_press(well, block, press))
                    && visited.insert(next)
                {
                    reached.push((next, keys + 1, Some((here, press))));
                }
            }
            here += 1;
        }
        let mut route = Vec::new();
        while let (step, _, Some((before, press))) = reached[here] {
            route.insert(0, (press, step.block.row - reached[before].0.block.row));
            here = before;
        }
        Some(route)
    }

    fn route_to(&self, well: &dyn Well, target: &Placement) -> Option<Vec<(Press, i32)>> {
        let columns = |block: Block| block.cells().map(|(_, col)| col);
        self.route(well, well.falling(), |step| {
            columns(step.block).eq(columns(target.block))
                && Placement::after_drop(well, step).same_as(target)
        })
    }
}

fn after_press(well: &dyn Well, block: Block, press: Press) -> Option<Move> {
    let (Press::Tap(action) | Press::Hold(action)) = press;
    if !well.rules().has(action) {
        return None;
    }
    let mut step = well.foresee(block, action)?;
    while press == Press::Hold(action)
        && let Some(further) = well.foresee(step.block, action)
    {
        step = further;
    }
    Some(step)
}

/// Every different place for the falling piece and then for the one that hold would bring, the easiest first.
/// Places that end the game at once are left out, unless there are no others.
pub fn placements(well: &dyn Well, key_gap: Millis) -> Vec<Placement> {
    let mut starts = vec![(false, well.falling())];
    if let Some(held) = after_hold(well) {
        starts.push((true, held));
    }
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    for (hold, from) in starts {
        Hands::in_real_time(well, key_gap).route(well, from, |step| {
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
    let route = Hands::in_real_time(well, key_gap).route_to(well, target)?;
    Some(match route.first() {
        Some(&(Press::Tap(action) | Press::Hold(action), _)) => action,
        None => Action::HardDrop,
    })
}

/// Plays the search's places in `well`, with hold where it is needed, and returns the moves.
pub fn play_spots(well: &mut dyn Well, spots: &[Spot], movement: Movement) -> Option<Vec<Action>> {
    let mut all = Vec::new();
    for spot in spots {
        let placement = Placement::at(*spot, well);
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

/// Plays a placement in `well` while time stands still, and returns the moves. `None` if it is out of reach.
pub fn play_out(
    well: &mut dyn Well,
    placement: &Placement,
    movement: Movement,
) -> Option<Vec<Action>> {
    let mut moves = Vec::new();
    let mut make = |well: &mut dyn Well, action| {
        well.step(action);
        moves.push(action);
    };
    if placement.hold {
        make(well, Action::Hold);
    }
    while well.is_sliding_in() && !well.is_over() {
        make(well, Action::Down);
    }
    // Few places need a stop in mid-air, and looking for those takes much longer.
    let route_by =
        |down| Hands::with(Some(down), movement.has_half_turns, None).route_to(well, placement);
    let route =
        route_by(Press::Hold(Action::Down)).or_else(|| route_by(Press::Tap(Action::Down)))?;
    for (Press::Tap(action) | Press::Hold(action), rows) in route {
        let times = if action == Action::Down { rows } else { 1 };
        (0..times).for_each(|_| make(well, action));
    }
    if well.rules().has(Action::HardDrop) {
        make(well, Action::HardDrop);
    } else {
        while !well.is_over() && well.events().iter().all(|event| event.lock().is_none()) {
            make(well, Action::Down);
        }
    }
    Some(moves)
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
