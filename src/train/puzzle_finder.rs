//! Puzzles from a reviewed game's mistakes, the dearest first.

use super::goal::Task;
use super::puzzle::Puzzle;
use crate::block::Kind;
use crate::coach::{Fault, Grade, Reason, Review, Verdict, with_garbage_due};
use crate::game::Start;

/// A puzzle that may be there.
struct Candidate {
    piece: usize,
    verdict: Verdict,
    fault: Fault,
    task: Task,
}

#[derive(Default)]
pub struct PuzzleFinder {
    /// The next to try is last.
    candidates: Vec<Candidate>,
}

/// The tasks that would have avoided a mistake, the most telling first.
fn tasks(reason: Reason) -> &'static [Task] {
    use Task::*;
    match reason.fault() {
        _ if reason == Reason::MissesSpin(Kind::T, 3) => &[SpinTriple, Send],
        Some(Fault::MissedPerfects) => &[Perfect],
        Some(Fault::MissedSpins) => &[Cancel, Send, SpinDouble],
        Some(Fault::Tanking | Fault::ToppingOut) => &[Cancel, Downstack, Send],
        Some(Fault::BrokenStreaks) => &[KeepChain, Cancel, Send, Combo],
        Some(Fault::CoveredGarbage | Fault::MissedClears) => &[Cancel, Downstack, Send, Uncover],
        Some(Fault::BlockedWells | Fault::WastedPieces) => &[Cancel, Send, Quad, Clean],
        Some(Fault::Holes) => &[Cancel, Send, Downstack, Uncover, Clean],
        _ => &[Cancel, Send, Downstack, Uncover],
    }
}

impl PuzzleFinder {
    /// Puzzles are played in `modern`, so a well of another width leaves none.
    pub fn new(review: &Review) -> PuzzleFinder {
        let mut pieces = Vec::from_iter(0..review.verdicts.len());
        pieces.retain(|&piece| {
            let well = &review.turns[piece].before;
            // Under fire a smaller loss is worth a lesson too.
            let least = if well.waiting_count() > 0 {
                Grade::Inaccuracy
            } else {
                Grade::Mistake
            };
            well.rules().width == 10 && review.verdicts[piece].grade >= least
        });
        pieces.sort_by(|&one, &other| {
            review.verdicts[one]
                .cost
                .total_cmp(&review.verdicts[other].cost)
        });
        let mut finder = PuzzleFinder::default();
        for piece in pieces {
            if let Some(fault) = review.fault_at(piece) {
                finder.add_move(piece, review.verdicts[piece].clone(), fault);
            }
        }
        finder
    }

    /// It is tried before those that were added earlier.
    pub fn add_move(&mut self, piece: usize, verdict: Verdict, fault: Fault) {
        let candidate = |&task| Candidate {
            piece,
            verdict: verdict.clone(),
            fault,
            task,
        };
        self.candidates
            .extend(tasks(verdict.reason).iter().rev().map(candidate));
    }

    pub fn is_done(&self) -> bool {
        self.candidates.is_empty()
    }

    /// Tries one candidate, which takes a few milliseconds. A mistake leaves one puzzle at most.
    pub fn step(&mut self, review: &Review) -> Option<Puzzle> {
        let Candidate {
            piece,
            verdict,
            fault,
            task,
        } = self.candidates.pop()?;
        let well = with_garbage_due(&*review.turns[piece].before);
        let position = well.position();
        let is_modern = well.rules().has_attack();
        let start = Start {
            pieces: position
                .pieces
                .iter()
                .map(|piece| piece.kind.into())
                .collect(),
            garbage: if is_modern {
                position.garbage.clone()
            } else {
                Vec::new()
            },
            ..position
        };
        // Garbage and a slot seldom wait for a second piece. Anything else in one piece is too easy.
        let is_urgent = matches!(task, Task::Cancel | Task::SpinDouble | Task::SpinTriple);
        let shortest = if is_urgent { 1 } else { 2 };
        let mut puzzle = match task {
            _ if task.is_a_fight() && is_modern => {
                let played = review.turns[piece].placement();
                Puzzle::pose_fight(
                    &start,
                    task,
                    verdict.better.first()?.placement,
                    played,
                    shortest,
                )?
            }
            // The search for these knows nothing of garbage that rises.
            _ if task.is_a_fight() || !start.garbage.is_empty() => return None,
            _ if task.is_a_run() => Puzzle::pose(&start, task, 3..=5)?,
            _ => Puzzle::pose(&start, task, shortest..=3)?,
        };

        puzzle.fault = Some(fault);
        // The moves next to it mostly miss the same idea.
        self.candidates
            .retain(|other| other.piece.abs_diff(piece) > 2);
        Some(puzzle)
    }
}
