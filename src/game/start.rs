//! How a game begins.

use super::clock::FallClock;
use super::{Dealer, Game, Guideline, Piece, Rules, Waiting};
use crate::block::Kind;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub seed: u64,
    /// The first pieces. After them the seed takes over.
    pub pieces: Rc<[Piece]>,
    /// Top row first; the last one is on the floor.
    pub board: Vec<Vec<Tile>>,
    pub garbage: Vec<Waiting>,
    /// The starting level or the chosen speed, where the edition has one.
    pub level: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Empty,
    /// Garbage, or a cell that was there from the start.
    Grey,
    Of(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Levels {
    Rise,
    Stay,
    /// The level stays, and pieces go down only when asked to.
    Weightless,
}

impl Tile {
    pub fn kind(self) -> Option<Kind> {
        if let Tile::Of(kind) = self {
            Some(kind)
        } else {
            None
        }
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub fn new(rules: &'static Rules, start: &Start, levels: Levels) -> Self {
        let mut dealer = Dealer::new(rules, start.seed, start.pieces.clone());
        let first = dealer.deal();
        let mut game = Game {
            map: [[false; W]; H],
            block: rules.new_block(first),
            score: 0,
            elapsed: 0,
            lines: 0,
            end: None,
            rules,
            dealer,
            clock: FallClock::new(rules, start.level, levels),
            tints: [[None; W]; H],
            waiting: start
                .garbage
                .iter()
                .copied()
                .filter(|garbage| garbage.count > 0)
                .collect(),
            guideline: rules.guideline.then(Guideline::default),
            events: Vec::new(),
        };
        for (row, tiles) in (rules.height - start.board.len() as i32..).zip(&start.board) {
            for (col, tile) in (0..).zip(tiles).filter(|(_, tile)| **tile != Tile::Empty) {
                game.fill((row, col), tile.kind());
            }
        }
        game.spawn(first);
        game
    }
}
