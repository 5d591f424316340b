//! The words in which an edition states its rules.

use super::{Action, Millis, Piece};
use crate::block::{Block, Cell, Kind, Turns};

pub struct Rules {
    pub width: i32,
    /// The visible rows.
    pub height: i32,
    /// The rows above those, in which a stack may stand while the game goes on.
    pub spare_rows: i32,
    /// In the order that the dealer picks in. Two shapes may have the same letter.
    pub pieces: &'static [(Kind, Turns)],
    /// Where a new piece's box is.
    pub start: Cell,
    pub deal: Deal,
    pub previews: usize,
    /// What a player can do to the piece.
    pub actions: &'static [Action],
    pub entry: Entry,
    pub turn_check: TurnCheck,
    pub gravity: Gravity,
    /// Added to the wait for the game's first fall.
    pub head_start: Millis,
    pub down_key: DownKey,
    pub top_out: TopOut,
    pub garbage: Garbage,
    pub locking: Locking,
    pub scoring: Scoring,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Locking {
    /// As soon as a step down is blocked.
    WhenBlocked,
    /// After a while on the ground, or on a hard drop.
    AfterDelay,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    /// The points for clearing one, two, three and four rows at once.
    Rows([u64; 4]),
    /// Large clears, T-spins, back-to-back and combos are worth more, and attack.
    SpinsAndStreaks,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deal {
    Uniform,
    /// Any piece, in any orientation.
    UniformTurned,
    Bags,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Open,
    /// Pieces slide in through these columns, and only move down until they are in view.
    Chute {
        first: i32,
        last: i32,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum TurnCheck {
    Fits,
    FitsHereAndBelow,
    /// The whole 4×4 box must be inside the well and empty.
    BoxClear,
    Kicks,
}

/// How long a row takes to fall. In a list, the last time stands for all later levels, and 0 is a fall all the way.
#[derive(Clone, Copy, PartialEq)]
pub enum Gravity {
    Fixed(Millis),
    /// A level for so many points, from level 0.
    ByScore(u64, &'static [Millis]),
    /// By the speed chosen before the game, from 1.
    Chosen(&'static [Millis]),
    /// A level for so many rows, from level 1.
    ByRows(u64, &'static [Millis]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum DownKey {
    /// A row a press, repeating while held.
    Steps,
    /// One press makes a row take this long for the rest of the piece.
    Hurries(Millis),
    /// A row a press, and faster gravity while held. It never locks.
    SoftDrops,
}

/// A new piece that does not fit always ends the game; this is what else does.
#[derive(Clone, Copy, PartialEq)]
pub enum TopOut {
    AboveWell,
    TopRow,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Garbage {
    None,
    /// Strips of this many cells that land on top and never fall.
    Strips(i32),
    /// Rows with one hole that rise from the floor.
    Rows,
}

impl Entry {
    pub fn holds(self, block: Block) -> bool {
        self != Entry::Open && block.cells().any(|(row, _)| row < 0)
    }

    pub fn is_shut(self, (row, col): Cell) -> bool {
        matches!(self, Entry::Chute { first, last } if row < 0 && (col < first || col > last))
    }
}

impl Rules {
    pub fn turns(&self, kind: Kind) -> Option<&'static Turns> {
        let (_, turns) = self.pieces.iter().find(|(listed, _)| *listed == kind)?;
        Some(turns)
    }

    /// The piece as it appears. One that these rules lack has no cells.
    pub fn new_block(&self, piece: Piece) -> Block {
        let no_cells = &Turns::Swap([[false; 4]; 4]);
        let turns = self.turns(piece.kind).unwrap_or(no_cells);
        Block::new(piece.kind, turns, self.start).turned(piece.facing)
    }

    pub fn preview(&self, piece: Piece) -> Block {
        self.new_block(piece).at_origin()
    }

    /// A `while` loop, because `contains` cannot run at compile time.
    pub const fn has(&self, action: Action) -> bool {
        let mut i = 0;
        while i < self.actions.len() {
            if self.actions[i] as u8 == action as u8 {
                return true;
            }
            i += 1;
        }
        false
    }

    /// Panics if the rules cannot be played. In a `const`, that stops the build.
    pub const fn check(&self) {
        assert!(!self.pieces.is_empty(), "there must be a piece");
        assert!(
            !self.has(Action::Undo) && !self.has(Action::Redo),
            "undo and redo belong to zen, not to the rules"
        );
        let has_times = match self.gravity {
            Gravity::Fixed(_) => true,
            Gravity::Chosen(times) => !times.is_empty(),
            Gravity::ByScore(step, times) | Gravity::ByRows(step, times) => {
                step > 0 && !times.is_empty()
            }
        };
        assert!(has_times, "levels need a step above 0, and a time");
    }

    /// Whether spins and streaks count, and so whether there is attack to play for.
    pub fn has_attack(&self) -> bool {
        self.scoring == Scoring::SpinsAndStreaks
    }
}
