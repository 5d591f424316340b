//! The coach's own move. The hint shows it, and the review grades it best.

use crate::bot::field::Field;
use crate::bot::search::{Board, Movement, Spot};
use crate::bot::{Aim, Planner, reach, solver};
use crate::game::{Millis, Well};
use crate::play::{Mode, Placement};

const NODES: usize = 20_000;
/// It must be a move that quick hands can make.
const KEY_GAP: Millis = 80;
/// A person can be expected to see a perfect clear of this many pieces.
pub const QUICK_CLEAR: usize = 3;
/// Under this many free rows, a piece may end the game.
const ROOM_TO_SPARE: i32 = 8;

pub struct Advice(Planner);

impl Advice {
    /// For a piece that has just appeared in `well`.
    pub fn new(well: &dyn Well, mode: Mode) -> Advice {
        Advice::among(well, mode, safe_options(well))
    }

    /// The same, for a player who has already used hold.
    pub fn after_hold(well: &dyn Well, mode: Mode) -> Advice {
        let status = well.status();
        let brought = status.hold.unwrap_or(well.previews()[0].kind);
        let mut options = safe_options(well);
        options.retain(|option| option.block.kind == brought);
        Advice::among(well, mode, options)
    }

    pub(super) fn among(well: &dyn Well, mode: Mode, options: Vec<Placement>) -> Advice {
        let aim = Aim::of(well, mode);
        let clear = quick_clear(well, &options).filter(|_| aim == Aim::Attack);
        Advice(match clear {
            Some((first, _)) => Planner::among(well, aim, 0, vec![first]),
            None => Planner::among(well, aim, NODES, options),
        })
    }

    pub fn think(&mut self, nodes: usize) {
        self.0.think(nodes);
    }

    /// `None` while it is still thinking.
    pub fn placement(&self) -> Option<Placement> {
        self.0.choice().filter(|_| self.0.is_done())
    }

    /// Thinks to the end.
    pub fn finish(self) -> Option<Placement> {
        self.0.finished().choice()
    }
}

/// The places within reach, without those that end the game, unless they all do.
pub(super) fn safe_options(well: &dyn Well) -> Vec<Placement> {
    let options = reach::placements(well, KEY_GAP);
    let free_rows = i64::from(well.rules().height - Field::of(well).height());
    if free_rows >= ROOM_TO_SPARE.into() && well.waiting().is_empty() {
        return options;
    }
    let mut safe = options.clone();
    safe.retain(|option| survives(well, option));
    if safe.is_empty() { options } else { safe }
}

pub(super) fn survives(well: &dyn Well, placement: &Placement) -> bool {
    !placement.made_in(well).is_over()
}

/// The option that starts a perfect clear of a few pieces, and how many it takes.
pub(super) fn quick_clear(well: &dyn Well, options: &[Placement]) -> Option<(Placement, usize)> {
    if !well.rules().has_attack() {
        return None;
    }
    let spots = solver::quick_clear(
        &Board::of(well),
        &well.pieces_in_view(),
        QUICK_CLEAR,
        Movement::of(well.rule_set()),
    )?;
    // Garbage lands on a piece that clears nothing.
    if spots.len() > 1 && !well.waiting().is_empty() {
        return None;
    }
    let is_first = |option: &&Placement| option.block.cells().eq(Spot::block(spots[0]).cells());
    Some((*options.iter().find(is_first)?, spots.len()))
}
