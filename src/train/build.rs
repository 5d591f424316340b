//! Openers and perfect clears: stages to fill, and perhaps then the whole well to empty.
//!
//! The plan is worked out afresh after each piece, so any order and any tiling that gets there is accepted.

use super::queue::{bags, position};
use super::{Day, Exercise, State, Training};
use crate::block::{Block, Kind};
use crate::bot::opening;
use crate::bot::solver::{self, OutOfSteps, Solver};
use crate::game::{self, Lock, Rng, Start, Well};
use crate::openers::{OPENERS, Stage};
use crate::play::finesse::Steering;
use crate::position::{Board, Movement, Spot, queue};
use crate::words::{Lang, Text};

/// About a millisecond's work, natively.
const STEPS_PER_FRAME: u64 = 6000;
/// The solver is given up on after some seconds.
const MAX_FRAMES: u32 = 600;
/// The outlines are gone after so many clean runs.
pub const RUNS_TO_LEARN: u32 = 4;
const BAGS: usize = 4;

#[derive(Clone)]
struct Position {
    tiles: game::Board,
    queue: Vec<Kind>,
    is_first_held: bool,
    stage: usize,
    /// Of the perfect clear, those that are left.
    rows: Option<u32>,
}

enum Plan {
    /// After so many frames.
    Unknown(u32),
    /// The places for this stage's pieces, or for the next piece of the perfect clear.
    Found(Vec<Spot>),
    Impossible,
}

pub struct Build {
    /// By its place in `OPENERS`, if this is one being learnt.
    opener: Option<usize>,
    /// What its progress is stored under.
    key: Option<String>,
    stages: Vec<Stage>,
    guidance: f32,
    solver: Solver,
    first: Position,
    /// The latest from which it is known to be possible.
    sound: Position,
    now: Position,
    plan: Plan,
    has_strayed: bool,
}

impl Build {
    fn new(stages: Vec<Stage>, first: Position) -> Build {
        Build {
            opener: None,
            key: None,
            stages,
            guidance: 0.0,
            solver: Solver::new(Movement::STANDARD, true, 0),
            sound: first.clone(),
            now: first.clone(),
            first,
            plan: Plan::Unknown(0),
            has_strayed: false,
        }
    }

    /// On random bags, plain or mirrored, which may turn out not to allow it.
    pub fn opener(number: usize, run: u32, rng: &mut Rng) -> Build {
        let opener = &OPENERS[number];
        let mut stages = opener.stages.clone();
        if rng.pick(2) == 0 {
            stages = stages.into_iter().map(Stage::mirrored).collect();
        }
        let first = Position {
            tiles: Vec::new(),
            queue: bags(BAGS, rng),
            is_first_held: false,
            stage: 0,
            rows: opener.perfect,
        };
        Build {
            opener: Some(number),
            key: Some(opener.key().into()),
            guidance: 1.0 - run.min(RUNS_TO_LEARN) as f32 / RUNS_TO_LEARN as f32,
            ..Build::new(stages, first)
        }
    }

    /// The same opener on the same bags, mirrored.
    pub fn other_side(&self) -> Option<Build> {
        let stages = self.stages.iter().copied().map(Stage::mirrored).collect();
        Some(Build {
            opener: Some(self.opener?),
            key: self.key.clone(),
            guidance: self.guidance,
            ..Build::new(stages, self.first.clone())
        })
    }

    pub(super) fn goes_back_to_the_same_board(&self, other: &Build) -> bool {
        self.sound.tiles == other.sound.tiles
    }

    /// From an opener's set-up, with the piece that it keeps in hold, or from an empty well.
    pub fn perfect_clear(set_up: Option<usize>, rng: &mut Rng) -> Build {
        let mut first = Position {
            tiles: Vec::new(),
            queue: bags(BAGS, rng),
            is_first_held: false,
            stage: 0,
            rows: Some(4),
        };
        if let Some(opener) = set_up.map(|number| &OPENERS[number]) {
            let stage = [opener.stages[0], opener.stages[0].mirrored()][rng.pick(2)];
            first.tiles = stage.stack.tiles();
            first.queue.splice(0..0, opener.keeps);
            first.is_first_held = opener.keeps.is_some();
        }
        Build {
            key: Some(Build::perfect_key(set_up)),
            ..Build::new(Vec::new(), first)
        }
    }

    pub fn perfect_key(set_up: Option<usize>) -> String {
        format!(
            "clear from {}",
            set_up.map_or("nothing", |number| OPENERS[number].key())
        )
    }

