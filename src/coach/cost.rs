//! What a move cost: how much less it is worth than the best one.

use super::advice::{Advice, NODES_A_MOVE, best_of};
use super::constants::Constants;
use super::situation::Situation;
use super::worth::{Choice, Purpose, Standing};
use crate::play::{Placement, PlayedPiece};

/// The player's own line is followed for three bags.
const HORIZON: usize = 21;
const MAX_BETTER: usize = 3;
/// A player's form is reckoned as if they had begun with so many pieces that sent nothing.
const FORM_PIECES: u64 = 7;

/// All that a move's cost is worked out from.
pub struct Evidence {
    purpose: Purpose,
    /// The rows a piece that the player had sent before this move.
    form: f32,
    played: Choice,
    choices: Vec<Choice>,
    /// The played move itself, and the player's next pieces.
    own_line: Vec<Turn>,
}

struct Turn {
    /// It differs from what the turn before left by the garbage that came meanwhile.
    before: Option<Standing>,
    after: Standing,
}

/// A move that was worth more than the played one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Better {
    pub placement: Placement,
    /// 0 for the best.
    pub cost: f32,
}

fn rounded(rows: f32) -> f32 {
    (rows.max(0.0) * 100.0).round() / 100.0
}

impl Evidence {
    /// `has_lost` is what really happened. Garbage that was still on its way may not have risen.
    pub fn new(advice: Advice, placement: Placement, has_lost: bool) -> Evidence {
        let Advice {
            situation, choices, ..
        } = advice.finished();
        let known = choices
            .iter()
            .find(|choice| choice.placement.same_as(&placement));
        let mut played = known
            .copied()
            .unwrap_or_else(|| situation.consider(placement, NODES_A_MOVE));
        played.standing.tops_out &= has_lost;
        let status = situation.well.status();
        Evidence {
            purpose: situation.purpose,
            form: status.attack as f32 / (status.progress.pieces + FORM_PIECES) as f32,
            played,
            choices,
            own_line: Vec::new(),
        }
    }

    /// Adds what the player went on to do. Once the goal is reached, what is left in the well does not matter.
    pub fn follow(&mut self, turns: &[PlayedPiece], reached_goal: bool) {
        for (ahead, turn) in turns.iter().enumerate().take(1 + HORIZON) {
            let situation = Situation::new(&*turn.before, self.purpose);
            let placement = turn.placement();
            let was_wiped = turn.before.waiting().is_empty() && situation.tops_out(&placement);
            if turn.lost || was_wiped {
                return;
            }
            let mut after = situation.after(&placement);
            if reached_goal && ahead + 1 == turns.len() {
                after = Standing::EMPTY;
            }
            self.own_line.push(Turn {
                before: situation.now(),
                after,
            });
        }
    }

    /// In rows. The player's own line can only make it less.
    pub fn cost(&self, constants: &Constants) -> f32 {
        self.cost_of(&self.played, || self.own_worth(constants), constants)
    }

    /// `own_worth` is of what followed the move, which takes long to work out.
    fn cost_of(&self, played: &Choice, own_worth: impl Fn() -> f32, constants: &Constants) -> f32 {
        let purpose = &self.purpose;
        let Some(best) = best_of(&self.choices, *purpose, constants) else {
            return 0.0;
        };
        if played.standing.tops_out && !best.standing.tops_out {
            return rounded(constants.prices.top_out);
        }
        let as_seen = best.worth(*purpose, constants) - played.worth(*purpose, constants);
        if as_seen <= 0.0 {
            return 0.0;
        }
        let as_it_went = self.real_worth(&best.standing, constants) - own_worth();
        let prices = &constants.prices;
        let mut cost = as_seen.min(as_it_went);
        if purpose.is_attack() {
            let most = self.choices.iter().map(Choice::points).max().unwrap_or(0);
            let by_the_search = purpose.rows((most - played.points()).max(0), constants);
            cost = cost.min(prices.times_the_search * by_the_search + prices.over_the_search);
        } else {
            cost -= prices.race_slack;
        }
        let needless_risk = played.standing.risk(constants) - best.standing.risk(constants);
        rounded(cost.max(as_seen.min(prices.risk_share * needless_risk)))
    }

    /// An attack that has been made is worth more than one that a search expects.
    fn real_worth(&self, standing: &Standing, constants: &Constants) -> f32 {
        let attack = standing.attack * u32::from(self.purpose.is_attack());
        standing.worth(self.purpose, constants) + constants.prices.real_attack * attack as f32
    }

    /// The most that the player's line was ever worth, less what the best move's would have gained by then.
    fn own_worth(&self, constants: &Constants) -> f32 {
        let prices = &constants.prices;
        let gain = match self.purpose {
            Purpose::StandardAttack => prices.gain + prices.standard_gain_by_form * self.form,
            Purpose::LeagueAttack => prices.gain + prices.league_gain_by_form * self.form,
            Purpose::Race | Purpose::Dig | Purpose::Clean => prices.race_gain,
        };
        let worth = |standing: &Standing| self.real_worth(standing, constants);
        let mut most = f32::MIN;
        let Some(first) = self.own_line.first() else {
            return most;
        };
        let mut total = worth(&first.after);
        for (last, turn) in self.own_line.iter().zip(&self.own_line[1..]) {
            let left = Standing {
                tanked_high: 0,
                earned: 0,
                attack: 0,
                ..last.after
            };
            let before = turn.before.unwrap_or(left);
            let to_dig = before.sealed_rows + before.sealed_garbage;
            total += prices.arrival_share * (worth(&before) - worth(&left));
            total += worth(&turn.after) - worth(&before);
            total -= gain + prices.gain_by_digging * to_dig as f32;
            most = most.max(total);
        }
        most
    }

    /// The moves that cost less than the played one, the best first.
    pub fn better(&self, constants: &Constants) -> Vec<Better> {
        let cost = self.cost(constants);
        let Some(best) = best_of(&self.choices, self.purpose, constants) else {
            return Vec::new();
        };
        let mut others = self.choices.clone();
        others.retain(|choice| !choice.placement.same_as(&self.played.placement));
        others.retain(|choice| choice.standing.tops_out == best.standing.tops_out);
        let worth = |choice: &Choice| choice.worth(self.purpose, constants);
        others.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        let mut better = Vec::from_iter(others.iter().map(|choice| Better {
            placement: choice.placement,
            cost: self.cost_of(choice, || f32::MIN, constants),
        }));
        better.retain(|other| other.cost < cost);
        better.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        better.truncate(MAX_BETTER);
        better
    }
}
