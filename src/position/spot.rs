//! `modern`'s pieces in the terms of a bit board.

use super::board::{Board, array_of, clear_full_rows, full_rows, height};
use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::rule_set::Kicks;
use crate::game::{Kick, Piece, Spin};
use std::array::from_fn;
use std::sync::LazyLock;

pub const ROWS: i32 = 20;

/// Where a piece locks: `x` and `y` are its leftmost column and its lowest row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub kind: Kind,
    pub facing: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
    /// The piece's columns, four bits each.
    pub columns: u16,
}

/// How far each try of a turn shifts `x` and `y`.
type Tries = Vec<((i32, i32), Kick)>;

/// A piece in one facing.
pub struct Form {
    /// As it appears, but for its facing.
    block: Block,
    /// The `x` and `y` of that block.
    pub origin: (i32, i32),
    /// From its leftmost column and its lowest row.
    pub cells: [(usize, u32); 4],
    pub columns: u16,
    /// For each table of kicks, and one, two and three quarter turns.
    pub kicks: [[Tries; 3]; Kicks::ALL.len()],
    /// The first facing with the same cells.
    pub twin: usize,
}

/// A piece in each of its facings.
#[inline(always)]
pub fn forms(kind: Kind) -> &'static [Form; 4] {
    // A table, because the search asks for it millions of times.
    static FORMS: LazyLock<[[Form; 4]; 7]> =
        LazyLock::new(|| Kind::ALL.map(|kind| from_fn(|facing| Form::new(kind, facing))));
    &FORMS[kind as usize]
}

/// A block's leftmost column, and its lowest row from the floor.
fn origin(block: Block) -> (i32, i32) {
    let x = block.cells().map(|(_, col)| col).min();
    let y = block.cells().map(|(row, _)| ROWS - 1 - row).min();
    (x.unwrap_or(0), y.unwrap_or(0))
}

fn offsets(block: Block) -> impl Iterator<Item = (usize, u32)> {
    let (x, y) = origin(block);
    block
        .cells()
        .map(move |(row, col)| ((col - x) as usize, (ROWS - 1 - row - y) as u32))
}

fn columns(block: Block) -> u16 {
    offsets(block).fold(0, |bits, (x, y)| bits | 1 << (4 * x as u32 + y))
}

impl Form {
    fn new(kind: Kind, facing: usize) -> Form {
        let turned = |facing: usize| {
            Edition::Modern.rules().new_block(Piece {
                kind,
                facing: facing as u8 % 4,
            })
        };
        let block = turned(facing);
        let from = origin(block);
        let mut cells = offsets(block);
        let tries = |kicks: Kicks, quarters: usize| {
            let to = origin(turned(facing + quarters));
            kicks
                .tries(kind, facing as u8, quarters as u8)
                .map(|((x, y), kick)| ((x + to.0 - from.0, y + to.1 - from.1), kick))
                .collect()
        };
        Form {
            block,
            origin: from,
            cells: from_fn(|_| cells.next().unwrap_or_default()),
            columns: columns(block),
            kicks: Kicks::ALL.map(|kicks| [1, 2, 3].map(|quarters| tries(kicks, quarters))),
            twin: (0..4)
                .find(|&other| columns(turned(other)) == columns(block))
                .unwrap_or(facing),
        }
    }

    #[inline(always)]
    pub fn at(&self, x: usize, y: u32, spin: Spin) -> Spot {
        Spot {
            kind: self.block.kind,
            facing: self.block.facing,
            x: x as u8,
            y: y as u8,
            spin,
            columns: self.columns,
        }
    }
}

impl Spot {
    pub fn of(block: Block, spin: Spin) -> Spot {
        let (x, y) = origin(block);
        forms(block.kind)[block.facing as usize].at(x as usize, y.min(28) as u32, spin)
    }

    pub fn block(self) -> Block {
        let form = &forms(self.kind)[self.facing as usize];
        form.block.moved(
            form.origin.1 - i32::from(self.y),
            i32::from(self.x) - form.origin.0,
        )
    }

    /// How high its highest cell reaches.
    #[inline(always)]
    pub fn top(self) -> u32 {
        let rows = self.columns | self.columns >> 8;
        u32::from(self.y) + height(u32::from(rows | rows >> 4) & 15) as u32
    }

    pub fn cells(self) -> Board {
        Board(self.spread())
    }

    /// The piece's cells in each column of the well.
    #[inline(always)]
    fn spread(self) -> [u32; 10] {
        let nibbles = u64::from(self.columns) << (4 * self.x);
        array_of(|x| ((nibbles >> (4 * x)) as u32 & 15) << self.y)
    }
}

impl Board {
    /// Returns the number of rows cleared.
    #[inline(always)]
    pub fn lock(&mut self, spot: Spot) -> u32 {
        self.lock_and_find_rows(spot).count_ones()
    }

    /// Returns the rows cleared, a bit each.
    #[inline(always)]
    pub fn lock_and_find_rows(&mut self, spot: Spot) -> u32 {
        let cells = spot.spread();
        self.0 = array_of(|x| self.0[x] | cells[x]);
        clear_full_rows(&mut self.0)
    }

    /// Whether the piece roofs over so much that the position is not worth judging.
    #[inline(always)]
    pub fn is_ruined_by(&self, spot: Spot) -> bool {
        let mut roofs = 0;
        for i in 0..4 {
            let cells = u32::from(spot.columns >> (4 * i) & 15) << spot.y;
            let column = self.0[(usize::from(spot.x) + i).min(9)];
            roofs += u32::from(cells >> 1 & !cells & !column != 0);
        }
        roofs >= 3
    }

    /// Whether the piece clears a row, or else roofs over one cell at most, and leaves that open to a side.
    #[inline(always)]
    pub fn stays_tidy_with(&self, spot: Spot) -> bool {
        let cells = spot.spread();
        let after: [u32; 10] = array_of(|x| self.0[x] | cells[x]);
        let roofed: Board = Board(array_of(|x| cells[x] >> 1 & !after[x]));
        let column = |x: usize| after.get(x).copied().unwrap_or(u32::MAX);
        let walled: Board = Board(array_of(|x| column(x.wrapping_sub(1)) & column(x + 1)));
        let shut_in: Board = Board(array_of(|x| roofed.0[x] & walled.0[x]));
        full_rows(&after) != 0 || (roofed.cells() <= 1 && shut_in.rows() == 0)
    }
}
