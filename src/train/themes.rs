//! Puzzles made up by theme, for a player who has no mistakes to work on.

use super::goal::Task;
use super::puzzle::Puzzle;
use super::queue::{bags, position, well_at};
use crate::block::Kind;
use crate::bot::search::{PUZZLE_WEIGHTS, Search};
use crate::bot::solver::Solver;
use crate::bot::{Aim, Planner};
use crate::coach::Fault;
use crate::game::{Rng, Start, Well};
use crate::position::queue::without;
use crate::position::{Board, Conditions, Movement, Placement, Position, keys};
use crate::words::Text;

/// So many solved at the first try make the next ones a piece longer.
const A_LEVEL: u32 = 3;
const SOLVER_STEPS: u64 = 30_000;
const STACKER_NODES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub enum Theme {
    Spin,
    Dig,
    Combo,
    Perfect,
}

impl Theme {
    pub const ALL: [Theme; 4] = [Theme::Spin, Theme::Dig, Theme::Combo, Theme::Perfect];

    pub fn key(self) -> &'static str {
        match self {
            Theme::Spin => "spin",
            Theme::Dig => "dig",
            Theme::Combo => "combo",
            Theme::Perfect => "perfect",
        }
    }

    pub fn text(self) -> Text<'static> {
        match self {
            Theme::Spin => Text::ThemeSpin,
            Theme::Dig => Text::Dig,
            Theme::Combo => Text::ThemeCombo,
            Theme::Perfect => Text::ThemePerfect,
        }
    }

    /// `None` if no theme's puzzles are about that fault.
    pub fn against(fault: Fault) -> Option<Theme> {
        match fault {
            Fault::MissedSpins => Some(Theme::Spin),
            Fault::MissedPerfects => Some(Theme::Perfect),
            Fault::BrokenStreaks => Some(Theme::Combo),
            Fault::Holes | Fault::CoveredGarbage => Some(Theme::Dig),
            _ => None,
        }
    }

    /// The length of its puzzles, for a player with this run.
    pub fn pieces(self, run: u32) -> u32 {
        let (min, max) = match self {
            Theme::Spin | Theme::Dig => (1, 3),
            Theme::Combo | Theme::Perfect => (2, 5),
        };
        (min + run / A_LEVEL).min(max)
    }
}

pub struct PuzzleGenerator {
    pub theme: Theme,
    pieces: u32,
    rng: Rng,
    /// A bot's game, in which T-spins come up.
    game: Box<dyn Well>,
}

impl PuzzleGenerator {
    pub fn new(theme: Theme, run: u32, seed: u64) -> PuzzleGenerator {
        PuzzleGenerator {
            theme,
            pieces: theme.pieces(run),
            rng: Rng(seed),
            game: well_at(&Start {
                seed,
                level: 1,
                ..Start::default()
            }),
        }
    }

    /// Tries one position, which takes a few milliseconds.
    pub fn try_one(&mut self) -> Option<Puzzle> {
        let (start, task) = match self.theme {
            Theme::Spin => (self.next_in_game()?, Task::SpinDouble),
            Theme::Dig => (self.on_garbage()?, Task::Uncover),
            Theme::Combo => (self.in_a_combo_well(), Task::Combo),
            Theme::Perfect => (self.near_a_perfect_clear()?, Task::Perfect),
        };
        Puzzle::pose(&start, task, self.pieces..=self.pieces)
    }

    fn next_in_game(&mut self) -> Option<Start> {
        if self.game.top() < self.game.rules().height / 2 {
            *self = PuzzleGenerator {
                pieces: self.pieces,
                ..PuzzleGenerator::new(self.theme, 0, self.rng.next())
            };
        }
        let well = &*self.game;
        let options = keys::placements(well, 0);
        let spots = Vec::from_iter(options.iter().map(Placement::spot));
        let (position, queue) = Position::of(well);
        let search = Search::new(
            PUZZLE_WEIGHTS.clone(),
            Conditions::of(well),
            position,
            &queue,
            &spots,
            STACKER_NODES,
        );
        self.game = options[search.finished().best()?].made_in(well);
        Some(self.game.position())
    }

    /// One hole, under a few pieces that were put down without a thought for it.
    fn on_garbage(&mut self) -> Option<Start> {
        let mut garbage = Board([0b11; 10]);
        let hole = self.rng.pick(10);
        garbage.0[hole] = 0;
        let mut well = well_at(&position(garbage.tiles(), &bags(3, &mut self.rng), false));
        while Board::<10>::of(&*well).holes().is_empty() {
            let planner = Planner::new(&*well, Aim::Clean, 0, 0);
            let stacks = planner
                .options
                .iter()
                .filter(|option| !option.hold && option.block.cells().all(|(row, _)| row < 18));
            let choice = *stacks.take(1 + self.rng.pick(3)).last()?;
            well = choice.made_in(&*well);
            if Board::<10>::of(&*well).height() > 6 {
                return None;
            }
        }
        Some(well.position())
    }

    /// Four columns wide, with three cells left in it, so that each piece clears one row.
    fn in_a_combo_well(&mut self) -> Start {
        let mut board = Board([(1 << (self.pieces + 2)) - 1; 10]);
        let left = [0, 3, 6][self.rng.pick(3)];
        board.0[left..left + 4].fill(0);
        for _ in 0..3 {
            let column = &mut board.0[left + self.rng.pick(4)];
            *column = *column << 1 | 1;
        }
        position(board.tiles(), &bags(1, &mut self.rng), true)
    }

    fn near_a_perfect_clear(&mut self) -> Option<Start> {
        let mut queue: Vec<Kind> = bags(3, &mut self.rng);
        let mut board = Board::EMPTY;
        let mut solver = Solver::new(Movement::SRS, true, SOLVER_STEPS);
        let spots = solver.solution(&board, 4, &queue).ok()??;
        for &spot in &spots[..spots.len() - self.pieces as usize] {
            board.lock(spot);
            queue = without(&queue, spot.kind);
        }
        Some(position(board.tiles(), &queue, true))
    }
}
