//! Choosing a place for one piece, a little at a time.

use super::clean;
use super::search::{DIG_WEIGHTS, LEAGUE_WEIGHTS, QUAD_WEIGHTS, Search, WEIGHTS, Weights};
use crate::game::{Millis, RuleSet, Well};
use crate::play::{Mode, Target};
use crate::position::{Conditions, Placement, Position, Spot, keys};

/// The positions judged in one frame: about a millisecond's work.
pub const NODES_PER_FRAME: usize = 5000;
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
    /// A clean stack beside a well.
    Quads,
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

    /// `None` where there is no search.
    pub fn weights(self, rule_set: &RuleSet) -> Option<&'static Weights> {
        match self {
            Aim::Clean => None,
            Aim::Attack if *rule_set == RuleSet::STANDARD => Some(&WEIGHTS),
            Aim::Attack => Some(&LEAGUE_WEIGHTS),
            Aim::Quads => Some(&QUAD_WEIGHTS),
            Aim::Dig => Some(&DIG_WEIGHTS),
        }
    }
}

pub struct Planner {
    /// With no search, best first.
    pub options: Vec<Placement>,
    search: Option<Search>,
}

impl Planner {
    /// Considers only places that can be reached with a key every `key_gap`.
    pub fn new(well: &dyn Well, aim: Aim, nodes: usize, key_gap: Millis) -> Planner {
        Planner::among(well, aim, nodes, keys::placements(well, key_gap))
    }

    pub fn among(well: &dyn Well, aim: Aim, nodes: usize, options: Vec<Placement>) -> Planner {
        let Some(weights) = aim.weights(well.rule_set()) else {
            let deeply = if nodes == 0 { 0 } else { LOOK_AHEAD_FROM };
            let ranked = clean::rank(well, &options, deeply);
            return Planner {
                options: ranked.into_iter().map(|(option, _)| option).collect(),
                search: None,
            };
        };
        Planner::searching(well, Position::of(well).0, weights, nodes, options)
    }

    /// `position` is the well's, perhaps with its garbage overlooked.
    pub fn searching(
        well: &dyn Well,
        position: Position,
        weights: &Weights,
        nodes: usize,
        options: Vec<Placement>,
    ) -> Planner {
        let queue = well.pieces_in_view().split_off(1);
        let spot = |option: &Placement| {
            Spot::of(option.block.moved(position.risen.into(), 0), option.spin)
        };
        let spots = Vec::from_iter(options.iter().map(spot));
        let search = Search::new(
            weights,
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

    /// Returns true once the choice is final.
    pub fn think(&mut self, nodes: usize) -> bool {
        self.search
            .as_mut()
            .is_none_or(|search| search.think(nodes))
    }

    /// Thinks to the end.
    pub fn finished(mut self) -> Planner {
        while !self.think(NODES_PER_FRAME) {}
        self
    }

    /// What the search makes of its choice.
    #[cfg(test)]
    pub fn value(&self) -> Option<i32> {
        let (_, value) = self.search.as_ref()?.best()?;
        Some(value)
    }

    pub fn choice(&self) -> Option<Placement> {
        let best = self.search.as_ref().and_then(Search::best);
        self.options
            .get(best.map_or(0, |(index, _)| index))
            .copied()
    }
}
