//! Building openers: an imitation of a player opens as they do, and training teaches them.

use super::solver::{OutOfSteps, Solver};
use crate::block::Kind;
use crate::game::Well;
use crate::openers::Stage;
use crate::position::{Board, Movement, Spot, each_spot, queue};
use rustc_hash::FxHashSet;

/// A search for the places that build some stages, one after another.
pub struct Plan<'a> {
    pub stages: &'a [Stage],
    /// The rows of the perfect clear that must follow them, or 0.
    pub rows: u32,
    pub solver: &'a mut Solver,
    pub tried: FxHashSet<([u32; 10], Vec<Kind>)>,
}

impl Plan<'_> {
    /// The places to the end of `stage`, if the rest can follow them. Past the last, the perfect clear's next place.
    pub fn search(
        &mut self,
        stage: usize,
        board: Board,
        queue: &[Kind],
    ) -> Result<Option<Vec<Spot>>, OutOfSteps> {
        let Some(wanted) = self.stages.get(stage) else {
            if self.rows == 0 {
                return Ok(Some(Vec::new()));
            }
            let solution = self.solver.solution(&board, self.rows, queue)?;
            return Ok(solution.map(|spots| spots[..1].to_vec()));
        };
        if !self.solver.may_fill(&wanted.stack.without(&board), queue) {
            return Ok(None);
        }
        if !self.tried.insert((board.0, queue.to_vec())) {
            return Ok(None);
        }
        let holes = board.holes();
        for (kind, rest) in queue::choices(queue) {
            let mut spots = Vec::new();
            each_spot(&board, kind, Movement::SRS, &mut spots);
            // A piece that can be dropped straight in is the one to teach.
            spots.sort_by_key(|spot| holes.meets(&spot.cells()));
            for spot in spots {
                let Some(is_finished) = wanted.is_finished_by(&board, spot) else {
                    continue;
                };
                let mut after = board;
                after.lock(spot);
                if let Some(later) = self.search(stage + usize::from(is_finished), after, &rest)? {
                    let same_stage = if is_finished { Vec::new() } else { later };
                    return Ok(Some([vec![spot], same_stage].concat()));
                }
            }
        }
        Ok(None)
    }
}

/// The next place towards the first of these stacks that a round's first bag can still build, plain or mirrored.
pub fn next_of_first_bag(well: &dyn Well, stacks: impl Iterator<Item = Board>) -> Option<Spot> {
    let placed = well.status().progress.pieces as usize;
    let left = Kind::ALL.len().checked_sub(placed)?;
    // At first six pieces are in view, and the seventh is the one that is missing.
    let mut bag = well.pieces_in_view();
    bag.extend(Kind::ALL.into_iter().find(|kind| !bag.contains(kind)));
    bag.truncate(left);
    let board = Board::of(well);
    let mut solver = Solver::new(Movement::SRS, true, 0);
    let stages = stacks.map(Stage::of_stack);
    stages
        .flat_map(|stage| [stage, stage.mirrored()])
        .filter(|stage| stage.stack.holds(&board))
        .find_map(|stage| {
            let mut plan = Plan {
                stages: &[stage],
                rows: 0,
                solver: &mut solver,
                tried: FxHashSet::default(),
            };
            plan.search(0, board, &bag).ok()??.first().copied()
        })
}
