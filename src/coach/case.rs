//! One move, with the others that could have been made, and how it is graded.

use super::advice::{self, Advice};
use super::cells::Cells;
use super::hindsight::{self, Fate, PERFECT_IN_SIGHT};
use super::outcome::Outcome;
use super::plans::{Opinion, SMALL_LOSS};
use super::{Grade, Reason, Review};
use crate::bot::Aim;
use crate::game::Well;
use crate::play::{Placement, PlayedPiece};
use std::cell::OnceCell;

pub struct Judgement {
    pub grade: Grade,
    pub reason: Reason,
    pub better: Option<Placement>,
    /// How many later pieces went on the hole that it made.
    pub pieces_to_mend: usize,
}

impl Judgement {
    pub fn blame(grade: Grade, reason: Reason, better: Placement) -> Judgement {
        Judgement {
            grade,
            reason,
            better: Some(better),
            pieces_to_mend: 0,
        }
    }

    fn praise(grade: Grade, reason: Reason) -> Judgement {
        Judgement {
            grade,
            reason,
            better: None,
            pieces_to_mend: 0,
        }
    }
}

pub struct Case<'a> {
    pub review: &'a Review,
    pub piece: usize,
    pub turn: &'a PlayedPiece,
    pub later: &'a [PlayedPiece],
    pub well: &'a dyn Well,
    pub aim: Aim,
    pub played: Placement,
    pub outcome: Outcome,
    /// What became of the cells that it covered, and of those that it sealed in.
    pub covered_fate: Option<Fate>,
    pub sealed_fate: Option<Fate>,
    /// Every safe move.
    pub options: Vec<Placement>,
    /// Those that this player could be expected to find.
    pub findable: Vec<Placement>,
    opinion: OnceCell<Opinion>,
    kindest: OnceCell<Opinion>,
}

impl<'a> Case<'a> {
    pub fn new(review: &'a Review, piece: usize) -> Case<'a> {
        let turn = &review.turns[piece];
        let later = &review.turns[piece + 1..];
        let well = &*turn.before;
        let played = turn.placement();
        let outcome = Outcome::of(well, &played);
        let aim = Aim::of(well, review.mode);
        let attack_pays = well.rules().has_attack() && !review.mode.is_race();
        let fate = |holes: Cells, find| {
            (!holes.is_empty()).then(|| Fate::of(holes, find, outcome.field, later, attack_pays))
        };
        let options = advice::safe_options(well);
        // Against the clock, sliding a piece under takes longer than it saves.
        let is_too_slow = |option: &Placement| {
            review.mode.is_race() && option.block.is_tucked(|cell| well.is_blocked(cell))
        };
        let mut findable = options.clone();
        findable.retain(|option| (review.uses_hold || !option.hold) && !is_too_slow(option));
        Case {
            review,
            piece,
            turn,
            later,
            well,
            aim,
            played,
            covered_fate: fate(outcome.covered, Cells::covered),
            sealed_fate: fate(outcome.sealed, Cells::sealed),
            outcome,
            options,
            findable,
            opinion: OnceCell::new(),
            kindest: OnceCell::new(),
        }
    }

    pub fn judge(&self) -> Judgement {
        if let Some(blame) = self.fatal_move() {
            return blame;
        }
        if let Some(reason) = self.part_of_a_plan() {
            return Judgement::praise(Grade::Best, reason);
        }
        let mode = self.review.mode;
        let is_played = |advice: Advice| {
            advice
                .finish()
                .is_some_and(|best| best.same_as(&self.played))
        };
        if is_played(Advice::among(self.well, mode, self.options.clone())) {
            return Judgement::praise(Grade::Best, self.merit());
        }
        let blame = self.shown_loss().or_else(|| self.inaccuracy());
        let blame =
            blame.filter(|_| !(self.played.hold && is_played(Advice::after_hold(self.well, mode))));
        let is_payoff = self.outcome.spin_lines() >= 2 || self.outcome.lines >= 4;
        let is_best = is_payoff || self.is_set_up();
        let grade = if is_best { Grade::Best } else { Grade::Good };
        blame.unwrap_or_else(|| Judgement::praise(grade, self.merit()))
    }

    /// This turn and the later ones.
    pub fn onwards(&self) -> &'a [PlayedPiece] {
        &self.review.turns[self.piece..]
    }

    /// By the mode's own aim.
    pub fn opinion(&self) -> Opinion {
        *self
            .opinion
            .get_or_init(|| Opinion::of(self.well, self.aim, &self.findable, &self.played))
    }

    pub fn kindest(&self) -> Opinion {
        *self.kindest.get_or_init(|| {
            self.opinion()
                .kindest(self.well, self.aim, &self.findable, &self.played)
        })
    }

    pub fn pieces_to_perfect(&self) -> Option<usize> {
        hindsight::pieces_to_perfect(&self.review.turns, self.piece)
    }

    pub fn is_mending(&self) -> bool {
        self.piece < self.review.mending_until
    }

    pub fn is_set_up(&self) -> bool {
        [self.covered_fate, self.sealed_fate].contains(&Some(Fate::SetUp))
    }

    /// An opener or a perfect clear needs each of its pieces where it went.
    fn part_of_a_plan(&self) -> Option<Reason> {
        if !self.well.rules().has_attack() {
            return None;
        }
        if self.outcome.is_perfect() {
            return Some(Reason::PerfectClear);
        }
        let opener =
            hindsight::opener(&self.review.turns, self.piece).filter(|_| self.aim == Aim::Attack);
        let to_perfect = self
            .pieces_to_perfect()
            .filter(|&pieces| pieces < PERFECT_IN_SIGHT);
        let is_quiet = !self.outcome.is_hard_clear();
        let leads = to_perfect.map(|pieces| {
            if is_quiet {
                Reason::LeadsToPerfect(pieces as u32)
            } else {
                self.merit()
            }
        });
        opener.map(Reason::Opener).or(leads)
    }

    /// Worse than the best under every plan, in a way that can be seen on the board.
    fn inaccuracy(&self) -> Option<Judgement> {
        let has_a_plan = self.is_set_up()
            || self.outcome.is_hard_clear()
            || hindsight::serves_a_spin(self.onwards())
            || hindsight::is_in_a_spin_opening(&self.review.turns, self.piece)
            || hindsight::leads_to_combo(self.onwards())
            || self.pieces_to_perfect().is_some();
        if has_a_plan
            || self.is_mending()
            || self.is_at_the_finish()
            || self.kindest().loss <= SMALL_LOSS
        {
            return None;
        }
        let better = self.kindest().best;
        let reason = Reason::against(
            self.well,
            self.aim,
            &self.outcome,
            &Outcome::of(self.well, &better),
        )?;
        Some(Judgement::blame(Grade::Inaccuracy, reason, better))
    }

    fn merit(&self) -> Reason {
        let spins_next = hindsight::next_t(self.later).is_some_and(hindsight::is_spin_clear);
        let is_roof = self.is_set_up() && spins_next;
        let builds_combo = self.outcome.lines == 0 && hindsight::leads_to_combo(self.later);
        if self.aim == Aim::Attack
            && !self.outcome.covered.is_empty()
            && self.outcome.lines == 0
            && (is_roof || self.outcome.slot_rows >= 2)
        {
            Reason::SetsUpSpin
        } else if builds_combo {
            Reason::BuildsCombo
        } else {
            Reason::in_favour(&self.outcome, &self.turn.lock)
        }
    }
}
