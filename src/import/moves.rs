//! What was played in an import. Games are told apart by this, and not by their files or their dates.

use super::{Import, ImportedRound};
use crate::formats::{checksum, to_json};
use crate::game::Millis;
use serde::{Deserialize, Serialize};

/// A piece that locks in a recording's last frame may be missing from it.
const LAST_FRAME: Millis = 34;

/// Every side of every round, in an order that does not depend on who saved the file.
#[derive(Deserialize, Serialize)]
pub struct Moves(Vec<SideMoves>);

#[derive(Deserialize, Serialize)]
struct SideMoves {
    length: Millis,
    /// Each piece's time, letter, facing, row and column.
    locks: Vec<(Millis, char, u8, i32, i32)>,
}

impl SideMoves {
    fn of(side: &ImportedRound) -> SideMoves {
        let mut locks = Vec::new();
        for placed in &side.placed {
            let time = side.moments[placed.landed].time;
            let block = placed.lock.block;
            locks.push((
                time,
                block.kind.letter(),
                block.facing,
                block.row,
                block.col,
            ));
        }
        SideMoves {
            length: side.length,
            locks,
        }
    }

    fn agrees_with(&self, other: &SideMoves) -> bool {
        let end = self.length.min(other.length) - LAST_FRAME;
        let own = self.locks.iter().take_while(|lock| lock.0 < end);
        own.eq(other.locks.iter().take_while(|lock| lock.0 < end))
    }
}

impl Moves {
    pub fn of(import: &Import) -> Moves {
        let mut all = Vec::new();
        for round in &import.rounds {
            let mut sides = Vec::from_iter(round);
            sides.sort_by_cached_key(|side| side.person.key());
            all.extend(sides.into_iter().map(|side| SideMoves::of(side)));
        }
        Moves(all)
    }

    pub fn checksum(&self) -> u32 {
        checksum(to_json(self).as_bytes())
    }

    /// Each player's computer stops recording a round at its own moment. So two files of one match may end a few
    /// pieces apart, and only what both have is compared.
    pub fn agree_with(&self, other: &Moves) -> bool {
        let mut pairs = self.0.iter().zip(&other.0);
        self.0.len() == other.0.len() && pairs.all(|(own, theirs)| own.agrees_with(theirs))
    }
}
