//! What is good about a move.

use super::Reason;
use super::outcome::{Outcome, well_column};
use super::situation::Situation;
use crate::block::Kind;
use crate::game::Spin;
use crate::play::PlayedPiece;

/// An attack of so many rows is a spike.
pub const SPIKE: u32 = 8;
/// The pieces of a perfect clear of four rows.
const PERFECT_IN_SIGHT: usize = 10;

/// So many clears in a row do not come by chance.
const LONG_COMBO: usize = 6;

pub fn of(played: &Outcome) -> Reason {
    let reward = played.lock.reward;
    let kept_well = well_column(&played.before).filter(|&x| well_column(&played.field) == Some(x));
    if played.spin_lines() > 0 {
        Reason::Spins(played.kind(), played.lines)
    } else if played.lines > 0 && played.placement.spin == Spin::Mini {
        Reason::SpinsMini(played.kind())
    } else if reward.perfect {
        Reason::PerfectClear
    } else if reward.surge() > 0 {
        Reason::Surges(reward.surge())
    } else if reward.attack() >= SPIKE {
        Reason::Spikes(reward.attack())
    } else if played.cancelled > 0 {
        Reason::Cancels(played.lines, played.cancelled)
    } else if played.lock.dug > 0 && played.lines < 4 {
        Reason::Downstacks(played.lock.dug)
    } else if played.lines < 4 && reward.combo >= 2 {
        Reason::Combo(reward.combo)
    } else if played.lines > 0 {
        Reason::Clears(played.lines)
    } else if !played.covered.is_empty() && played.slot_rows >= 2 {
        Reason::SetsUpSpin
    } else if !played.is_flawless() {
        Reason::AcceptsHole
    } else if played.field.holes() < played.before.holes() {
        Reason::FillsOverhang
    } else if played.risen > 0 {
        Reason::TanksSafely(played.risen)
    } else if kept_well.is_some() {
        Reason::KeepsWell
    } else {
        Reason::NoNewHole
    }
}

/// The same for a better move, in answer to what was wrong with the played one. `None` if only its line shows it.
pub fn beside(situation: &Situation, better: &Outcome, fault: Reason) -> Option<Reason> {
    Some(match fault {
        Reason::MissesPerfect(pieces @ 2..) => Reason::LeadsToPerfect(pieces - 1),
        _ if better.lines > 0 => of(better),
        Reason::EndsGame => Reason::Survives,
        Reason::CoversGarbage | Reason::BuriesGarbage if !better.covers_garbage() => {
            Reason::SparesGarbage
        }
        Reason::BreaksChain(_) | Reason::SpendsSurge(_) => Reason::KeepsChain,
        Reason::Wastes(kind) => Reason::Saves(kind),
        Reason::MissesSpin(Kind::T, _) if better.kind() != Kind::T => Reason::Saves(Kind::T),
        Reason::SpoilsSlot(_) => Reason::KeepsSlot,
        Reason::BuildsTower(_) | Reason::StacksHigher(_) => {
            Reason::StaysAt(better.field.height() as u32)
        }
        Reason::Roughens => Reason::StaysFlat,
        Reason::NoPlaceFor(_) => {
            Reason::LeavesPlaceFor(better.placement.next_piece(&*situation.well))
        }
        _ => match of(better) {
            Reason::AcceptsHole | Reason::TanksSafely(_) => return None,
            Reason::NoNewHole | Reason::KeepsWell if !fault.is_a_new_hole() => return None,
            reason => reason,
        },
    })
}

/// The plan that a quiet move turned out to be a part of.
pub fn in_hindsight(turns: &[PlayedPiece], piece: usize, played: &Outcome) -> Option<Reason> {
    if played.is_hard_clear() || played.lock.reward.perfect {
        return None;
    }
    let later = &turns[piece + 1..];
    let to_perfect = later
        .iter()
        .take(PERFECT_IN_SIGHT - 1)
        .position(|turn| turn.lock.reward.perfect);
    let next_clear = later
        .iter()
        .position(|turn| turn.lock.lines() > 0)
        .map(|ahead| &later[ahead..]);
    let is_a_spin =
        |turn: &PlayedPiece| turn.lock.block.kind == Kind::T && turn.lock.spin != Spin::None;
    let is_a_combo = |run: &[PlayedPiece]| {
        run.iter()
            .take(LONG_COMBO)
            .filter(|turn| turn.lock.lines() > 0)
            .count()
            == LONG_COMBO
    };
    if let Some(ahead) = to_perfect {
        Some(Reason::LeadsToPerfect(ahead as u32 + 1))
    } else if played.lines > 0 {
        None
    } else if !played.covered.is_empty() && is_a_spin(&next_clear?[0]) {
        Some(Reason::SetsUpSpin)
    } else {
        is_a_combo(next_clear?).then_some(Reason::BuildsCombo)
    }
}
