//! Whether some pieces could fill the gaps at all, in any order and with no thought of getting them there.
//!
//! Rows that clear between a piece's own rows leave it stretched, so here a piece may take any rows in rising order.

use crate::block::Kind;
use crate::position::{Board, forms};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Ten columns of this many bits fit in 128.
pub const MAX_ROWS: u32 = 12;
const COLUMN: u128 = (1 << MAX_ROWS) - 1;
/// A question that takes longer is given the benefit of the doubt.
const MAX_STEPS: u64 = 100;
/// A table that outgrows the processor's cache costs more than it saves.
const MAX_KNOWN: usize = 100_000;

/// The cells still to fill: column after column from the left, each from the floor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gaps(u128);

impl Gaps {
    pub fn of(board: &Board, rows: u32) -> Gaps {
        let mut gaps = 0;
        for column in board.0.iter().rev() {
            gaps = gaps << MAX_ROWS | u128::from(!column & ((1 << rows) - 1));
        }
        Gaps(gaps)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// No piece can cross between two columns that share no gap, so each side must take whole pieces.
    pub fn splits_into_fours(self) -> bool {
        let mut rest = self.0;
        let mut cells = 0;
        while rest != 0 {
            let column = rest & COLUMN;
            rest >>= MAX_ROWS;
            cells += column.count_ones();
            if column & rest == 0 && cells % 4 != 0 {
                return false;
            }
        }
        true
    }

    /// The length of their outline, in which the edge of a roof counts most.
    pub fn raggedness(self) -> u32 {
        let sides = (self.0 ^ self.0 >> MAX_ROWS).count_ones();
        let tops = (self.0 & !(self.0 >> 1)).count_ones();
        sides + 3 * tops
    }

    /// Whether the last four gaps have the shape of this piece.
    pub fn could_be(self, kind: Kind) -> bool {
        self.after_covering_first(kind).next().is_some()
    }

    /// What is left by each way in which a piece can cover the first gap.
    fn after_covering_first(self, kind: Kind) -> impl Iterator<Item = Gaps> {
        let first = self.0.trailing_zeros();
        let row = first % MAX_ROWS;
        let shift = first - row;
        let near = (self.0 >> shift) as u64;
        let height = (0..4).fold(0, |any, x| any | near >> (x * MAX_ROWS)) & COLUMN as u64;
        SHAPES[row as usize][kind as usize]
            .iter()
            .take_while(move |shape| shape.top_row <= height)
            .filter(move |shape| shape.cells & !near == 0)
            .map(move |shape| Gaps(self.0 ^ u128::from(shape.cells) << shift))
    }
}

/// A piece, perhaps stretched, in the four leftmost columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    /// As a bit.
    top_row: u64,
    cells: u64,
}

/// By the row of their first cell and by kind, the lowest first.
static SHAPES: LazyLock<[[Vec<Shape>; 7]; MAX_ROWS as usize]> = LazyLock::new(|| {
    let mut table: [[Vec<Shape>; 7]; MAX_ROWS as usize] = Default::default();
    for kind in Kind::ALL {
        let mut shapes: Vec<Shape> = forms(kind)
            .iter()
            .flat_map(|form| stretched(form.cells))
            .collect();
        shapes.sort();
        shapes.dedup();
        for shape in shapes {
            table[shape.cells.trailing_zeros() as usize][kind as usize].push(shape);
        }
    }
    table
});

fn stretched(cells: [(usize, u32); 4]) -> impl Iterator<Item = Shape> {
    let height = cells.iter().map(|&(_, y)| y + 1).max().unwrap_or(0);
    let choices_of_rows = (0..1_u64 << MAX_ROWS).filter(move |rows| rows.count_ones() == height);
    choices_of_rows.map(move |rows| {
        let mut shape = Shape {
            top_row: 1 << rows.ilog2(),
            cells: 0,
        };
        for (x, y) in cells {
            let from_this_row = (0..y).fold(rows, |rest, _| rest & (rest - 1));
            shape.cells |= 1 << (x as u32 * MAX_ROWS + from_this_row.trailing_zeros());
        }
        shape
    })
}

/// How many there are of each kind of piece, a byte each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stock(u64);

impl Stock {
    pub fn with(self, kind: Kind) -> Stock {
        Stock(self.0 + (1 << (8 * kind as u32)))
    }

    fn without(self, kind: Kind) -> Option<Stock> {
        let shift = 8 * kind as u32;
        (self.0 >> shift & 255 != 0).then(|| Stock(self.0 - (1 << shift)))
    }
}

#[derive(Default)]
pub struct Tilings {
    known: FxHashMap<(Gaps, Stock), bool>,
    steps_left: u64,
}

impl Tilings {
    /// False only if they cannot. Its work is taken from `steps`.
    pub fn may_fill(&mut self, gaps: Gaps, stock: Stock, steps: &mut u64) -> bool {
        if self.known.len() > MAX_KNOWN {
            self.known.clear();
        }
        self.steps_left = MAX_STEPS;
        let answer = self.fills(gaps, stock);
        *steps = steps.saturating_sub(MAX_STEPS - self.steps_left);
        answer
    }

    fn fills(&mut self, gaps: Gaps, stock: Stock) -> bool {
        if gaps.0 == 0 || self.steps_left == 0 {
            return true;
        }
        let is_worth_remembering = gaps.count() > 12;
        if is_worth_remembering && let Some(&answer) = self.known.get(&(gaps, stock)) {
            return answer;
        }
        self.steps_left -= 1;
        let answer = Kind::ALL.into_iter().any(|kind| {
            stock.without(kind).is_some_and(|rest| {
                gaps.after_covering_first(kind)
                    .any(|left| self.fills(left, rest))
            })
        });
        if is_worth_remembering {
            self.known.insert((gaps, stock), answer);
        }
        answer
    }
}
