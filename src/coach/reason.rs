//! What is said of a move. Each reason is read off the board, so each is true of it.

use super::outcome::{Outcome, shafts, well_column};
use crate::block::Kind;
use crate::bot::Aim;
use crate::bot::search::{Board, slot_rows};
use crate::game::{Lock, Spin, Well};
use crate::openers::OPENERS;
use crate::words::{Lang, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    EndsGame,
    /// The same in zen, which empties the well and plays on.
    FillsWell,
    MissesPerfect(u32),
    MissesSpin(u32),
    SpoilsSlot(u32),
    BlocksWell,
    CoversHoles(u32),
    /// Where it also opens others, so that a count would mislead.
    MakesHole,
    SealsGap,
    BuriesHole,
    BuildsTower(u32),
    StacksHigher(u32),
    BreaksBackToBack,
    BreaksCombo,
    MissesClear(u32),
    NoPlaceFor(Kind),
    LeavesShaft,

    /// By its place in `OPENERS`.
    Opener(usize),
    PerfectClear,
    LeadsToPerfect(u32),
    Spins(u32),
    SpinsMini,
    Combo(u8),
    Clears(u32),
    SetsUpSpin,
    BuildsCombo,
    FillsOverhang,
    AcceptsHole,
    KeepsWell,
    NoNewHole,
}

/// The kinds of mistake that a player can work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Holes,
    BlockedWells,
    Towers,
    MissedSpins,
    MissedPerfects,
    MissedClears,
    BrokenStreaks,
    AwkwardStack,
    ToppingOut,
}

impl Fault {
    pub fn text(self) -> Text<'static> {
        match self {
            Fault::Holes => Text::FaultHoles,
            Fault::BlockedWells => Text::FaultBlockedWells,
            Fault::Towers => Text::FaultTowers,
            Fault::MissedSpins => Text::FaultMissedSpins,
            Fault::MissedPerfects => Text::FaultMissedPerfects,
            Fault::MissedClears => Text::FaultMissedClears,
            Fault::BrokenStreaks => Text::FaultBrokenStreaks,
            Fault::AwkwardStack => Text::FaultAwkwardStack,
            Fault::ToppingOut => Text::FaultToppingOut,
        }
    }
}

impl Reason {
    /// For a move that covers or seals something.
    pub(super) fn for_holes(played: &Outcome) -> Reason {
        let covered = played.covered.count();
        if played.blocks_well() {
            Reason::BlocksWell
        } else if covered == 0 {
            Reason::SealsGap
        } else if played.field.holes() - played.before.holes() == covered as i32 {
            Reason::CoversHoles(covered)
        } else {
            Reason::MakesHole
        }
    }

    /// The plainest way in which `played` is worse than `better`, if there is one to be seen.
    pub(super) fn against(
        well: &dyn Well,
        aim: Aim,
        played: &Outcome,
        better: &Outcome,
    ) -> Option<Reason> {
        let higher = played.field.height() - better.field.height();
        let lacks_place = |outcome: &Outcome| {
            !outcome
                .field
                .has_place_for(well.rules(), outcome.placement.next_piece(well))
        };
        if aim == Aim::Attack
            && let Some(reason) = Reason::against_attack(well, played, better)
        {
            Some(reason)
        } else if !played.is_flawless() && better.is_flawless() {
            Some(Reason::for_holes(played))
        } else if played.buries_hole() && !better.buries_hole() {
            Some(Reason::BuriesHole)
        } else if better.lines > played.lines
            && (better.lines >= 4
                || well_column(&played.field).is_none()
                || !well.rules().has_attack())
        {
            Some(Reason::MissesClear(better.lines))
        } else if lacks_place(played) && !lacks_place(better) {
            Some(Reason::NoPlaceFor(played.placement.next_piece(well)))
        } else if shafts(&played.field) > shafts(&better.field).max(shafts(&played.before))
            && well_column(&played.field).is_none_or(|_| shafts(&played.field) > 1)
        {
            Some(Reason::LeavesShaft)
        } else if higher >= 2 {
            Some(Reason::StacksHigher(higher as u32))
        } else {
            None
        }
    }

