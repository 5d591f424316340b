//! The bot, which sees what a player sees and plays by pressing keys, and the coach that is built on it.

mod autoplay;
pub mod coach;
mod field;
mod pilot;
mod reach;
pub mod search;
pub mod tbp;

pub use autoplay::autoplay;
pub use pilot::{Pilot, Strength};
pub use reach::Placement;

use crate::game::{Millis, Well};
use crate::play::Mode;
use search::{Position, Search, Spot, WEIGHTS};

/// The positions judged in one frame: about a millisecond's work.
pub const NODES_A_FRAME: usize = 5000;
/// When rows fall faster than this there is no time for spins.
const TOO_FAST_TO_SPIN: Millis = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// A low stack with no holes.
    Clean,
    /// T-spins, four-row clears and back-to-back.
    Attack,
}

impl Aim {
    pub fn of(well: &dyn Well, mode: Mode) -> Aim {
        let can_attack = well.rules().has_attack() && well.status().row_time >= TOO_FAST_TO_SPIN;
        if can_attack && !mode.is_race() {
            Aim::Attack
        } else {
            Aim::Clean
        }
    }
}

/// Choosing a place for one piece, a little at a time.
pub struct Thought {
    /// With no search, best first.
    options: Vec<Placement>,
    search: Option<Search<'static>>,
}

impl Thought {
    /// Considers only places that can be reached with a key every `key_gap`.
    pub fn new(well: &dyn Well, aim: Aim, nodes: usize, key_gap: Millis) -> Thought {
        Thought::among(well, aim, nodes, reach::placements(well, key_gap))
    }

    fn among(well: &dyn Well, aim: Aim, nodes: usize, options: Vec<Placement>) -> Thought {
        if aim == Aim::Clean {
            let ranked = field::rank(well, &options, if nodes == 0 { 0 } else { 4 });
            return Thought {
                options: ranked.into_iter().map(|(option, _)| option).collect(),
                search: None,
            };
        }
        let (position, queue) = Position::of(well);
        let spots: Vec<Spot> = options
            .iter()
            .map(|option| Spot::of(option.block, option.spin))
            .collect();
        Thought {
            options,
            search: Some(Search::new(&WEIGHTS, position, &queue, &spots, nodes)),
        }
    }

    /// Returns true once the choice is final.
    pub fn think(&mut self, nodes: usize) -> bool {
        self.search
            .as_mut()
            .is_none_or(|search| search.think(nodes))
    }

    pub fn is_done(&self) -> bool {
        self.search.as_ref().is_none_or(Search::is_done)
    }

    pub fn choice(&self) -> Option<Placement> {
        let best = self
            .search
            .as_ref()
            .and_then(Search::best)
            .map_or(0, |(best, _)| best);
        self.options.get(best).copied()
    }
}

#[cfg(test)]
mod tests;
