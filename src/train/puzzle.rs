//! A position, a goal, and a line that is proved to meet it.

mod fights;
mod line;

use super::attempt::Attempt;
use super::goal::{Goal, Task};
use super::queue::well_at;
use super::{Day, Exercise, State, Theme, Training};
use crate::block::Block;
use crate::bot::clean;
use crate::bot::people::{self, USUAL_PACE};
use crate::coach::{Advice, Fault, Grade};
use crate::game::{Action, Event, Lock, Progress, Start, Well};
use crate::play::Mode;
use crate::play::finesse::Steering;
use crate::position::{Board, Movement, Placement, keys, queue};
use crate::words::{Lang, Text};
use std::ops::RangeInclusive;

/// A few milliseconds' work. A position that takes more is passed over.
const MAX_STEPS: u32 = 150_000;
/// So many of a clean stacker's first choices are the natural moves.
const NATURAL_MOVES: usize = 5;
/// A higher stack leaves no room to state the goal.
const HIGHEST: usize = 14;
/// The rating of a puzzle whose moves everybody makes, and what is added each time that they are 2.7 times less likely.
const EASIEST: i32 = 700;
const PER_SURPRISE: f32 = 100.0;
/// A player who is told the goal looks at moves that they would never make in a game.
const LEAST_CHANCE: f32 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub start: Start,
    pub goal: Goal,
    moves: Vec<Action>,
    /// Where those moves put each piece.
    solution: Vec<Block>,
    /// The mistake that it came from.
    pub fault: Option<Fault>,
}

impl Puzzle {
    /// `None` unless the real game, given these moves, meets the goal.
    fn proved(start: Start, goal: Goal, moves: Vec<Action>) -> Option<Puzzle> {
        let mut well = well_at(&start);
        let mut attempt = Attempt::new(goal, &*well);
        let mut solution = Vec::new();
        let is_met = moves.iter().find_map(|&action| {
            well.step(action);
            let lock = well.events().iter().find_map(Event::lock)?;
            solution.push(lock.block);
            attempt.follow(&*well, &lock)
        })?;
        is_met.then_some(Puzzle {
            start,
            goal,
            moves,
            solution,
            fault: None,
        })
    }

    /// A puzzle of so many pieces, if the task can be done here and most natural moves miss it.
    /// A run is made as long as it can be, and any other task as short.
    pub fn pose(start: &Start, task: Task, pieces: RangeInclusive<u32>) -> Option<Puzzle> {
        let well = well_at(start);
        if start.board.len() > HIGHEST || well.is_over() {
            return None;
        }
        let mut lengths: Vec<u32> = (1..=*pieces.end()).collect();
        if task.is_a_run() {
            lengths = pieces.clone().rev().collect();
        }
        let queue = well.pieces_in_view();
        let mut steps = MAX_STEPS;
        for length in lengths {
            let goal = Goal {
                task,
                pieces: length,
                target: (task == Task::Uncover)
                    .then(|| Board::<10>::of(&*well).holes().cells().saturating_sub(1)),
            };
            let attempt = Attempt::new(goal, &*well);
            if let Some(line) = attempt.solve(&queue, &mut steps).ok()? {
                if !pieces.contains(&length) || !is_hard_to_see(&*well, attempt) {
                    return None;
                }
                let moves = keys::play_spots(&mut *well.clone(), &line, Movement::SRS)?;
                let start = Start {
                    progress: Progress::default(),
                    ..well.position()
                };
                return Puzzle::proved(start, goal, moves);
            }
        }
        None
    }

    /// Each move of the answer, with the well as its piece appeared.
    fn turns(&self) -> Vec<(Box<dyn Well>, Placement)> {
        let mut well = well_at(&self.start);
        let mut before = well.duplicate();
        let mut turns = Vec::new();
        for &action in &self.moves {
            well.step(action);
            if let Some(Lock { block, spin, .. }) = well.events().iter().find_map(Event::lock) {
                let hold = block.kind != before.block().kind;
                turns.push((before, Placement { hold, block, spin }));
                before = well.duplicate();
            }
        }
        turns
    }

