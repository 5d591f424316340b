//! The position that a game begins from.

use super::{Game, Millis, Piece, RuleSet, Streak, Waiting};
use crate::block::Kind;
use std::rc::Rc;

/// Rows of tiles, top row first. The last one is on the floor.
pub type Board = Vec<Vec<Tile>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub seed: u64,
    /// The first pieces. After them the seed takes over.
    pub pieces: Rc<[Piece]>,
    pub board: Board,
    pub hold: Option<Kind>,
    pub streak: Streak,
    pub garbage: Vec<Waiting>,
    /// The starting level or the chosen speed, where the edition has one.
    pub level: u64,
    pub rule_set: RuleSet,
    pub progress: Progress,
}

/// How far a round has gone. Some rule sets change with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub pieces: u64,
    pub time: Millis,
    /// The rows of attack that were left after cancelling.
    pub sent: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Empty,
    /// Garbage, or a cell that was there from the start.
    Grey,
    Of(Kind),
}

impl Tile {
    pub fn kind(self) -> Option<Kind> {
        match self {
            Tile::Of(kind) => Some(kind),
            Tile::Empty | Tile::Grey => None,
        }
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub(super) fn set_up(&mut self, start: &Start) {
        let top = self.rules.height - start.board.len() as i32;
        for (row, tiles) in (top..).zip(&start.board) {
            for (col, &tile) in (0..).zip(tiles) {
                if tile != Tile::Empty {
                    self.fill((row, col), tile.kind());
                }
            }
        }
        self.hold.block = start.hold.map(|kind| self.rules.new_block(kind.into()));
        self.attack.streak = start.streak;
        self.attack.progress = start.progress;
        self.waiting
            .extend(start.garbage.iter().filter(|garbage| garbage.count > 0));
    }
}
