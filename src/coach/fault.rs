//! The kinds of mistake, and the kind that each reason belongs to.

use crate::block::Kind;
use crate::words::{Reason, Text};
use serde::{Deserialize, Serialize};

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
    /// Only stored puzzles and training have this.
    SlowWhenHigh,
    LateClears,
}

impl Fault {
    /// Every kind that a move can be charged to.
    pub const CHARGED: [Fault; 15] = [
        Fault::Holes,
        Fault::BlockedWells,
        Fault::Towers,
        Fault::MissedSpins,
        Fault::MissedPerfects,
        Fault::MissedClears,
        Fault::BrokenStreaks,
        Fault::AwkwardStack,
        Fault::ToppingOut,
        Fault::Tanking,
        Fault::CoveredGarbage,
        Fault::WastedPieces,
        Fault::Misdrops,
        Fault::FailedOpeners,
        Fault::LateClears,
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
            Fault::LateClears => Text::FaultLateClears,
        }
    }
}

impl Reason {
    pub fn is_a_new_hole(self) -> bool {
        use Reason::{BlocksWell, CoversGarbage, CoversHoles, MakesHole, SealsGap};
        matches!(
            self,
            BlocksWell | CoversGarbage | CoversHoles(_) | MakesHole | SealsGap
        )
    }

    /// `None` for praise.
    pub fn fault(self) -> Option<Fault> {
        Some(match self {
            Reason::EndsGame | Reason::FillsWell | Reason::LeadsToTheEnd => Fault::ToppingOut,
            Reason::MissesPerfect(_) => Fault::MissedPerfects,
            Reason::MissesSpin(..) | Reason::SpoilsSlot(_) | Reason::Wastes(Kind::T) => {
                Fault::MissedSpins
            }
            Reason::Tanks(..) => Fault::Tanking,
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
            Reason::MissesClear(_) | Reason::MissesDownstack(_) | Reason::DigsLess => {
                Fault::MissedClears
            }
            Reason::NoPlaceFor(_)
            | Reason::LeavesShaft
            | Reason::Roughens
            | Reason::SendsLess
            | Reason::LeadsToHoles
            | Reason::LeadsHigher
            | Reason::LeadsToWorseShape => Fault::AwkwardStack,
            Reason::DelaysSpin(..) | Reason::DelaysClear(..) => Fault::LateClears,
            _ => return None,
        })
    }
}
