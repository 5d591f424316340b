//! The lines that `fangkuai review` prints. Pieces are numbered from 1.

use crate::coach::Review;
use crate::game::Millis;
use crate::play::finesse;
use crate::words::Lang;
use serde::Serialize;

#[derive(Serialize)]
pub struct PieceLine {
    piece: usize,
    grade: String,
    reason: String,
    lines: u32,
    perfect: bool,
}

impl PieceLine {
    pub fn of(review: &Review, piece: usize, lang: Lang) -> PieceLine {
        let verdict = &review.verdicts[piece];
        PieceLine {
            piece: piece + 1,
            grade: Lang::En.text(verdict.grade.text()),
            reason: verdict.reason.say(lang),
            lines: review.turns[piece].lock.lines(),
            perfect: verdict.is_perfect,
        }
    }
}

#[derive(Serialize)]
pub struct LastLine {
    accuracy: f64,
    costs: Vec<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_at: Option<usize>,
    finesse: Vec<FinesseFault>,
    hesitations: Vec<Hesitation>,
}

#[derive(Serialize)]
struct Cost {
    fault: String,
    pieces: Vec<usize>,
}

#[derive(Serialize)]
struct FinesseFault {
    at: usize,
    presses: u64,
    better: String,
}

#[derive(Serialize)]
struct Hesitation {
    at: usize,
    ms: Millis,
}

impl LastLine {
    pub fn of(review: &Review, lang: Lang) -> LastLine {
        let summary = review.summary();
        let costs = summary.costs.iter().map(|cost| Cost {
            fault: lang.text(cost.fault.text()),
            pieces: cost.pieces.iter().map(|piece| piece + 1).collect(),
        });
        let faults = summary.finesse_faults.iter().map(|&piece| FinesseFault {
            at: piece + 1,
            presses: review.turns[piece].steering.presses,
            better: finesse::spell(review.better_keys(piece).unwrap_or_default(), lang),
        });
        let hesitations = summary.hesitations.iter().map(|&piece| Hesitation {
            at: piece + 1,
            ms: review.turns[piece].time,
        });
        LastLine {
            accuracy: review.accuracy(),
            costs: costs.collect(),
            lost_at: summary.lost_at.map(|piece| piece + 1),
            finesse: faults.collect(),
            hesitations: hesitations.collect(),
        }
    }
}
