//! What a clear sends in TETR.IO. It matters here because it cancels garbage that would otherwise rise.

use super::dealer::Generator;
use super::options::Rising;
use crate::game::Spin;

pub struct AttackOptions {
    pub multiplier: Rising,
    pub combos: ComboTable,
    /// A longer back-to-back streak adds more.
    pub chains: bool,
    /// A streak past the first number sends a surge when it ends, of the second and one more for each further clear.
    pub charge: Option<(f64, f64)>,
    /// What a perfect clear sends, what it adds to the streak, whether that earns the streak's bonus, and whether
    /// a difficult clear that is perfect counts twice.
    pub perfect_rows: f64,
    pub perfect_streak: u64,
    pub perfect_sends_streak: bool,
    pub perfect_doubles_streak: bool,
    /// One more for a difficult clear of garbage.
    pub special_bonus: bool,
    pub rounds_by_chance: bool,
    pub cap: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum ComboTable {
    Multiplier,
    /// What each clear in a row after the first adds.
    Added(&'static [u8]),
}

impl ComboTable {
    pub const NAMES: &[(&str, ComboTable)] = &[
        ("multiplier", ComboTable::Multiplier),
        ("none", ComboTable::Added(&[0])),
        (
            "classic guideline",
            ComboTable::Added(&[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
        ),
        (
            "modern guideline",
            ComboTable::Added(&[0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4]),
        ),
    ];

    fn apply(self, rows: f64, combo: u64) -> f64 {
        let multiplied = rows * (1.0 + 0.25 * combo as f64);
        match (self, combo) {
            (_, 0) => rows,
            (ComboTable::Multiplier, 1) => multiplied,
            (ComboTable::Multiplier, _) => multiplied.max((1.25 * combo as f64).ln_1p()),
            (ComboTable::Added(builder), _) => {
                rows + f64::from(builder[(combo as usize - 1).min(builder.len() - 1)])
            }
        }
    }
}

pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    pub had_garbage: bool,
    pub is_perfect: bool,
}

/// Clears in a row, and difficult clears with no plain one between them.
#[derive(Default)]
pub struct Streaks {
    clears: u64,
    difficult: u64,
}

impl Streaks {
    /// The attacks that a lock makes, in the order sent.
    pub fn attacks(
        &mut self,
        clear: &Clear,
        options: &AttackOptions,
        frame: u64,
        generator: &mut Generator,
    ) -> Vec<u64> {
        if clear.lines == 0 {
            self.clears = 0;
            return Vec::new();
        }
        let multiplier = options.multiplier.at(frame);
        let is_difficult = clear.lines >= 4 || clear.spin != Spin::None;
        let for_perfect = if clear.is_perfect {
            options.perfect_streak
        } else {
            0
        };
        let gained = for_perfect
            + u64::from(is_difficult && (for_perfect == 0 || options.perfect_doubles_streak));
        let mut attacks = Vec::new();
        if gained == 0 {
            attacks = surge(std::mem::take(&mut self.difficult), options, multiplier);
        }
        self.difficult += gained;

        let mut rows = plain_rows(clear);
        if self.difficult > 1 && (is_difficult || options.perfect_sends_streak) {
            rows += if options.chains {
                chained_bonus(self.difficult - 1)
            } else {
                1.0
            };
        }
        rows = options.combos.apply(rows, self.clears) * multiplier;
        self.clears += 1;
        if options.special_bonus && is_difficult && clear.had_garbage {
            rows += 1.0;
        }
        let mut round = |rows: f64| {
            let goes_up =
                options.rounds_by_chance && rows.fract() > 0.0 && generator.draw() < rows.fract();
            (rows.min(1e6) as u64 + u64::from(goes_up)).min(options.cap.unwrap_or(u64::MAX))
        };
        attacks.push(round(rows));
        if clear.is_perfect {
            attacks.push(round(options.perfect_rows * multiplier));
        }
        attacks.retain(|&rows| rows > 0);
        attacks
    }
}

fn plain_rows(clear: &Clear) -> f64 {
    let builder = match clear.spin {
        Spin::None | Spin::Mini => [0.0, 1.0, 2.0, 4.0],
        Spin::Full => [2.0, 4.0, 6.0, 10.0],
    };
    builder[clear.lines.min(4) as usize - 1]
}

fn chained_bonus(streak: u64) -> f64 {
    let level = (0.8 * streak as f64).ln_1p();
    let smoothing = if streak == 1 {
        0.0
    } else {
        (1.0 + level.fract()) / 3.0
    };
    (1.0 + level).floor() + smoothing
}

/// What a streak has charged goes in three parts.
fn surge(difficult: u64, options: &AttackOptions, multiplier: f64) -> Vec<u64> {
    let Some((from, base)) = options.charge.filter(|&(from, _)| difficult as f64 > from) else {
        return Vec::new();
    };
    let rows = ((difficult as f64 - from + base) * multiplier)
        .min(1e6)
        .floor();
    let third = (rows / 3.0).round();
    vec![third as u64, third as u64, (rows - 2.0 * third) as u64]
}
