//! When a habit happens.

use super::{Example, SideFindings};
use crate::block::Kind;
use crate::coach::HIGH;
use crate::coach::{Fault, OPENING, Review, Slip};
use crate::game::Millis;
use crate::words::Text;

/// A round is late after this.
const LATE: Millis = 60_000;
/// A circumstance is named if it is in this share of a habit's moves, and that is so many times its share of all moves.
const LEAST_SHARE: f32 = 0.3;
const TIMES_AS_OFTEN: f32 = 1.5;
const FEWEST_MOVES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Circumstance {
    Piece(Kind),
    Slip(Slip),
    HighStack,
    GarbageWaits,
    /// The piece took two thirds of the round's usual time or less, or twice that time or more.
    Hurried,
    AfterAPause,
    InTheOpening,
    LateInTheRound,
}

/// Some circumstances, and the moves of a habit that were in them all.
pub struct When {
    pub circumstances: Vec<Circumstance>,
    pub times: usize,
    pub rows_each: f32,
}

impl Circumstance {
    pub const ALL: [Circumstance; 16] = {
        use Circumstance::*;
        [
            Piece(Kind::I),
            Piece(Kind::J),
            Piece(Kind::L),
            Piece(Kind::O),
            Piece(Kind::S),
            Piece(Kind::T),
            Piece(Kind::Z),
            Slip(self::Slip::Left),
            Slip(self::Slip::Right),
            Slip(self::Slip::Turn),
            HighStack,
            GarbageWaits,
            Hurried,
            AfterAPause,
            InTheOpening,
            LateInTheRound,
        ]
    };

    pub fn text(self) -> Text<'static> {
        match self {
            Circumstance::Piece(kind) => Text::WithThePiece(kind.letter()),
            Circumstance::Slip(Slip::Left) => Text::OneColumnLeft,
            Circumstance::Slip(Slip::Right) => Text::OneColumnRight,
            Circumstance::Slip(Slip::Turn) => Text::OneTurnOut,
            Circumstance::HighStack => Text::OnAHighStack,
            Circumstance::GarbageWaits => Text::WhileGarbageWaits,
            Circumstance::Hurried => Text::InAHurry,
            Circumstance::AfterAPause => Text::AfterAPause,
            Circumstance::InTheOpening => Text::InTheOpening,
            Circumstance::LateInTheRound => Text::LateInTheRound,
        }
    }

    /// Some go without saying for a habit, and a slip means nothing for any other.
    fn is_news_about(self, fault: Fault) -> bool {
        match (self, fault) {
            (Circumstance::Slip(_), _) => fault == Fault::Misdrops,
            (Circumstance::HighStack | Circumstance::GarbageWaits, Fault::Tanking) => false,
            (Circumstance::InTheOpening, Fault::FailedOpeners | Fault::MissedPerfects) => false,
            (Circumstance::Piece(Kind::T), Fault::MissedSpins) => false,
            _ => true,
        }
    }
}

/// A bit for each of `Circumstance::ALL`.
pub fn of_each_piece(review: &Review) -> Vec<u32> {
    let usual = review.usual_time();
    let of_piece = |piece: usize| {
        let turn = &review.turns[piece];
        let holds = |circumstance| match circumstance {
            Circumstance::Piece(kind) => turn.lock.block.kind == kind,
            Circumstance::Slip(slip) => review.verdicts[piece].misdrop == Some(slip),
            Circumstance::HighStack => turn.before.rules().height - turn.before.top() > HIGH,
            Circumstance::GarbageWaits => turn.before.waiting_count() > 0,
            Circumstance::Hurried => usual > 0 && 3 * turn.time <= 2 * usual,
            Circumstance::AfterAPause => usual > 0 && turn.time >= 2 * usual,
            Circumstance::InTheOpening => piece < OPENING,
            Circumstance::LateInTheRound => turn.appeared.time >= LATE,
        };
        let bits = Circumstance::ALL.into_iter().enumerate();
        bits.map(|(bit, circumstance)| u32::from(holds(circumstance)) << bit)
            .sum()
    };
    (0..review.verdicts.len()).map(of_piece).collect()
}

/// How many times as often a habit's moves are in a circumstance as other moves. 0 unless that is worth naming.
fn lift(bit: usize, fault: Fault, games: &[&SideFindings]) -> f32 {
    let examples = || games.iter().flat_map(|game| game.examples(fault));
    let times = examples()
        .filter(|example| example.circumstances >> bit & 1 == 1)
        .count();
    let share = times as f32 / examples().count() as f32;
    let pieces: u64 = games.iter().map(|game| game.pieces).sum();
    let in_all: f32 = games
        .iter()
        .map(|game| game.circumstances[bit] as f32)
        .sum();
    let by_chance = match Circumstance::ALL[bit] {
        Circumstance::Slip(_) => 1.0 / 3.0,
        _ => in_all / pieces as f32,
    };
    let lift = share / by_chance;
    if times >= FEWEST_MOVES && share >= LEAST_SHARE && lift >= TIMES_AS_OFTEN {
        lift
    } else {
        0.0
    }
}

/// The piece and the one other circumstance that stand out most. Each must hold in the odd games, and in the even ones.
pub fn when(fault: Fault, games: &[&SideFindings]) -> Option<When> {
    let halves = [0, 1].map(|first| Vec::from_iter(games.iter().copied().skip(first).step_by(2)));
    let strongest = |is_a_piece: bool| {
        let bits = (0..Circumstance::ALL.len()).filter(|&bit| {
            let circumstance = Circumstance::ALL[bit];
            matches!(circumstance, Circumstance::Piece(_)) == is_a_piece
                && circumstance.is_news_about(fault)
        });
        let lifts = bits.map(|bit| {
            (
                bit,
                lift(bit, fault, &halves[0]).min(lift(bit, fault, &halves[1])),
            )
        });
        let (bit, _) = lifts
            .filter(|&(_, lift)| lift > 0.0)
            .max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(bit)
    };
    let in_all = |bits: &[usize]| {
        let is_in =
            |example: &&Example| bits.iter().all(|bit| example.circumstances >> bit & 1 == 1);
        let examples = games.iter().flat_map(|game| game.examples(fault));
        let costs = Vec::from_iter(examples.filter(is_in).map(|example| example.rows));
        (!bits.is_empty() && costs.len() >= 2 * FEWEST_MOVES).then(|| When {
            circumstances: bits.iter().map(|&bit| Circumstance::ALL[bit]).collect(),
            times: costs.len(),
            rows_each: costs.iter().sum::<f32>() / costs.len() as f32,
        })
    };
    let bits = Vec::from_iter([true, false].into_iter().filter_map(strongest));
    in_all(&bits).or_else(|| in_all(bits.get(1..)?))
}
