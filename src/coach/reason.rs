//! What is said of a move.

use crate::block::Kind;
use crate::openers::OPENERS;
use crate::words::{Lang, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    EndsGame,
    /// The same in zen, which empties the well and plays on.
    FillsWell,
    MissesPerfect(u32),
    MissesSpin(Kind, u32),
    SpoilsSlot(u32),
    /// It lets so many waiting rows rise, to this height.
    Tanks {
        rows: u32,
        height: u32,
    },
    CoversGarbage,
    BuriesGarbage,
    MissesDownstack(u32),
    BlocksWell,
    CoversHoles(u32),
    /// Where it also opens others, so that a count would mislead.
    MakesHole,
    SealsGap,
    BuriesHole,
    BuildsTower(u32),
    StacksHigher(u32),
    BreaksChain(u16),
    SpendsSurge(u32),
    BreaksCombo,
    Wastes(Kind),
    /// It clears rows that a quad or a spin could have used.
    Burns(u32),
    MissesClear(u32),
    NoPlaceFor(Kind),
    LeavesShaft,
    Roughens,
    /// Nothing shows until the next pieces are played.
    WeakFollowUp,

    /// By its place in `OPENERS`.
    Opener(usize),
    PerfectClear,
    LeadsToPerfect(u32),
    Spins(Kind, u32),
    SpinsMini(Kind),
    Surges(u32),
    Spikes(u32),
    Cancels {
        lines: u32,
        rows: u32,
    },
    Downstacks(u32),
    Combo(u8),
    Clears(u32),
    SetsUpSpin,
    BuildsCombo,
    FillsOverhang,
    AcceptsHole,
    TanksSafely(u32),
    KeepsWell,
    NoNewHole,

    // These are said only of a better move.
    Survives,
    SparesGarbage,
    KeepsChain,
    KeepsSlot,
    Saves(Kind),
    StaysAt(u32),
    StaysFlat,
    LeavesPlaceFor(Kind),
    StrongFollowUp,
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
    Tanking,
    CoveredGarbage,
    WastedPieces,
    Misdrops,
    FailedOpeners,
    SlowWhenHigh,
}

impl Fault {
    /// Those that the report may name. The others are rare, or give a player nothing to do.
    pub const HABITS: [Fault; 12] = [
        Fault::Tanking,
        Fault::CoveredGarbage,
        Fault::MissedSpins,
        Fault::BrokenStreaks,
        Fault::WastedPieces,
        Fault::Misdrops,
        Fault::FailedOpeners,
        Fault::SlowWhenHigh,
        Fault::Holes,
        Fault::Towers,
        Fault::MissedClears,
        Fault::BlockedWells,
    ];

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
            Fault::Tanking => Text::FaultTanking,
            Fault::CoveredGarbage => Text::FaultCoveredGarbage,
            Fault::WastedPieces => Text::FaultWastedPieces,
            Fault::Misdrops => Text::FaultMisdrops,
            Fault::FailedOpeners => Text::FaultFailedOpeners,
            Fault::SlowWhenHigh => Text::FaultSlowWhenHigh,
        }
    }
}

impl Reason {
    /// `None` for praise.
    pub fn fault(self) -> Option<Fault> {
        Some(match self {
            Reason::EndsGame | Reason::FillsWell => Fault::ToppingOut,
            Reason::MissesPerfect(_) => Fault::MissedPerfects,
            Reason::MissesSpin(..) | Reason::SpoilsSlot(_) | Reason::Wastes(Kind::T) => {
                Fault::MissedSpins
            }
            Reason::Tanks { .. } => Fault::Tanking,
            Reason::CoversGarbage | Reason::BuriesGarbage => Fault::CoveredGarbage,
            Reason::BlocksWell => Fault::BlockedWells,
            Reason::CoversHoles(_) | Reason::MakesHole | Reason::SealsGap | Reason::BuriesHole => {
                Fault::Holes
            }
            Reason::BuildsTower(_) | Reason::StacksHigher(_) => Fault::Towers,
            Reason::BreaksChain(_) | Reason::SpendsSurge(_) | Reason::BreaksCombo => {
                Fault::BrokenStreaks
            }
            Reason::Wastes(_) | Reason::Burns(_) => Fault::WastedPieces,
            Reason::MissesClear(_) | Reason::MissesDownstack(_) => Fault::MissedClears,
            Reason::NoPlaceFor(_)
            | Reason::LeavesShaft
            | Reason::Roughens
            | Reason::WeakFollowUp => Fault::AwkwardStack,
            _ => return None,
        })
    }

