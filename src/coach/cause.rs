//! Why a round was lost: the moment when danger rose and did not come back, and what raised it.

use super::gaps::cover;
use super::praise::SPIKE;
use super::{Fault, Grade, Reason, Review};
use crate::words::{Lang, Text};
use std::ops::Range;

/// The danger from which a player is in trouble, and under which they are safe.
const TROUBLE: f32 = 0.3;
const SAFETY: f32 = 0.1;
/// What raised the danger is looked for among this many pieces at least, and two bags at most.
const SHORTEST_RISE: usize = 4;
const LONGEST_RISE: usize = 14;
/// The attacks that arrive within so many pieces are one spike.
const SPIKE_PIECES: usize = 3;
/// So many cells over the garbage's top hole take too long to clear.
const DEEP_COVER: u32 = 3;

/// With fewer rows than this between what came and what was cleared, it was the player's own pieces that filled the well.
const OUTPACED_BY: u32 = 3;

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
    /// Any other mistake, which cost so many rows.
    Mistake {
        rows: f32,
        piece: usize,
    },
    /// While the danger rose, so many rows arrived and fewer were cleared.
    Outpaced {
        pieces: usize,
        arrived: u32,
        cleared: u32,
    },
}

pub struct Loss {
    pub cause: Cause,
    /// From this piece on, the player was in trouble.
    pub moment: usize,
    /// The most costly fault since the player was last safe. With none, nothing could have been done.
    pub piece: Option<usize>,
}

impl Loss {
    /// The pieces that its sentences name: those of the cause first.
    pub fn named_pieces(&self) -> Vec<usize> {
        let mut pieces = self.cause.pieces();
        pieces.extend(self.other_fault());
        pieces.extend(Some(self.moment).filter(|moment| !pieces.contains(moment)));
        pieces
    }

    /// The fault from which it went wrong, if the cause does not name it.
    pub fn other_fault(&self) -> Option<usize> {
        self.piece
            .filter(|piece| !self.cause.pieces().contains(piece))
    }

    pub fn say(&self, lang: Lang) -> String {
        let story = lang.text(Text::DangerStayed(&self.cause.say(lang), self.moment + 1));
        match self.piece {
            Some(_) => story,
            None => lang.text(Text::NothingCouldBeDone(&story)),
        }
    }
}

impl Cause {
    fn pieces(self) -> Vec<usize> {
        match self {
            Cause::Spike { first, last, .. } if first < last => vec![first, last],
            Cause::Spike { first: piece, .. }
            | Cause::BuriedGarbage { piece, .. }
            | Cause::Misdrop { piece }
            | Cause::Mistake { piece, .. }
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
            Cause::Mistake { .. } => "mistake",
            Cause::Outpaced { .. } => "outpaced",
        }
    }

    fn say(self, lang: Lang) -> String {
        lang.text(match self {
            Cause::Spike { rows, first, last } if first == last => {
                Text::LostToSpikeAt(rows, first + 1)
            }
            Cause::Spike { rows, first, last } => Text::LostToSpike(rows, first + 1, last + 1),
            Cause::BuriedGarbage { cells, piece } => Text::LostBuried(cells, piece + 1),
            Cause::Misdrop { piece } => Text::LostToMisdrop(piece + 1),
            Cause::Uncancelled { rows, piece } => Text::LostUncancelled(rows, piece + 1),
            Cause::Mistake { rows, piece } => {
                Text::LostToMistake(super::grade::in_tenths(rows), piece + 1)
            }
            Cause::Outpaced {
                pieces,
                arrived,
                cleared,
            } if arrived >= cleared + OUTPACED_BY => Text::LostOutpaced(pieces, arrived, cleared),
            Cause::Outpaced {
                pieces, cleared, ..
            } => Text::LostByStacking(pieces, cleared),
        })
    }
}

