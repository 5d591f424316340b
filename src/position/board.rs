//! A well as columns of bits: the fast copy of `Game`'s map.

use crate::game::{Tile, Well};

/// Bit 0 is on the floor. Cells more than 32 rows up are out of any piece's reach, and left out.
/// It also serves for any set of cells, such as a well's holes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board<const WIDTH: usize = 10>(pub [u32; WIDTH]);

impl<const WIDTH: usize> Board<WIDTH> {
    pub const EMPTY: Self = Board([0; WIDTH]);

    pub fn of(well: &dyn Well) -> Self {
        let mut board = Self::EMPTY;
        let floor = well.rules().height;
        for row in well.top().max(floor - 32)..floor {
            board.push_under(well.row(row));
        }
        board
    }

    /// From rows of tiles, top row first.
    pub fn of_rows(rows: &[Vec<Tile>]) -> Self {
        let mut board = Self::EMPTY;
        for row in rows {
            board.push_under(row.iter().copied());
        }
        board
    }

    fn push_under(&mut self, row: impl Iterator<Item = Tile>) {
        for (tile, column) in row.zip(&mut self.0) {
            *column = (*column << 1) | u32::from(tile != Tile::Empty);
        }
    }

    /// As grey tiles, top row first.
    pub fn tiles(&self) -> Vec<Vec<Tile>> {
        let tile = |column: u32, y: i32| match column >> y & 1 {
            1 => Tile::Grey,
            _ => Tile::Empty,
        };
        let row = |y| self.0.iter().map(|&column| tile(column, y)).collect();
        (0..self.height()).rev().map(row).collect()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// A bit for each row that has a cell.
    #[inline(always)]
    pub fn rows(&self) -> u32 {
        self.0.iter().fold(0, |any, column| any | column)
    }

    #[inline(always)]
    pub fn height(&self) -> i32 {
        height(self.rows())
    }

    #[inline(always)]
    pub fn cells(&self) -> u32 {
        let mut cells = 0;
        for column in &self.0 {
            cells += column.count_ones();
        }
        cells
    }

    pub fn without(&self, other: &Self) -> Self {
        Board(array_of(|x| self.0[x] & !other.0[x]))
    }

    /// Whether it has every cell of another.
    pub fn holds(&self, other: &Self) -> bool {
        other.without(self).is_empty()
    }

    /// Whether it has any cell of another.
    pub fn meets(&self, other: &Self) -> bool {
        self.without(other) != *self
    }

    /// The empty cells with something over them.
    #[inline(always)]
    pub fn holes(&self) -> Self {
        Board(array_of(|x| under(self.0[x]) & !self.0[x]))
    }

    /// `rows` has a bit for each row that goes.
    #[inline(always)]
    pub fn after_clearing(mut self, rows: u32) -> Self {
        remove_rows(&mut self.0, rows);
        self
    }
}

/// A bit for each row of garbage. As in `Game`, that is a row with a cell that no piece left.
pub fn garbage_rows(well: &dyn Well) -> u32 {
    let floor = well.rules().height;
    let is_garbage = |&y: &i32| well.row(floor - 1 - y).any(|tile| tile == Tile::Grey);
    let heights = 0..(floor - well.top()).min(32);
    heights.filter(is_garbage).map(|y| 1 << y).sum()
}

/// Like `std::array::from_fn`, which a quick build leaves as a call for each entry. That halves the search's speed.
#[inline(always)]
pub fn array_of<T: Copy + Default, const N: usize>(entry: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    for (place, slot) in array.iter_mut().enumerate() {
        *slot = entry(place);
    }
    array
}

/// Ones from the floor to a column's highest cell.
#[inline(always)]
pub fn under(column: u32) -> u32 {
    (u64::from(u32::MAX) >> column.leading_zeros()) as u32
}

#[inline(always)]
pub fn height(column: u32) -> i32 {
    32 - column.leading_zeros() as i32
}

/// A bit for each row that has a cell in every column.
#[inline(always)]
pub fn full_rows(columns: &[u32]) -> u32 {
    columns.iter().fold(u32::MAX, |all, column| all & column)
}

/// Removes every full row and lets the rows above it down. Returns the rows that went, a bit each.
#[inline(always)]
pub fn clear_full_rows(columns: &mut [u32]) -> u32 {
    let rows = full_rows(columns);
    remove_rows(columns, rows);
    rows
}

/// `rows` has a bit for each row that goes.
#[inline(always)]
pub fn remove_rows(columns: &mut [u32], mut rows: u32) {
    while rows != 0 {
        let below = (1 << rows.trailing_zeros()) - 1;
        for column in &mut *columns {
            *column = (*column & below) | ((*column >> 1) & !below);
        }
        rows = (rows >> 1) & !below;
    }
}
