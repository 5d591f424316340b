//! A piece of the standard game named by its centre, as fumen and the bot protocol name it.

use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::Piece;

/// The row that stands on the floor.
const LOWEST_ROW: i32 = 19;

/// `x` runs right from the wall and `y` up from the floor. `facing` counts clockwise turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Centred {
    pub kind: Kind,
    pub facing: u8,
    pub x: i32,
    pub y: i32,
}

/// A piece's cells from its centre, before any turn.
fn arms(kind: Kind) -> [(i32, i32); 4] {
    match kind {
        Kind::I => [(0, 0), (-1, 0), (1, 0), (2, 0)],
        Kind::J => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
        Kind::L => [(0, 0), (-1, 0), (1, 0), (1, 1)],
        Kind::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
        Kind::S => [(0, 0), (-1, 0), (0, 1), (1, 1)],
        Kind::T => [(0, 0), (-1, 0), (1, 0), (0, 1)],
        Kind::Z => [(0, 0), (-1, 1), (0, 1), (1, 0)],
    }
}

impl Centred {
    pub fn of(block: Block) -> Centred {
        let at_zero = Centred {
            kind: block.kind,
            facing: block.facing,
            x: 0,
            y: 0,
        };
        let (from_x, from_y) = at_zero.cells().into_iter().min().unwrap_or_default();
        let (to_x, to_y) = block
            .cells()
            .map(|(row, col)| (col, LOWEST_ROW - row))
            .min()
            .unwrap_or_default();
        Centred {
            x: to_x - from_x,
            y: to_y - from_y,
            ..at_zero
        }
    }

    pub fn block(self) -> Block {
        let block = Edition::Modern.rules().new_block(Piece {
            kind: self.kind,
            facing: self.facing,
        });
        let from = Centred::of(block);
        block.moved(from.y - self.y, self.x - from.x)
    }

    pub fn cells(self) -> [(i32, i32); 4] {
        let mut cells = arms(self.kind);
        for _ in 0..self.facing {
            cells = cells.map(|(x, y)| (y, -x));
        }
        cells.map(|(x, y)| (self.x + x, self.y + y))
    }
}