impl Review {
    /// `None` unless the game was lost, and every piece is judged.
    pub fn loss(&self) -> Option<Loss> {
        if !self.is_done() || !self.turns.last()?.lost {
            return None;
        }
        let rise = self.last_rise();
        let moment = rise.end - 1;
        let spike = self.largest_spike(rise.clone());
        let spike_rows = match spike {
            Some(Cause::Spike { rows, .. }) => rows,
            _ => 0,
        };
        // A spike and a mistake are both in rows, so the larger of them raised the danger more.
        let mistake = self.worst_fault(rise.clone(), Grade::Mistake);
        let is_larger =
            |&piece: &usize| spike_rows < SPIKE || self.verdicts[piece].cost >= spike_rows as f32;
        if let Some(piece) = mistake.filter(is_larger) {
            return Some(Loss {
                cause: self.own_doing(piece),
                moment,
                piece: Some(piece),
            });
        }
        let outpaced = Cause::Outpaced {
            pieces: rise.len(),
            arrived: rise.clone().map(|piece| self.arrived(piece)).sum(),
            cleared: self.turns[rise.clone()]
                .iter()
                .map(|turn| turn.lock.lines())
                .sum(),
        };
        let spike = spike.filter(|_| spike_rows >= SPIKE);
        // Beside a spike, a small fault did not lose the round.
        let least = if spike.is_some() {
            Grade::Mistake
        } else {
            Grade::Inaccuracy
        };
        Some(Loss {
            cause: spike.or_else(|| self.buried(moment)).unwrap_or(outpaced),
            moment,
            piece: self.worst_fault(rise.start..self.turns.len(), least),
        })
    }

    /// From the last piece that was safe, to the first after which the danger never fell below `TROUBLE`.
    fn last_rise(&self) -> Range<usize> {
        let last = self.turns.len() - 1;
        let moment = (0..last)
            .rfind(|&piece| self.danger(piece) < TROUBLE)
            .map_or(0, |piece| piece + 1);
        let end = moment + 1;
        let earliest = end.saturating_sub(LONGEST_RISE);
        let safe = (earliest..=end.saturating_sub(SHORTEST_RISE))
            .rfind(|&piece| self.danger(piece) < SAFETY);
        safe.unwrap_or(earliest)..end
    }

    fn worst_fault(&self, pieces: Range<usize>, least: Grade) -> Option<usize> {
        // The last piece tops out because of what went before, so any earlier mistake comes first.
        let weight = |piece: usize| {
            let verdict = &self.verdicts[piece];
            let is_the_root = verdict.grade >= Grade::Mistake && verdict.reason != Reason::EndsGame;
            (is_the_root, verdict.cost)
        };
        let faults = pieces.filter(|&piece| self.verdicts[piece].grade >= least);
        faults.reduce(|worst, piece| {
            if weight(piece) > weight(worst) {
                piece
            } else {
                worst
            }
        })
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

    fn largest_spike(&self, pieces: Range<usize>) -> Option<Cause> {
        let arrivals = pieces.map(|piece| (piece, self.arrived(piece)));
        let arrivals = Vec::from_iter(arrivals.filter(|&(_, rows)| rows > 0));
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

    /// The cause that a mistake stands for.
    fn own_doing(&self, piece: usize) -> Cause {
        let verdict = &self.verdicts[piece];
        let next = (piece + 1).min(self.turns.len() - 1);
        let named = match verdict.reason {
            _ if verdict.misdrop.is_some() => Some(Cause::Misdrop { piece }),
            Reason::Tanks(rows, _) => Some(Cause::Uncancelled { rows, piece }),
            reason if reason.fault() == Some(Fault::CoveredGarbage) => self.buried(next),
            _ => None,
        };
        named.unwrap_or(Cause::Mistake {
            rows: verdict.cost,
            piece,
        })
    }

    /// As this piece appeared.
    fn buried(&self, piece: usize) -> Option<Cause> {
        let cells = cover(&*self.turns[piece].before)?;
        (cells >= DEEP_COVER).then_some(Cause::BuriedGarbage { cells, piece })
    }
}
