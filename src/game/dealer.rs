//! Which piece comes next.

use super::{Deal, Rng, Rules};
use crate::block::{Block, Kind};
use std::rc::Rc;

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

/// One of each piece, in a random order.
pub fn deal_bag<T>(pieces: impl IntoIterator<Item = T>, rng: &mut Rng) -> Vec<T> {
    let mut left = Vec::from_iter(pieces);
    let mut bag = Vec::new();
    while !left.is_empty() {
        bag.push(left.remove(rng.pick(left.len())));
    }
    bag
}

#[derive(Clone)]
pub(super) struct Dealer {
    rules: &'static Rules,
    rng: Rng,
    /// Pieces that come before any random one.
    given: Rc<[Piece]>,
    given_drawn: usize,
    /// What is left of the bag, as places in the rules' list of pieces.
    bag: Vec<usize>,
    queue: Vec<Block>,
}

impl Dealer {
    pub fn new(rules: &'static Rules, seed: u64, given: Rc<[Piece]>) -> Dealer {
        let mut dealer = Dealer {
            rules,
            rng: Rng(seed),
            given,
            given_drawn: 0,
            bag: Vec::new(),
            queue: Vec::new(),
        };
        for _ in 0..rules.previews {
            let block = dealer.draw();
            dealer.queue.push(block);
        }
        dealer
    }

    pub fn previews(&self) -> &[Block] {
        &self.queue
    }

    pub fn deal(&mut self) -> Block {
        let last = self.draw();
        self.queue.push(last);
        self.queue.remove(0)
    }

    fn draw(&mut self) -> Block {
        let rules = self.rules;
        if let Some(&piece) = self.given.get(self.given_drawn) {
            self.given_drawn += 1;
            return rules.new_block(piece);
        }
        let number = match rules.deal {
            Deal::Uniform | Deal::UniformTurned => self.rng.pick(rules.pieces.len()),
            Deal::Bags => self.take_from_bag(),
        };
        let (kind, turns) = &rules.pieces[number];
        let block = Block::new(*kind, turns, rules.start);
        match rules.deal {
            Deal::UniformTurned => block.turned(self.rng.pick(4) as u8),
            Deal::Uniform | Deal::Bags => block,
        }
    }

    fn take_from_bag(&mut self) -> usize {
        if self.bag.is_empty() {
            self.bag = deal_bag(0..self.rules.pieces.len(), &mut self.rng);
        }
        self.bag.remove(0)
    }
}
