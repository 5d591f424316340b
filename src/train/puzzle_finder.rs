//! Puzzles from a reviewed game's mistakes.

use super::goal::Task;
use super::puzzle::Puzzle;
use crate::block::Kind;
use crate::coach::{Fault, Reason, Review};
use crate::game::{Start, Streak};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// A puzzle that may be there.
struct Candidate {
    piece: usize,
    fault: Fault,
    /// It starts from what the move left.
    is_after: bool,
    task: Task,
    pieces: RangeInclusive<u32>,
}

pub struct PuzzleFinder {
    /// The next to try is last.
    candidates: Vec<Candidate>,
}

/// The tasks that would have avoided a mistake, the most telling first.
fn tasks(reason: Reason, fault: Fault) -> Vec<(Task, RangeInclusive<u32>)> {
    let spin = (Task::SpinDouble, 1..=3);
    let quad = (Task::Quad, 1..=3);
    let clean = (Task::Clean, 2..=5);
    let combo = (Task::Combo, 2..=5);
    match fault {
        Fault::MissedSpins if reason == Reason::MissesSpin(Kind::T, 3) => {
            vec![(Task::SpinTriple, 1..=1)]
        }
        Fault::MissedSpins => vec![spin],
        Fault::MissedPerfects => vec![(Task::Perfect, 1..=3)],
        Fault::BlockedWells => vec![quad, clean],
        Fault::MissedClears | Fault::BrokenStreaks | Fault::Tanking | Fault::WastedPieces => {
            vec![quad, combo, spin]
        }
        Fault::Holes
        | Fault::CoveredGarbage
        | Fault::AwkwardStack
        | Fault::Towers
        | Fault::ToppingOut => {
            vec![clean, (Task::SpinDouble, 1..=2)]
        }
    }
}

impl PuzzleFinder {
    /// Puzzles are played in `modern`, so a well of another width leaves none.
    pub fn new(review: &Review) -> PuzzleFinder {
        let mut pieces: Vec<usize> = (0..review.verdicts.len()).collect();
        pieces.retain(|&piece| review.turns[piece].before.rules().width == 10);
        pieces.sort_by_key(|&piece| Reverse(review.verdicts[piece].grade));
        let mut candidates = Vec::new();
        for piece in pieces {
            let reason = review.verdicts[piece].reason;
            let Some(fault) = reason.fault() else {
                continue;
            };
            let candidate = |is_after, (task, pieces)| Candidate {
                piece,
                fault,
                is_after,
                task,
                pieces,
            };
            candidates.extend(
                tasks(reason, fault)
                    .into_iter()
                    .map(|task| candidate(false, task)),
            );
            if matches!(fault, Fault::Holes | Fault::BlockedWells) && piece + 1 < review.turns.len()
            {
                candidates.push(candidate(true, (Task::Uncover, 1..=3)));
            }
        }
        candidates.reverse();
        PuzzleFinder { candidates }
    }

    pub fn is_done(&self) -> bool {
        self.candidates.is_empty()
    }

    /// Tries one candidate, which takes a few milliseconds. A mistake leaves one puzzle at most.
    pub fn step(&mut self, review: &Review) -> Option<Puzzle> {
        let candidate = self.candidates.pop()?;
        let well = &review.turns[candidate.piece + usize::from(candidate.is_after)].before;
        let start = Start {
            pieces: well
                .position()
                .pieces
                .iter()
                .map(|piece| piece.kind.into())
                .collect(),
            garbage: Vec::new(),
            streak: Streak::default(),
            ..well.position()
        };
        let mut puzzle = Puzzle::pose(&start, candidate.task, candidate.pieces)?;
        puzzle.fault = Some(candidate.fault);
        self.candidates
            .retain(|other| other.piece != candidate.piece);
        Some(puzzle)
    }
}
