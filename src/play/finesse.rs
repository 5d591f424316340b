//! The fewest presses that bring a Guideline piece over each place in an open well.

use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::{Action, Levels, Start};
use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

/// The cells that a block covers, whatever its height and facing: an upside-down S is the same place as an upright one.
type Place = (Kind, u64);

fn place(block: Block) -> Place {
    let top = block.cells().map(|(row, _)| row).min().unwrap_or(0);
    (
        block.kind,
        block.cells().fold(0, |bits, (row, col)| {
            bits | 1 << ((row - top) * 16 + col % 16)
        }),
    )
}

pub fn fewest_presses(block: Block) -> Option<u64> {
    static FEWEST: LazyLock<HashMap<Place, u64>> = LazyLock::new(search);
    FEWEST.get(&place(block)).copied()
}

fn search() -> HashMap<Place, u64> {
    let well = Edition::Modern.new_well(&Start::default(), Levels::Stay);
    let after = |block: Block, action: Action| {
        well.foresee(block, action).map(|step| Block {
            row: 0,
            ..step.block
        })
    };
    let mut seen: Vec<Block> = Kind::ALL
        .map(|kind| Block {
            row: 0,
            ..well.rules().new_block(kind.into())
        })
        .into();
    let mut queue: VecDeque<(Block, u64)> = seen.iter().map(|&block| (block, 0)).collect();
    let mut fewest = HashMap::new();
    while let Some((block, presses)) = queue.pop_front() {
        fewest.entry(place(block)).or_insert(presses);
        let taps = [
            Action::Left,
            Action::Right,
            Action::Turn,
            Action::TurnBack,
            Action::HalfTurn,
        ];
        let to_wall =
            |way: Action| std::iter::successors(Some(block), |&block| after(block, way)).last();
        let holds = [Action::Left, Action::Right].map(to_wall);
        for next in taps
            .map(|action| after(block, action))
            .into_iter()
            .chain(holds)
            .flatten()
        {
            if !seen.contains(&next) {
                seen.push(next);
                queue.push_back((next, presses + 1));
            }
        }
    }
    fewest
}
