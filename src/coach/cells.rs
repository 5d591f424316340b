//! Sets of empty cells, which can be followed as rows clear.

use crate::bot::columns::{remove_rows, under};
use crate::bot::field::{Field, WIDEST};
use std::array::from_fn;

/// A column of bits for each of the well's, with bit 0 on the floor.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cells([u32; WIDEST]);

impl Cells {
    /// Those with something over them.
    pub fn covered(field: &Field) -> Cells {
        let mut cells = Cells::default();
        for x in 0..field.columns().len() {
            cells.0[x] = field.holes_in(x);
        }
        cells
    }

    /// Those with no way at all to the sky.
    pub fn sealed(field: &Field) -> Cells {
        let columns = field.columns();
        let mut open: Vec<u32> = columns.iter().map(|&column| !under(column)).collect();
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for x in 0..open.len() {
                let beside = open[x.saturating_sub(1)] | open[(x + 1).min(open.len() - 1)];
                let reached = (open[x] | open[x] << 1 | open[x] >> 1 | beside) & !columns[x];
                has_grown |= reached != open[x];
                open[x] = reached;
            }
        }
        Cells(from_fn(|x| {
            open.get(x).map_or(0, |open| field.holes_in(x) & !open)
        }))
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Cells::default()
    }

    pub fn count_in(self, x: usize) -> u32 {
        self.0[x].count_ones()
    }

    /// A bit for each row that has one.
    pub fn rows(self) -> u32 {
        self.0.iter().fold(0, |rows, column| rows | column)
    }

    pub fn without(self, other: Cells) -> Cells {
        Cells(from_fn(|x| self.0[x] & !other.0[x]))
    }

    /// `rows` has a bit for each row that goes.
    pub fn after_clearing(mut self, rows: u32) -> Cells {
        remove_rows(&mut self.0, rows);
        self
    }
}
