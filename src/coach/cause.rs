//! Why a round was lost.

use super::praise::SPIKE;
use super::{Fault, Grade, Review};
use crate::position::{Field, garbage_rows};
use crate::words::{Lang, Text};
use std::ops::Range;

/// A loss is traced back no further than three bags.
const LAST_PIECES: usize = 21;
/// The attacks that arrive within so many pieces are one spike.
const SPIKE_PIECES: usize = 3;
/// A spike this large is the cause, whatever the player did about it.
const GREAT_SPIKE: u32 = 12;
/// So many cells over the garbage's top hole take too long to clear.
const DEEP_COVER: u32 = 3;
/// A stack is safe up to this height, in a well of 20.
const SAFE_HEIGHT: f32 = 10.0;

/// Pieces count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// So many rows arrived from one piece to another.
    Spike {
        rows: u32,
        first: usize,
        last: usize,
    },
    /// So many cells lay on the top hole of the garbage.
    BuriedGarbage {
        cells: u32,
        piece: usize,
    },
    Misdrop {
        piece: usize,
    },
    Uncancelled {
        rows: u32,
        piece: usize,
    },
    /// Over the last pieces, so many rows arrived and so many were cleared.
    Outpaced {
        pieces: usize,
        arrived: u32,
        cleared: u32,
    },
}

pub struct Loss {
    pub cause: Cause,
    /// The fault from which it went wrong.
    pub piece: Option<usize>,
}

impl Loss {
    /// The pieces that its sentences name, in that order.
    pub fn named_pieces(&self) -> Vec<usize> {
        let mut pieces = self.cause.pieces();
        pieces.extend(self.other_fault());
        pieces
    }

    /// The fault from which it went wrong, if the cause does not name it.
    pub fn other_fault(&self) -> Option<usize> {
        self.piece
            .filter(|piece| !self.cause.pieces().contains(piece))
    }
}

impl Cause {
    fn pieces(self) -> Vec<usize> {
        match self {
            Cause::Spike { first, last, .. } if first < last => vec![first, last],
            Cause::Spike { first: piece, .. }
            | Cause::BuriedGarbage { piece, .. }
            | Cause::Misdrop { piece }
            | Cause::Uncancelled { piece, .. } => vec![piece],
            Cause::Outpaced { .. } => Vec::new(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Cause::Spike { .. } => "spike",
            Cause::BuriedGarbage { .. } => "buried_garbage",
            Cause::Misdrop { .. } => "misdrop",
            Cause::Uncancelled { .. } => "uncancelled",
            Cause::Outpaced { .. } => "outpaced",
        }
    }

    pub fn say(self, lang: Lang) -> String {
        lang.text(match self {
            Cause::Spike { rows, first, last } if first == last => {
                Text::LostToSpikeAt(rows, first + 1)
            }
            Cause::Spike { rows, first, last } => Text::LostToSpike(rows, first + 1, last + 1),
            Cause::BuriedGarbage { cells, piece } => Text::LostBuried(cells, piece + 1),
            Cause::Misdrop { piece } => Text::LostToMisdrop(piece + 1),
            Cause::Uncancelled { rows, piece } => Text::LostUncancelled(rows, piece + 1),
            Cause::Outpaced {
                pieces,
                arrived: 0,
                cleared,
            } => Text::LostByStacking(pieces, cleared),
            Cause::Outpaced {
                pieces,
                arrived,
                cleared,
            } => Text::LostOutpaced(pieces, arrived, cleared),
        })
    }
}

impl Review {
    /// `None` unless the game was lost, and every piece is judged.
    pub fn loss(&self) -> Option<Loss> {
        if !self.is_done() || !self.turns.last()?.lost {
            return None;
        }
        let ending = self.ending();
        let spike = self.largest_spike(ending.clone());
        let spike_of = |least: u32| {
            spike.filter(|spike| matches!(*spike, Cause::Spike { rows, .. } if rows >= least))
        };
        // Beside a great spike, a small fault did not lose the round.
        let least_grade = match spike_of(GREAT_SPIKE) {
            Some(_) => Grade::Mistake,
            None => Grade::Inaccuracy,
        };
        let faults = ending
            .clone()
            .filter(|&piece| self.verdicts[piece].grade >= least_grade);
        // The last piece tops out because of what went before, so any earlier mistake comes first.
        let weight = |&piece: &usize| match self.verdicts[piece].reason.fault() {
            Some(Fault::ToppingOut) => 2.0,
            _ => self.verdicts[piece].cost,
        };
        let piece = faults.max_by(|one, other| weight(one).total_cmp(&weight(other)));
        let cause = spike_of(GREAT_SPIKE)
            .or_else(|| self.own_doing(piece?))
            .or(spike_of(SPIKE))
            .or_else(|| self.buried(ending.end - 1))
            .unwrap_or(Cause::Outpaced {
                pieces: ending.len(),
                arrived: ending.clone().map(|piece| self.arrived(piece)).sum(),
                cleared: self.turns[ending]
                    .iter()
                    .map(|turn| turn.lock.lines())
                    .sum(),
            });
        Some(Loss { cause, piece })
    }