    /// Whether a review of a game in this mode would find no fault with the answer's first move.
    pub fn agrees_with_the_coach(&self, mode: Mode) -> bool {
        self.turns().first().is_some_and(|(well, placement)| {
            let charge = Advice::new(&**well, mode).charge(placement);
            !Grade::of(charge.cost, mode).is_fault()
        })
    }

    pub fn goal_text(&self) -> Text<'static> {
        self.goal.text(&Board::of_rows(&self.start.board))
    }

    /// How hard it looks before anyone has tried it, on the scale of `Training::rating`. It is harder the less likely
    /// a person would be to make its moves in a game.
    pub fn first_rating(&self) -> i32 {
        let mut surprise = 0.0;
        for (well, placement) in self.turns() {
            let chance = people::chance_of(&*well, &placement, USUAL_PACE);
            surprise -= libm::logf(chance.max(LEAST_CHANCE));
        }
        EASIEST + (PER_SURPRISE * surprise) as i32
    }

    /// `theme` is given if it was generated.
    pub fn exercise(self, theme: Option<Theme>) -> Box<dyn Exercise> {
        Box::new(Solving {
            attempt: Attempt::new(self.goal, &*well_at(&self.start)),
            puzzle: self,
            theme,
            placed: Vec::new(),
            is_met: None,
        })
    }
}

/// Whether most natural moves are proved to make the goal impossible.
fn is_hard_to_see(well: &dyn Well, attempt: Attempt) -> bool {
    let mut options = keys::placements(well, 0);
    options.retain(|option: &Placement| !option.block.is_tucked(|cell| well.is_blocked(cell)));
    let natural = clean::rank(well, &options, 0)
        .into_iter()
        .take(NATURAL_MOVES);
    let mut steps = MAX_STEPS;
    let misses = natural.filter(|(option, _)| {
        let rest = queue::without(&well.pieces_in_view(), option.block.kind);
        attempt.solve_after(option.spot(), &rest, &mut steps) == Ok(None)
    });
    2 * misses.count() > NATURAL_MOVES
}

struct Solving {
    puzzle: Puzzle,
    theme: Option<Theme>,
    attempt: Attempt,
    placed: Vec<Block>,
    is_met: Option<bool>,
}

impl Exercise for Solving {
    fn start(&mut self, _: bool) -> Start {
        self.attempt = Attempt::new(self.puzzle.goal, &*well_at(&self.puzzle.start));
        self.placed.clear();
        self.is_met = None;
        self.puzzle.start.clone()
    }

    fn place(&mut self, well: &dyn Well, lock: &Lock, _: Option<Steering>) {
        self.placed.push(lock.block);
        self.is_met = self.attempt.follow(well, lock);
    }

    fn state(&self) -> State {
        match self.is_met {
            None => State::Going,
            Some(true) => State::Done,
            Some(false) => State::Missed,
        }
    }

    fn answer(&self) -> Vec<Block> {
        let mut pairs = self.placed.iter().zip(&self.puzzle.solution);
        let is_on_the_line = pairs.all(|(placed, meant)| placed.cells().eq(meant.cells()));
        let next = self.puzzle.solution.get(self.placed.len());
        next.filter(|_| is_on_the_line)
            .copied()
            .into_iter()
            .collect()
    }

    fn task(&self, lang: Lang) -> String {
        lang.text(self.puzzle.goal_text())
    }

    fn fault(&self, lang: Lang) -> String {
        lang.text(self.attempt.why_it_missed())
    }

    fn record(&self, training: &mut Training, is_clean: bool, today: Day) {
        if let Some(theme) = self.theme {
            training.note_run(theme.key(), is_clean);
        }
        if !is_clean {
            training.add_puzzle(&self.puzzle, today);
        }
        training.rate(&self.puzzle, is_clean);
        training.schedule(&self.puzzle, is_clean, today);
    }

    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.puzzle)
    }
}
