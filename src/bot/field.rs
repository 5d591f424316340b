//! Keeping any well clean, by the features of Dellacherie and Thiery.

use super::columns::{clear_full_rows, height, under};
use crate::block::{Block, Kind};
use crate::game::{Piece, Rules, Tile, Well};
use crate::play::Placement;

/// Thiery and Scherrer's weights ("Building controllers for Tetris", 2009), times 100.
const LANDING_HEIGHT: i32 = -1263;
const ERODED_CELLS: i32 = 660;
const ROW_TRANSITIONS: i32 = -922;
const COLUMN_TRANSITIONS: i32 = -1977;
const HOLES: i32 = -1308;
const WELL_CELLS: i32 = -1049;
const HOLE_DEPTH: i32 = -161;
const ROWS_WITH_HOLES: i32 = -2404;
/// For each cell left in the rows where pieces appear.
const IN_THE_WAY: i32 = -20_000;

pub const WIDEST: usize = 24;

/// A well as columns of bits, bit 0 on the floor.
#[derive(Clone, Copy)]
pub struct Field {
    columns: [u32; WIDEST],
    width: usize,
    rows: i32,
}

impl Field {
    pub fn of(well: &dyn Well) -> Field {
        let rules = well.rules();
        let mut field = Field {
            columns: [0; WIDEST],
            width: rules.width as usize,
            rows: rules.height,
        };
        for row in well.top().max(rules.height - 32)..rules.height {
            for (tile, column) in well.row(row).zip(&mut field.columns) {
                *column = (*column << 1) | u32::from(tile != Tile::Empty);
            }
        }
        field
    }

    pub fn columns(&self) -> &[u32] {
        &self.columns[..self.width]
    }

    pub fn heights(&self) -> impl Iterator<Item = i32> {
        self.columns().iter().map(|&column| height(column))
    }

    pub fn height(&self) -> i32 {
        self.heights().max().unwrap_or(0)
    }

    /// The empty cells with something above them, in one column.
    pub fn holes_in(&self, x: usize) -> u32 {
        under(self.columns[x]) & !self.columns[x]
    }

    pub fn holes(&self) -> i32 {
        (0..self.width)
            .map(|x| self.holes_in(x).count_ones() as i32)
            .sum()
    }

    /// The height of the well.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The cells above the highest hole of each column.
    pub fn cover(&self) -> u32 {
        let over_the_hole =
            |x: usize| Some((self.columns[x] >> self.holes_in(x).checked_ilog2()?).count_ones());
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
        let (cleared, _) = field.lock(&self.cells(block));
        (field, cleared)
    }

    /// A block's cells as (column, rows above the floor).
    pub fn cells(&self, block: Block) -> Vec<(usize, i32)> {
        let from_floor = |(row, col): (i32, i32)| (col as usize, (self.rows - 1 - row).min(31));
        block.cells().map(from_floor).collect()
    }

    /// Returns the rows cleared, a bit each, and the worth of the move itself.
    fn lock(&mut self, cells: &[(usize, i32)]) -> (u32, i32) {
        let mut lowest = i32::MAX;
        let mut highest = 0;
        for &(x, y) in cells {
            self.columns[x] |= 1 << y;
            lowest = lowest.min(y);
            highest = highest.max(y);
        }
        let cleared = clear_full_rows(&mut self.columns[..self.width]);
        let lines = cleared.count_ones();
        let eroded = cells
            .iter()
            .filter(|&&(_, y)| cleared & (1 << y) != 0)
            .count() as i32;
        (
            cleared,
            LANDING_HEIGHT * (lowest + highest) / 2 + ERODED_CELLS * lines as i32 * eroded,
        )
    }

    fn worth(&self) -> i32 {
        let wall = (1 << self.rows) - 1;
        let count = |bits: u32| {
            if bits == 0 {
                0
            } else {
                bits.count_ones() as i32
            }
        };
        let mut worth = 0;
        let mut rows_with_holes = 0;
        let mut left = wall;
        for (x, &column) in self.columns().iter().enumerate() {
            let right = self.columns().get(x + 1).copied().unwrap_or(wall);
            worth += ROW_TRANSITIONS * count(column ^ left)
                + IN_THE_WAY * count(column >> (self.rows - 2));
            let holes = self.holes_in(x);
            if holes != 0 {
                worth += HOLES * count(holes) + HOLE_DEPTH * count(column & holes.wrapping_neg());
                worth += COLUMN_TRANSITIONS * 2 * count(column & holes << 1);
                rows_with_holes |= holes;
            }
            // A well's cells count 1, 2, 3 and so on as it deepens.
            let mut well = !column & left & right;
            while well != 0 {
                worth += WELL_CELLS * count(well);
                well &= well >> 1;
            }
            left = column;
        }
        worth + ROW_TRANSITIONS * count(left ^ wall) + ROWS_WITH_HOLES * count(rows_with_holes)
    }

    /// A piece's cells, from its leftmost column and its lowest row.
    fn shape(&self, rules: &Rules, piece: Piece) -> Vec<(usize, i32)> {
        let cells = self.cells(rules.preview(piece));
        let left = cells.iter().map(|&(x, _)| x).min().unwrap_or(0);
        let bottom = cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
        cells.iter().map(|&(x, y)| (x - left, y - bottom)).collect()
    }

    /// Shows `visit` the cells of each straight drop of a piece.
    fn each_drop(&self, rules: &Rules, kind: Kind, mut visit: impl FnMut(&[(usize, i32)])) {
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

    /// The worth of the best straight drop of a piece.
    fn best_drop(&self, rules: &Rules, kind: Kind) -> i32 {
        let mut best = i32::MIN / 2;
        self.each_drop(rules, kind, |cells| {
            let mut field = *self;
            let (_, worth) = field.lock(cells);
            best = best.max(worth + field.worth());
        });
        best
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

    /// The worth of a placement, alone or with the best use of the piece that follows it.
    pub fn worth_of(&self, well: &dyn Well, placement: &Placement, look_ahead: bool) -> i32 {
        let mut field = *self;
        let (_, worth) = field.lock(&self.cells(placement.block));
        if !look_ahead {
            return worth + field.worth();
        }
        let hold = well.status().hold;
        let next = placement.next_piece(well);
        let held = if placement.hold {
            Some(well.block().kind)
        } else {
            hold
        };
        let mut best_next = field.best_drop(well.rules(), next);
        if let Some(held) = held {
            best_next = best_next.max(field.best_drop(well.rules(), held));
        }
        let blocked = IN_THE_WAY * i32::from(field.height() > self.rows - 2);
        worth + blocked + best_next
    }
}

/// The options with their worth, best first. The best `deeply` are judged again with the next piece in view.
pub fn rank(well: &dyn Well, options: &[Placement], deeply: usize) -> Vec<(Placement, i32)> {
    let field = Field::of(well);
    let mut ranked: Vec<_> = options
        .iter()
        .map(|option| (*option, field.worth_of(well, option, false)))
        .collect();
    ranked.sort_by_key(|&(_, worth)| -worth);
    let best = &mut ranked[..deeply.min(options.len())];
    for (option, worth) in best.iter_mut() {
        *worth = field.worth_of(well, option, true);
    }
    best.sort_by_key(|&(_, worth)| -worth);
    ranked
}
