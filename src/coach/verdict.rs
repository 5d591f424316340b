//! How much worse a move was than the best, and so its grade.

use super::reason::{Outcome, Reason};
use super::{Verdict, health};
use crate::bot::field::{self, Field};
use crate::bot::{Aim, Planner, reach};
use crate::game::{Millis, Well};
use crate::play::{Mode, Placement, Target, Turn};
use crate::words::Text;

const NODES: usize = 5000;
/// A better move must be one that quick hands could have made.
const KEY_GAP: Millis = 80;

/// Losses are in hundredths of a plain hole's cost.
const CLEAN_POINTS_A_LOSS: i32 = 90;
const ATTACK_POINTS_A_LOSS: i32 = 3;
const BEST: i32 = 3;
const GOOD: i32 = 35;
/// A needless hole is a mistake from here.
const HOLE_MATTERS: i32 = 6;
/// So is anything from here.
const MISTAKE: i32 = 150;
const BLUNDER: i32 = 220;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Grade; 5] = [
        Grade::Best,
        Grade::Good,
        Grade::Inaccuracy,
        Grade::Mistake,
        Grade::Blunder,
    ];

    pub fn text(self) -> Text<'static> {
        match self {
            Grade::Best => Text::GradeBest,
            Grade::Good => Text::GradeGood,
            Grade::Inaccuracy => Text::GradeInaccuracy,
            Grade::Mistake => Text::GradeMistake,
            Grade::Blunder => Text::GradeBlunder,
        }
    }

    fn of_loss(loss: i32) -> Grade {
        if loss <= BEST {
            Grade::Best
        } else if loss <= GOOD {
            Grade::Good
        } else if loss <= MISTAKE {
            Grade::Inaccuracy
        } else if loss <= BLUNDER {
            Grade::Mistake
        } else {
            Grade::Blunder
        }
    }

    pub(super) fn marks(self) -> u64 {
        match self {
            Grade::Best => 100,
            Grade::Good => 92,
            Grade::Inaccuracy => 65,
            Grade::Mistake => 20,
            Grade::Blunder => 0,
        }
    }
}

/// The best move for one aim, and how far the played one falls short of it.
#[derive(Clone, Copy)]
struct Opinion {
    best: Placement,
    loss: i32,
}

fn opinion_for_clean(well: &dyn Well, options: &[Placement], played: &Placement) -> Opinion {
    let worth = Field::of(well).worth_of(well, played, true);
    let (best, most) = field::rank(well, options, 8)
        .first()
        .copied()
        .unwrap_or((*played, worth));
    Opinion {
        best,
        loss: (most - worth).max(0) / CLEAN_POINTS_A_LOSS,
    }
}

fn opinion_for_attack(well: &dyn Well, options: &[Placement], played: &Placement) -> Opinion {
    let best_of = |options: &[Placement]| {
        let mut planner = Planner::among(well, Aim::Attack, NODES, options.to_vec());
        while !planner.think(NODES) {}
        planner.choice().zip(planner.value())
    };
    match best_of(options) {
        Some((best, most)) if !best.same_as(played) => {
            let worth = best_of(&[*played]).map_or(most, |(_, worth)| worth);
            Opinion {
                best,
                loss: (most - worth).max(0) / ATTACK_POINTS_A_LOSS,
            }
        }
        _ => Opinion {
            best: *played,
            loss: 0,
        },
    }
}

/// One move, with the others that could have been made and what each aim makes of them.
struct Case<'a> {
    well: &'a dyn Well,
    played: Placement,
    outcome: Outcome,
    options: Vec<Placement>,
    clean: Opinion,
    attack: Option<Opinion>,
}

pub fn judge(turn: &Turn, mode: Mode, spun_later: bool) -> Verdict {
    let case = Case::new(turn, mode);
    let (grade, better) = case
        .needless_hole(spun_later)
        .unwrap_or_else(|| case.shortfall(mode));
    let health = if turn.lost {
        0
    } else {
        health(&case.outcome.field, case.well.rules().height)
    };
    if turn.lost
        && let Some(escape) = case.escape()
    {
        return Verdict {
            grade: Grade::Blunder,
            reason: Reason::EndsGame,
            better: Some(escape),
            health,
        };
    }
    if grade > Grade::Good && !better.same_as(&case.played) {
        return Verdict {
            grade,
            reason: case.fault(&better),
            better: Some(better),
            health,
        };
    }
    Verdict {
        grade: grade.min(Grade::Good),
        reason: Reason::in_favour(&case.outcome),
        better: None,
        health,
    }
}