    /// The pieces since the stack was last safe.
    fn ending(&self) -> Range<usize> {
        let count = self.turns.len();
        let earliest = count.saturating_sub(LAST_PIECES);
        let was_safe = |&piece: &usize| self.aftermaths[piece].own.load.height <= SAFE_HEIGHT;
        (earliest..count).rfind(was_safe).unwrap_or(earliest)..count
    }

    /// The rows of garbage that came while a piece fell.
    pub fn arrived(&self, piece: usize) -> u32 {
        let lock = self.turns[piece].lock;
        let cancelled = lock.reward.attack().saturating_sub(lock.rows_sent());
        let waited = self.turns[piece]
            .before
            .waiting_count()
            .min(u32::MAX.into()) as u32;
        (self.aftermaths[piece].own.waiting + self.risen(piece) + cancelled).saturating_sub(waited)
    }

    fn largest_spike(&self, ending: Range<usize>) -> Option<Cause> {
        let arrivals = Vec::from_iter(
            ending
                .map(|piece| (piece, self.arrived(piece)))
                .filter(|&(_, rows)| rows > 0),
        );
        let spike_from = |start: usize| {
            let first = arrivals[start].0;
            let within = arrivals[start..]
                .iter()
                .take_while(|(piece, _)| *piece < first + SPIKE_PIECES);
            within.fold((0, first, first), |(sum, ..), &(piece, rows)| {
                (sum + rows, first, piece)
            })
        };
        let (rows, first, last) = (0..arrivals.len()).map(spike_from).max()?;
        Some(Cause::Spike { rows, first, last })
    }

    /// The cause that a fault stands for, if any does.
    fn own_doing(&self, piece: usize) -> Option<Cause> {
        let verdict = &self.verdicts[piece];
        let best = verdict.better.first()?;
        let is_a_mistake = verdict.grade >= Grade::Mistake;
        let rows = self.risen(piece);
        let (_, cleared) = Field::of(&*self.turns[piece].before).with(best.placement.block);
        let had_waited = !self.turns[piece].before.waiting().is_empty();
        if is_a_mistake && verdict.is_misdrop {
            Some(Cause::Misdrop { piece })
        } else if rows >= 2 && had_waited && cleared != 0 {
            Some(Cause::Uncancelled { rows, piece })
        } else if is_a_mistake && verdict.reason.fault() == Some(Fault::CoveredGarbage) {
            self.buried((piece + 1).min(self.turns.len() - 1))
        } else {
            None
        }
    }

    /// As this piece appeared.
    fn buried(&self, piece: usize) -> Option<Cause> {
        let well = &*self.turns[piece].before;
        let top_row = garbage_rows(well).checked_ilog2()?;
        let field = Field::of(well);
        let with_the_hole = field
            .columns()
            .iter()
            .filter(|&column| column >> top_row & 1 == 0);
        let cells = with_the_hole
            .map(|column| (column >> top_row).count_ones())
            .min()?;
        (cells >= DEEP_COVER).then_some(Cause::BuriedGarbage { cells, piece })
    }
}
