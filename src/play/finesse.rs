//! The fewest presses that bring a Guideline piece over each place in an open well.

use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::{Action, Levels, Start, Well};
use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

/// The cells that a block covers, whatever its height and facing: an upside-down S is the same place as an upright one.
type Place = (Kind, u64);

fn place(block: Block) -> Place {
    let top = block.cells().map(|(row, _)| row).min().unwrap_or(0);
    let mut cells = 0;
    for (row, col) in block.cells() {
        cells |= 1 << ((row - top) * 16 + col % 16);
    }
    (block.kind, cells)
}

pub fn fewest_presses(block: Block) -> Option<u64> {
    static FEWEST: LazyLock<HashMap<Place, u64>> = LazyLock::new(search);
    FEWEST.get(&place(block)).copied()
}

fn search() -> HashMap<Place, u64> {
    let well = Edition::Modern.new_well(&Start::default(), Levels::Stay);
    let mut seen = Vec::from(Kind::ALL.map(|kind| Block {
        row: 0,
        ..well.rules().new_block(kind.into())
    }));
    let mut queue: VecDeque<(Block, u64)> = seen.iter().map(|&block| (block, 0)).collect();
    let mut fewest = HashMap::new();
    while let Some((block, presses)) = queue.pop_front() {
        fewest.entry(place(block)).or_insert(presses);
        for next in after_one_press(&*well, block) {
            if !seen.contains(&next) {
                seen.push(next);
                queue.push_back((next, presses + 1));
            }
        }
    }
    fewest
}

/// Where a tap, or a direction held to the wall, can take a block.
fn after_one_press(well: &dyn Well, block: Block) -> Vec<Block> {
    let mut reached = Vec::new();
    for action in [
        Action::Left,
        Action::Right,
        Action::Turn,
        Action::TurnBack,
        Action::HalfTurn,
    ] {
        if let Some(step) = well.foresee(block, action) {
            reached.push(Block {
                row: 0,
                ..step.block
            });
        }
    }
    for way in [Action::Left, Action::Right] {
        let mut held = block;
        while let Some(step) = well.foresee(held, way) {
            held = step.block;
        }
        reached.push(held);
    }
    reached
}
