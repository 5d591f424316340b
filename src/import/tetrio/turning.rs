//! TETR.IO's kicks, and what it counts as a spin.

use crate::block::{Block, Kind};
use crate::game::{LAST_KICK, Move, Spin, kicks, spin_of};
use crate::import::stack::Stack;

/// As (right, up), from each facing.
const HALF_TURN_KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];
/// SRS+ has these for an I that turns clockwise. Its turns back are their mirror images.
const EVEN_I_KICKS: [[(i32, i32); 4]; 4] = [
    [(1, 0), (-2, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];

#[derive(Clone, Copy, PartialEq)]
pub enum Kicks {
    SrsPlus,
    Srs,
    None,
}

impl Kicks {
    pub const NAMES: &[(&str, Kicks)] = &[
        ("SRS+", Kicks::SrsPlus),
        ("SRS", Kicks::Srs),
        ("none", Kicks::None),
    ];

    /// The places that a turn tries, its own first.
    pub fn tries(self, block: Block, quarters: u8) -> Vec<(i32, i32)> {
        let facing = usize::from(block.facing);
        let others = match (self, block.kind, quarters) {
            (Kicks::None, ..) | (Kicks::Srs, Kind::I, 2) => Vec::new(),
            (Kicks::SrsPlus, Kind::I, 2) => HALF_TURN_KICKS[facing][..1].into(),
            (Kicks::SrsPlus, Kind::I, 1) => EVEN_I_KICKS[facing].into(),
            (Kicks::SrsPlus, Kind::I, _) => EVEN_I_KICKS[(4 - facing) % 4]
                .map(|(right, up)| (-right, up))
                .into(),
            (.., 2) => HALF_TURN_KICKS[facing].into(),
            _ => kicks(block.kind, block.facing, quarters).skip(1).collect(),
        };
        [vec![(0, 0)], others].concat()
    }
}

/// What a T with three corners counts as at most, and what a T and any other piece count as if they cannot move.
#[derive(Clone, Copy)]
pub struct Spins {
    cornered_t: Spin,
    stuck_t: Spin,
    stuck_other: Spin,
}

const fn spins(cornered_t: Spin, stuck_t: Spin, stuck_other: Spin) -> Spins {
    Spins {
        cornered_t,
        stuck_t,
        stuck_other,
    }
}

impl Spins {
    pub const NAMES: &[(&str, Spins)] = &[
        ("T-spins", spins(Spin::Full, Spin::None, Spin::None)),
        ("T-spins+", spins(Spin::Full, Spin::Mini, Spin::None)),
        ("all", spins(Spin::Full, Spin::None, Spin::Full)),
        ("all+", spins(Spin::Full, Spin::Mini, Spin::Full)),
        ("all-mini", spins(Spin::Full, Spin::None, Spin::Mini)),
        ("all-mini+", spins(Spin::Full, Spin::Mini, Spin::Mini)),
        ("mini-only", spins(Spin::Mini, Spin::Mini, Spin::Mini)),
        ("none", spins(Spin::None, Spin::None, Spin::None)),
    ];

    /// For a block that has just turned, and been kicked so far right and up.
    pub fn of(self, block: Block, (right, up): (i32, i32), stack: &Stack) -> Spin {
        let can_go = |(down, right)| stack.fits(block.moved(down, right));
        if can_go((1, 0)) {
            return Spin::None;
        }
        let kick = Some(if (right.abs(), up) == (1, -2) {
            LAST_KICK
        } else {
            0
        });
        let by_corners =
            spin_of(Move { block, kick }, |cell| stack.is_blocked(cell)).min(self.cornered_t);
        match block.kind {
            _ if [(0, -1), (0, 1), (-1, 0)].into_iter().any(can_go) => by_corners,
            Kind::T => by_corners.max(self.stuck_t),
            _ => self.stuck_other,
        }
    }
}
