//! Queues in which a held piece comes first, so that either of the first two can be played.

use crate::block::Kind;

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
