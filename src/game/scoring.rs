//! Points, and what a lock sends where spins and streaks count.

use super::rule_set::{Attacks, Clear, Decimal};
use super::{Game, Lock, Millis, Move, Progress, RuleSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// Files store a spin as its place in this list.
    pub const ALL: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

    pub fn name(self) -> &'static str {
        match self {
            Spin::None => "none",
            Spin::Mini => "mini",
            Spin::Full => "full",
        }
    }
}

/// What earlier clears carry over to the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// Pieces in a row that have cleared something.
    pub clears: u8,
    /// Difficult clears, which are quads and spins, with no plain clear between them.
    pub chain: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reward {
    /// Before the level multiplies them.
    pub points: u32,
    pub attacks: Attacks,
    pub combo: u8,
    /// After this lock.
    pub chain: u16,
    pub back_to_back: bool,
    pub perfect: bool,
}

impl Reward {
    /// All the rows that it makes, before any cancelling.
    #[inline]
    pub fn attack(&self) -> u32 {
        self.attacks.iter().sum()
    }

    pub fn surge(&self) -> u32 {
        self.attacks[..3].iter().sum()
    }
}

/// Points, by rows cleared.
const PLAIN_POINTS: [u32; 5] = [0, 100, 300, 500, 800];
const MINI_POINTS: [u32; 3] = [100, 200, 400];
const SPIN_POINTS: [u32; 4] = [400, 800, 1200, 1600];
const PERFECT_POINTS: [u32; 5] = [0, 800, 1200, 1800, 2000];
const POINTS_PER_COMBO: u32 = 50;
const BACK_TO_BACK_PERFECT_POINTS: u32 = 3200;

/// A given board can hold full rows, so a clear can be bigger than the table: it counts as the table's last.
fn lookup(table: &[u32], lines: u32) -> u32 {
    table[(lines as usize).min(table.len() - 1)]
}

/// More than four rows go at once only from a given board that had full rows. They score four at a time.
pub(super) fn points_for(rows: u64, table: [u64; 4]) -> u64 {
    match rows {
        0 => 0,
        1..=4 => table[rows as usize - 1],
        _ => table[3] + points_for(rows - 4, table),
    }
}

impl Streak {
    /// Scores one lock, and carries the streak on. `round` makes whole rows of an attack.
    #[inline]
    pub fn score(
        &mut self,
        clear: &Clear,
        rule_set: &RuleSet,
        round: impl FnMut(Decimal) -> u64,
    ) -> Reward {
        let table: &[u32] = match clear.spin {
            Spin::None => &PLAIN_POINTS,
            Spin::Mini => &MINI_POINTS,
            Spin::Full => &SPIN_POINTS,
        };
        let mut points = lookup(table, clear.lines);
        if clear.lines == 0 {
            self.clears = 0;
            return Reward {
                points,
                chain: self.chain,
                ..Reward::default()
            };
        }
        let combo = self.clears;
        let back_to_back = clear.is_difficult() && self.chain > 0;
        if back_to_back {
            points = points * 3 / 2;
        }
        points += POINTS_PER_COMBO * u32::from(combo);
        if clear.is_perfect {
            points += if back_to_back && clear.lines >= 4 {
                BACK_TO_BACK_PERFECT_POINTS
            } else {
                lookup(&PERFECT_POINTS, clear.lines)
            };
        }
        let attacks = rule_set.attacks(clear, self, round);
        Reward {
            points,
            attacks,
            combo,
            chain: self.chain,
            back_to_back,
            perfect: clear.is_perfect,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Attack {
    pub streak: Streak,
    pub last_spin: Spin,
    /// Before any cancelling.
    pub total: u64,
    /// Its time is what had been played before this game's own clock began.
    pub progress: Progress,
}

impl<const W: usize, const H: usize> Game<W, H> {
    /// The time since the round began, which may be before this game did.
    pub(super) fn round_time(&self) -> Millis {
        self.attack.progress.time.saturating_add(self.elapsed)
    }

    /// The facts of a lock that must be read before the block joins the map.
    pub(super) fn describe_lock(&mut self, dropped: i32) -> Lock {
        let block = self.block;
        let is_blocked = |cell| self.is_blocked(cell);
        let mut lock = Lock::new(block, dropped, block.is_tucked(is_blocked));
        if self.rules.has_attack() {
            let last = Move {
                block,
                kick: self.kick,
            };
            lock.spin = self.rule_set.spins.of(last, is_blocked);
            lock.dug = self.garbage_rows_filled_by(block);
        }
        self.attack.last_spin = lock.spin;
        self.attack.progress.pieces += 1;
        lock
    }

    /// The points for a lock whose rows have gone. Its attack cancels waiting garbage first.
    pub(super) fn score_and_attack(&mut self, lock: &mut Lock) -> u64 {
        let clear = lock.as_clear(self.map == [[false; W]; H], self.round_time());
        lock.reward = self
            .attack
            .streak
            .score(&clear, &self.rule_set, Decimal::whole);
        self.attack.total += u64::from(lock.reward.attack());
        lock.sent = lock.reward.attacks.map(|rows| self.cancel_garbage(rows));
        u64::from(lock.reward.points) * self.level().max(1)
    }
}
