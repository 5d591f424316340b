//! A move and the pieces after it, so that its difference from another can be seen.

use super::Review;
use super::situation::Situation;
use super::worth::Prospect;
use crate::game::Well;
use crate::play::Mode;
use crate::position::{Placement, Position};

/// A well, and the piece that then goes into it. A line's last step has none.
pub struct Step {
    pub well: Box<dyn Well>,
    pub placement: Option<Placement>,
}

/// The pieces that a line has at most. One of those in view is always left over, in hold or still to fall.
fn length(start: &dyn Well) -> usize {
    start.pieces_in_view().len() - usize::from(start.status().can_hold)
}

impl Review {
    /// What the player did, from this piece on.
    pub fn played_line(&self, piece: usize) -> Vec<Step> {
        let turns = self.turns[piece..]
            .iter()
            .take(length(&*self.turns[piece].before));
        let mut line = Vec::from_iter(turns.map(|turn| Step {
            well: turn.before.clone(),
            placement: Some(turn.placement()),
        }));
        let last = &self.turns[piece + line.len() - 1];
        line.push(Step {
            well: last.placement().made_in(&*last.before),
            placement: None,
        });
        line
    }
}

/// A move, and then the coach's own. It uses only the pieces that were in view at its start.
pub fn better_line(start: &dyn Well, mode: Mode, first: Placement) -> Vec<Step> {
    let situation = Situation::new(start, mode);
    situation.line_in(start, first, &situation.prospect(&first))
}

impl Situation {
    /// The line that a move's worth comes from, as the real rules play it in `start`.
    pub(super) fn line_in(
        &self,
        start: &dyn Well,
        first: Placement,
        prospect: &Prospect,
    ) -> Vec<Step> {
        let later_move = |well: &dyn Well, made: usize| {
            let Some(outlook) = &self.outlook else {
                let later = Situation::new(well, Mode::ENDLESS);
                return later.ranked(&later.options()).first().copied();
            };
            let spot = *prospect.line.get(made)?;
            let lift = outlook
                .walk(&prospect.line[..made])
                .lift_in(&Position::of(well).0);
            let block = spot.block().moved(-i32::from(lift), 0);
            // The search could not know where the holes of new garbage would be.
            let fits =
                !block.collides(|cell| well.is_blocked(cell)) && well.landing(block) == block;
            fits.then_some(Placement {
                block,
                ..Placement::at(spot, well)
            })
        };
        let mut well = start.duplicate();
        let mut next = Some(first);
        let mut line = Vec::new();
        while let Some(placement) = next {
            let after = placement.made_in(&*well);
            line.push(Step {
                well,
                placement: next,
            });
            well = after;
            let goes_on = line.len() < length(start) && !well.is_over();
            next = goes_on.then(|| later_move(&*well, line.len())).flatten();
        }
        line.push(Step {
            well,
            placement: None,
        });
        line
    }
}
