//! Which piece comes next.

use super::{Deal, Rules};
use crate::block::Kind;
use std::rc::Rc;

/// SplitMix64: the same seed gives the same game on every machine.
#[derive(Clone, Debug)]
pub struct Chance(pub u64);

impl Chance {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    }

    /// A number below `n`.
    pub fn pick(&mut self, n: usize) -> usize {
        (self.next() % n as u64) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: Kind,
    pub facing: u8,
}

impl From<Kind> for Piece {
    fn from(kind: Kind) -> Piece {
        Piece { kind, facing: 0 }
    }
}

#[derive(Clone)]
pub(super) struct Dealer {
    rules: &'static Rules,
    chance: Chance,
    /// Pieces that come before any random one, and how many of them are drawn.
    given: (Rc<[Piece]>, usize),
    bag: Vec<Kind>,
    queue: Vec<Piece>,
}

impl Dealer {
    pub fn new(rules: &'static Rules, seed: u64, given: Rc<[Piece]>) -> Dealer {
        let mut dealer = Dealer {
            rules,
            chance: Chance(seed),
            given: (given, 0),
            bag: Vec::new(),
            queue: Vec::new(),
        };
        dealer.queue = (0..rules.previews()).map(|_| dealer.draw()).collect();
        dealer
    }

    pub fn previews(&self) -> &[Piece] {
        &self.queue
    }

    pub fn deal(&mut self) -> Piece {
        let first = self.queue.remove(0);
        let last = self.draw();
        self.queue.push(last);
        first
    }

    fn draw(&mut self) -> Piece {
        if let Some(&piece) = self.given.0.get(self.given.1) {
            self.given.1 += 1;
            return piece;
        }
        let pieces = self.rules.pieces;
        if self.rules.deal == Deal::Bags {
            if self.bag.is_empty() {
                self.bag.extend(pieces.iter().map(|(kind, _)| *kind));
            }
            let picked = self.chance.pick(self.bag.len());
            return self.bag.remove(picked).into();
        }
        let kind = pieces[self.chance.pick(pieces.len())].0;
        let facing = if self.rules.deal == Deal::UniformTurned {
            self.chance.pick(4) as u8
        } else {
            0
        };
        Piece { kind, facing }
    }
}
