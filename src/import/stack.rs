//! The locked cells of another game's well, which is as large as `modern`'s.

use crate::block::{Block, Cell};
use crate::game::{Board, Tile};

pub const WIDTH: usize = 10;
/// The visible rows, and as many above them.
const ROWS: usize = 40;
const VISIBLE: i32 = 20;

pub type Row = [Tile; WIDTH];
const EMPTY: Row = [Tile::Empty; WIDTH];

/// From the floor up.
#[derive(Clone)]
pub struct Stack([Row; ROWS]);

/// How far a row is above the floor, where a `Block` counts down from the top.
pub fn height_of(row: i32) -> i32 {
    VISIBLE - 1 - row
}

pub fn garbage_row(hole: usize, hole_width: usize) -> Row {
    std::array::from_fn(|col| {
        if (hole..hole + hole_width).contains(&col) {
            Tile::Empty
        } else {
            Tile::Grey
        }
    })
}

impl Stack {
    pub fn new() -> Stack {
        Stack([EMPTY; ROWS])
    }

    /// The walls, the floor and the ceiling count too.
    pub fn is_blocked(&self, (row, col): Cell) -> bool {
        let tile = self
            .0
            .get(height_of(row) as usize)
            .and_then(|row| row.get(col as usize));
        tile != Some(&Tile::Empty)
    }

    pub fn fits(&self, block: Block) -> bool {
        !block.collides(|cell| self.is_blocked(cell))
    }

    /// Locks a block and clears full rows. Returns them, a bit each from the floor, and how many were garbage.
    pub fn put(&mut self, block: Block) -> (u64, u32) {
        for (row, col) in block.cells() {
            if let Some(tile) = self
                .0
                .get_mut(height_of(row) as usize)
                .and_then(|row| row.get_mut(col as usize))
            {
                *tile = Tile::Of(block.kind);
            }
        }
        let mut cleared = 0;
        let mut dug = 0;
        for height in (0..ROWS).rev() {
            if !self.0[height].contains(&Tile::Empty) {
                cleared |= 1 << height;
                dug += u32::from(self.0[height].contains(&Tile::Grey));
                self.0.copy_within(height + 1.., height);
                self.0[ROWS - 1] = EMPTY;
            }
        }
        (cleared, dug)
    }

    pub fn raise(&mut self, row: Row) {
        self.0.copy_within(..ROWS - 1, 1);
        self.0[0] = row;
    }

    /// Forgets whatever is at this height or above it.
    pub fn cut_off(&mut self, height: usize) {
        self.0[height..].fill(EMPTY);
    }

    pub fn height(&self) -> usize {
        self.0
            .iter()
            .rposition(|row| *row != EMPTY)
            .map_or(0, |top| top + 1)
    }

    pub fn reaches_the_ceiling(&self) -> bool {
        self.0[ROWS - 1] != EMPTY
    }

    pub fn board(&self) -> Board {
        self.0[..self.height()]
            .iter()
            .rev()
            .map(|row| row.to_vec())
            .collect()
    }

    /// As `sim` prints it: the visible rows, from the first that is not empty.
    pub fn marks(&self) -> Vec<String> {
        let mut marks = self.all_marks();
        marks.drain(..marks.len().saturating_sub(VISIBLE as usize));
        marks
            .into_iter()
            .skip_while(|row| !row.contains('#'))
            .collect()
    }

    pub fn all_marks(&self) -> Vec<String> {
        crate::formats::sim::marks(&self.board())
    }
}
