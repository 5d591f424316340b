//! The pieces of an exercise, and the well that it is played in.

use crate::block::Kind;
use crate::editions::Edition;
use crate::game::{Board, Levels, Rng, Start, Well, deal_bag};

pub fn bags(count: usize, rng: &mut Rng) -> Vec<Kind> {
    (0..count).flat_map(|_| deal_bag(Kind::ALL, rng)).collect()
}

pub fn position(board: Board, queue: &[Kind], is_first_held: bool) -> Start {
    let (held, pieces) = queue.split_at(usize::from(is_first_held).min(queue.len()));
    Start {
        board,
        hold: held.first().copied(),
        pieces: pieces.iter().map(|&kind| kind.into()).collect(),
        level: 1,
        ..Start::default()
    }
}

pub fn well_at(start: &Start) -> Box<dyn Well> {
    Edition::Modern.new_well(start, Levels::Weightless)
}
