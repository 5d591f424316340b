//! Building openers: an imitation of a player opens as they do, and training teaches them.

use super::solver::{OutOfSteps, Solver};
use crate::block::Kind;
use crate::game::{Rng, Well};
use crate::openers::Stage;
use crate::play::Imitation;
use crate::position::{Board, Movement, Spot, each_spot, queue};
use rustc_hash::FxHashSet;

/// A search for the places that build some stages, one after another.
pub struct Plan<'a> {
    pub stages: &'a [Stage],
    /// The rows of the perfect clear that must follow them, or 0.
    pub rows: u32,
    /// With none, only the pieces in view are known. When those run out, it hopes for the best.
    pub solver: Option<&'a mut Solver>,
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
        let gaps = self
            .stages
            .get(stage)
            .map(|stage| stage.stack.without(&board));
        match (&mut self.solver, gaps) {
            (Some(solver), None) if self.rows > 0 => {
                let solution = solver.solution(&board, self.rows, queue)?;
                return Ok(solution.map(|spots| spots[..1].to_vec()));
            }
            (_, None) => return Ok(Some(Vec::new())),
            (None, _) if queue.len() < 2 => return Ok(Some(Vec::new())),
            (Some(solver), Some(gaps)) => {
                if !solver.may_fill(&gaps, queue) {
                    return Ok(None);
                }
            }
            (None, _) => {}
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
                let Some(is_finished) = self.stages[stage].is_finished_by(&board, spot) else {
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

/// The opener that is tried in this round, plain and mirrored, each as often as the imitated player tries it.
pub fn drawn_for(imitation: &Imitation, rng: &mut Rng) -> Vec<Stage> {
    let mut lot = rng.pick(100);
    for opener in imitation.openers.iter().flatten() {
        let percent = usize::from(opener.percent);
        if lot < percent {
            let stage = Stage::of_stack(Board(opener.columns.map(u32::from)));
            return vec![stage, stage.mirrored()];
        }
        lot -= percent;
    }
    Vec::new()
}

/// The next piece's place in the first of `stages` that can still be finished. Those that cannot are removed.
pub fn next_spot(well: &dyn Well, stages: &mut Vec<Stage>) -> Option<Spot> {
    let board = Board::of(well);
    while let Some(&stage) = stages.first() {
        let mut plan = Plan {
            stages: &[stage],
            rows: 0,
            solver: None,
            tried: FxHashSet::default(),
        };
        if board.holds(&stage.stack) {
            stages.clear();
        } else if stage.stack.holds(&board)
            && let Ok(Some(spots)) = plan.search(0, board, &well.pieces_in_view())
        {
            return spots.first().copied();
        } else {
            stages.remove(0);
        }
    }
    None
}
