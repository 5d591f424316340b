//! What a move cost: how much less it is worth than the best one.

use super::advice::{Advice, NODES_PER_MOVE, best_of};
use super::constants::Prices;
use super::grade::in_tenths;
use super::situation::Situation;
use super::worth::{Choice, Purpose, Standing};
use crate::play::PlayedPiece;
use crate::position::Placement;

/// The player's own line is followed for three bags.
const HORIZON: usize = 21;
/// Topping out costs a full well, and nothing costs more.
const MAX_COST: f32 = 20.0;
const MAX_BETTER: usize = 3;
/// A player's form is reckoned as if they had begun with so many pieces that sent nothing.
const FORM_PIECES: u64 = 7;
/// In rows a piece. The coach's own lines send about this, so they cannot be credited with a better form.
const MAX_FORM: f32 = 0.55;

/// All that a move's cost is worked out from.
pub struct Evidence {
    pub purpose: Purpose,
    /// The rows a piece that the player had sent before this move.
    form: f32,
    played: Choice,
    choices: Vec<Choice>,
    /// The played move itself, and the player's next pieces.
    own_line: Vec<OwnMove>,
}

struct OwnMove {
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
    (rows.clamp(0.0, MAX_COST) * 100.0).round() / 100.0
}

impl Evidence {
    /// `has_lost` is what really happened. Garbage that was still on its way may not have risen.
    pub fn new(advice: Advice, placement: Placement, has_lost: bool) -> Evidence {
        let Advice { situation, choices } = advice;
        let known = choices
            .iter()
            .find(|choice| choice.placement.same_as(&placement));
        let mut played = known
            .copied()
            .unwrap_or_else(|| situation.consider(placement, NODES_PER_MOVE));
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
            self.own_line.push(OwnMove {
                before: situation.now(),
                after,
            });
        }
    }

    /// In rows. The player's own line can only make it less.
    pub fn cost(&self) -> f32 {
        self.cost_at(self.purpose.prices())
    }

    /// The same, at prices that are being tried out.
    pub fn cost_at(&self, prices: &Prices) -> f32 {
        self.cost_of(&self.played, &self.own_line, prices)
    }

    /// The points by which the search alone prefers the best move to the played one.
    #[cfg(feature = "workshop")]
    pub fn margin(&self, prices: &Prices) -> i32 {
        best_of(&self.choices, prices).map_or(0, |best| best.points() - self.played.points())
    }

    /// `line` starts with the move. It is empty for a move that was not made.
    fn cost_of(&self, played: &Choice, line: &[OwnMove], prices: &Prices) -> f32 {
        let Some(best) = best_of(&self.choices, prices) else {
            return 0.0;
        };
        if played.standing.tops_out && !best.standing.tops_out {
            return MAX_COST;
        }
        let as_seen = best.worth(prices) - played.worth(prices);
        if as_seen <= 0.0 {
            return 0.0;
        }
        let mut cost = as_seen.min(max_cost(played, best, line, prices));
        if let Some(own_worth) = self.worth_of(line, best, as_seen, prices) {
            // A quad or a spin that was nearly ready would have come after the best move too, so it is no excuse.
            let in_store = prices.outlook_in_hindsight * prices.rows(best.outlook.max(0))
                + prices.slot_in_hindsight * best.slot_rows as f32;
            cost = cost.min(best.standing.real_worth(prices) + in_store - own_worth);
        }
        let needless_risk = played.standing.risk(prices) - best.standing.risk(prices);
        let least = as_seen.min(prices.risk_share * needless_risk);
        rounded(least.max(cost - prices.slack))
    }

    /// The most that a line was ever worth, less what the best move's would have gained by then. It needs two turns or more.
    fn worth_of(
        &self,
        line: &[OwnMove],
        best: &Choice,
        as_seen: f32,
        prices: &Prices,
    ) -> Option<f32> {
        let form = self.form.min(MAX_FORM);
        let gain = prices.gain + prices.gain_by_form * form + prices.interest * as_seen;
        let mut total = line.first()?.after.real_worth(prices);
        let best_board = best.standing.board().worth(prices);
        let totals = line.iter().zip(&line[1..]).map(|(last, turn)| {
            let left = last.after.board();
            let before = turn.before.unwrap_or(left);
            let worth_before = before.worth(prices);
            let dug = before.sealed_garbage as f32 - turn.after.sealed_garbage as f32;
            total += prices.arrival_share * (worth_before - left.worth(prices));
            total += turn.after.real_worth(prices) - worth_before;
            total += prices.real_digging * dug - gain;
            let tidier = turn.after.board().worth(prices) - best_board;
            total - prices.tidying_share * tidier.max(0.0)
        });
        totals.reduce(f32::max)
    }

    /// The moves that cost less than the played one, the best first.
    pub fn better(&self) -> Vec<Better> {
        let prices = self.purpose.prices();
        let cost = self.cost();
        let Some(best) = best_of(&self.choices, prices) else {
            return Vec::new();
        };
        let mut others = self.choices.clone();
        others.retain(|choice| !choice.placement.same_as(&self.played.placement));
        others.retain(|choice| choice.standing.tops_out == best.standing.tops_out);
        others.sort_by(|one, other| other.worth(prices).total_cmp(&one.worth(prices)));
        let mut better = Vec::from_iter(others.iter().map(|choice| Better {
            placement: choice.placement,
            cost: self.cost_of(choice, &[], prices),
        }));
        // A second line that is shown with the played move's own cost would not look better.
        let looks_better =
            |other: &Better| other.cost == 0.0 || in_tenths(other.cost) < in_tenths(cost);
        better.retain(|other| other.cost < cost && looks_better(other));
        better.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        better.truncate(MAX_BETTER);
        better
    }
}

/// A board can look worse than it plays, so the search must agree. Its large margins are the least sure.
/// But it gets out of trouble that a person would not, so some of the plain harm counts as well.
fn max_cost(played: &Choice, best: &Choice, line: &[OwnMove], prices: &Prices) -> f32 {
    let margin = prices.rows(best.points() - played.points()).max(0.0);
    let mut damage = played.standing.damage(prices) - best.standing.damage(prices);
    // A hole that was built into a perfect clear did little harm.
    if line.iter().any(|turn| turn.after.is_perfect_clear()) {
        let tower = played.standing.tower_price(prices) - best.standing.tower_price(prices);
        let share = prices.damage_before_perfect;
        damage = damage.min(tower + share * (damage - tower));
    }
    let risk = played.standing.risk(prices) - best.standing.risk(prices);
    let missed = best.standing.attack.saturating_sub(played.standing.attack);
    let harm = prices.times_the_damage * damage
        + prices.risk_share * risk
        + prices.missed_attack * missed as f32;
    prices.times_the_search * margin.sqrt() + prices.over_the_search + harm.max(0.0)
}
