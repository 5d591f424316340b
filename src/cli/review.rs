//! The lines that `fangkuai review` prints. Pieces are numbered from 1.

use crate::coach::{Review, Step, better_line};
use crate::editions::Edition;
use crate::formats::sim;
use crate::game::Millis;
use crate::play::{Play, Setup, finesse};
use crate::position::{Field, Placement, keys};
use crate::words::Lang;
use serde::Serialize;
use serde_json::value::RawValue;

#[derive(Serialize)]
pub struct PieceLine {
    piece: usize,
    grade: String,
    reason: String,
    lines: u32,
    perfect: bool,
    spin: &'static str,
    attack: u32,
    chain: u16,
    waiting: u64,
    cost: f32,
    danger: f32,
    better: Vec<BetterLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Box<RawValue>>,
    /// Those of the played move, from that position.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
}

#[derive(Serialize)]
struct BetterLine {
    cost: f32,
    moves: String,
}

impl PieceLine {
    pub fn of(
        review: &Review,
        piece: usize,
        edition: Edition,
        has_board: bool,
        lang: Lang,
    ) -> PieceLine {
        let verdict = &review.verdicts[piece];
        let turn = &review.turns[piece];
        let setup = Setup::from_position(edition, turn.before.position());
        let start = Play::new(&setup);
        let letters = |placements: Vec<Placement>| {
            let moves = keys::moves_for(start.well(), placements);
            String::from_iter(moves.iter().map(|action| action.letter()))
        };
        let lines: Vec<Vec<Step>> = verdict
            .better
            .iter()
            .map(|better| better_line(&*turn.before, review.mode, better.placement))
            .collect();
        let better = verdict
            .better
            .iter()
            .zip(&lines)
            .map(|(better, line)| BetterLine {
                cost: better.cost,
                moves: letters(line.iter().filter_map(|step| step.placement).collect()),
            });
        let position = has_board.then(|| RawValue::from_string(sim::write_position(&setup)).ok());
        PieceLine {
            piece: piece + 1,
            grade: Lang::En.text(verdict.grade.text()),
            reason: verdict.say(lang),
            lines: turn.lock.lines(),
            perfect: turn.lock.lines() > 0
                && Field::of(&*turn.before).with(turn.lock.block).0.height() == 0,
            spin: turn.lock.spin.name(),
            attack: turn.lock.reward.attack(),
            chain: turn.lock.reward.chain,
            waiting: turn.before.waiting_count(),
            cost: verdict.cost,
            danger: (review.danger(piece) * 1000.0).round() / 1000.0,
            better: better.filter(|line| !line.moves.is_empty()).collect(),
            position: position.flatten(),
            moves: has_board.then(|| letters(vec![turn.placement()])),
        }
    }
}

#[derive(Serialize)]
pub struct LastLine {
    accuracy: Option<f64>,
    costs: Vec<Cost>,
    cause: Option<&'static str>,
    #[serde(flatten)]
    loss: Option<Loss>,
    highlights: Vec<usize>,
    finesse: Vec<FinesseFault>,
    hesitations: Vec<Hesitation>,
}

#[derive(Serialize)]
struct Loss {
    why: String,
    lost_at: Option<usize>,
}

#[derive(Serialize)]
struct Cost {
    fault: String,
    rows: f32,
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
            rows: (cost.rows * 100.0).round() / 100.0,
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
            cause: summary.loss.as_ref().map(|loss| loss.cause.name()),
            loss: summary.loss.as_ref().map(|loss| Loss {
                why: loss.say(lang),
                lost_at: loss.piece.map(|piece| piece + 1),
            }),
            highlights: summary.highlights.iter().map(|piece| piece + 1).collect(),
            finesse: faults.collect(),
            hesitations: hesitations.collect(),
        }
    }
}
