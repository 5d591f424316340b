//! Puzzles from a reviewed game's mistakes.

use super::goal::Task;
use super::puzzle::Puzzle;
use crate::coach::{Fault, Reason, Review};
use crate::game::{Start, Streak};
use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// A puzzle that may be there.
struct Lead {
    piece: usize,
    fault: Fault,
    /// It starts from what the move left.
    is_after: bool,
    task: Task,
    pieces: RangeInclusive<u32>,
}

pub struct Harvest {
    /// The next to try is last.
    leads: Vec<Lead>,
}

/// The tasks that would have avoided a mistake, the most telling first.
fn tasks(reason: Reason, fault: Fault) -> Vec<(Task, RangeInclusive<u32>)> {
    let spin = (Task::SpinDouble, 1..=3);
    let quad = (Task::Quad, 1..=3);
    let clean = (Task::Clean, 2..=5);
    let combo = (Task::Combo, 2..=5);
    match fault {
        Fault::MissedSpins if reason == Reason::MissesSpin(3) => vec![(Task::SpinTriple, 1..=1)],
        Fault::MissedSpins => vec![spin],
        Fault::MissedPerfects => vec![(Task::Perfect, 1..=3)],
        Fault::BlockedWells => vec![quad, clean],
        Fault::MissedClears | Fault::BrokenStreaks => vec![quad, combo, spin],
        Fault::Holes | Fault::AwkwardStack | Fault::Towers | Fault::ToppingOut => {
            vec![clean, (Task::SpinDouble, 1..=2)]
        }
    }
}

impl Harvest {
    /// Puzzles are played in `modern`, so a well of another width leaves none.
    pub fn new(review: &Review) -> Harvest {
        let mut pieces: Vec<usize> = (0..review.verdicts.len()).collect();
        pieces.retain(|&piece| review.turns[piece].before.rules().width == 10);
        pieces.sort_by_key(|&piece| Reverse(review.verdicts[piece].grade));
        let mut leads = Vec::new();
        for piece in pieces {
            let reason = review.verdicts[piece].reason;
            let Some(fault) = reason.fault() else {
                continue;
            };
            let lead = |is_after, (task, pieces)| Lead {
                piece,
                fault,
                is_after,
                task,
                pieces,
            };
            leads.extend(
                tasks(reason, fault)
                    .into_iter()
                    .map(|task| lead(false, task)),
            );
            if matches!(fault, Fault::Holes | Fault::BlockedWells) && piece + 1 < review.turns.len()
            {
                leads.push(lead(true, (Task::Uncover, 1..=3)));
            }
        }
        leads.reverse();
        Harvest { leads }
    }

    pub fn is_done(&self) -> bool {
        self.leads.is_empty()
    }

    /// Tries one lead, which takes a few milliseconds. A mistake leaves one puzzle at most.
    pub fn step(&mut self, review: &Review) -> Option<Puzzle> {
        let lead = self.leads.pop()?;
        let well = &review.turns[lead.piece + usize::from(lead.is_after)].before;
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
        let mut puzzle = Puzzle::pose(&start, lead.task, lead.pieces)?;
        puzzle.fault = Some(lead.fault);
        self.leads.retain(|other| other.piece != lead.piece);
        Some(puzzle)
    }
}