    /// One for each height at which the given pieces could clear a given board, the lowest first.
    pub fn each_clear_of(start: &Start) -> Vec<Build> {
        let queue: Vec<Kind> = start
            .hold
            .into_iter()
            .chain(start.pieces.iter().map(|piece| piece.kind))
            .collect();
        let tiles = solver::without_full_rows(&start.board);
        let board = Board::of_rows(&tiles);
        let max = queue.len().min(solver::MAX_PIECES);
        let has_pieces =
            |&rows: &u32| solver::pieces_to_clear(&board, rows).is_some_and(|pieces| pieces <= max);
        let build = |rows| {
            let first = Position {
                tiles: tiles.clone(),
                queue: queue.clone(),
                is_first_held: start.hold.is_some(),
                stage: 0,
                rows: Some(rows),
            };
            Build {
                guidance: 1.0,
                ..Build::new(Vec::new(), first)
            }
        };
        (1..=solver::MAX_ROWS)
            .filter(has_pieces)
            .map(build)
            .collect()
    }
}

impl Exercise for Build {
    fn start(&mut self, is_afresh: bool) -> Start {
        if is_afresh {
            self.sound = self.first.clone();
        }
        self.now = self.sound.clone();
        self.plan = Plan::Unknown(0);
        position(
            self.now.tiles.clone(),
            &self.now.queue,
            self.now.is_first_held,
        )
    }

    fn place(&mut self, well: &dyn Well, lock: &Lock, _: Option<Steering>) {
        let mut stage = Some(self.now.stage);
        if let Some(current) = self.stages.get(self.now.stage) {
            let board = Board::of_rows(&self.now.tiles);
            let is_finished = current.is_finished_by(&board, Spot::of(lock.block, lock.spin));
            stage = is_finished.map(|is_finished| self.now.stage + usize::from(is_finished));
        }
        let rows = self.now.rows.map(|rows| rows.saturating_sub(lock.lines()));
        self.has_strayed = stage.is_none();
        let is_left_over = rows == Some(0) && !lock.reward.perfect;
        self.plan = if self.has_strayed || is_left_over {
            Plan::Impossible
        } else {
            Plan::Unknown(0)
        };
        self.now = Position {
            tiles: well.board(),
            queue: queue::without(&self.now.queue, lock.block.kind),
            is_first_held: well.status().hold.is_some(),
            stage: stage.unwrap_or(self.now.stage),
            rows,
        };
        self.think();
    }

    fn think(&mut self) {
        let Plan::Unknown(frames) = self.plan else {
            return;
        };
        self.solver.steps = STEPS_PER_FRAME;
        let now = self.now.clone();
        let mut plan = opening::Plan {
            stages: &self.stages,
            rows: now.rows.unwrap_or(0),
            solver: &mut self.solver,
            tried: Default::default(),
        };
        self.plan = match plan.search(now.stage, Board::of_rows(&now.tiles), &now.queue) {
            Ok(Some(spots)) => {
                self.sound = now;
                Plan::Found(spots)
            }
            Err(OutOfSteps) if frames < MAX_FRAMES => Plan::Unknown(frames + 1),
            Ok(None) | Err(OutOfSteps) => Plan::Impossible,
        };
    }

    fn state(&self) -> State {
        match &self.plan {
            Plan::Unknown(_) => State::Thinking,
            Plan::Found(spots) if spots.is_empty() => State::Done,
            Plan::Found(_) => State::Going,
            Plan::Impossible => State::Missed,
        }
    }

    fn answer(&self) -> Vec<Block> {
        match &self.plan {
            Plan::Found(spots) => spots.iter().map(|spot| spot.block()).collect(),
            Plan::Unknown(_) | Plan::Impossible => Vec::new(),
        }
    }

    fn task(&self, lang: Lang) -> String {
        let step = match self.stages.get(self.now.stage) {
            Some(stage) if stage.spin.is_empty() => Text::StepBuild,
            Some(stage) => Text::StepSpin(stage.spin_rows()),
            None => Text::StepPerfect,
        };
        match self.opener.map(|number| OPENERS[number].name(lang)) {
            Some(name) if self.state() == State::Done => name.into(),
            Some(name) => format!("{name} · {}", lang.text(step)),
            None => lang.text(step),
        }
    }

    fn fault(&self, lang: Lang) -> String {
        lang.text(match self.opener {
            Some(_) if self.has_strayed => Text::MissNotTheShape,
            _ => Text::MissNowImpossible,
        })
    }

    fn record(&self, training: &mut Training, is_clean: bool, _: Day) {
        if let Some(key) = &self.key {
            training.note_run(key, is_clean);
        }
    }

    fn guidance(&self) -> f32 {
        self.guidance
    }
}
