//! Misdrops: a piece that landed one column or one turn from where the player surely meant it.

use super::outcome::Outcome;
use super::situation::Situation;
use super::{Better, Reason};
use crate::block::Kind;
use crate::bot::clean;
use crate::position::{Placement, near_misses};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    Left,
    Right,
    Turn,
}

impl Slip {
    /// `None` if the fault may have been the player's choice.
    pub(super) fn of(
        situation: &Situation,
        played: &Outcome,
        fault: Reason,
        better: &[Better],
    ) -> Option<Slip> {
        let is_next_to = |meant: &Placement| {
            let misses = near_misses(&*situation.well, meant);
            misses.iter().any(|miss| miss.same_as(&played.placement))
        };
        let places = match fault.is_a_new_hole() {
            true => clean_places(situation, played, better),
            false => quads(situation, played),
        };
        let meant = places.into_iter().find(is_next_to)?;
        let columns = |place: &Placement, step: i32| {
            Vec::from_iter(place.block.cells().map(|(_, col)| col + step))
        };
        Some(match columns(&played.placement, 0) {
            landed if landed == columns(&meant, -1) => Slip::Left,
            landed if landed == columns(&meant, 1) => Slip::Right,
            _ => Slip::Turn,
        })
    }
}

/// The better moves with the played piece that leave no hole. They may all be with the other piece, so the clean
/// place that looks best for this one is added.
fn clean_places(situation: &Situation, played: &Outcome, better: &[Better]) -> Vec<Placement> {
    let is_clean = |place: &Placement| {
        place.block.kind == played.kind() && situation.outcome(place).is_flawless()
    };
    let mut options = situation.options();
    options.retain(is_clean);
    let obvious = clean::rank(&*situation.well, &options, 0)
        .into_iter()
        .next();
    let better = better.iter().map(|other| other.placement).filter(is_clean);
    better.chain(obvious.map(|(place, _)| place)).collect()
}

/// Nobody means to stand an I next to its quad.
fn quads(situation: &Situation, played: &Outcome) -> Vec<Placement> {
    if played.kind() != Kind::I {
        return Vec::new();
    }
    let mut options = situation.options();
    options.retain(|place| played.before.with(place.block).1.count_ones() >= 4);
    options
}
