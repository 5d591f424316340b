//! What the coach says of one move.

use super::advice::safe_options;
use super::cost::{Better, Evidence};
use super::outcome::Outcome;
use super::situation::Situation;
use super::worth::Purpose;
use super::{Advice, Grade, Reason, Review, Step, blame, grade, line, praise};
use crate::block::Kind;
use crate::game::Well;
use crate::play::Mode;
use crate::position::{Placement, near_misses};
use crate::words::{Lang, Text};

#[derive(Clone)]
pub struct Verdict {
    /// In rows.
    pub cost: f32,
    pub grade: Grade,
    /// What was wrong with a fault, and what was good about any other move.
    pub reason: Reason,
    /// The best first. A fault has at least one.
    pub better: Vec<Better>,
    /// For a fault, what is good about the best move.
    pub remedy: Option<Reason>,
    /// A spin or a big attack that a fault made all the same.
    pub feat: Option<Reason>,
    /// A good place with no hole is one column or one turn away.
    pub is_misdrop: bool,
    /// The rows that the player sent and dug, with this piece and the next few.
    rows_made: u32,
    used_hold: bool,
}

impl Verdict {
    /// For a move that nothing follows.
    pub fn alone(well: &dyn Well, mode: Mode, placement: Placement) -> Verdict {
        let evidence = Evidence::new(Advice::new(well, mode), placement, true);
        let situation = Situation::new(well, Purpose::of(well, mode));
        let played = situation.outcome(&placement);
        Verdict::new(&situation, &played, evidence.cost(), evidence.better())
    }

    pub(super) fn in_a_game(
        review: &Review,
        piece: usize,
        cost: f32,
        better: Vec<Better>,
    ) -> Verdict {
        let turn = &review.turns[piece];
        let situation = Situation::new(&*turn.before, Purpose::of(&*turn.before, review.mode));
        let mut played = situation.outcome(&turn.placement());
        // Garbage may have come, or not yet have landed, while the piece fell.
        played.lock = turn.lock;
        played.risen = played.risen.min(review.risen(piece));
        played.tops_out &= turn.lost || review.mode.wipes_when_full;
        let mut verdict = Verdict::new(&situation, &played, cost, better);
        verdict.rows_made = review.made_in_line(piece);
        if verdict.reason == Reason::EndsGame && !turn.lost {
            verdict.reason = Reason::FillsWell;
        }
        if !verdict.grade.is_fault() && situation.purpose.is_attack() {
            verdict.reason =
                praise::in_hindsight(&review.turns, piece, &played).unwrap_or(verdict.reason);
        }
        verdict
    }

    fn new(situation: &Situation, played: &Outcome, cost: f32, better: Vec<Better>) -> Verdict {
        let mut verdict = Verdict {
            cost,
            grade: Grade::of(cost),
            reason: praise::of(played),
            better,
            remedy: None,
            feat: None,
            is_misdrop: false,
            rows_made: 0,
            used_hold: played.placement.hold,
        };
        let Some(best) = verdict.better.first().filter(|_| verdict.grade.is_fault()) else {
            return verdict;
        };
        let best = situation.outcome(&best.placement);
        verdict.feat = Some(verdict.reason)
            .filter(|reason| matches!(reason, Reason::Spins(..) | Reason::SpinsMini(_)));
        verdict.reason = blame::of(situation, played, &best);
        verdict.remedy = Some(praise::beside(situation, &best, verdict.reason));
        verdict.is_misdrop = verdict.reason != Reason::EndsGame
            && !played.is_flawless()
            && just_missed(situation, &played.placement, &verdict.better);
        verdict
    }

    /// What the move did, in a few words.
    pub fn headline(&self, lang: Lang) -> String {
        let reason = self.reason.say(lang);
        match self.feat {
            Some(feat) => lang.text(Text::FeatBut(&feat.say(lang), &reason)),
            None if self.is_misdrop => lang.text(Text::AsAMisdrop(&reason)),
            None => reason,
        }
    }

    /// For a best move that does nothing by itself: the later piece that it prepares for, and what that one does.
    pub(super) fn payoff(&self, best_line: &[Step]) -> Option<(Kind, Reason)> {
        let is_quiet = self.remedy == Some(Reason::StrongFollowUp);
        is_quiet.then(|| line::payoff(best_line, self.rows_made))?
    }

    /// For a fault, a sentence on what the best move does. It says less if that move's line is not worked out, and so empty.
    pub fn advice(&self, best_line: &[Step], lang: Lang) -> Option<String> {
        let best = self.better.first()?.placement;
        let deed = match self.payoff(best_line) {
            Some((kind, deed)) => lang.text(Text::PreparesFor(kind.letter(), &deed.say(lang))),
            None => self.remedy?.say(lang),
        };
        let piece = best.block.kind.letter();
        Some(lang.text(match (self.used_hold, best.hold) {
            (false, true) => Text::BetterWithHold(piece, &deed),
            (true, false) => Text::BetterWithoutHold(piece, &deed),
            _ => Text::BetterMove(piece, &deed),
        }))
    }

    /// All of it, with the cost.
    pub fn say(&self, best_line: &[Step], lang: Lang) -> String {
        let headline = self.headline(lang);
        match self.advice(best_line, lang) {
            Some(advice) => lang.text(Text::FaultInFull(
                &headline,
                grade::in_tenths(self.cost),
                &advice,
            )),
            None => headline,
        }
    }
}

/// Whether the piece landed next to a clean place that the player may have meant. That is a better move, or the
/// place that looks best for this piece, since the better moves may all be with the other piece.
fn just_missed(situation: &Situation, played: &Placement, better: &[Better]) -> bool {
    let well = &*situation.well;
    let is_clean = |place: &Placement| Outcome::of(well, place).is_flawless();
    let is_next_to = |meant: Placement| {
        let slips = near_misses(well, &meant);
        slips.iter().any(|slip| slip.same_as(played))
    };
    let better_places = better.iter().map(|other| other.placement);
    if better_places.filter(is_clean).any(is_next_to) {
        return true;
    }
    let obvious = safe_options(situation)
        .into_iter()
        .filter(|place| place.block.kind == played.block.kind && is_clean(place))
        .max_by_key(|place| situation.after(place).points());
    obvious.is_some_and(is_next_to)
}
