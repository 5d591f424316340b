//! How far a move falls short of the best, under whichever good plan suits it most.

use crate::bot::field::{self, Field};
use crate::bot::{Aim, Planner};
use crate::game::{Tile, Well};
use crate::play::Placement;

const NODES: usize = 4000;
const LOOK_AHEAD_FROM: usize = 8;

/// Losses are in hundredths of a plain hole's cost.
const CLEAN_POINTS_A_LOSS: i32 = 90;
const SEARCH_POINTS_A_LOSS: i32 = 3;
/// A move that loses no more is as good as any.
pub const NO_LOSS: i32 = 10;
/// A move that loses no more is a matter of taste.
pub const SMALL_LOSS: i32 = 40;

/// The best move for one aim, and how far the played one falls short of it.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub best: Placement,
    pub loss: i32,
}

impl Opinion {
    pub fn of(well: &dyn Well, aim: Aim, options: &[Placement], played: &Placement) -> Opinion {
        let opinion = if aim == Aim::Clean {
            Opinion::for_clean(well, options, played)
        } else {
            Opinion::by_search(well, aim, options, played)
        };
        opinion.unwrap_or(Opinion {
            best: *played,
            loss: 0,
        })
    }

    fn for_clean(well: &dyn Well, options: &[Placement], played: &Placement) -> Option<Opinion> {
        let worth = Field::of(well).worth_of(well, played, true);
        let &(best, most) = field::rank(well, options, LOOK_AHEAD_FROM).first()?;
        Some(Opinion {
            best,
            loss: (most - worth).max(0) / CLEAN_POINTS_A_LOSS,
        })
    }

    fn by_search(
        well: &dyn Well,
        aim: Aim,
        options: &[Placement],
        played: &Placement,
    ) -> Option<Opinion> {
        let search =
            |options: &[Placement]| Planner::among(well, aim, NODES, options.to_vec()).finished();
        let all = search(options);
        let best = all.choice().filter(|best| !best.same_as(played))?;
        Some(Opinion {
            best,
            loss: (all.value()? - search(&[*played]).value()?).max(0) / SEARCH_POINTS_A_LOSS,
        })
    }

    /// The least of this loss, for the mode's own `aim`, and those under the other plans that make sense there.
    pub fn kindest(
        self,
        well: &dyn Well,
        aim: Aim,
        options: &[Placement],
        played: &Placement,
    ) -> Opinion {
        let mut kindest = self;
        for other in other_plans(well, aim) {
            if kindest.loss <= SMALL_LOSS {
                break;
            }
            let opinion = Opinion::of(well, other, options, played);
            if opinion.loss < kindest.loss {
                kindest = opinion;
            }
        }
        kindest
    }
}

fn other_plans(well: &dyn Well, aim: Aim) -> Vec<Aim> {
    if !well.rules().has_attack() || aim == Aim::Dig {
        return Vec::new();
    }
    let mut plans = vec![Aim::Clean, Aim::Quads];
    if well
        .row(well.rules().height - 1)
        .any(|tile| tile == Tile::Grey)
    {
        plans.push(Aim::Dig);
    }
    plans.retain(|&plan| plan != aim);
    plans
}
