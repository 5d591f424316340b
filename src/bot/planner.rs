//! Choosing a place for one piece, a little at a time.

use super::clean;
use super::search::Search;
use super::value::Value;
use crate::game::{Millis, Well};
use crate::play::{Mode, Target};
use crate::position::{Conditions, Placement, Position, keys};

/// The positions judged in one frame: about a millisecond's work.
pub const NODES_PER_FRAME: usize = 3000;
/// When rows fall faster than this there is no time for spins.
const TOO_FAST_TO_SPIN: Millis = 40;
/// How many clean places are judged again with the next piece in view.
const LOOK_AHEAD_FROM: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// A low stack with no holes.
    Clean,
    /// T-spins, four-row clears and back-to-back.
    Attack,
    /// No holes, at any height that is safe.
    Race,
    /// The fewest pieces to the bottom of the garbage.
    Dig,
}

impl Aim {
    pub fn of(well: &dyn Well, mode: Mode) -> Aim {
        let can_attack = well.rules().has_attack() && well.status().row_time >= TOO_FAST_TO_SPIN;
        if matches!(mode.goal.target, Target::Garbage(_)) {
            Aim::Dig
        } else if can_attack && !mode.is_race() {
            Aim::Attack
        } else {
            Aim::Clean
        }
    }
}

pub struct Planner {
    /// With no search, best first.
    pub options: Vec<Placement>,
    search: Option<Search<Value<'static>>>,
}

impl Planner {
    /// Considers only places that can be reached with a key every `key_gap`.
    pub fn new(well: &dyn Well, aim: Aim, nodes: usize, key_gap: Millis) -> Planner {
        Planner::among(well, aim, nodes, keys::placements(well, key_gap))
    }

    pub fn among(well: &dyn Well, aim: Aim, nodes: usize, options: Vec<Placement>) -> Planner {
        if aim == Aim::Clean {
            let deeply = if nodes == 0 { 0 } else { LOOK_AHEAD_FROM };
            let ranked = clean::rank(well, &options, deeply);
            return Planner::decided(ranked.into_iter().map(|(option, _)| option).collect());
        }
        let (position, queue) = Position::of(well);
        let spots = Vec::from_iter(options.iter().map(Placement::spot));
        let search = Search::new(
            Value::to_play(aim),
            Conditions::of(well),
            position,
            &queue,
            &spots,
            nodes,
        );
        Planner {
            options,
            search: Some(search),
        }
    }

    /// The first of the options is the choice.
    pub fn decided(options: Vec<Placement>) -> Planner {
        Planner {
            options,
            search: None,
        }
    }

    /// Returns true once the choice is final.
    pub fn think(&mut self, nodes: usize) -> bool {
        self.search
            .as_mut()
            .is_none_or(|search| search.think(nodes))
    }

    /// Thinks to the end.
    #[cfg(test)]
    pub fn finished(mut self) -> Planner {
        while !self.think(NODES_PER_FRAME) {}
        self
    }

    /// What the search makes of its choice.
    #[cfg(test)]
    pub fn value(&self) -> Option<i32> {
        self.search.as_ref()?.values().pop()
    }

    pub fn choice(&self) -> Option<Placement> {
        let best = self.search.as_ref().and_then(Search::best);
        self.options.get(best.unwrap_or(0)).copied()
    }
}
