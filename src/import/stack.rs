//! The locked cells of another game's well, which is as large as `modern`'s. They keep their colours, and have no rules.

use crate::block::{Block, Cell};
use crate::game::{Board, Tile};
use crate::position::locked_by_the_game;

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

    /// Has the real game lock a block and clear full rows. Returns them, a bit each from the floor, and how many
    /// were garbage.
    pub fn put(&mut self, block: Block) -> (u64, u32) {
        let (board, cleared) = locked_by_the_game(self.board(), Some(block));
        let is_dug = |&y: &usize| cleared >> y & 1 == 1 && self.0[y].contains(&Tile::Grey);
        let dug = (0..ROWS).filter(is_dug).count();
        *self = Stack::new();
        for (row, tiles) in self.0.iter_mut().zip(board.iter().rev()) {
            row.copy_from_slice(tiles);
        }
        (cleared, dug as u32)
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

    pub fn garbage_rows(&self) -> u32 {
        self.0
            .iter()
            .filter(|row| row.contains(&Tile::Grey))
            .count() as u32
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
