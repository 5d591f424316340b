//! What goes into a game, and what comes out of it.

use super::{Reward, Spin};
use crate::block::Block;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Down,
    /// The edition's own turn.
    Turn,
    TurnBack,
    HalfTurn,
    HardDrop,
    Hold,
    Undo,
    Redo,
}

impl Action {
    pub const ALL: [Action; 10] = {
        use Action::*;
        [
            Left, Right, Down, Turn, TurnBack, HalfTurn, HardDrop, Hold, Undo, Redo,
        ]
    };

    /// Its name in `sim` lines and replays.
    pub fn letter(self) -> char {
        b"LRDTBFHKUY"[self as usize] as char
    }

    pub fn is_sideways(self) -> bool {
        matches!(self, Action::Left | Action::Right)
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Action::Turn | Action::TurnBack | Action::HalfTurn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Moved(Action),
    Held,
    Locked(Lock),
    /// Undo or redo put another position in place.
    Rewound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub block: Block,
    /// The rows that went, a bit each from the floor up.
    pub cleared: u64,
    /// How far a hard drop took the piece.
    pub dropped: i32,
    /// The piece went under something, so it did not come straight from above.
    pub tucked: bool,
    pub spin: Spin,
    pub reward: Reward,
    /// The attack that was left after cancelling waiting garbage.
    pub sent: u64,
}

impl Lock {
    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The new piece did not fit. It is drawn, but is not part of the map.
    NoRoom,
    TooHigh,
    /// The mode's goal was reached.
    Goal,
}
