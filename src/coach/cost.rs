//! What a move cost: how much less it is worth than the best one.

use super::Review;
use super::advice::{Advice, Better};
use super::grade::in_tenths;
use crate::position::Placement;

const MAX_BETTER: usize = 3;

/// The result of the coach's heavy work on one move.
pub struct Charge {
    /// In rows.
    pub cost: f32,
    /// The best first. Empty only if the move cost nothing.
    pub better: Vec<Better>,
}

impl Charge {
    pub const NONE: Charge = Charge {
        cost: 0.0,
        better: Vec::new(),
    };
}

impl Advice {
    /// For a move that nothing follows.
    pub fn charge(&self, played: &Placement) -> Charge {
        self.charge_with(played, self.situation.tops_out(played), None)
    }

    /// `own_line` is the worth of what the player went on to do. It can only make the cost less.
    fn charge_with(&self, played: &Placement, tops_out: bool, own_line: Option<i32>) -> Charge {
        if self.is_hopeless() {
            return Charge::NONE;
        }
        let worth = match tops_out {
            true => i32::MIN,
            false => self.worth_of(played),
        };
        let cost = self.cost_of(worth.max(own_line.unwrap_or(worth)));
        let mut better = self.moves();
        // A second line that is shown with the played move's own cost would not look better.
        let looks_better =
            |other: &Better| other.cost == 0.0 || in_tenths(other.cost) < in_tenths(cost);
        better.retain(|other| {
            other.cost < cost && looks_better(other) && !other.placement.same_as(played)
        });
        better.truncate(MAX_BETTER);
        if better.is_empty() {
            return Charge::NONE;
        }
        Charge { cost, better }
    }
}

impl Review {
    pub(super) fn charge(&self, piece: usize) -> Charge {
        if self.openers[piece].is_some() {
            return Charge::NONE;
        }
        let turn = &self.turns[piece];
        let played = turn.placement();
        let advice = Advice::new(&*turn.before, self.mode).for_pace(self.pace);
        // Garbage that was still on its way may not have risen.
        let has_lost = turn.lost || self.mode.wipes_when_full;
        let tops_out = has_lost && advice.situation.tops_out(&played);
        let outlook = advice.situation.outlook.as_ref().filter(|_| !tops_out);
        let own_line = outlook
            .and_then(|outlook| outlook.worth_as_played(&self.turns[piece..], self.reached_goal));
        advice.charge_with(&played, tops_out, own_line)
    }
}
