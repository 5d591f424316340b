//! The moves that the coach considers. The hint shows the best of them, and the review measures from it.

use super::constants::Prices;
use super::situation::Situation;
use super::worth::{Choice, Purpose, Standing};
use crate::game::{Millis, Well};
use crate::play::Mode;
use crate::position::{Placement, keys};

/// The positions looked at to find the search's own move, and then after each move that is considered.
const NODES_TO_FIND: usize = 5000;
pub const NODES_PER_MOVE: usize = 2000;
/// It must be a move that quick hands can make.
const KEY_GAP: Millis = 80;
/// So many of the moves that look best at once are considered.
const OBVIOUS_MOVES: usize = 2;

pub struct Advice {
    pub(super) situation: Situation,
    pub(super) choices: Vec<Choice>,
}

impl Advice {
    /// For a piece that has just appeared in `well`.
    pub fn new(well: &dyn Well, mode: Mode) -> Advice {
        let situation = Situation::new(well, Purpose::of(well, mode));
        let options = safe_options(&situation);
        Advice::among(situation, &options)
    }

    /// The same, for a player who has already used hold.
    pub fn after_hold(well: &dyn Well, mode: Mode) -> Advice {
        let situation = Situation::new(well, Purpose::of(well, mode));
        let brought = well.status().hold.unwrap_or(well.previews()[0].kind);
        let mut options = safe_options(&situation);
        options.retain(|option| option.block.kind == brought);
        Advice::among(situation, &options)
    }

    /// The search's move, the start of a perfect clear, the obvious moves, the cleanest and the lowest.
    fn among(situation: Situation, options: &[Placement]) -> Advice {
        let mut wanted = Vec::from_iter(situation.search(options, usize::MAX, NODES_TO_FIND));
        if let Some(line) = situation.quick_clear(None) {
            wanted.extend(
                options
                    .iter()
                    .find(|option| option.spot().cells() == line[0].cells()),
            );
        }
        let mut ranked: Vec<(Placement, Standing)> = options
            .iter()
            .map(|option| (*option, situation.after(option)))
            .collect();
        ranked.sort_by_key(|(_, standing)| -standing.points());
        let cleanest = ranked
            .iter()
            .min_by_key(|(_, standing)| (standing.sealed_rows, standing.sealed_garbage));
        let lowest = ranked.iter().min_by_key(|(_, standing)| {
            (standing.load.height + standing.load.rows_with_holes) as u32
        });
        let others = ranked
            .iter()
            .take(OBVIOUS_MOVES)
            .chain(cleanest)
            .chain(lowest);
        wanted.extend(others.map(|(option, _)| option));

        let mut choices: Vec<Choice> = Vec::new();
        for option in wanted {
            if choices.iter().all(|choice| choice.placement != option) {
                choices.push(situation.consider(option, NODES_PER_MOVE));
            }
        }
        Advice { situation, choices }
    }

    pub fn placement(&self) -> Option<Placement> {
        Some(best_of(&self.choices, self.situation.purpose.prices())?.placement)
    }
}

/// A move that is safe comes before any that is not.
pub(super) fn best_of<'a>(choices: &'a [Choice], prices: &Prices) -> Option<&'a Choice> {
    let loss = |choice: &Choice| -choice.worth(prices);
    choices.iter().min_by(|one, other| {
        let by_safety = one.standing.tops_out.cmp(&other.standing.tops_out);
        by_safety.then(loss(one).total_cmp(&loss(other)))
    })
}

/// The places within reach, without those that end the game, unless they all do.
pub(super) fn safe_options(situation: &Situation) -> Vec<Placement> {
    let options = keys::placements(&*situation.well, KEY_GAP);
    let mut safe = options.clone();
    safe.retain(|option| !situation.tops_out(option));
    if safe.is_empty() { options } else { safe }
}
