//! Why a move is worse than the best one. The two lines say in which aspect, and the board gives the fact.

use super::Reason;
use super::gaps::{Aspect, Gaps, HIGH};
use super::outcome::{Outcome, shafts, well_column};
use super::situation::Situation;
use crate::block::Kind;
use crate::bot::Aim;
use crate::game::{Spin, Well};
use crate::position::{Board, slot_rows};

/// A top that stands so many rows above the middle of the stack is a tower.
const TOWER: i32 = 4;
/// The roof of a slot for a triple covers so many rows.
const TRIPLE_ROWS: u32 = 4;

/// A fact about the move itself is easier to learn from than one about its line. So it is taken from any aspect whose
/// gap is at least half of the largest. `None` if there is no such fact.
pub fn of(
    situation: &Situation,
    played: &Outcome,
    better: &Outcome,
    gaps: &Gaps,
) -> Option<Reason> {
    let fact = |aspect| match aspect {
        Aspect::Holes => harm_to_the_stack(situation, played, better),
        Aspect::Attack if situation.is_attack() => lost_attack(situation, played, better),
        Aspect::Digging if situation.aim != Aim::Race => lost_digging(played, better),
        Aspect::Height => needless_height(played, better),
        Aspect::Attack | Aspect::Digging => None,
    };
    // Garbage that rises into a high stack changes every aspect at once.
    if let Some(reason) = tanks(played, better) {
        return Some(reason);
    }
    let aspects = gaps.largest_first();
    let is_large = |&aspect: &Aspect| {
        gaps.size(aspect) > 0.0 && gaps.size(aspect) >= gaps.size(aspects[0]) / 2.0
    };
    let largest = aspects.into_iter().filter(is_large).find_map(fact);
    // The line must mend a new hole, and that is why it is higher or sends less.
    let hole = fact(Aspect::Holes).filter(|reason| reason.is_a_new_hole());
    match largest {
        Some(Reason::MissesSpin(..) | Reason::CoversGarbage) => largest,
        None if hole.is_none() && gaps.in_words().0 == Reason::LeadsToWorseShape => {
            let any = aspects.into_iter().find_map(fact);
            any.or(untidiness(&*situation.well, played, better))
        }
        _ => hole.or(largest),
    }
}

/// Whether what the move covers is the roof of a T-slot, and no more than that.
fn roofs_a_slot(played: &Outcome) -> bool {
    let is_deep = played.blocks_well() && played.covered.rows().count_ones() > TRIPLE_ROWS;
    played.slot_rows >= 2 && played.sealed.is_empty() && !is_deep
}

fn harm_to_the_stack(situation: &Situation, played: &Outcome, better: &Outcome) -> Option<Reason> {
    let is_worse = played.sealed.cells() > better.sealed.cells()
        || played.covered.cells() > better.covered.cells();
    if is_worse && !roofs_a_slot(played) {
        Some(holes(situation, played))
    } else if played.buries_hole() && !played.buries_garbage() && !better.buries_hole() {
        Some(Reason::BuriesHole)
    } else {
        no_place_for_the_next(&*situation.well, played, better)
    }
}

