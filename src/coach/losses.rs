//! The losses that can be shown, which are all that is ever graded a mistake or a blunder.

use super::advice::{self, QUICK_CLEAR};
use super::case::{Case, Judgement};
use super::hindsight::{self, Fate};
use super::outcome::Outcome;
use super::plans::{NO_LOSS, Opinion, SMALL_LOSS};
use super::{Grade, Reason};
use crate::block::Kind;
use crate::bot::search::{Board, Movement};
use crate::bot::{Aim, solver};
use crate::game::Spin;
use crate::play::Placement;

/// A hole that is open again within this many pieces cost little.
const QUICK_MEND: usize = 2;
/// No more pieces than this are excused as mending a hole.
const LONGEST_MEND: usize = 10;
/// What is left by the last pieces of a finished game is never played on.
const LAST_PIECES: usize = 4;
/// A hole that loses so much is a blunder, and half as much will do in a high stack.
const GRAVE_LOSS: i32 = 220;
/// A top that stands so many rows above the middle of the stack is a tower, if the piece could have gone lower.
const TOWER: i32 = 4;

impl Case<'_> {
    pub fn fatal_move(&self) -> Option<Judgement> {
        let reason = match (self.turn.lost, self.review.mode.wipes_when_full) {
            (true, _) => Reason::EndsGame,
            (false, true) => Reason::FillsWell,
            (false, false) => return None,
        };
        if advice::survives(self.well, &self.played) {
            return None;
        }
        let escape =
            advice::Advice::among(self.well, self.review.mode, self.options.clone()).finish()?;
        advice::survives(self.well, &escape)
            .then(|| Judgement::blame(Grade::Blunder, reason, escape))
    }

    pub fn shown_loss(&self) -> Option<Judgement> {
        if self.is_at_the_finish() {
            return None;
        }
        let missed = self.missed_perfect_clear().or_else(|| self.missed_spin());
        if missed.is_some() || self.pieces_to_perfect().is_some() {
            return missed;
        }
        self.needless_hole().or_else(|| self.needless_tower())
    }

    pub fn is_at_the_finish(&self) -> bool {
        self.review.reached_goal && self.later.len() < LAST_PIECES
    }

    /// It is missed by the piece that makes it impossible.
    fn missed_perfect_clear(&self) -> Option<Judgement> {
        if self.aim != Aim::Attack {
            return None;
        }
        let (first, pieces) = advice::quick_clear(self.well, &self.options)?;
        let after = self.played.made_in(self.well);
        let is_still_on = solver::quick_clear(
            &Board::of(&*after),
            &after.pieces_in_view(),
            QUICK_CLEAR,
            Movement::of(after.rule_set()),
        )
        .is_some();
        (!is_still_on)
            .then(|| Judgement::blame(Grade::Mistake, Reason::MissesPerfect(pieces as u32), first))
    }

    /// A T-spin may be put off, but its T may not be spent nor its slot spoilt for nothing.
    fn missed_spin(&self) -> Option<Judgement> {
        if self.aim != Aim::Attack || self.outcome.spin_lines() >= 2 {
            return None;
        }
        let spins = self
            .options
            .iter()
            .filter(|option| option.spin == Spin::Full);
        let spin = spins
            .map(|option| Outcome::of(self.well, option))
            .max_by_key(|spin| spin.lines)?;
        let is_spun_later = hindsight::next_t(self.later).is_some_and(hindsight::is_spin_clear);
        let is_lost = if self.played.block.kind == Kind::T {
            !(hindsight::is_spin_clear(self.turn) && is_spun_later)
        } else {
            self.outcome.slot_rows < 2 && !is_spun_later && !self.spin_remains()
        };
        (spin.lines >= 2 && is_lost).then(|| {
            Judgement::blame(
                Grade::Mistake,
                Reason::MissesSpin(spin.lines),
                spin.placement,
            )
        })
    }

    fn spin_remains(&self) -> bool {
        let after = self.played.made_in(self.well);
        let is_spin = |option: &Placement| Outcome::of(&*after, option).spin_lines() >= 2;
        advice::safe_options(&*after).iter().any(is_spin)
    }

    fn needless_hole(&self) -> Option<Judgement> {
        let lasts = |fate: &Fate| match *fate {
            Fate::SetUp => false,
            Fate::Filled(pieces) | Fate::DugOut(pieces) if self.outcome.blocks_well() => pieces > 1,
            Fate::Filled(_) => false,
            Fate::DugOut(pieces) => pieces > QUICK_MEND,
            Fate::Lasted(_) => true,
        };
        let sealed = self.sealed_fate.filter(lasts);
        let fate = sealed.or(self.covered_fate.filter(lasts))?;
        let is_part_of_mending = self.is_mending() && (sealed.is_none() || self.outcome.lines > 0);
        if self.is_set_up()
            || is_part_of_mending
            || self.outcome.is_hard_clear()
            || self.may_be_a_set_up(fate)
        {
            return None;
        }
        let is_lesser = |other: &Outcome| {
            other.sealed.is_empty() && other.covered.count() <= self.outcome.covered.count()
        };
        let spares =
            self.moves_that(|other| other.is_flawless() || (sealed.is_some() && is_lesser(other)));

        let clean = Opinion::of(self.well, Aim::Clean, &spares, &self.played);
        let is_plain_to_see = sealed.is_some() || self.outcome.blocks_well();
        let is_a_matter_of_taste = if is_plain_to_see {
            self.opinion().loss == 0 && clean.loss <= NO_LOSS
        } else {
            self.kindest().loss <= SMALL_LOSS
        };
        if spares.is_empty() || is_a_matter_of_taste {
            return None;
        }
        let is_high = 3 * self.outcome.field.height() > 2 * self.well.rules().height;
        let grave_loss = if is_high { GRAVE_LOSS / 2 } else { GRAVE_LOSS };
        let grade = if clean.loss.min(self.kindest().loss) >= grave_loss {
            Grade::Blunder
        } else {
            Grade::Mistake
        };
        Some(Judgement {
            pieces_to_mend: fate.pieces().min(LONGEST_MEND),
            ..Judgement::blame(
                grade,
                Reason::for_holes(&self.outcome),
                self.best_of(&spares)?,
            )
        })
    }

    /// The game stops too soon to tell, or with the T-spins still coming.
    fn may_be_a_set_up(&self, fate: Fate) -> bool {
        let is_cut_short = fate == Fate::Lasted(self.later.len());
        let has_slot = self.outcome.slot_rows >= 2 && hindsight::next_t(self.later).is_none();
        let only_spins_follow = self.later.iter().any(hindsight::is_spin_clear)
            && self
                .later
                .iter()
                .all(|turn| turn.lock.lines() == 0 || hindsight::is_spin_clear(turn));
        self.aim == Aim::Attack && is_cut_short && (has_slot || only_spins_follow)
    }

    fn needless_tower(&self) -> Option<Judgement> {
        let tower = self.outcome.tower();
        if tower < TOWER || self.is_a_planned_tower() {
            return None;
        }
        let top = self.outcome.field.height();
        let lower = self.moves_that(|other| {
            other.is_flawless() && other.field.height() < top && other.tower() < TOWER
        });
        let is_plain_to_see = top - self.outcome.before.height() >= 3
            && tower >= TOWER + i32::from(self.is_by_a_wall());
        if lower.is_empty() || (!is_plain_to_see && self.kindest().loss <= SMALL_LOSS) {
            return None;
        }
        Some(Judgement::blame(
            Grade::Mistake,
            Reason::BuildsTower(tower as u32),
            self.best_of(&lower)?,
        ))
    }

    /// A T-spin triple needs high walls and a high roof, and openers put their spare pieces on the walls.
    fn is_a_planned_tower(&self) -> bool {
        let serves_a_spin = hindsight::serves_a_spin(self.onwards());
        let is_in_an_opening = hindsight::is_in_a_spin_opening(&self.review.turns, self.piece);
        self.is_set_up()
            || hindsight::leads_to_combo(self.onwards())
            || (serves_a_spin && !self.outcome.is_flawless())
            || (is_in_an_opening && (serves_a_spin || self.is_by_a_wall()))
    }

    fn is_by_a_wall(&self) -> bool {
        let last = self.well.rules().width - 1;
        self.played
            .block
            .cells()
            .any(|(_, col)| col == 0 || col == last)
    }

    fn moves_that(&self, is_wanted: impl Fn(&Outcome) -> bool) -> Vec<Placement> {
        let mut moves = self.findable.clone();
        moves.retain(|option| is_wanted(&Outcome::of(self.well, option)));
        moves
    }

    fn best_of(&self, moves: &[Placement]) -> Option<Placement> {
        let kindest = self.kindest().best;
        if moves.contains(&kindest) {
            return Some(kindest);
        }
        advice::Advice::among(self.well, self.review.mode, moves.to_vec()).finish()
    }
}