    pub fn say(self, lang: Lang) -> String {
        lang.text(match self {
            Reason::EndsGame => Text::EndsGame,
            Reason::FillsWell => Text::FillsWell,
            Reason::MissesPerfect(pieces) => Text::MissesPerfect(pieces),
            Reason::MissesSpin(kind, rows) => Text::MissesSpin(kind.letter(), rows),
            Reason::SpoilsSlot(rows) => Text::SpoilsSlot(rows),
            Reason::Tanks { rows, height } => Text::Tanks(rows, height),
            Reason::CoversGarbage => Text::CoversGarbage,
            Reason::BuriesGarbage => Text::BuriesGarbage,
            Reason::MissesDownstack(rows) => Text::MissesDownstack(rows),
            Reason::BlocksWell => Text::BlocksWell,
            Reason::CoversHoles(holes) => Text::CoversHoles(holes),
            Reason::MakesHole => Text::MakesHole,
            Reason::SealsGap => Text::SealsGap,
            Reason::BuriesHole => Text::BuriesHole,
            Reason::BuildsTower(rows) => Text::BuildsTower(rows),
            Reason::StacksHigher(rows) => Text::StacksHigher(rows),
            Reason::BreaksChain(chain) => Text::BreaksChain(chain),
            Reason::SpendsSurge(rows) => Text::SpendsSurge(rows),
            Reason::BreaksCombo => Text::BreaksCombo,
            Reason::Wastes(kind) => Text::Wastes(kind.letter()),
            Reason::Burns(rows) => Text::Burns(rows),
            Reason::MissesClear(rows) => Text::MissesClear(rows),
            Reason::NoPlaceFor(kind) => Text::NoPlaceFor(kind.letter()),
            Reason::LeavesShaft => Text::LeavesShaft,
            Reason::Roughens => Text::Roughens,
            Reason::WeakFollowUp => Text::WeakFollowUp,
            Reason::Opener(number) => Text::BuildsOpener(OPENERS[number].name(lang)),
            Reason::PerfectClear => Text::MakesPerfect,
            Reason::LeadsToPerfect(pieces) => Text::LeadsToPerfect(pieces),
            Reason::Spins(kind, rows) => Text::Spins(kind.letter(), rows),
            Reason::SpinsMini(kind) => Text::SpinsMini(kind.letter()),
            Reason::Surges(rows) => Text::Surges(rows),
            Reason::Spikes(rows) => Text::Spikes(rows),
            Reason::Cancels { lines, rows } => Text::Cancels(lines, rows),
            Reason::Downstacks(rows) => Text::Downstacks(rows),
            Reason::Combo(combo) => Text::KeepsCombo(combo),
            Reason::Clears(rows) => Text::Clears(rows),
            Reason::SetsUpSpin => Text::SetsUpSpin,
            Reason::BuildsCombo => Text::BuildsCombo,
            Reason::FillsOverhang => Text::FillsOverhang,
            Reason::AcceptsHole => Text::AcceptsHole,
            Reason::TanksSafely(rows) => Text::TanksSafely(rows),
            Reason::KeepsWell => Text::KeepsWell,
            Reason::NoNewHole => Text::NoNewHole,
            Reason::Survives => Text::Survives,
            Reason::SparesGarbage => Text::SparesGarbage,
            Reason::KeepsChain => Text::KeepsChain,
            Reason::KeepsSlot => Text::KeepsSlot,
            Reason::Saves(kind) => Text::Saves(kind.letter()),
            Reason::StaysAt(height) => Text::StaysAt(height),
            Reason::StaysFlat => Text::StaysFlat,
            Reason::LeavesPlaceFor(kind) => Text::LeavesPlaceFor(kind.letter()),
            Reason::StrongFollowUp => Text::StrongFollowUp,
        })
    }
}
