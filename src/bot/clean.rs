//! Keeping any well clean, by the features of Dellacherie and Thiery.

use crate::block::Kind;
use crate::game::{Rules, Well};
use crate::position::{Field, Placement};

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

/// The field after a piece locks in these cells, and the worth of the move itself.
fn play(mut field: Field, cells: &[(usize, i32)]) -> (Field, i32) {
    let cleared = field.lock(cells);
    let heights = || cells.iter().map(|&(_, y)| y);
    let ends = heights().min().unwrap_or(0) + heights().max().unwrap_or(0);
    let eroded = heights().filter(|y| cleared & (1 << y) != 0).count() as u32;
    let worth = LANDING_HEIGHT * ends / 2 + ERODED_CELLS * (cleared.count_ones() * eroded) as i32;
    (field, worth)
}

fn worth(field: &Field) -> i32 {
    let wall = (1 << field.rows) - 1;
    let count = |bits: u32| bits.count_ones() as i32;
    let mut worth = 0;
    let mut rows_with_holes = 0;
    let mut left = wall;
    for (x, &column) in field.columns().iter().enumerate() {
        let right = field.columns().get(x + 1).copied().unwrap_or(wall);
        worth +=
            ROW_TRANSITIONS * count(column ^ left) + IN_THE_WAY * count(column >> (field.rows - 2));
        let holes = field.holes_in(x);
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

/// The worth of the best straight drop of a piece.
fn best_drop(field: &Field, rules: &Rules, kind: Kind) -> i32 {
    let mut best = i32::MIN / 2;
    field.each_drop(rules, kind, |cells| {
        let (after, earned) = play(*field, cells);
        best = best.max(earned + worth(&after));
    });
    best
}

/// The worth of a placement, alone or with the best use of the piece that follows it. `field` is the well's.
pub fn worth_of(field: &Field, well: &dyn Well, placement: &Placement, look_ahead: bool) -> i32 {
    let (after, earned) = play(*field, &field.cells(placement.block));
    if !look_ahead {
        return earned + worth(&after);
    }
    let held = match placement.hold {
        true => Some(well.block().kind),
        false => well.status().hold,
    };
    let mut best_next = best_drop(&after, well.rules(), placement.next_piece(well));
    if let Some(held) = held {
        best_next = best_next.max(best_drop(&after, well.rules(), held));
    }
    let blocked = IN_THE_WAY * i32::from(after.height() > after.rows - 2);
    earned + blocked + best_next
}

/// The mean of a placement's worth alone and with the next piece. Either one by itself jumps about more.
pub fn steady_worth_of(well: &dyn Well, placement: &Placement) -> i32 {
    let field = Field::of(well);
    worth_of(&field, well, placement, false) / 2 + worth_of(&field, well, placement, true) / 2
}

/// The options with their worth, best first. The best `deeply` are judged again with the next piece in view.
pub fn rank(well: &dyn Well, options: &[Placement], deeply: usize) -> Vec<(Placement, i32)> {
    let field = Field::of(well);
    let mut ranked: Vec<_> = options
        .iter()
        .map(|option| (*option, worth_of(&field, well, option, false)))
        .collect();
    ranked.sort_by_key(|&(_, worth)| -worth);
    let best = &mut ranked[..deeply.min(options.len())];
    for (option, worth) in best.iter_mut() {
        *worth = worth_of(&field, well, option, true);
    }
    best.sort_by_key(|&(_, worth)| -worth);
    ranked
}
