//! A player's figures over some games.

use crate::game::Millis;
use crate::play::{Rank, Rates, Style};
use crate::store::Summary;
use crate::words::Text;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub matches: u32,
    pub rounds: u32,
    /// Of the rounds.
    pub wins: u32,
    /// Those that do not come out as their files say. They are in no other figure.
    pub rounds_left_out: u32,
    pub pieces: u64,
    pub attack: u64,
    pub dug: u64,
    pub ms: Millis,
    pub style: Style,
    /// The pieces that the coach has judged, and the sum of their accuracy.
    pub judged: u64,
    pub marks: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Pace,
    AttackAPiece,
    AttackAMinute,
    DugAPiece,
    Versus,
    Accuracy,
}

impl Figure {
    pub const ALL: [Figure; 6] = [
        Figure::Pace,
        Figure::AttackAPiece,
        Figure::AttackAMinute,
        Figure::DugAPiece,
        Figure::Versus,
        Figure::Accuracy,
    ];

    pub fn text(self) -> Text<'static> {
        match self {
            Figure::Pace => Text::PiecesPerSecond,
            Figure::AttackAPiece => Text::AttackPerPiece,
            Figure::AttackAMinute => Text::AttackPerMinute,
            Figure::DugAPiece => Text::DugPerPiece,
            Figure::Versus => Text::VersusScore,
            Figure::Accuracy => Text::AccuracyFigure,
        }
    }

    pub fn decimals(self) -> usize {
        match self {
            Figure::Pace | Figure::AttackAPiece | Figure::DugAPiece => 2,
            Figure::AttackAMinute | Figure::Versus | Figure::Accuracy => 1,
        }
    }

    /// Accuracy does not follow from the rates.
    fn in_rates(self, Rates { pps, apm, vs }: Rates) -> Option<f64> {
        Some(match self {
            Figure::Pace => pps,
            Figure::AttackAPiece => apm / 60.0 / pps,
            Figure::AttackAMinute => apm,
            Figure::DugAPiece => (vs / 100.0 - apm / 60.0) / pps,
            Figure::Versus => vs,
            Figure::Accuracy => return None,
        })
    }

    /// The rank whose average is nearest to this value.
    pub fn rank_like(self, value: f64) -> Option<Rank> {
        let gaps = Rank::all()
            .into_iter()
            .filter_map(|rank| Some((rank, (self.in_rates(rank.rates())? - value).abs())));
        gaps.min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(rank, _)| rank)
    }
}

impl Totals {
    /// `None` for a game with no attack.
    pub fn of_side(summary: &Summary, side: usize) -> Option<Totals> {
        let own = summary.sides.get(side)?;
        let fight = own.fight?;
        let none_counted = Totals {
            rounds_left_out: summary.rounds_left_out,
            ..Totals::default()
        };
        if fight.rounds == 0 {
            return Some(none_counted);
        }
        // Each round of ours is a file of its own, and the first stands for the match.
        let is_a_later_round = summary
            .round
            .is_some_and(|round| round.tally[0] + round.tally[1] > 1);
        Some(Totals {
            matches: u32::from(!is_a_later_round),
            rounds: fight.rounds,
            wins: fight.wins,
            pieces: own.pieces,
            attack: fight.attack,
            dug: fight.dug,
            style: fight.style,
            ms: if own.pieces > 0 { own.ms } else { 0 },
            ..none_counted
        })
    }

    pub fn plus(self, other: Totals) -> Totals {
        Totals {
            matches: self.matches + other.matches,
            rounds: self.rounds.saturating_add(other.rounds),
            wins: self.wins.saturating_add(other.wins),
            rounds_left_out: self.rounds_left_out.saturating_add(other.rounds_left_out),
            pieces: self.pieces.saturating_add(other.pieces),
            attack: self.attack.saturating_add(other.attack),
            dug: self.dug.saturating_add(other.dug),
            ms: self.ms.saturating_add(other.ms),
            style: self.style.plus(other.style),
            judged: self.judged.saturating_add(other.judged),
            marks: self.marks + other.marks,
        }
    }

    pub fn rates(&self) -> Rates {
        Rates::of(self.pieces, self.attack, self.dug, self.ms)
    }

    pub fn figure(&self, figure: Figure) -> Option<f64> {
        match figure {
            Figure::Accuracy => (self.judged > 0).then(|| self.marks / self.judged as f64),
            _ => figure.in_rates(self.rates()).filter(|_| self.pieces > 0),
        }
    }
}
