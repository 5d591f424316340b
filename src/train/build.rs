//! Openers and perfect clears: stages to fill, and perhaps then the whole well to empty.
//!
//! The plan is worked out afresh after each piece, so any order and any tiling that gets there is accepted.

use super::queue::{self, bags, position};
use super::{Day, Exercise, State, Training};
use crate::block::{Block, Kind};
use crate::bot::search::{Board, Movement, Spot, each_spot};
use crate::bot::solver::{self, OutOfSteps, Solver};
use crate::game::{self, Lock, Rng, Spin, Start, Well};
use crate::openers::{OPENERS, Stage};
use crate::play::finesse::Steering;
use crate::words::{Lang, Text};
use rustc_hash::FxHashSet;
use std::array::from_fn;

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
            first.tiles = stage.stack.rows();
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

    /// The stage after a piece locks in `board`, unless the piece has no part in this one.
    fn stage_after(&self, stage: usize, board: &Board, spot: Spot) -> Option<usize> {
        let Stage { stack, spin, .. } = &self.stages[stage];
        if board.holds(stack) {
            return (spot.cells() == *spin && spot.spin != Spin::None).then_some(stage + 1);
        }
        let is_last = board.cells() + 4 == stack.cells() && spin.is_empty();
        stack
            .holds(&spot.cells())
            .then_some(stage + usize::from(is_last))
    }

    /// The places to the end of `stage`, if the rest can follow them.
    fn search(
        &mut self,
        stage: usize,
        board: Board,
        queue: &[Kind],
        tried: &mut FxHashSet<([u32; 10], Vec<Kind>)>,
    ) -> Result<Option<Vec<Spot>>, OutOfSteps> {
        if stage == self.stages.len() {
            let Some(rows) = self.now.rows.filter(|&rows| rows > 0) else {
                return Ok(Some(Vec::new()));
            };
            return Ok(self
                .solver
                .solution(&board, rows, queue)?
                .map(|spots| spots[..1].to_vec()));
        }
        let gaps = Board(from_fn(|x| self.stages[stage].stack.0[x] & !board.0[x]));
        if !self.solver.may_fill(&gaps, queue) || !tried.insert((board.0, queue.to_vec())) {
            return Ok(None);
        }
        for (kind, rest) in queue::choices(queue) {
            let mut spots = Vec::new();
            each_spot(&board, kind, Movement::SRS, &mut spots);
            // A piece that can be dropped straight in is the one to teach.
            let holes = board.holes();

            let (tucked, dropped): (Vec<Spot>, Vec<Spot>) =
                spots.iter().partition(|spot| holes.meets(&spot.cells()));
            for spot in dropped.into_iter().chain(tucked) {
                let Some(next) = self.stage_after(stage, &board, spot) else {
                    continue;
                };
                let mut after = board;
                after.lock(spot);
                if let Some(later) = self.search(next, after, &rest, tried)? {
                    let same_stage = later.into_iter().filter(|_| next == stage);
                    return Ok(Some([spot].into_iter().chain(same_stage).collect()));
                }
            }
        }
        Ok(None)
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
        if self.now.stage < self.stages.len() {
            stage = self.stage_after(
                self.now.stage,
                &Board::of_rows(&self.now.tiles),
                Spot::of(lock.block, lock.spin),
            );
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
        self.plan = match self.search(
            now.stage,
            Board::of_rows(&now.tiles),
            &now.queue,
            &mut FxHashSet::default(),
        ) {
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
