//! What a move earns and what a position is worth.

use super::board::Board;
use super::slots::find_slot;
use super::{Position, Spot};
use crate::block::Kind;
use crate::bot::columns::{height, under};
use crate::game::{Reward, Spin};
use std::array::from_fn;
use std::sync::LazyLock;

/// docs/bot.md says where they come from.
pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    serde_json::from_str(include_str!("weights.json")).expect("weights.json matches Weights")
});

/// A sprinter's: a well is kept or skimmed as suits the pieces, and a T is a piece like any other.
pub static QUAD_WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights {
    clear: [-40, -40, -40, 100],
    mini_clear: [-40; 2],
    spin_clear: [-40; 3],
    perfect_clear: 0,
    back_to_back_clear: 0,
    combo: 0,
    wasted_t: 0,
    wasted_i: 0,
    back_to_back: 0,
    holding_t: 0,
    height: [-30, -60, -400],
    flat_slot: [0; 3],
    upright_slot: [0; 4],
    slot_with_t_in_hand: 0,
    hole: -160,
    well_column: [0; 5],
    ..*WEIGHTS
});

/// A digger's: only the rows with holes, and what lies on them, count for much.
pub static DIG_WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights {
    clear: [0; 4],
    row_with_hole: -500,
    cell_over_top_hole: -90,
    cell_over_hole: -14,
    row_transition: -40,
    ready_rows: [0; 5],
    ..*QUAD_WEIGHTS
});

/// Each row of stack costs more above these heights.
const HIGH: i32 = 10;
const VERY_HIGH: i32 = 14;

/// A row of attack is worth about 100.
#[derive(serde::Deserialize)]
pub struct Weights {
    /// For clearing one to four rows with no spin, a mini and a full T-spin.
    clear: [i32; 4],
    mini_clear: [i32; 2],
    spin_clear: [i32; 3],
    perfect_clear: i32,
    back_to_back_clear: i32,
    combo: i32,
    wasted_t: i32,
    wasted_i: i32,

    back_to_back: i32,
    holding_t: i32,
    holding_i: i32,
    /// For each row of height, and again above `HIGH` and `VERY_HIGH`.
    height: [i32; 3],
    /// By the rows that a T would clear in it.
    flat_slot: [i32; 3],
    upright_slot: [i32; 4],
    slot_with_t_in_hand: i32,
    hole: i32,
    /// Given back for a hole that is open to one side.
    overhang: i32,
    row_with_hole: i32,
    roof: i32,
    cell_over_hole: i32,
    cell_over_top_hole: i32,
    row_transition: i32,
    /// For steps of one to five rows between neighbours, the well aside.
    step: [i32; 5],
    /// For a second well two rows deep, and deeper.
    crevice: [i32; 2],
    /// For one to five rows that lack only the well.
    ready_rows: [i32; 5],
    /// By the well's distance from a wall.
    well_column: [i32; 5],
    /// By the difference in height of the well's two sides.
    well_rim: [i32; 4],
}

#[inline(always)]
fn count(columns: &[u32; 10]) -> i32 {
    columns
        .chunks_exact(2)
        .map(|pair| (u64::from(pair[1]) << 32 | u64::from(pair[0])).count_ones() as i32)
        .sum()
}

/// A table whose entries are for 1, 2, 3 and so on, the last one for anything more.
#[inline(always)]
fn by_count<const N: usize>(table: &[i32; N], count: i32) -> i32 {
    table[(count - 1).clamp(0, N as i32 - 1) as usize] * i32::from(count > 0)
}

struct Surface {
    heights: [i32; 10],
    solid: [u32; 10],
    holes: [u32; 10],
    rows_with_holes: u32,
}

impl Surface {
    #[inline(always)]
    fn of(board: &Board) -> Surface {
        let solid: [u32; 10] = from_fn(|x| under(board.0[x]));
        let holes: [u32; 10] = from_fn(|x| solid[x] & !board.0[x]);
        let heights = from_fn(|x| height(board.0[x]));
        Surface {
            heights,
            solid,
            holes,
            rows_with_holes: holes.iter().fold(0, |any, holes| any | holes),
        }
    }
}

/// The rows that a T would clear by spinning into the surface.
pub fn slot_rows(board: &Board) -> u32 {
    let Surface { heights, holes, .. } = Surface::of(board);
    find_slot(board, &heights, &holes).map_or(0, |slot| board.clone().lock(slot))
}

