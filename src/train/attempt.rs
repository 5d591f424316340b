//! A try at a goal. The player and the search for a puzzle's answer are both judged by this.

use super::goal::{Goal, Task};
use crate::block::Kind;
use crate::bot::solver::{self, OutOfSteps};
use crate::game::{Lock, Spin, Well};
use crate::position::{Board, Movement, Spot, each_spot, queue};
use crate::words::Text;

#[derive(Clone, Copy)]
pub struct Attempt {
    goal: Goal,
    movement: Movement,
    pub pieces: u32,
    board: Board,
    /// Those that were there at the start.
    holes: Board,
    waiting: u32,
    /// The rows cancelled or sent, the difficult clears or the height: whichever a fight is about.
    pub figure: u32,
    /// Why it can no longer be done.
    failure: Option<Text<'static>>,
}

fn waiting(well: &dyn Well) -> u32 {
    well.waiting_count().min(1000) as u32
}

/// With any garbage that still waits.
fn height(well: &dyn Well) -> u32 {
    Board::<10>::of(well).height() as u32 + waiting(well)
}

impl Attempt {
    pub fn new(goal: Goal, well: &dyn Well) -> Attempt {
        let board = Board::of(well);
        Attempt {
            goal,
            movement: Movement::of(well.rule_set()).without_half_turns(),
            pieces: 0,
            board,
            holes: board.holes(),
            waiting: waiting(well),
            figure: if goal.task == Task::Downstack {
                height(well)
            } else {
                0
            },
            failure: None,
        }
    }

    /// Whether the goal is met, once that is settled. `well` is as the lock left it.
    pub fn follow(&mut self, well: &dyn Well, lock: &Lock) -> Option<bool> {
        let gone = self.waiting.saturating_sub(waiting(well));
        self.waiting = waiting(well);
        match (self.goal.task, lock.lines(), lock.reward.chain) {
            (Task::Cancel, 0, _) if gone > 0 => self.failure = Some(Text::MissLetItRise),
            (Task::Cancel, ..) => self.figure += gone,
            (Task::KeepChain, 1.., 0) => self.failure = Some(Text::MissBrokeTheChain),
            (Task::KeepChain, 1.., _) => self.figure += 1,
            (Task::Downstack, ..) => self.figure = height(well),
            (Task::Send, ..) => self.figure += lock.reward.attack(),
            _ => {}
        }
        if well.is_over() && self.goal.task.is_a_fight() {
            self.failure = Some(Text::MissToppedOut);
        }
        self.place(Spot::of(lock.block, lock.spin))
    }

    fn place(&mut self, spot: Spot) -> Option<bool> {
        let cleared = self.board.lock_and_find_rows(spot);
        let lines = cleared.count_ones();
        let old_holes = self.holes.cells();
        self.holes = self.holes.after_clearing(cleared);
        self.pieces += 1;
        let is_last = self.pieces >= self.goal.pieces;
        let target = self.goal.target;
        let is_met = match self.goal.task {
            _ if self.failure.is_some() => return Some(false),
            Task::SpinDouble => spot.spin == Spin::Full && lines >= 2,
            Task::SpinTriple => spot.spin == Spin::Full && lines >= 3,
            Task::Quad => lines >= 4,
            Task::Perfect => self.board.is_empty(),
            Task::Uncover => {
                let is_one_open =
                    self.holes.cells() < old_holes || !self.board.holes().holds(&self.holes);
                is_one_open && self.board.holes().cells() <= target.unwrap_or(u32::MAX)
            }
            Task::Combo if lines == 0 => return Some(false),
            Task::Clean if !self.holes.holds(&self.board.holes()) => return Some(false),
            Task::Combo | Task::Clean => is_last,
            Task::Downstack => self.figure <= target.unwrap_or(0),
            Task::Cancel | Task::KeepChain | Task::Send => self.figure >= target.unwrap_or(0),
        };
        if self.goal.task == Task::Clean {
            self.holes = self.board.holes();
        }
        (is_met || is_last).then_some(is_met)
    }

    /// A fight's figure, such that more is better. `None` once the line has failed.
    pub fn merit(&self) -> Option<i32> {
        let sign = if self.goal.task == Task::Downstack {
            -1
        } else {
            1
        };
        self.failure.is_none().then_some(sign * self.figure as i32)
    }

    pub fn why_it_missed(&self) -> Text<'static> {
        self.failure.unwrap_or(match self.goal.task {
            Task::Cancel => Text::MissCancelled(self.figure),
            Task::Downstack => Text::MissStillAt(self.figure),
            Task::KeepChain => Text::MissDifficultClears(self.figure),
            Task::Send => Text::MissSent(self.figure),
            Task::Combo => Text::MissClearedNothing,
            Task::Clean => Text::MissMadeAHole,
            Task::Uncover => Text::MissStillCovered(self.board.holes().cells()),
            _ => Text::MissOutOfPieces,
        })
    }

    /// A line that meets the goal from here, with no half turn. Each place tried takes one of `steps`.
    pub fn solve(self, queue: &[Kind], steps: &mut u32) -> Result<Option<Vec<Spot>>, OutOfSteps> {
        let pieces_left = self.goal.pieces - self.pieces;
        if self.goal.task == Task::Perfect {
            return Ok(solver::quick_clear(
                &self.board,
                queue,
                pieces_left as usize,
                self.movement,
            ));
        }
        let in_reach = &queue[..queue.len().min(pieces_left as usize + 1)];
        let last_piece = self.goal.task.last_piece();
        if last_piece.is_some_and(|kind| !in_reach.contains(&kind)) {
            return Ok(None);
        }
        for (kind, rest) in queue::choices(in_reach) {
            if pieces_left == 1 && last_piece.is_some_and(|last| last != kind) {
                continue;
            }
            let mut spots = Vec::new();
            each_spot(&self.board, kind, self.movement, &mut spots);
            *steps = steps.checked_sub(spots.len() as u32).ok_or(OutOfSteps)?;
            if pieces_left > 1 {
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