fn holes(situation: &Situation, played: &Outcome) -> Reason {
    let covered = played.covered.cells();
    // A race has no garbage. Its grey rows were given at the start.
    if played.covers_garbage() && situation.aim != Aim::Race {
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

fn no_place_for_the_next(well: &dyn Well, played: &Outcome, better: &Outcome) -> Option<Reason> {
    let next_piece = |outcome: &Outcome| outcome.placement.next_piece(well);
    let has_place = |outcome: &Outcome| {
        outcome
            .field
            .has_place_for(well.rules(), next_piece(outcome))
    };
    (!has_place(played) && has_place(better)).then(|| Reason::NoPlaceFor(next_piece(played)))
}

/// The most rows that the T could have cleared by a full spin.
fn best_spin(situation: &Situation, played: &Outcome) -> u32 {
    let spins = situation
        .options()
        .into_iter()
        .filter(|option| option.spin == Spin::Full && option.block.kind == Kind::T);
    let rows = spins.map(|spin| played.before.with(spin.block).1.count_ones());
    rows.max().unwrap_or(0)
}

fn lost_attack(situation: &Situation, played: &Outcome, better: &Outcome) -> Option<Reason> {
    let well = &*situation.well;
    let streak = well.status().streak;
    let slot = slot_rows(&Board::of(well));
    let breaks_chain = |outcome: &Outcome| streak.chain > 0 && outcome.lock.reward.chain == 0;
    let is_kept = |kind| played.kind() == kind && better.kind() != kind;
    let drops_the_t = played.kind() == Kind::T && played.placement.spin == Spin::None;
    let sends_less = played.lock.reward.attack() < better.lock.reward.attack();
    let is_plain_clear = played.lines > 0 && !played.is_hard_clear() && played.lock.dug == 0;
    Some(
        if drops_the_t && let rows @ 2.. = best_spin(situation, played) {
            Reason::MissesSpin(Kind::T, rows)
        } else if sends_less && better.placement.spin != Spin::None {
            Reason::MissesSpin(better.kind(), better.lines)
        } else if slot >= 2
            && played.slot_rows < 2
            && played.spin_lines() == 0
            && better.slot_rows >= 2
        {
            Reason::SpoilsSlot(slot)
        } else if played.blocks_well() && !better.blocks_well() && !roofs_a_slot(played) {
            holes(situation, played)
        } else if breaks_chain(played) && !breaks_chain(better) {
            match played.lock.reward.surge() {
                0 => Reason::BreaksChain(streak.chain),
                rows => Reason::SpendsSurge(rows),
            }
        } else if streak.clears >= 2 && played.lines == 0 && better.lines > 0 {
            Reason::BreaksCombo
        } else if better.lines >= 4 && played.lines < 4 {
            Reason::MissesClear(better.lines)
        } else if is_kept(Kind::T) && !played.is_hard_clear() {
            Reason::Wastes(Kind::T)
        } else if is_kept(Kind::I) && played.lines < 4 && well_column(&played.field).is_some() {
            Reason::Wastes(Kind::I)
        } else if is_plain_clear && better.lines == 0 && played.before.height() < HIGH {
            Reason::Burns(played.lines)
        } else {
            return None;
        },
    )
}

fn lost_digging(played: &Outcome, better: &Outcome) -> Option<Reason> {
    if played.covers_garbage() && !better.covers_garbage() {
        Some(Reason::CoversGarbage)
    } else if better.lock.dug > played.lock.dug {
        Some(Reason::MissesDownstack(better.lock.dug))
    } else {
        (played.buries_garbage() && !better.buries_garbage()).then_some(Reason::BuriesGarbage)
    }
}

fn tanks(played: &Outcome, better: &Outcome) -> Option<Reason> {
    let height = played.field.height() + played.risen as i32;
    let is_needless = played.risen >= 2 && better.risen < played.risen && better.lines > 0;
    (is_needless && height >= HIGH).then_some(Reason::Tanks(played.risen, height as u32))
}

fn needless_height(played: &Outcome, better: &Outcome) -> Option<Reason> {
    let higher = played.field.height() - better.field.height();
    let misses_a_quad = better.lines >= 4;
    if played.tower() >= TOWER && higher > 0 && !misses_a_quad {
        Some(Reason::BuildsTower(played.tower() as u32))
    } else if better.lines > played.lines {
        Some(Reason::MissesClear(better.lines))
    } else {
        (higher >= 2).then_some(Reason::StacksHigher(higher as u32))
    }
}

fn untidiness(well: &dyn Well, played: &Outcome, better: &Outcome) -> Option<Reason> {
    let keeps_a_well = well_column(&played.field).is_some() && well.rules().has_attack();
    let usual_shafts = shafts(&better.field)
        .max(shafts(&played.before))
        .max(keeps_a_well.into());
    if shafts(&played.field) > usual_shafts {
        Some(Reason::LeavesShaft)
    } else {
        (played.field.roughness() >= better.field.roughness() + 3).then_some(Reason::Roughens)
    }
}
