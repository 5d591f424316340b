//! What the coach says of one move.

use super::cost::Charge;
use super::gaps::Gaps;
use super::outcome::Outcome;
use super::situation::Situation;
use super::worth::QUICK_CLEAR;
use super::{Advice, Better, Grade, Reason, Review, Slip, Step, blame, grade, praise};
use crate::game::{Spin, Well};
use crate::openers::OPENERS;
use crate::play::Mode;
use crate::position::{Field, Placement};
use crate::words::{Lang, Text};

/// A clear that comes within so many more pieces was late, and not missed.
const LATEST: usize = 3;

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
    /// How it just missed a good place with no hole.
    pub misdrop: Option<Slip>,
    used_hold: bool,
}

impl Verdict {
    /// For a move that nothing follows.
    pub fn alone(well: &dyn Well, mode: Mode, pace: Option<f64>, placement: Placement) -> Verdict {
        let advice = Advice::new(well, mode).for_pace(pace);
        let played = advice.situation.outcome(&placement);
        Verdict::new(&advice.situation, mode, &played, advice.charge(&placement))
    }

    pub(super) fn in_a_game(review: &Review, piece: usize, charge: Charge) -> Verdict {
        let turn = &review.turns[piece];
        let situation = Situation::new(&*turn.before, review.mode);
        let mut played = situation.outcome(&turn.placement());
        // Garbage may have come, or not yet have landed, while the piece fell.
        played.lock = turn.lock;
        played.risen = played.risen.min(review.risen(piece));
        played.tops_out &= turn.lost || review.mode.wipes_when_full;
        let mut verdict = Verdict::new(&situation, review.mode, &played, charge);
        let with_hindsight = match review.openers[piece] {
            _ if verdict.reason == Reason::EndsGame && !turn.lost => Some(Reason::FillsWell),
            _ if verdict.grade.is_fault() => verdict.delay(&situation, review, piece),
            Some(number) if turn.lock.lines() == 0 => Some(Reason::Opener(&OPENERS[number].names)),
            _ if situation.is_attack() => praise::in_hindsight(&review.turns, piece, &played),
            _ => None,
        };
        verdict.reason = with_hindsight.unwrap_or(verdict.reason);
        verdict
    }

    fn new(situation: &Situation, mode: Mode, played: &Outcome, charge: Charge) -> Verdict {
        let mut verdict = Verdict {
            cost: charge.cost,
            grade: Grade::of(charge.cost, mode),
            reason: praise::of(played),
            better: charge.better,
            remedy: None,
            feat: None,
            misdrop: None,
            used_hold: played.placement.hold,
        };
        let Some(best) = verdict.better.first().filter(|_| verdict.grade.is_fault()) else {
            return verdict;
        };
        let best = situation.outcome(&best.placement);
        let (reason, remedy) = reason_and_remedy(situation, played, &best);
        verdict.feat = Some(verdict.reason)
            .filter(|reason| matches!(reason, Reason::Spins(..) | Reason::SpinsMini(_)));
        verdict.reason = reason;
        verdict.remedy = Some(remedy);
        verdict.misdrop = Slip::of(situation, played, reason, &verdict.better);
        verdict
    }

    /// If the move is blamed for a clear that it passed over, and the player soon made that clear.
    fn delay(&self, situation: &Situation, review: &Review, piece: usize) -> Option<Reason> {
        let best = situation.outcome(&self.better.first()?.placement);
        let (rows, spun) = match self.reason {
            Reason::MissesSpin(kind, rows) => (rows, Some(kind)),
            Reason::MissesClear(_) | Reason::MissesDownstack(_) => (best.lines, None),
            _ => return None,
        };
        let mut later = review.turns[piece + 1..].iter().take(LATEST);
        let pieces = 1 + later.position(|turn| {
            let is_that_spin = |kind| turn.lock.block.kind == kind && turn.lock.spin != Spin::None;
            turn.lock.lines() >= rows && spun.map_or(turn.lock.dug >= best.lock.dug, is_that_spin)
        })?;
        Some(match spun {
            Some(kind) => Reason::DelaysSpin(kind, rows, pieces as u32),
            None => Reason::DelaysClear(rows, pieces as u32),
        })
    }

    /// What the move did, in a few words.
    pub fn headline(&self, lang: Lang) -> String {
        let reason = self.reason.say(lang);
        match self.feat {
            Some(feat) => lang.text(Text::FeatBut(&feat.say(lang), &reason)),
            None if self.misdrop.is_some() => lang.text(Text::AsAMisdrop(&reason)),
            None => reason,
        }
    }

    /// For a fault, a sentence on what the best move does.
    pub fn advice(&self, lang: Lang) -> Option<String> {
        let best = self.better.first()?.placement;
        let deed = self.remedy?.say(lang);
        let piece = best.block.kind.letter();
        Some(lang.text(match (self.used_hold, best.hold) {
            (false, true) => Text::BetterWithHold(piece, &deed),
            (true, false) => Text::BetterWithoutHold(piece, &deed),
            _ => Text::BetterMove(piece, &deed),
        }))
    }

    /// All of it, with the cost.
    pub fn say(&self, lang: Lang) -> String {
        let headline = self.headline(lang);
        match self.advice(lang) {
            Some(advice) => lang.text(Text::FaultInFull(
                &headline,
                grade::in_tenths(self.cost),
                &advice,
            )),
            None => headline,
        }
    }
}

/// Both come from the two lines that the cost came from.
fn reason_and_remedy(situation: &Situation, played: &Outcome, best: &Outcome) -> (Reason, Reason) {
    let own_prospect = situation.prospect(&played.placement);
    let best_prospect = situation.prospect(&best.placement);
    let own_line = situation.line_in(&*situation.well, played.placement, &own_prospect);
    let best_line = situation.line_in(&*situation.well, best.placement, &best_prospect);
    let pieces_to_perfect = |line: &[Step]| {
        let is_empty = |step: &Step| Field::of(&*step.well).height() == 0;
        Some(1 + line[1..].iter().position(is_empty)?).filter(|_| situation.is_attack())
    };
    let gaps = Gaps::between(&own_line, &best_line, situation.is_attack());
    let fact = match [&own_line, &best_line].map(|line| pieces_to_perfect(line)) {
        _ if played.tops_out && !best.tops_out => Some(Reason::EndsGame),
        [None, Some(pieces @ ..=QUICK_CLEAR)] => Some(Reason::MissesPerfect(pieces as u32)),
        _ => blame::of(situation, played, best, &gaps),
    };
    if own_prospect.is_lost && !best_prospect.is_lost && !played.tops_out {
        return (fact.unwrap_or(Reason::LeadsToTheEnd), Reason::Survives);
    }
    let (of_the_line, gain) = gaps.in_words();
    match fact {
        Some(fact @ Reason::Wastes(_)) if matches!(gain, Reason::Sends(..)) => (fact, gain),
        Some(fact) => (fact, praise::beside(situation, best, fact).unwrap_or(gain)),
        None => (of_the_line, gain),
    }
}
