//! The plainest way in which a move is worse than a better one. Each is read off the board, so each is true of it.

use super::Reason;
use super::advice::safe_options;
use super::outcome::{Outcome, shafts, well_column};
use super::situation::Situation;
use super::worth::{Purpose, TRIPLE_ROWS};
use crate::block::Kind;
use crate::game::{Spin, Well};
use crate::position::{Board, slot_rows};

/// A top that stands so many rows above the middle of the stack is a tower.
const TOWER: i32 = 4;
/// Below this height, letting garbage in is seldom what was wrong.
const HIGH: i32 = 12;

pub fn of(situation: &Situation, played: &Outcome, better: &Outcome) -> Reason {
    if played.tops_out && !better.tops_out {
        return Reason::EndsGame;
    }
    let is_attack = situation.purpose.is_attack();
    let well = &*situation.well;
    missed_chance(situation, played, better)
        .or_else(|| harm_to_the_stack(played, better))
        .or_else(|| waste(well, played, better).filter(|_| is_attack))
        .or_else(|| untidiness(well, played, better))
        .map_or(Reason::WeakFollowUp, |reason| match reason {
            // A race has no garbage. Its grey rows were given at the start.
            Reason::CoversGarbage if situation.purpose == Purpose::Race && played.blocks_well() => {
                Reason::BlocksWell
            }
            reason => reason,
        })
}

/// What was there to be had, or must not be done, whatever else is true of the move.
fn missed_chance(situation: &Situation, played: &Outcome, better: &Outcome) -> Option<Reason> {
    if let Some(line) = situation.quick_clear(Some(&better.placement))
        && situation.quick_clear(Some(&played.placement)).is_none()
    {
        return Some(Reason::MissesPerfect(line.len() as u32));
    }
    let height = played.field.height() + played.risen as i32;
    if played.risen >= 2 && better.risen < played.risen && height >= HIGH {
        return Some(Reason::Tanks(played.risen, height as u32));
    }
    let is_a_spare_t = played.kind() == Kind::T && better.spin_lines() >= 2;
    let blocks_the_well = played.blocks_well() && !better.blocks_well();
    if blocks_the_well && !roofs_a_slot(played) && !is_a_spare_t {
        return Some(holes(played));
    }
    if situation.purpose.is_attack()
        && played.kind() == Kind::T
        && played.placement.spin == Spin::None
    {
        let spins = safe_options(situation)
            .into_iter()
            .filter(|option| option.spin == Spin::Full);
        let rows = spins
            .map(|spin| played.before.with(spin.block).1.count_ones())
            .max();
        if let Some(rows @ 2..) = rows {
            return Some(Reason::MissesSpin(Kind::T, rows));
        }
    }
    let loses_the_spin = played.kind() == Kind::T || played.slot_rows < 2;
    let is_missed =
        better.spin_lines() >= 2 && played.spin_lines() < better.spin_lines() && loses_the_spin;
    (is_missed && situation.purpose.is_attack())
        .then_some(Reason::MissesSpin(better.kind(), better.lines))
}

/// Whether what the move covers is the roof of a T-slot, and no more than that.
fn roofs_a_slot(played: &Outcome) -> bool {
    let is_deep = played.blocks_well() && played.covered.rows().count_ones() > TRIPLE_ROWS;
    played.slot_rows >= 2 && !is_deep
}

fn harm_to_the_stack(played: &Outcome, better: &Outcome) -> Option<Reason> {
    let is_worse = played.sealed.cells() > better.sealed.cells()
        || played.covered.cells() > better.covered.cells();
    // The roof of a T-slot is no hole.
    let is_a_roof = roofs_a_slot(played) && played.sealed.is_empty();
    if is_worse && !is_a_roof {
        return Some(holes(played));
    }
    let tower = played.tower();
    (tower >= TOWER && better.field.height() < played.field.height())
        .then_some(Reason::BuildsTower(tower as u32))
}

fn holes(played: &Outcome) -> Reason {
    let covered = played.covered.cells();
    if played.covers_garbage() {
        Reason::CoversGarbage
    } else if played.blocks_well() {
        Reason::BlocksWell
    } else if covered == 0 {
        Reason::SealsGap
    } else if played.field.holes() - played.before.holes() == covered as i32 {
        Reason::CoversHoles(covered)
    } else {
        Reason::MakesHole
    }
}

fn waste(well: &dyn Well, played: &Outcome, better: &Outcome) -> Option<Reason> {
    let streak = well.status().streak;
    let slot = slot_rows(&Board::of(well));
    let breaks_chain = |outcome: &Outcome| streak.chain > 0 && outcome.lock.reward.chain == 0;
    let is_kept = |kind| played.kind() == kind && better.kind() != kind;
    if slot >= 2 && played.slot_rows < 2 && played.spin_lines() == 0 && better.slot_rows >= 2 {
        Some(Reason::SpoilsSlot(slot))
    } else if breaks_chain(played) && !breaks_chain(better) {
        Some(match played.lock.reward.surge() {
            0 => Reason::BreaksChain(streak.chain),
            rows => Reason::SpendsSurge(rows),
        })
    } else if streak.clears >= 2 && played.lines == 0 && better.lines > 0 {
        Some(Reason::BreaksCombo)
    } else if better.lines > 0 && better.placement.spin != Spin::None && !played.is_hard_clear() {
        Some(Reason::MissesSpin(better.kind(), better.lines))
    } else if is_kept(Kind::T) && !played.is_hard_clear() {
        Some(Reason::Wastes(Kind::T))
    } else if is_kept(Kind::I) && played.lines < 4 && well_column(&played.field).is_some() {
        Some(Reason::Wastes(Kind::I))
    } else {
        None
    }
}

fn untidiness(well: &dyn Well, played: &Outcome, better: &Outcome) -> Option<Reason> {
    let higher = played.field.height() - better.field.height();
    let next_piece = |outcome: &Outcome| outcome.placement.next_piece(well);
    let lacks_place = |outcome: &Outcome| {
        !outcome
            .field
            .has_place_for(well.rules(), next_piece(outcome))
    };
    let keeps_a_well = well_column(&played.field).is_some() && well.rules().has_attack();
    let usual_shafts = shafts(&better.field)
        .max(shafts(&played.before))
        .max(keeps_a_well.into());
    if better.lock.dug > played.lock.dug {
        Some(Reason::MissesDownstack(better.lock.dug))
    } else if played.buries_garbage() && !better.buries_garbage() {
        Some(Reason::BuriesGarbage)
    } else if played.buries_hole() && !better.buries_hole() {
        Some(Reason::BuriesHole)
    } else if better.lines > played.lines && (better.lines >= 4 || !keeps_a_well) {
        Some(Reason::MissesClear(better.lines))
    } else if !played.is_flawless() && better.is_flawless() {
        Some(holes(played))
    } else if lacks_place(played) && !lacks_place(better) {
        Some(Reason::NoPlaceFor(next_piece(played)))
    } else if shafts(&played.field) > usual_shafts {
        Some(Reason::LeavesShaft)
    } else if higher >= 2 {
        Some(Reason::StacksHigher(higher as u32))
    } else if played.lines > better.lines && !played.is_hard_clear() && played.lock.dug == 0 {
        Some(Reason::Burns(played.lines))
    } else if played.field.roughness() >= better.field.roughness() + 3 {
        Some(Reason::Roughens)
    } else {
        None
    }
}
