//! A Guideline piece named by its centre, as fumen and the bot protocol name it.

use crate::block::{Block, Kind};

/// `x` runs right from the wall and `y` up from the floor. `facing` counts clockwise turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Centred {
    pub kind: Kind,
    pub facing: u8,
    pub x: i32,
    pub y: i32,
}

/// Each kind's other three cells, from its centre, before any turn.
const ARMS: [[(i32, i32); 3]; 7] = [
    [(-1, 0), (1, 0), (2, 0)],
    [(-1, 0), (1, 0), (-1, 1)],
    [(-1, 0), (1, 0), (1, 1)],
    [(1, 0), (0, 1), (1, 1)],
    [(-1, 0), (0, 1), (1, 1)],
    [(-1, 0), (1, 0), (0, 1)],
    [(-1, 1), (0, 1), (1, 0)],
];

impl Centred {
    pub fn of(block: Block) -> Centred {
        let at_zero = Centred {
            kind: block.kind,
            facing: block.facing,
            x: 0,
            y: 0,
        };
        let from = at_zero.cells().min().unwrap_or_default();
        let to = block
            .cells()
            .map(|(row, col)| (col, 19 - row))
            .min()
            .unwrap_or_default();
        Centred {
            x: to.0 - from.0,
            y: to.1 - from.1,
            ..at_zero
        }
    }

    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        let turned = move |arm: (i32, i32)| (0..self.facing).fold(arm, |(x, y), _| (y, -x));
        [(0, 0)]
            .into_iter()
            .chain(ARMS[self.kind as usize].map(turned))
            .map(move |(x, y)| (self.x + x, self.y + y))
    }
}