    fn against_attack(well: &dyn Well, played: &Outcome, better: &Outcome) -> Option<Reason> {
        let streak = well.status().streak;
        let slot = slot_rows(&Board::of(well));
        let breaks_streak = |outcome: &Outcome| outcome.lines > 0 && !outcome.is_hard_clear();
        if slot >= 2 && played.slot_rows < 2 && better.slot_rows >= 2 {
            Some(Reason::SpoilsSlot(slot))
        } else if streak.chain > 0 && breaks_streak(played) && !breaks_streak(better) {
            Some(Reason::BreaksBackToBack)
        } else if streak.clears >= 2 && played.lines == 0 && better.lines > 0 {
            Some(Reason::BreaksCombo)
        } else {
            None
        }
    }

    pub(super) fn in_favour(played: &Outcome, lock: &Lock) -> Reason {
        let kept_well =
            well_column(&played.before).filter(|&x| well_column(&played.field) == Some(x));
        if played.spin_lines() > 0 {
            Reason::Spins(played.lines)
        } else if played.lines > 0 && lock.spin == Spin::Mini {
            Reason::SpinsMini
        } else if played.lines < 4 && lock.reward.combo >= 2 {
            Reason::Combo(lock.reward.combo)
        } else if played.lines > 0 {
            Reason::Clears(played.lines)
        } else if !played.is_flawless() {
            Reason::AcceptsHole
        } else if played.field.holes() < played.before.holes() {
            Reason::FillsOverhang
        } else if kept_well.is_some() {
            Reason::KeepsWell
        } else {
            Reason::NoNewHole
        }
    }

    /// `None` for praise.
    pub fn fault(self) -> Option<Fault> {
        Some(match self {
            Reason::EndsGame | Reason::FillsWell => Fault::ToppingOut,
            Reason::MissesPerfect(_) => Fault::MissedPerfects,
            Reason::MissesSpin(_) | Reason::SpoilsSlot(_) => Fault::MissedSpins,
            Reason::BlocksWell => Fault::BlockedWells,
            Reason::CoversHoles(_) | Reason::MakesHole | Reason::SealsGap | Reason::BuriesHole => {
                Fault::Holes
            }
            Reason::BuildsTower(_) | Reason::StacksHigher(_) => Fault::Towers,
            Reason::BreaksBackToBack | Reason::BreaksCombo => Fault::BrokenStreaks,
            Reason::MissesClear(_) => Fault::MissedClears,
            Reason::NoPlaceFor(_) | Reason::LeavesShaft => Fault::AwkwardStack,
            _ => return None,
        })
    }

    pub fn say(self, lang: Lang) -> String {
        lang.text(match self {
            Reason::EndsGame => Text::EndsGame,
            Reason::FillsWell => Text::FillsWell,
            Reason::MissesPerfect(pieces) => Text::MissesPerfect(pieces),
            Reason::MissesSpin(rows) => Text::MissesSpin(rows),
            Reason::SpoilsSlot(rows) => Text::SpoilsSlot(rows),
            Reason::BlocksWell => Text::BlocksWell,
            Reason::CoversHoles(holes) => Text::CoversHoles(holes),
            Reason::MakesHole => Text::MakesHole,
            Reason::SealsGap => Text::SealsGap,
            Reason::BuriesHole => Text::BuriesHole,
            Reason::BuildsTower(rows) => Text::BuildsTower(rows),
            Reason::StacksHigher(rows) => Text::StacksHigher(rows),
            Reason::BreaksBackToBack => Text::BreaksBackToBack,
            Reason::BreaksCombo => Text::BreaksCombo,
            Reason::MissesClear(rows) => Text::MissesClear(rows),
            Reason::NoPlaceFor(kind) => Text::NoPlaceFor(kind.letter()),
            Reason::LeavesShaft => Text::LeavesShaft,
            Reason::Opener(number) => Text::BuildsOpener(OPENERS[number].name(lang)),
            Reason::PerfectClear => Text::MakesPerfect,
            Reason::LeadsToPerfect(pieces) => Text::LeadsToPerfect(pieces),
            Reason::Spins(rows) => Text::Spins(rows),
            Reason::SpinsMini => Text::SpinsMini,
            Reason::Combo(combo) => Text::KeepsCombo(combo),
            Reason::Clears(rows) => Text::Clears(rows),
            Reason::SetsUpSpin => Text::SetsUpSpin,
            Reason::BuildsCombo => Text::BuildsCombo,
            Reason::FillsOverhang => Text::FillsOverhang,
            Reason::AcceptsHole => Text::AcceptsHole,
            Reason::KeepsWell => Text::KeepsWell,
            Reason::NoNewHole => Text::NoNewHole,
        })
    }
}
