//! The best moves of a position. The hint shows the first, and the review measures from it.

use super::situation::Situation;
use super::worth::Prospect;
use crate::bot::people::{self, USUAL_PACE};
use crate::bot::value::{ROW, TOP_OUT};
use crate::game::Well;
use crate::play::Mode;
use crate::position::Placement;

/// One search ranks every move. So many of the best are then searched one by one.
const SEARCHED_AGAIN: usize = 8;
/// The value cannot tell apart moves that are closer than this.
const NEARLY_AS_GOOD: i32 = ROW / 4;

/// A move, and how much less it is worth than the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Better {
    pub placement: Placement,
    /// In rows.
    pub cost: f32,
}

pub struct Advice {
    pub(super) situation: Situation,
    /// The best first.
    choices: Vec<(Placement, Prospect)>,
    /// The worth that costs are measured from, and the least that costs nothing.
    best_worth: i32,
    free_worth: i32,
}

impl Advice {
    /// For a piece that has just appeared in `well`.
    pub fn new(well: &dyn Well, mode: Mode) -> Advice {
        let situation = Situation::new(well, mode);
        let options = situation.options();
        Advice::among(situation, &options)
    }

    /// The same, for a player who has already used hold.
    pub fn after_hold(well: &dyn Well, mode: Mode) -> Advice {
        let situation = Situation::new(well, mode);
        let brought = well.status().hold.unwrap_or(well.previews()[0].kind);
        let mut options = situation.options();
        options.retain(|option| option.block.kind == brought);
        Advice::among(situation, &options)
    }

    fn among(situation: Situation, options: &[Placement]) -> Advice {
        let ranked = situation.ranked(options).into_iter().take(SEARCHED_AGAIN);
        let mut choices =
            Vec::from_iter(ranked.map(|option| (option, situation.prospect(&option))));
        choices.sort_by_key(|(_, prospect)| -prospect.worth);
        let first_worth = |choices: &[(Placement, Prospect)]| {
            choices.first().map_or(0, |(_, prospect)| prospect.worth)
        };
        let mut free_worth = first_worth(&choices) - NEARLY_AS_GOOD;
        if !situation.is_attack() {
            // People's moves are known only from matches. Elsewhere, one that drops straight in counts as the best.
            let nearly_best = choices.partition_point(|(_, prospect)| prospect.worth >= free_worth);
            let is_blocked = |cell| situation.well.is_blocked(cell);
            choices[..nearly_best].sort_by_key(|(option, _)| option.block.is_tucked(is_blocked));
            free_worth = first_worth(&choices);
        }
        Advice {
            best_worth: first_worth(&choices),
            free_worth,
            situation,
            choices,
        }
    }

    /// Of the moves that cost nothing, puts first the one that a player of this pace is likeliest to find.
    pub fn for_pace(mut self, pace: Option<f64>) -> Advice {
        let is_free = |(_, prospect): &(Placement, Prospect)| prospect.worth >= self.free_worth;
        let free = self.choices.partition_point(is_free);
        if self.situation.is_attack() && free > 1 {
            let likeliest = people::foretell(&*self.situation.well, pace.unwrap_or(USUAL_PACE));
            self.choices[..free].sort_by_key(|(option, _)| {
                let place = likeliest
                    .iter()
                    .position(|(other, _)| other.same_as(option));
                place.unwrap_or(usize::MAX)
            });
        }
        self
    }

    pub fn placement(&self) -> Option<Placement> {
        Some(self.choices.first()?.0)
    }

    /// The best first.
    pub fn moves(&self) -> Vec<Better> {
        let better = |(placement, prospect): &(Placement, Prospect)| Better {
            placement: *placement,
            cost: self.cost_of(prospect.worth),
        };
        let mut moves = Vec::from_iter(self.choices.iter().map(better));
        moves.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        moves
    }

    /// In rows, for a line of this worth. Nothing costs more than topping out, and nothing costs anything once all is lost.
    pub(super) fn cost_of(&self, worth: i32) -> f32 {
        if worth >= self.free_worth || self.choices.iter().all(|(_, prospect)| prospect.is_lost) {
            return 0.0;
        }
        let lost = self.best_worth.saturating_sub(worth);
        (lost.clamp(0, -TOP_OUT) * 100 / ROW) as f32 / 100.0
    }

    /// It is searched for, unless it is one of the choices.
    pub(super) fn worth_of(&self, placement: &Placement) -> i32 {
        let known = self
            .choices
            .iter()
            .find(|(option, _)| option.same_as(placement));
        match known {
            Some((_, prospect)) => prospect.worth,
            None => self.situation.prospect(placement).worth,
        }
    }

    /// Whether every move within reach ends the game at once.
    pub(super) fn is_hopeless(&self) -> bool {
        self.placement()
            .is_none_or(|best| self.situation.tops_out(&best))
    }
}
