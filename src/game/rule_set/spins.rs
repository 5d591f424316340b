//! What counts as a spin.

use super::Kick;
use crate::block::{Block, Cell, Kind};
use crate::game::{Move, Spin};

/// By TETR.IO's names. With a plus, a T that cannot move is a mini even with too few corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "full",
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "kebab-case")
)]
pub enum Spins {
    #[cfg_attr(feature = "full", serde(rename = "t-spins"))]
    OnlyT,
    #[cfg_attr(feature = "full", serde(rename = "t-spins+"))]
    OnlyTPlus,
    All,
    #[cfg_attr(feature = "full", serde(rename = "all+"))]
    AllPlus,
    AllMini,
    #[cfg_attr(feature = "full", serde(rename = "all-mini+"))]
    AllMiniPlus,
    MiniOnly,
    None,
}

impl Spins {
    /// The most that a T with three filled corners counts as.
    pub fn of_cornered_t(self) -> Spin {
        match self {
            Spins::None => Spin::None,
            Spins::MiniOnly => Spin::Mini,
            _ => Spin::Full,
        }
    }

    /// What a piece counts as if it has turned to where it cannot move.
    pub fn of_stuck(self, kind: Kind) -> Spin {
        use Spins::*;
        match (self, kind) {
            (OnlyTPlus | AllPlus | AllMiniPlus | MiniOnly, Kind::T) => Spin::Mini,
            (_, Kind::T) | (OnlyT | OnlyTPlus | None, _) => Spin::None,
            (All | AllPlus, _) => Spin::Full,
            (AllMini | AllMiniPlus | MiniOnly, _) => Spin::Mini,
        }
    }

    pub fn can_spin(self, kind: Kind) -> bool {
        kind == Kind::T || self.of_stuck(kind) != Spin::None
    }

    /// The spin that a block on the ground would lock with, after its last move.
    pub fn of(self, Move { block, kick }: Move, is_blocked: impl Fn(Cell) -> bool) -> Spin {
        let Some(kick) = kick else {
            return Spin::None;
        };
        let by_corners = spin_by_corners(block, kick, &is_blocked).min(self.of_cornered_t());
        let cannot_go = |(down, right)| block.moved(down, right).collides(&is_blocked);
        let if_stuck = self.of_stuck(block.kind);
        if if_stuck > by_corners && [(0, -1), (0, 1), (-1, 0)].into_iter().all(cannot_go) {
            if_stuck
        } else {
            by_corners
        }
    }
}

fn spin_by_corners(block: Block, kick: Kick, is_blocked: impl Fn(Cell) -> bool) -> Spin {
    if block.kind != Kind::T {
        return Spin::None;
    }
    // Clockwise from the top left, so a T points at the corner of its facing and at the next.
    let corners = [(0, 0), (0, 2), (2, 2), (2, 0)]
        .map(|(row, col)| is_blocked((block.row + row, block.col + col)));
    let facing = usize::from(block.facing);
    if corners.iter().filter(|&&blocked| blocked).count() < 3 {
        Spin::None
    } else if kick == Kick::Far || (corners[facing] && corners[(facing + 1) % 4]) {
        Spin::Full
    } else {
        Spin::Mini
    }
}
