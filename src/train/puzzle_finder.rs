//! Puzzles from a reviewed game's mistakes, the most costly first.

use super::goal::Task;
use super::puzzle::Puzzle;
use crate::block::Kind;
use crate::coach::{Fault, Grade, Reason, Review, Verdict, with_garbage_due};
use crate::jobs::Progress;

/// In rows.
const LEAST_COST: f32 = 2.0;
/// A puzzle is trivial for a player unless its first rating is this, and so much more for each piece a second.
const LEAST_RATING: f64 = 500.0;
const RATING_PER_PACE: f64 = 200.0;

/// The tasks that would have avoided a mistake, the most telling first.
fn tasks(reason: Reason) -> &'static [Task] {
    use Task::*;
    match reason.fault() {
        _ if reason == Reason::MissesSpin(Kind::T, 3) => &[SpinTriple, Send],
        Some(Fault::MissedPerfects) => &[Perfect],
        Some(Fault::MissedSpins | Fault::LateClears) => &[Cancel, Send, SpinDouble],
        Some(Fault::Tanking | Fault::ToppingOut) => &[Cancel, Downstack, Send],
        Some(Fault::BrokenStreaks) => &[KeepChain, Cancel, Send, Combo],
        Some(Fault::CoveredGarbage | Fault::MissedClears) => &[Cancel, Downstack, Send, Uncover],
        Some(Fault::BlockedWells | Fault::WastedPieces) => &[Cancel, Send, Quad],
        _ => &[Cancel, Send, Downstack, Uncover],
    }
}

/// One from each mistake that gives one, up to `most`. Puzzles are played in `modern`, so a well of another width
/// gives none.
pub async fn puzzles_in(review: &Review, most: usize, progress: &Progress) -> Vec<Puzzle> {
    let mut pieces = Vec::from_iter(0..review.verdicts.len());
    pieces.retain(|&piece| {
        let well = &review.turns[piece].before;
        let Verdict { grade, cost, .. } = review.verdicts[piece];
        // Under fire a smaller loss is worth a lesson too.
        let is_a_lesson = grade >= Grade::Mistake || cost >= LEAST_COST || well.waiting_count() > 0;
        well.rules().width == 10 && grade.is_fault() && is_a_lesson
    });
    let cost = |piece: usize| review.verdicts[piece].cost;
    pieces.sort_by(|&one, &other| cost(one).total_cmp(&cost(other)));
    let mut puzzles = Vec::new();
    while puzzles.len() < most
        && let Some(piece) = pieces.pop()
    {
        if let Some(fault) = review.fault_at(piece)
            && let Some(puzzle) =
                puzzle_at(review, piece, &review.verdicts[piece], fault, progress).await
        {
            puzzles.push(puzzle);
            // The moves next to it mostly miss the same idea.
            pieces.retain(|other| other.abs_diff(piece) > 2);
        }
    }
    puzzles
}

pub async fn puzzle_at(
    review: &Review,
    piece: usize,
    verdict: &Verdict,
    fault: Fault,
    progress: &Progress,
) -> Option<Puzzle> {
    let turn = &review.turns[piece];
    let least_rating = LEAST_RATING + RATING_PER_PACE * review.pace.unwrap_or(0.0);
    let is_modern = turn.before.rules().has_attack();
    let mut start = with_garbage_due(&*turn.before).position();
    start.pieces = start.pieces.iter().map(|piece| piece.kind.into()).collect();
    start.garbage.retain(|_| is_modern);
    for &task in tasks(verdict.reason) {
        progress.pause().await;
        // Garbage and a slot seldom wait for a second piece. Anything else in one piece is too easy.
        let is_urgent = matches!(task, Task::Cancel | Task::SpinDouble | Task::SpinTriple);
        let shortest = if is_urgent { 1 } else { 2 };
        let puzzle = match verdict.better.first() {
            Some(best) if task.is_a_fight() && is_modern => Puzzle::pose_fight(
                &start,
                review.mode,
                task,
                best.placement,
                turn.placement(),
                shortest,
            ),
            // The search for these knows nothing of garbage that rises.
            _ if task.is_a_fight() || !start.garbage.is_empty() => None,
            _ if task.is_a_run() => Puzzle::pose(&start, task, 3..=5),
            _ => Puzzle::pose(&start, task, shortest..=3),
        };
        if let Some(mut puzzle) = puzzle
            && f64::from(puzzle.first_rating()) >= least_rating
            && puzzle.agrees_with_the_coach(review.mode)
        {
            puzzle.fault = Some(fault);
            return Some(puzzle);
        }
    }
    None
}
