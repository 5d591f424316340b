//! Queues in which a held piece comes first, so that either of the first two can be played.

use crate::block::Kind;
use crate::editions::Edition;
use crate::game::{Board, Levels, Rng, Start, Well, deal_bag};

pub fn bags(count: usize, rng: &mut Rng) -> Vec<Kind> {
    (0..count).flat_map(|_| deal_bag(Kind::ALL, rng)).collect()
}

/// What is left when one of the first two pieces has been played.
pub fn without(queue: &[Kind], played: Kind) -> Vec<Kind> {
    let mut rest = queue.to_vec();
    if let Some(place) = rest.iter().take(2).position(|&kind| kind == played) {
        rest.remove(place);
    }
    rest
}

/// Each piece that can be played next, with what it leaves.
pub fn choices(queue: &[Kind]) -> Vec<(Kind, Vec<Kind>)> {
    let mut kinds = queue[..queue.len().min(2)].to_vec();
    kinds.dedup();
    kinds
        .into_iter()
        .map(|kind| (kind, without(queue, kind)))
        .collect()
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