impl Case<'_> {
    fn new(turn: &Turn, mode: Mode) -> Case<'_> {
        let well = &*turn.before;
        let played = turn.placement();
        let options = reach::placements(well, KEY_GAP);
        let clean = opinion_for_clean(well, &options, &played);
        let attack = (Aim::of(well, mode) == Aim::Attack)
            .then(|| opinion_for_attack(well, &options, &played));
        Case {
            well,
            played,
            outcome: Outcome::of(well, &played),
            options,
            clean,
            attack,
        }
    }

    fn fault(&self, better: &Placement) -> Reason {
        Reason::against(
            &self.outcome,
            &Outcome::of(self.well, better),
            self.attack.is_some(),
        )
    }

    /// Clean stacking and attack are both good ways to play, so a move is judged by the one that suits it better.
    fn shortfall(&self, mode: Mode) -> (Grade, Placement) {
        let Some(attack) = self.attack else {
            return (Grade::of_loss(self.clean.loss), self.clean.best);
        };
        let kinder = if attack.loss < self.clean.loss {
            attack
        } else {
            self.clean
        };
        let grade = Grade::of_loss(kinder.loss);
        if attack.loss > GOOD {
            if matches!(self.fault(&attack.best), Reason::MissesSpin(2..)) {
                return (grade.max(Grade::Mistake), attack.best);
            }
            let scores_against_the_clock = matches!(mode.goal.target, Target::Time(_));
            if scores_against_the_clock && grade < Grade::Inaccuracy {
                return (Grade::Inaccuracy, attack.best);
            }
        }
        (grade, kinder.best)
    }

    fn needless_hole(&self, spun_later: bool) -> Option<(Grade, Placement)> {
        if self.is_set_up(spun_later) {
            return None;
        }
        let direct = self.clean_opinion_with_the_same_hold();
        let spared = Outcome::of(self.well, &direct.best).new_holes().max(0);
        if self.outcome.new_holes() <= spared || direct.loss < HOLE_MATTERS {
            return None;
        }
        let is_high = 3 * self.outcome.field.height() > 2 * self.well.rules().height;
        let grave_loss = if is_high { BLUNDER / 2 } else { BLUNDER };
        let grade = if self.clean.loss >= grave_loss {
            Grade::Blunder
        } else {
            Grade::Mistake
        };
        Some((grade, direct.best))
    }

    /// A hole is no fault if it is the roof of a T-spin that was made, or of the best one to be had.
    fn is_set_up(&self, spun_later: bool) -> bool {
        let Some(attack) = self.attack else {
            return false;
        };
        (spun_later && attack.loss <= GOOD) || (self.outcome.leaves_slot && attack.loss == 0)
    }

    /// A hole is not needless if only hold, which the player did not use, could have spared it.
    fn clean_opinion_with_the_same_hold(&self) -> Opinion {
        if self.played.hold || !self.clean.best.hold {
            return self.clean;
        }
        let without_hold = self.options.partition_point(|option| !option.hold);
        opinion_for_clean(self.well, &self.options[..without_hold], &self.played)
    }

    fn escape(&self) -> Option<Placement> {
        let mut best_first = std::iter::once(&self.clean.best).chain(&self.options);
        best_first
            .find(|option| survives(self.well, option))
            .copied()
    }
}

/// Whether the top row stays empty and the next piece has room.
fn survives(well: &dyn Well, placement: &Placement) -> bool {
    let (field, _) = Field::of(well).with(placement.block);
    let heights: Vec<i32> = field.heights().collect();
    let rules = well.rules();
    let next = well.previews()[0];
    let has_room = rules
        .new_block(next)
        .cells()
        .all(|(row, col)| heights[col as usize] < rules.height - row);
    has_room
        && field.height() < rules.height
        && placement.block.cells().all(|(row, _)| row > 0)
        && well.waiting().is_empty()
}
