//! The two-minute lesson: hard drop, the ghost, hold and a T-spin, each by doing it.

use super::queue::position;
use super::{Day, Exercise, State, Training};
use crate::block::{Block, Kind};
use crate::game::{Action, Lock, Spin, Start, Tile, Well};
use crate::play::finesse::Steering;
use crate::position::{Board, Movement, Spot, each_spot};
use crate::words::{Lang, Text};

/// A step is done when a piece clears all the rows that it can.
#[derive(Clone, Copy)]
pub struct Step {
    task: Text<'static>,
    board: &'static [&'static str],
    pieces: &'static str,
    rows: u32,
    actions: &'static [Action],
}

pub const STEPS: [Step; 5] = [
    Step {
        task: Text::LessonDrop,
        board: &["####..####", "####..####"],
        pieces: "OTSZJL",
        rows: 2,
        actions: &[Action::HardDrop],
    },
    Step {
        task: Text::LessonGhost,
        board: &["......####", "....######"],
        pieces: "ISZTJL",
        rows: 1,
        actions: &[Action::Left, Action::Right, Action::HardDrop],
    },
    Step {
        task: Text::LessonHold,
        board: &["#########."; 4],
        pieces: "SITZJL",
        rows: 4,
        actions: &[Action::Hold, Action::Turn, Action::Right, Action::HardDrop],
    },
    Step {
        task: Text::LessonSpin,
        board: &["####......", "###...####", "####.#####"],
        pieces: "TOSZJL",
        rows: 2,
        actions: &[Action::Turn, Action::Down, Action::HardDrop],
    },
    Step {
        task: Text::LessonSpinAgain,
        board: &["......####", "####...###", "#####.####"],
        pieces: "TOSZJL",
        rows: 2,
        actions: &[
            Action::Right,
            Action::TurnBack,
            Action::Down,
            Action::HardDrop,
        ],
    },
];

pub struct FirstStep {
    step: Step,
    state: State,
}

impl FirstStep {
    pub fn new(step: Step) -> FirstStep {
        FirstStep {
            step,
            state: State::Going,
        }
    }

    fn position(&self) -> Start {
        let tile = |mark| if mark == '#' { Tile::Grey } else { Tile::Empty };
        let board = self
            .step
            .board
            .iter()
            .map(|row| row.chars().map(tile).collect());
        let pieces: Vec<Kind> = self
            .step
            .pieces
            .chars()
            .filter_map(Kind::from_letter)
            .collect();
        position(board.collect(), &pieces, false)
    }
}

impl Exercise for FirstStep {
    fn start(&mut self, _: bool) -> Start {
        self.state = State::Going;
        self.position()
    }

    fn place(&mut self, _: &dyn Well, lock: &Lock, _: Option<Steering>) {
        self.state = if lock.lines() >= self.step.rows {
            State::Done
        } else {
            State::Missed
        };
    }

    fn state(&self) -> State {
        self.state
    }

    fn answer(&self) -> Vec<Block> {
        let start = self.position();
        let board = Board::of_rows(&start.board);
        let mut spots: Vec<Spot> = Vec::new();
        for piece in &start.pieces[..2] {
            each_spot(&board, piece.kind, Movement::SRS, &mut spots);
        }
        let is_it = |spot: &&Spot| {
            board.clone().lock(**spot) >= self.step.rows
                && (spot.kind != Kind::T || spot.spin == Spin::Full)
        };
        Vec::from_iter(spots.iter().find(is_it).map(|spot| spot.block()))
    }

    fn task(&self, lang: Lang) -> String {
        lang.text(self.step.task)
    }

    fn fault(&self, lang: Lang) -> String {
        lang.text(Text::LessonAgain)
    }

    fn record(&self, _: &mut Training, _: bool, _: Day) {}

    fn guidance(&self) -> f32 {
        1.0
    }

    fn actions(&self) -> &'static [Action] {
        self.step.actions
    }
}
