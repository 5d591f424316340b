//! What `Game` did, cut into steps that a student can follow. Each is read from the game before a call and after it.

use crate::block::{Block, Cell, Kind, Shape, Turns};
use crate::game::{Action, Event, Lock, TurnCheck, Well};
use crate::play::Call;

const CORNERS: [Cell; 4] = [(0, 0), (0, 2), (2, 2), (2, 0)];
const EDGES: [Cell; 4] = [(0, 1), (1, 2), (2, 1), (1, 0)];
const EXTRA_PAIR: [Cell; 2] = [(1, 3), (3, 1)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    Waiting,
    Moved(Action),
    Fell,
    Hurried,
    Corners,
    Edges,
    ExtraPair,
    FromTheTable,
    Turned,
    Refused,
    Locked,
    FullRows(u32),
    CopiedDown,
    Scored(u64),
    NewPiece,
    GameOver,
}

#[derive(Clone)]
pub struct Step {
    pub what: What,
    /// The game that is drawn beside it.
    pub well: Box<dyn Well>,
    /// The visible rows.
    pub map: Vec<Vec<bool>>,
    /// The falling block, or the copy that is being tried. `None` between a lock and the next piece.
    pub block: Option<Block>,
    /// The cells that this step is about, in the map and in the block's box.
    pub in_the_map: Vec<Cell>,
    pub in_the_box: &'static [Cell],
}

impl Step {
    pub fn of(what: What, well: &dyn Well) -> Step {
        let rules = well.rules();
        let row = |row| {
            (0..rules.width)
                .map(|col| well.is_blocked((row, col)))
                .collect()
        };
        Step {
            what,
            well: well.duplicate(),
            map: (0..rules.height).map(row).collect(),
            block: Some(well.block()),
            in_the_map: Vec::new(),
            in_the_box: &[],
        }
    }
}

pub fn steps_of(call: &Call) -> Vec<Step> {
    let Call {
        key,
        before,
        after,
        events,
    } = call;
    let mut steps = Vec::new();
    if before.is_over() {
        return steps;
    }
    // While a piece slides in, every key means Down.
    let key = key.map(|key| {
        if before.is_sliding_in() {
            Action::Down
        } else {
            key
        }
    });
    let copy = before.block().after(key.unwrap_or(Action::Down));
    if key.is_some_and(Action::is_turn) {
        steps.extend(turning(&**before, copy));
    }
    match (events.iter().find_map(Event::lock), events.is_empty(), key) {
        (Some(lock), ..) => steps.extend(locking(call, lock)),
        (None, true, None) => {}
        (None, true, Some(Action::Down)) => steps.push(Step::of(What::Hurried, &**after)),
        (None, true, Some(_)) => steps.push(refused(&**before, copy)),
        (None, false, None) => steps.push(Step::of(What::Fell, &**after)),
        (None, false, Some(key)) if key.is_turn() => steps.push(Step::of(What::Turned, &**after)),
        (None, false, Some(key)) => steps.push(Step::of(What::Moved(key), &**after)),
    }
    steps
}

/// The real turned copy shows through, a group of cells at a time.
fn turning(well: &dyn Well, turned: Block) -> Vec<Step> {
    if let Turns::List(_) = turned.turns {
        return vec![Step {
            block: Some(turned),
            ..Step::of(What::FromTheTable, well)
        }];
    }
    let mut groups = vec![(What::Corners, &CORNERS[..]), (What::Edges, &EDGES[..])];
    if turned.kind == Kind::I {
        groups.push((What::ExtraPair, &EXTRA_PAIR));
    }
    let mut shape: Shape = well.block().shape;
    let mut steps = Vec::new();
    for (what, cells) in groups {
        for &(row, col) in cells {
            shape[row as usize][col as usize] = turned.shape[row as usize][col as usize];
        }
        steps.push(Step {
            block: Some(Block { shape, ..turned }),
            in_the_box: cells,
            ..Step::of(what, well)
        });
    }
    steps
}

fn refused(well: &dyn Well, copy: Block) -> Step {
    let has_turned = copy.facing != well.block().facing;
    let tested = match well.rules().turn_check {
        TurnCheck::FitsHereAndBelow if has_turned => vec![copy, copy.moved(1, 0)],
        TurnCheck::BoxClear if has_turned => vec![Block {
            shape: [[true; 4]; 4],
            ..copy
        }],
        _ => vec![copy],
    };
    let cells = tested.into_iter().flat_map(Block::cells);
    Step {
        block: Some(copy),
        in_the_map: cells.filter(|&cell| well.is_blocked(cell)).collect(),
        ..Step::of(What::Refused, well)
    }
}

fn locking(Call { before, after, .. }: &Call, lock: Lock) -> Vec<Step> {
    let stopped = refused(&**before, lock.block.moved(1, 0));
    let mut locked = Step {
        block: None,
        in_the_map: lock.block.cells().filter(|&(row, _)| row >= 0).collect(),
        ..Step::of(What::Locked, &**before)
    };
    for &(row, col) in &locked.in_the_map {
        locked.map[row as usize][col as usize] = true;
    }
    let mut steps = vec![stopped, locked.clone()];
    if lock.lines() > 0 {
        let rules = before.rules();
        let is_full = |row: &i32| lock.cleared >> (rules.height - 1 - row) & 1 == 1;
        let rows = (0..rules.height).filter(is_full);
        steps.push(Step {
            what: What::FullRows(lock.lines()),
            in_the_map: rows
                .flat_map(|row| (0..rules.width).map(move |col| (row, col)))
                .collect(),
            ..locked.clone()
        });
        let mut copied = Step {
            block: None,
            ..Step::of(What::CopiedDown, &**after)
        };
        let cells = (0..rules.height).flat_map(|row| (0..rules.width).map(move |col| (row, col)));
        let has_changed = |&(row, col): &Cell| {
            copied.map[row as usize][col as usize] != locked.map[row as usize][col as usize]
        };
        copied.in_the_map = cells.filter(has_changed).collect();
        let points = after.status().score - before.status().score;
        steps.extend([
            copied,
            Step {
                block: None,
                ..Step::of(What::Scored(points), &**after)
            },
        ]);
    }
    let last = if after.is_over() {
        What::GameOver
    } else {
        What::NewPiece
    };
    steps.push(Step::of(last, &**after));
    steps
}
