//! Where a piece goes, in any edition.

use super::Spot;
use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::{self, Action, Kick, Levels, Move, Spin, Start, Well};

/// Where a piece goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Hold comes first.
    pub hold: bool,
    pub block: Block,
    pub spin: Spin,
}

impl Placement {
    /// Where a hard drop would put a block that has just made this move.
    pub fn after_drop(well: &dyn Well, step: Move) -> Placement {
        let block = well.landing(step.block);
        let can_spin = block == step.block && well.rules().has_attack();
        let spin = if can_spin {
            well.rule_set().spins.of(step, |cell| well.is_blocked(cell))
        } else {
            Spin::None
        };
        Placement {
            hold: false,
            block,
            spin,
        }
    }

    /// A search's place, with hold if it is for the other piece.
    pub fn at(spot: Spot, well: &dyn Well) -> Placement {
        Placement {
            hold: spot.kind != well.block().kind,
            block: spot.block(),
            spin: spot.spin,
        }
    }

    /// The piece that will be falling after this one.
    pub fn next_piece(&self, well: &dyn Well) -> Kind {
        well.previews()[usize::from(self.hold && well.status().hold.is_none())].kind
    }

    /// The well after it, by the real rules.
    pub fn made_in(&self, well: &dyn Well) -> Box<dyn Well> {
        let mut well = well.duplicate();
        if self.hold {
            well.step(Action::Hold);
        }
        if !well.is_over() {
            well.place(self.last_move());
        }
        well
    }

    /// A move that ends here, and is scored with this spin.
    pub fn last_move(&self) -> Move {
        let kick = match self.spin {
            Spin::None => None,
            Spin::Mini => Some(Kick::Near),
            Spin::Full => Some(Kick::Far),
        };
        Move {
            block: self.block,
            kick,
        }
    }

    /// Only in `modern`'s well.
    pub fn spot(&self) -> Spot {
        Spot::of(self.block, self.spin)
    }

    pub fn same_as(&self, other: &Placement) -> bool {
        self.spin == other.spin && self.block.cells().eq(other.block.cells())
    }
}

/// Coloured rows of `modern`'s width, after the real game has locked a block in them. With them come the rows that
/// were cleared, a bit each from the floor.
pub fn locked_by_the_game(board: game::Board, block: Option<Block>) -> (game::Board, u64) {
    let start = Start {
        board,
        ..Start::default()
    };
    let mut well = Edition::Modern.new_well(&start, Levels::Stay);
    let cleared = well.put(block);
    (well.board(), cleared)
}

/// Where a piece would have gone if it had been dropped a column to either side, or with one turn more or fewer.
pub fn near_misses(well: &dyn Well, meant: &Placement) -> Vec<Placement> {
    let mut above = meant.block;
    above.row = well.top().min(0) - 4;
    let slips = [
        above.moved(0, -1),
        above.moved(0, 1),
        above.turned(1),
        above.turned(3),
    ];
    let fits = slips
        .into_iter()
        .filter(|block| !block.collides(|cell| well.is_blocked(cell)));
    let dropped = fits.map(|block| Placement {
        hold: meant.hold,
        ..Placement::after_drop(well, Move { block, kick: None })
    });
    dropped.filter(|missed| !missed.same_as(meant)).collect()
}
