//! How much worse a move was than the best, and so its grade.

use super::reason::{Outcome, Reason};
use super::{Turn, Verdict, health};
use crate::bot::field::{self, Field};
use crate::bot::{Aim, Placement, Thought, reach};
use crate::game::{Millis, Well};
use crate::lang::Lang;
use crate::play::Mode;

const NODES: usize = 5000;
/// A better move must be one that quick hands could have made.
const KEY_GAP: Millis = 80;

/// Losses are in hundredths of a plain hole's cost.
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

    pub fn name(self, lang: Lang) -> &'static str {
        lang.pick(
            ["最佳", "不错", "欠佳", "失误", "严重失误"],
            ["best", "good", "inaccuracy", "mistake", "blunder"],
        )[self as usize]
    }

    pub(super) fn marks(self) -> u64 {
        [100, 92, 65, 20, 0][self as usize]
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
        loss: (most - worth).max(0) / 90,
    }
}

fn opinion_for_attack(well: &dyn Well, options: &[Placement], played: &Placement) -> Opinion {
    let weigh = |options: Vec<Placement>| {
        let mut thought = Thought::among(well, Aim::Attack, NODES, options);
        while !thought.think(NODES) {}
        thought
            .choice()
            .zip(thought.search?.best())
            .map(|(choice, (_, value))| (choice, value))
    };
    match weigh(options.to_vec()) {
        Some((best, most)) if !best.same_as(played) => Opinion {
            best,
            loss: weigh(vec![*played]).map_or(0, |(_, worth)| (most - worth).max(0) / 3),
        },
        _ => Opinion {
            best: *played,
            loss: 0,
        },
    }
}

pub fn judge(turn: &Turn, mode: Mode, spun_later: bool) -> Verdict {
    let well = &*turn.before;
    let played = &turn.played;
    let options = reach::placements(well, KEY_GAP);
    let outcome = Outcome::of(well, played);
    let clean = opinion_for_clean(well, &options, played);
    let attack =
        (Aim::of(well, mode) == Aim::Attack).then(|| opinion_for_attack(well, &options, played));
    let fault = |better: &Placement| {
        Reason::against(&outcome, &Outcome::of(well, better), attack.is_some())
    };

    // Clean stacking and attack are both good ways to play, so a move is judged by the one that suits it better.
    let kinder = attack
        .filter(|attack| attack.loss < clean.loss)
        .unwrap_or(clean);
    let mut grade = by_loss(kinder.loss);
    let mut better = kinder.best;
    if let Some(attack) = attack.filter(|attack| attack.loss > GOOD) {
        if matches!(fault(&attack.best), Reason::MissesSpin(2..)) {
            grade = grade.max(Grade::Mistake);
            better = attack.best;
        } else if mode == Mode::Ultra && grade < Grade::Inaccuracy {
            grade = Grade::Inaccuracy;
            better = attack.best;
        }
    }

    // A hole is no fault if it is the roof of a T-spin that was made, or of the best one to be had.
    let is_set_up = attack.is_some_and(|attack| {
        spun_later && attack.loss <= GOOD || outcome.leaves_slot && attack.loss == 0
    });
    // Nor is it needless if only hold, which the player did not use, could have spared it.
    let direct = match clean.best.hold && !played.hold {
        true => opinion_for_clean(
            well,
            &options[..options.partition_point(|option| !option.hold)],
            played,
        ),
        false => clean,
    };
    let is_needless = outcome.new_holes() > Outcome::of(well, &direct.best).new_holes().max(0);
    if is_needless && direct.loss >= HOLE_MATTERS && !is_set_up {
        let is_high = 3 * outcome.field.height() > 2 * well.rules().height;
        let is_grave = clean.loss >= if is_high { BLUNDER / 2 } else { BLUNDER };
        grade = if is_grave {
            Grade::Blunder
        } else {
            Grade::Mistake
        };
        better = direct.best;
    }

    let escape = [&clean.best]
        .into_iter()
        .chain(&options)
        .filter(|_| turn.lost)
        .find(|option| survives(well, option));
    let (grade, reason, better) = match escape {
        Some(&escape) => (Grade::Blunder, Reason::EndsGame, Some(escape)),
        None if grade > Grade::Good && !better.same_as(played) => {
            (grade, fault(&better), Some(better))
        }
        None => (grade.min(Grade::Good), Reason::in_favour(&outcome), None),
    };
    Verdict {
        grade,
        reason,
        better,
        health: if turn.lost {
            0
        } else {
            health(&outcome.field, well.rules().height)
        },
    }
}

fn by_loss(loss: i32) -> Grade {
    Grade::ALL[[BEST, GOOD, MISTAKE, BLUNDER]
        .into_iter()
        .filter(|&limit| loss > limit)
        .count()]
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
