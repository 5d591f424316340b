//! Which piece comes next.

use super::{Deal, Rng, Rules};
use crate::block::Kind;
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

#[derive(Clone)]
pub(super) struct Dealer {
    rules: &'static Rules,
    rng: Rng,
    /// Pieces that come before any random one.
    given: Rc<[Piece]>,
    given_drawn: usize,
    bag: Vec<Kind>,
    queue: Vec<Piece>,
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
            let piece = dealer.draw();
            dealer.queue.push(piece);
        }
        dealer
    }

    pub fn previews(&self) -> &[Piece] {
        &self.queue
    }

    pub fn deal(&mut self) -> Piece {
        let last = self.draw();
        self.queue.push(last);
        self.queue.remove(0)
    }

    fn draw(&mut self) -> Piece {
        if let Some(&piece) = self.given.get(self.given_drawn) {
            self.given_drawn += 1;
            return piece;
        }
        match self.rules.deal {
            Deal::Uniform => self.any_kind().into(),
            Deal::UniformTurned => Piece {
                kind: self.any_kind(),
                facing: self.rng.pick(4) as u8,
            },
            Deal::Bags => self.take_from_bag().into(),
        }
    }

    fn any_kind(&mut self) -> Kind {
        let pieces = self.rules.pieces;
        pieces[self.rng.pick(pieces.len())].0
    }

    fn take_from_bag(&mut self) -> Kind {
        if self.bag.is_empty() {
            self.bag
                .extend(self.rules.pieces.iter().map(|(kind, _)| *kind));
        }
        let picked = self.rng.pick(self.bag.len());
        self.bag.remove(picked)
    }
}