impl Weights {
    #[inline(always)]
    pub fn earned(&self, before: &Position, spot: Spot, lines: u32, reward: Reward) -> i32 {
        let lines = lines as i32;

        let wasted = self.wasted_t
            * i32::from(spot.kind == Kind::T && (lines == 0 || spot.spin == Spin::None))
            + self.wasted_i * i32::from(spot.kind == Kind::I && lines < 4);
        if lines == 0 {
            return wasted;
        }
        let clear = match spot.spin {
            _ if reward.perfect => self.perfect_clear,
            Spin::None => by_count(&self.clear, lines),
            Spin::Mini => by_count(&self.mini_clear, lines),
            Spin::Full => by_count(&self.spin_clear, lines),
        };
        let combo = self.combo * i32::from(before.streak.clears / 2);
        wasted + clear + combo + self.back_to_back_clear * i32::from(reward.back_to_back)
    }

    #[inline(always)]
    pub fn judge(&self, position: &Position) -> i32 {
        let mut board = position.board;
        let top = board.height() + i32::from(position.threat);
        let mut value = self.height[0] * top
            + self.height[1] * (top - HIGH).max(0)
            + self.height[2] * (top - VERY_HIGH).max(0)
            + self.back_to_back * i32::from(position.streak.back_to_back)
            + self.holding_t * i32::from(position.reserve == Kind::T)
            + self.holding_i * i32::from(position.reserve == Kind::I);

        // A slot is judged by the board that its T-spin would leave, so its roof is not held against it.
        let mut surface = Surface::of(&board);
        for nth in 0..2 {
            if surface.rows_with_holes == 0 {
                break;
            }
            let Some(slot) = find_slot(&board, &surface.heights, &surface.holes) else {
                break;
            };
            let mut after = board;
            let lines = after.lock(slot).min(3) as usize;
            value += if slot.facing == 2 {
                self.flat_slot[lines.min(2)]
            } else {
                self.upright_slot[lines]
            };
            if lines < 2 {
                break;
            }
            value += self.slot_with_t_in_hand * i32::from(nth == 0 && position.reserve == Kind::T);
            board = after;
            surface = Surface::of(&after);
        }
        if surface.rows_with_holes != 0 {
            value += self.judge_holes(&board, &surface);
        }
        value + self.judge_surface(&board, &surface.heights)
    }

    #[inline(always)]
    fn judge_holes(
        &self,
        Board(columns): &Board,
        Surface {
            solid,
            holes,
            rows_with_holes,
            ..
        }: &Surface,
    ) -> i32 {
        let mut beside = [u32::MAX; 12];
        beside[1..11].copy_from_slice(solid);
        let top_row = 1 << rows_with_holes.ilog2();
        let above = |x: usize, holes: u32| columns[x] & holes.wrapping_neg();
        self.hole * count(holes)
            + self.overhang * count(&from_fn(|x| holes[x] & !(beside[x] & beside[x + 2])))
            + self.row_with_hole * rows_with_holes.count_ones() as i32
            + self.roof * count(&from_fn(|x| columns[x] & holes[x] << 1))
            + self.cell_over_hole * count(&from_fn(|x| above(x, holes[x])))
            + self.cell_over_top_hole * count(&from_fn(|x| above(x, holes[x] & top_row)))
    }

    #[inline(always)]
    fn judge_surface(&self, Board(columns): &Board, heights: &[i32; 10]) -> i32 {
        // The well is the lowest column. With its number in the low bits, the least is found without branches.
        let numbered = (0..10).map(|x| (heights[x] << 4) | x as i32);
        let well = (numbered.fold(i32::MAX, i32::min) & 15) as usize;
        let mut full_but_for_the_well = u32::MAX;
        for (x, &column) in columns.iter().enumerate() {
            full_but_for_the_well &= if x == well { u32::MAX } else { column };
        }
        let ready =
            (u64::from(full_but_for_the_well) >> heights[well.min(9)]).trailing_ones() as i32;
        let edges = from_fn(|x| {
            if x == 9 {
                0
            } else {
                columns[x] ^ columns[x + 1]
            }
        });
        let transitions =
            count(&edges) - (columns[0].count_ones() + columns[9].count_ones()) as i32;
        let mut value = self.row_transition * transitions + by_count(&self.ready_rows, ready);

        // The surface as it would be with the well closed up.
        let rest: [i32; 9] = from_fn(|x| if x < well { heights[x] } else { heights[x + 1] });
        let steps: [i32; 8] = from_fn(|x| rest[x + 1] - rest[x]);
        for x in 0..9 {
            let left = if x == 0 { 9 } else { -steps[x - 1] };
            let right = if x == 8 { 9 } else { steps[x] };
            value += by_count(&self.crevice, left.min(right) - 1);
        }
        value += steps
            .iter()
            .map(|step| by_count(&self.step, step.abs()))
            .sum::<i32>();
        if ready > 0 {
            value += self.well_column[well.min(9 - well.min(9))];
            value += steps
                .get(well.wrapping_sub(1))
                .map_or(0, |step| self.well_rim[step.abs().min(3) as usize]);
        }
        value
    }
}
