//! Hollows that a T could spin into.

use super::board::{Board, height};
use super::spot::{Spot, forms};
use crate::block::Kind;
use crate::game::Spin;

/// The rows that a T would clear by spinning into the surface.
pub fn slot_rows(board: &Board) -> u32 {
    let slot = find_slot(board, &board.0.map(height), &board.holes().0);
    slot.map_or(0, |slot| board.clone().lock(slot))
}

/// Finds a slot by the shape of the surface, without proving that a T can get there.
#[inline(always)]
pub fn find_slot(board: &Board, heights: &[i32; 10], holes: &[u32; 10]) -> Option<Spot> {
    let t = |facing: usize, x: usize, y: i32| forms(Kind::T)[facing].at(x, y as u32, Spin::Full);
    let column = |x: usize| board.0.get(x).copied().unwrap_or(u32::MAX);
    // `roof` is the column that overhangs; `near` and `far` are the next two on its open side.
    for (roof, &holes) in holes.iter().enumerate() {
        if holes == 0 {
            continue;
        }
        for &side in &[1, -1] {
            let near = roof.wrapping_add_signed(side);
            let far = near.wrapping_add_signed(side);
            if far >= 10 {
                continue;
            }
            // Pointing down, with one arm under the roof.
            let y = heights[far] - 1;
            if y >= heights[near] && column(roof) >> y & 0b111 == 0b101 {
                return Some(t(2, roof.min(far), y));
            }
            // Upright under the roof, kicked two rows down and pointing at the open side.
            let y = heights[near] - 3;
            if y >= 0 && heights[far] <= heights[near] && column(roof) >> y & 0b11111 == 0b10000 {
                let behind = column((2 * roof).wrapping_sub(near)) >> y;
                let corners =
                    (behind & 0b101).count_ones() + (column(near) >> y & 0b101).count_ones();
                if column(near) >> y & 0b010 == 0 && corners >= 3 {
                    return Some(t(if near > roof { 1 } else { 3 }, roof.min(near), y));
                }
            }
        }
    }
    None
}
