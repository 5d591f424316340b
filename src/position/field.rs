//! A bit board that knows the size of its well, so that it serves every edition.

use super::board::{Board, array_of, clear_full_rows, height, under};
use crate::block::{Block, Kind};
use crate::game::{Piece, Rules, Well};

/// Room for the widest well. The columns past a well's own are empty.
pub type Cells = Board<24>;

#[derive(Clone, Copy)]
pub struct Field {
    pub board: Cells,
    width: usize,
    /// The height of the well.
    pub rows: i32,
}

impl Field {
    pub fn of(well: &dyn Well) -> Field {
        Field {
            board: Board::of(well),
            width: well.rules().width as usize,
            rows: well.rules().height,
        }
    }

    /// The same board, in a well that is ten wide.
    pub fn standard(&self) -> Board {
        Board(array_of(|x| self.board.0[x]))
    }

    pub fn columns(&self) -> &[u32] {
        &self.board.0[..self.width]
    }

    pub fn heights(&self) -> impl Iterator<Item = i32> {
        self.columns().iter().map(|&column| height(column))
    }

    pub fn height(&self) -> i32 {
        self.board.height()
    }

    /// The empty cells with something above them, in one column.
    pub fn holes_in(&self, x: usize) -> u32 {
        under(self.board.0[x]) & !self.board.0[x]
    }

    /// A bit for each row that lacks one cell.
    pub fn rows_with_one_gap(&self) -> u32 {
        let gaps = |y: &u32| {
            self.columns()
                .iter()
                .filter(|&column| column >> y & 1 == 0)
                .count()
        };
        (0..32).filter(|y| gaps(y) == 1).map(|y| 1 << y).sum()
    }

    pub fn holes(&self) -> i32 {
        self.board.holes().cells() as i32
    }

    /// The empty cells with no way at all to the sky.
    pub fn sealed(&self) -> Cells {
        let columns = self.columns();
        let mut open: Cells = Board(array_of(|x| !under(self.board.0[x])));
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for (x, column) in columns.iter().enumerate() {
                let here = open.0[x];
                let beside = open.0[x.saturating_sub(1)] | open.0[(x + 1).min(self.width - 1)];
                open.0[x] = (here | here << 1 | here >> 1 | beside) & !column;
                has_grown |= open.0[x] != here;
            }
        }
        self.board.holes().without(&open)
    }

    /// The cells above the highest hole of each column.
    pub fn cover(&self) -> u32 {
        let over_the_hole =
            |x: usize| Some((self.board.0[x] >> self.holes_in(x).checked_ilog2()?).count_ones());
        (0..self.width).filter_map(over_the_hole).sum()
    }

    /// How far the top stands above the middle column by height.
    pub fn tower(&self) -> i32 {
        let mut heights: Vec<i32> = self.heights().collect();
        heights.sort_unstable();
        self.height() - heights[heights.len() / 2]
    }

    /// All the steps between neighbouring columns.
    pub fn roughness(&self) -> i32 {
        let steps = self.heights().zip(self.heights().skip(1));
        steps.map(|(left, right)| (left - right).abs()).sum()
    }

    /// The field after `block` locks, and the rows that it clears, a bit each.
    pub fn with(&self, block: Block) -> (Field, u32) {
        let mut field = *self;
        let cleared = field.lock(&self.cells(block));
        (field, cleared)
    }

    /// A block's cells as (column, rows above the floor).
    pub fn cells(&self, block: Block) -> Vec<(usize, i32)> {
        let from_floor = |(row, col): (i32, i32)| (col as usize, (self.rows - 1 - row).min(31));
        block.cells().map(from_floor).collect()
    }

    /// Returns the rows cleared, a bit each.
    pub fn lock(&mut self, cells: &[(usize, i32)]) -> u32 {
        for &(x, y) in cells {
            self.board.0[x] |= 1 << y;
        }
        clear_full_rows(&mut self.board.0[..self.width])
    }

    /// A piece's cells, from its leftmost column and its lowest row.
    fn shape(&self, rules: &Rules, piece: Piece) -> Vec<(usize, i32)> {
        let cells = self.cells(rules.preview(piece));
        let left = cells.iter().map(|&(x, _)| x).min().unwrap_or(0);
        let bottom = cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
        cells.iter().map(|&(x, y)| (x - left, y - bottom)).collect()
    }

    /// Shows `visit` the cells of each straight drop of a piece.
    pub fn each_drop(&self, rules: &Rules, kind: Kind, mut visit: impl FnMut(&[(usize, i32)])) {
        let heights: Vec<i32> = self.heights().collect();
        let mut tried = Vec::new();
        let mut landed = Vec::new();
        for facing in 0..4 {
            let shape = self.shape(rules, Piece { kind, facing });
            if tried.contains(&shape) {
                continue;
            }
            let rightmost = shape.iter().map(|&(x, _)| x).max().unwrap_or(0);
            for left in 0..self.width - rightmost {
                let bottom = shape
                    .iter()
                    .map(|&(x, y)| heights[left + x] - y)
                    .max()
                    .unwrap_or(0);
                landed.clear();
                landed.extend(shape.iter().map(|&(x, y)| (left + x, (bottom + y).min(31))));
                visit(&landed);
            }
            tried.push(shape);
        }
    }

    /// Whether a piece can be dropped somewhere without making a hole.
    pub fn has_place_for(&self, rules: &Rules, kind: Kind) -> bool {
        let mut has_place = false;
        self.each_drop(rules, kind, |cells| {
            let mut field = *self;
            field.lock(cells);
            has_place |= field.holes() <= self.holes();
        });
        has_place
    }
}
