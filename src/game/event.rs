//! What goes into a game, and what comes out of it.

use super::rule_set::{Attacks, Clear};
use super::{Millis, Reward, Spin};
use crate::block::Block;

/// What a key can ask for. The classic game has the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// One row down.
    Down,
    /// The edition's own quarter turn.
    Turn,
    /// A quarter turn the other way.
    TurnBack,
    /// Two quarter turns at once.
    HalfTurn,
    /// To the ground, and lock there.
    HardDrop,
    /// Change places with the piece that was put aside.
    Hold,
    /// Take the last piece back.
    Undo,
    /// Put it down again.
    Redo,
}

impl Action {
    pub(crate) const ALL: [Action; 10] = {
        use Action::*;
        [
            Left, Right, Down, Turn, TurnBack, HalfTurn, HardDrop, Hold, Undo, Redo,
        ]
    };

    /// Its name in `sim` lines and replays.
    pub(crate) fn letter(self) -> char {
        match self {
            Action::Left => 'L',
            Action::Right => 'R',
            Action::Down => 'D',
            Action::Turn => 'T',
            Action::TurnBack => 'B',
            Action::HalfTurn => 'F',
            Action::HardDrop => 'H',
            Action::Hold => 'K',
            Action::Undo => 'U',
            Action::Redo => 'Y',
        }
    }

    pub(crate) fn is_sideways(self) -> bool {
        matches!(self, Action::Left | Action::Right)
    }

    pub(crate) fn is_turn(self) -> bool {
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

impl Event {
    pub fn lock(&self) -> Option<Lock> {
        match *self {
            Event::Locked(lock) => Some(lock),
            _ => None,
        }
    }
    pub fn changes_the_stack(&self) -> bool {
        matches!(self, Event::Locked(_) | Event::Rewound)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub block: Block,
    /// The rows that went, a bit each from the floor up.
    pub cleared: u64,
    /// How many of them were garbage.
    pub dug: u32,
    /// How far a hard drop took the piece.
    pub dropped: i32,
    /// The piece went under something, so it did not come straight from above.
    pub tucked: bool,
    pub spin: Spin,
    pub reward: Reward,
    /// What was left of each attack after cancelling waiting garbage.
    pub sent: Attacks,
}

impl Lock {
    /// Before its rows and its spin are known.
    pub fn new(block: Block, dropped: i32, tucked: bool) -> Lock {
        Lock {
            block,
            cleared: 0,
            dug: 0,
            dropped,
            tucked,
            spin: Spin::None,
            reward: Reward::default(),
            sent: Attacks::default(),
        }
    }

    /// The rows that it sends and digs.
    pub fn rows_made(&self) -> u32 {
        self.reward.attack() + self.dug
    }

    pub fn as_clear(&self, is_perfect: bool, time: Millis) -> Clear {
        Clear {
            lines: self.lines(),
            spin: self.spin,
            has_garbage: self.dug > 0,
            is_perfect,
            time,
        }
    }

    pub fn rows_sent(&self) -> u32 {
        self.sent.iter().sum()
    }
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
    /// The mode's goal can no longer be reached.
    Failed,
}
