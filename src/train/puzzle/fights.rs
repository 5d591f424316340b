//! Posing a puzzle whose goal is to do as well as the coach's line.

use super::{HIGHEST, Puzzle};
use crate::bot::{Aim, Planner};
use crate::coach::better_line;
use crate::game::{Event, Start, Well};
use crate::play::Mode;
use crate::position::{Placement, keys};
use crate::train::attempt::Attempt;
use crate::train::goal::{Goal, Task};
use crate::train::queue::well_at;

/// A longer line is too much to find.
const LONGEST: usize = 4;
/// The idea must be worth so many rows more than the natural moves.
const CLEAR_LEAD: i32 = 2;
/// There is no safety to get down to from lower than this.
const UNSAFE_HEIGHT: i32 = 11;

/// After each piece of a line. `next` gives each move, from the well and its place in the line.
fn steps_of(
    start: &dyn Well,
    mut attempt: Attempt,
    pieces: usize,
    next: impl Fn(&dyn Well, usize) -> Option<Placement>,
) -> Vec<Attempt> {
    let mut well = start.duplicate();
    let mut each = Vec::new();
    while let Some(placement) =
        next(&*well, each.len()).filter(|_| each.len() < pieces && !well.is_over())
    {
        well = placement.made_in(&*well);
        let Some(lock) = well.events().iter().find_map(Event::lock) else {
            break;
        };
        attempt.follow(&*well, &lock);
        each.push(attempt);
    }
    each
}

fn best_merit(steps: &[Attempt]) -> Option<i32> {
    steps.iter().map_while(Attempt::merit).max()
}

impl Puzzle {
    /// `None` unless the line from `better` does clearly more than a tidy stacker's, and than any from the move that was `played`.
    pub fn pose_fight(
        start: &Start,
        mode: Mode,
        task: Task,
        better: Placement,
        played: Placement,
        shortest: u32,
    ) -> Option<Puzzle> {
        let well = well_at(start);
        let mut goal = Goal {
            task,
            pieces: 0,
            target: None,
        };
        let attempt = Attempt::new(goal, &*well);
        let before = attempt.merit()?;
        let least = match task {
            Task::Cancel => 2,
            Task::Downstack if before <= -UNSAFE_HEIGHT => before + 3,
            Task::KeepChain if start.streak.chain > 0 => 1,
            Task::Send => 4,
            _ => return None,
        };
        if start.board.len() > HIGHEST || well.is_over() {
            return None;
        }
        let line_from = |first| {
            Vec::from_iter(
                better_line(&*well, mode, first)
                    .iter()
                    .filter_map(|step| step.placement),
            )
        };
        let along = |line: &[Placement], pieces| {
            steps_of(&*well, attempt, pieces, |_, place| line.get(place).copied())
        };
        let mut line = line_from(better);
        line.truncate(LONGEST);
        let ours = along(&line, line.len());
        let most = best_merit(&ours).filter(|&most| most >= least)?;
        let end = *ours.iter().find(|step| step.merit() == Some(most))?;
        line.truncate(end.pieces as usize);

        let tidy = steps_of(&*well, attempt, line.len(), |well, _| {
            Planner::new(well, Aim::Clean, 0, 0).choice()
        });
        let lead = |other: &[Attempt]| most.saturating_sub(best_merit(other).unwrap_or(before));
        let clear_lead = if matches!(task, Task::KeepChain | Task::Cancel) {
            1
        } else {
            CLEAR_LEAD
        };
        if end.pieces < shortest
            || lead(&tidy) < clear_lead
            || lead(&along(&line_from(played), line.len())) < clear_lead
        {
            return None;
        }
        goal.pieces = end.pieces;
        goal.target = Some(end.figure);
        Puzzle::proved(start.clone(), goal, keys::moves_for(&*well, line))
    }
}
