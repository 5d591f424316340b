//! The best moves of a position. The hint shows the first, and the review measures from it.

use super::situation::Situation;
use super::worth::Prospect;
use crate::bot::value::{ROW, TOP_OUT};
use crate::game::Well;
use crate::play::Mode;
use crate::position::Placement;

/// One search ranks every move. So many of the best are then searched one by one.
const SEARCHED_AGAIN: usize = 8;
/// The value cannot tell apart moves that are closer than this.
const NEARLY_AS_GOOD: i32 = ROW / 4;

/// A move, and how much less it is worth than the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Better {
    pub placement: Placement,
    /// In rows.
    pub cost: f32,
}

pub struct Advice {
    pub(super) situation: Situation,
    /// The best first.
    choices: Vec<(Placement, Prospect)>,
}

impl Advice {
    /// For a piece that has just appeared in `well`.
    pub fn new(well: &dyn Well, mode: Mode) -> Advice {
        let situation = Situation::new(well, mode);
        let options = situation.options();
        Advice::among(situation, &options)
    }

    /// The same, for a player who has already used hold.
    pub fn after_hold(well: &dyn Well, mode: Mode) -> Advice {
        let situation = Situation::new(well, mode);
        let brought = well.status().hold.unwrap_or(well.previews()[0].kind);
        let mut options = situation.options();
        options.retain(|option| option.block.kind == brought);
        Advice::among(situation, &options)
    }

    fn among(situation: Situation, options: &[Placement]) -> Advice {
        let ranked = situation.ranked(options).into_iter().take(SEARCHED_AGAIN);
        let mut choices =
            Vec::from_iter(ranked.map(|option| (option, situation.prospect(&option))));
        choices.sort_by_key(|(_, prospect)| -prospect.worth);
        let most = choices.first().map_or(0, |(_, prospect)| prospect.worth);
        let nearly_best =
            choices.partition_point(|(_, prospect)| prospect.worth >= most - NEARLY_AS_GOOD);
        // Of those, one that can be dropped straight in counts as the best.
        let is_blocked = |cell| situation.well.is_blocked(cell);
        choices[..nearly_best].sort_by_key(|(option, _)| option.block.is_tucked(is_blocked));
        Advice { situation, choices }
    }

    pub fn placement(&self) -> Option<Placement> {
        Some(self.choices.first()?.0)
    }

    /// The best first.
    pub fn moves(&self) -> Vec<Better> {
        let better = |(placement, prospect): &(Placement, Prospect)| Better {
            placement: *placement,
            cost: self.cost_of(prospect.worth),
        };
        let mut moves = Vec::from_iter(self.choices.iter().map(better));
        moves.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        moves
    }

    /// In rows, for a line of this worth. Nothing costs more than topping out, and nothing costs anything once all is lost.
    pub(super) fn cost_of(&self, worth: i32) -> f32 {
        if self.choices.iter().all(|(_, prospect)| prospect.is_lost) {
            return 0.0;
        }
        let lost = self.choices[0].1.worth.saturating_sub(worth);
        (lost.clamp(0, -TOP_OUT) * 100 / ROW) as f32 / 100.0
    }

    /// Whether every move within reach ends the game at once.
    pub(super) fn is_hopeless(&self) -> bool {
        self.placement()
            .is_none_or(|best| self.situation.tops_out(&best))
    }
}
