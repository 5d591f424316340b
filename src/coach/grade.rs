//! The five grades and accuracy, which come from costs alone.

use crate::play::Mode;
use crate::words::Text;

/// The least cost of a good move, an inaccuracy, a mistake and a blunder. Where garbage comes, every move matters more.
const IN_A_FIGHT: [f32; 4] = [0.3, 0.9, 4.5, 9.0];
const ALONE: [f32; 4] = [0.3, 0.9, 1.4, 4.5];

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

    /// `cost` is in rows.
    pub fn of(cost: f32, mode: Mode) -> Grade {
        let least = if mode.is_a_fight { IN_A_FIGHT } else { ALONE };
        Grade::ALL[least.partition_point(|&least| least <= cost)]
    }

    pub fn is_fault(self) -> bool {
        self >= Grade::Inaccuracy
    }
}

/// A cost as it is shown. It is rounded down, so that it never reads as the next grade's.
pub fn in_tenths(cost: f32) -> f32 {
    ((cost * 100.0).round() / 10.0).floor() / 10.0
}

/// From 0 to 100, or `None` with no moves. A costly move can take no more from it than its own share.
pub fn accuracy(costs: impl ExactSizeIterator<Item = f32>) -> Option<f64> {
    /// A move that costs this much keeps half of its marks.
    const HALF_MARKS: f64 = 1.0;
    let count = costs.len();
    if count == 0 {
        return None;
    }
    let marks: f64 = costs
        .map(|cost| HALF_MARKS / (HALF_MARKS + f64::from(cost)))
        .sum();
    let share = marks / count as f64;
    Some((1000.0 * share).round() / 10.0)
}
