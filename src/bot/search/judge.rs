//! Hand-set weights for a search. The puzzle maker uses them, and so do the benchmarks, as a baseline.

use crate::block::Kind;
use crate::game::{Spin, Streak};
use crate::position::{
    Board, Conditions, Played, Position, Spot, array_of, find_slot, height, under,
};
use std::sync::LazyLock;

/// The stacker from whose games T-spin puzzles are made. It never changes, so that every release has the same daily.
pub static PUZZLE_WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::read(include_str!("puzzles.json")));

/// Each row of stack costs more above these heights.
const HIGH: i32 = 10;
const VERY_HIGH: i32 = 14;
/// The same, for the columns that pieces enter in.
const NEAR_THE_TOP: i32 = 17;
/// An attack of more rows than this is hard to answer.
const SPIKE: i32 = 6;

/// A row of attack is worth about 100. One that a file leaves out is 0.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    /// For each row of attack, and again for each beyond `SPIKE`.
    attack: i32,
    spike: i32,
    /// For each row of garbage that is cancelled, cleared, and let in.
    cancel: i32,
    dig: i32,
    tank: i32,
    /// For clearing one to four rows with no spin, a mini and a full T-spin.
    clear: [i32; 4],
    mini_clear: [i32; 2],
    spin_clear: [i32; 3],
    /// For a spin by another piece.
    other_spin: [i32; 3],
    perfect_clear: i32,
    back_to_back_clear: i32,
    combo: i32,
    wasted_t: i32,
    wasted_i: i32,

    back_to_back: i32,
    /// For a chain of one to five, and for each row of surge that it has charged.
    chain: [i32; 5],
    surge_held: i32,
    /// For having just cleared with one to three pieces in a row.
    in_combo: [i32; 3],
    holding_t: i32,
    holding_i: i32,
    /// For each row of height, and again above `HIGH` and `VERY_HIGH`.
    height: [i32; 3],
    near_top: i32,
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
    let mut cells = 0;
    for pair in columns.chunks_exact(2) {
        cells += (u64::from(pair[1]) << 32 | u64::from(pair[0])).count_ones();
    }
    cells as i32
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
        let solid: [u32; 10] = array_of(|x| under(board.0[x]));
        let holes: [u32; 10] = array_of(|x| solid[x] & !board.0[x]);
        let heights = array_of(|x| height(board.0[x]));
        Surface {
            heights,
            solid,
            holes,
            rows_with_holes: holes.iter().fold(0, |any, holes| any | holes),
        }
    }
}

impl Weights {
    pub fn read(file: &str) -> Weights {
        serde_json::from_str(file).expect("a file of weights matches Weights")
    }

    #[inline(always)]
    pub fn earned(&self, spot: Spot, played: &Played, after: &Position) -> i32 {
        let lines = played.lines as i32;
        let reward = &played.reward;
        let tanked = self.tank * i32::from(played.risen);
        let wasted = self.wasted_t
            * i32::from(spot.kind == Kind::T && (lines == 0 || spot.spin == Spin::None))
            + self.wasted_i * i32::from(spot.kind == Kind::I && lines < 4);
        if lines == 0 {
            return wasted + tanked;
        }
        let clear = match spot.spin {
            _ if reward.perfect => self.perfect_clear,
            Spin::None => by_count(&self.clear, lines),
            _ if spot.kind != Kind::T => by_count(&self.other_spin, lines),
            Spin::Mini => by_count(&self.mini_clear, lines),
            Spin::Full => by_count(&self.spin_clear, lines),
        };
        let combo = self.combo * i32::from(after.streak.clears.saturating_sub(1) / 2);
        let attack = reward.attack().min(1000) as i32;
        let fight = self.attack * attack
            + self.spike * (attack - SPIKE).max(0)
            + self.cancel * i32::from(played.cancelled)
            + self.dig * played.dug as i32;
        wasted
            + tanked
            + clear
            + combo
            + fight
            + self.back_to_back_clear * i32::from(reward.back_to_back)
    }

    #[inline(always)]
    pub fn judge(&self, position: &Position, conditions: &Conditions) -> i32 {
        let mut board = position.board;
        let Streak { clears, chain } = position.streak;
        let surge = conditions.rule_set.surge(chain, conditions.time).min(1000) as i32;
        let top = position.pressure();
        let middle =
            top - board.height() + height(board.0[3] | board.0[4] | board.0[5] | board.0[6]);
        let mut value = self.height[0] * top
            + self.height[1] * (top - HIGH).max(0)
            + self.height[2] * (top - VERY_HIGH).max(0)
            + self.near_top * (middle - NEAR_THE_TOP).max(0)
            + self.back_to_back * i32::from(chain > 0)
            + by_count(&self.chain, chain.into())
            + self.surge_held * surge
            + by_count(&self.in_combo, clears.into())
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
            + self.overhang * count(&array_of(|x| holes[x] & !(beside[x] & beside[x + 2])))
            + self.row_with_hole * rows_with_holes.count_ones() as i32
            + self.roof * count(&array_of(|x| columns[x] & holes[x] << 1))
            + self.cell_over_hole * count(&array_of(|x| above(x, holes[x])))
            + self.cell_over_top_hole * count(&array_of(|x| above(x, holes[x] & top_row)))
    }

    #[inline(always)]
    fn judge_surface(&self, Board(columns): &Board, heights: &[i32; 10]) -> i32 {
        // The well is the lowest column. With its number in the low bits, the least is found without branches.
        let numbered: [i32; 10] = array_of(|x| (heights[x] << 4) | x as i32);
        let mut least = i32::MAX;
        for &column in &numbered {
            least = least.min(column);
        }
        let well = (least & 15) as usize;
        let mut full_but_for_the_well = u32::MAX;
        for (x, &column) in columns.iter().enumerate() {
            full_but_for_the_well &= if x == well { u32::MAX } else { column };
        }
        let ready =
            (u64::from(full_but_for_the_well) >> heights[well.min(9)]).trailing_ones() as i32;
        let edges = array_of(|x| {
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
        let rest: [i32; 9] = array_of(|x| if x < well { heights[x] } else { heights[x + 1] });
        let steps: [i32; 8] = array_of(|x| rest[x + 1] - rest[x]);
        for x in 0..9 {
            let left = if x == 0 { 9 } else { -steps[x - 1] };
            let right = if x == 8 { 9 } else { steps[x] };
            value += by_count(&self.crevice, left.min(right) - 1);
        }
        for step in &steps {
            value += by_count(&self.step, step.abs());
        }
        if ready > 0 {
            value += self.well_column[well.min(9 - well.min(9))];
            value += steps
                .get(well.wrapping_sub(1))
                .map_or(0, |step| self.well_rim[step.abs().min(3) as usize]);
        }
        value
    }
}

impl super::Judge for Weights {
    fn look_ahead(&mut self, _: usize, _: &[Kind], _: &Conditions) {}

    #[inline(always)]
    fn is_likely(&self, from: &Position, spot: Spot) -> bool {
        !from.board.is_ruined_by(spot)
    }

    #[inline(always)]
    fn earned(&self, spot: Spot, played: &Played, after: &Position) -> i32 {
        Weights::earned(self, spot, played, after)
    }

    #[inline(always)]
    fn value(&self, position: &Position, conditions: &Conditions) -> i32 {
        self.judge(position, conditions)
    }
}
