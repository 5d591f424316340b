//! What the coach can say of a move.

use super::{Lang, Text};
use crate::block::Kind;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    EndsGame,
    /// The same in zen, which empties the well and plays on.
    FillsWell,
    /// Its line tops out before the pieces in view are placed.
    LeadsToTheEnd,
    MissesPerfect(u32),
    MissesSpin(Kind, u32),
    SpoilsSlot(u32),
    /// It lets so many waiting rows rise, to this height.
    Tanks(u32, u32),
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
    /// The rows, and how many pieces later the player cleared them.
    DelaysSpin(Kind, u32, u32),
    DelaysClear(u32, u32),

    // These show only once the next pieces are played.
    SendsLess,
    DigsLess,
    LeadsToHoles,
    LeadsHigher,
    LeadsToWorseShape,

    /// With its name in each language.
    Opener(&'static [String]),
    PerfectClear,
    LeadsToPerfect(u32),
    Spins(Kind, u32),
    SpinsMini(Kind),
    Surges(u32),
    Spikes(u32),
    /// The rows cleared, and the rows cancelled.
    Cancels(u32, u32),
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

    // What a better move's line gets in so many pieces. A third number is the played move's.
    Sends(u32, u32, u32),
    Digs(u32, u32, u32),
    /// The cells that are left on the garbage's hole.
    Uncovers(u32, u32, u32),
    EndsLower(u32, u32, u32),
    /// So many fewer rows have holes.
    EndsCleaner(u32, u32),
    EndsWithSlot(u32, u32),
    EndsWithChain(u32),
    EndsInShape(u32),
}

impl Reason {
    pub fn say(self, lang: Lang) -> String {
        lang.text(Text::Reason(self))
    }
}

/// In a sentence, a piece is its letter.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}
