//! What a puzzle asks for, and the search that proves it can be done.

use super::queue;
use crate::block::Kind;
use crate::bot::columns::remove_rows;
use crate::bot::search::{Board, Movement, Spot, each_spot};
use crate::bot::solver::{self, OutOfSteps};
use crate::game::{Spin, Start};
use crate::words::Text;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    SpinDouble,
    SpinTriple,
    Quad,
    Perfect,
    /// Any one of the holes that are there at the start. With a target, no more cells than that may stay covered.
    Uncover,
    /// Every piece clears a row.
    Combo,
    /// No piece makes a hole.
    Clean,
    /// So many of the waiting rows, before any rise.
    Cancel,
    /// To a height of no more than the target.
    Downstack,
    /// So many difficult clears, with no other between them.
    KeepChain,
    Send,
}

impl Task {
    /// Whether it takes all its pieces, and not at most so many.
    pub fn is_a_run(self) -> bool {
        matches!(self, Task::Combo | Task::Clean)
    }

    /// Whether fight.rs judges it.
    pub fn is_a_fight(self) -> bool {
        matches!(
            self,
            Task::Cancel | Task::Downstack | Task::KeepChain | Task::Send
        )
    }

    /// The piece that has to finish it.
    fn last_piece(self) -> Option<Kind> {
        match self {
            Task::SpinDouble | Task::SpinTriple => Some(Kind::T),
            Task::Quad => Some(Kind::I),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Goal {
    pub task: Task,
    pub pieces: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<u32>,
}

impl Goal {
    pub const MAX_PIECES: u32 = 5;

    pub fn text(self, board: &Board) -> Text<'static> {
        let pieces = self.pieces;
        let target = self.target.unwrap_or(0);
        match self.task {
            Task::SpinDouble => Text::GoalSpin { rows: 2, pieces },
            Task::SpinTriple => Text::GoalSpin { rows: 3, pieces },
            Task::Quad => Text::GoalQuad(pieces),
            Task::Perfect => Text::GoalPerfect(pieces),
            Task::Cancel => Text::GoalCancel(target, pieces),
            Task::Downstack => Text::GoalDownstack(target, pieces),
            Task::KeepChain => Text::GoalKeepChain(target, pieces),
            Task::Send => Text::GoalSend(target, pieces),
            Task::Uncover if board.holes().cells() == 1 => Text::GoalUncoverTheHole(pieces),
            Task::Uncover => Text::GoalUncoverAHole(pieces),
            Task::Combo => Text::GoalCombo(pieces),
            Task::Clean => Text::GoalClean(pieces),
        }
    }
}

/// A try at a goal. The search and the player are both judged by this.
#[derive(Clone, Copy)]
pub struct Attempt {
    task: Task,
    pieces_left: u32,
    most_covered: u32,
    board: Board,
    holes: Board,
    movement: Movement,
}

impl Attempt {
    pub fn new(goal: Goal, start: &Start) -> Attempt {
        let board = Board::of_rows(&start.board);
        Attempt {
            movement: Movement::of(&start.rule_set).without_half_turns(),
            task: goal.task,
            pieces_left: goal.pieces,
            most_covered: goal.target.unwrap_or(u32::MAX),
            board,
            holes: board.holes(),
        }
    }

    /// Whether the goal is met, once that is settled.
    pub fn place(&mut self, spot: Spot) -> Option<bool> {
        let cleared = self.board.lock_and_find_rows(spot);
        let lines = cleared.count_ones();
        let old_holes = self.holes.cells();
        remove_rows(&mut self.holes.0, cleared);
        self.pieces_left = self.pieces_left.saturating_sub(1);
        let is_last = self.pieces_left == 0;
        let is_met = match self.task {
            Task::SpinDouble => spot.spin == Spin::Full && lines >= 2,
            Task::SpinTriple => spot.spin == Spin::Full && lines >= 3,
            Task::Quad => lines >= 4,
            Task::Perfect => self.board.is_empty(),
            Task::Uncover => {
                let is_one_open =
                    self.holes.cells() < old_holes || !self.board.holes().holds(&self.holes);
                is_one_open && self.covered() <= self.most_covered
            }
            Task::Combo if lines == 0 => return Some(false),
            Task::Clean if !self.holes.holds(&self.board.holes()) => return Some(false),
            Task::Combo | Task::Clean => is_last,
            Task::Cancel | Task::Downstack | Task::KeepChain | Task::Send => false,
        };
        if self.task == Task::Clean {
            self.holes = self.board.holes();
        }
        (is_met || is_last).then_some(is_met)
    }

    pub fn covered(&self) -> u32 {
        self.board.holes().cells()
    }

    /// A line that meets the goal from here, with no half turn. Each place tried takes one of `steps`.
    pub fn solve(self, queue: &[Kind], steps: &mut u32) -> Result<Option<Vec<Spot>>, OutOfSteps> {
        if self.task == Task::Perfect {
            return Ok(solver::quick_clear(
                &self.board,
                queue,
                self.pieces_left as usize,
                self.movement,
            ));
        }
        let in_reach = &queue[..queue.len().min(self.pieces_left as usize + 1)];
        let last_piece = self.task.last_piece();
        if last_piece.is_some_and(|kind| !in_reach.contains(&kind)) {
            return Ok(None);
        }
        for (kind, rest) in queue::choices(in_reach) {
            if self.pieces_left == 1 && last_piece.is_some_and(|last| last != kind) {
                continue;
            }
            let mut spots = Vec::new();
            each_spot(&self.board, kind, self.movement, &mut spots);
            *steps = steps.checked_sub(spots.len() as u32).ok_or(OutOfSteps)?;
            if self.pieces_left > 1 {
                // The first line found is the one that is shown, so it should be a tidy one.
                spots.sort_by_cached_key(|&spot| self.untidiness(spot));
            }
            for spot in spots {
                if let Some(line) = self.solve_after(spot, &rest, steps)? {
                    return Ok(Some([vec![spot], line].concat()));
                }
            }
        }
        Ok(None)
    }

    /// The rest of a line that begins with `spot`.
    pub fn solve_after(
        mut self,
        spot: Spot,
        rest: &[Kind],
        steps: &mut u32,
    ) -> Result<Option<Vec<Spot>>, OutOfSteps> {
        match self.place(spot) {
            Some(is_met) => Ok(is_met.then(Vec::new)),
            None => self.solve(rest, steps),
        }
    }

    fn untidiness(&self, spot: Spot) -> u32 {
        let mut board = self.board;
        board.lock(spot);
        3 * board.holes().cells() + spot.top()
    }
}
