//! Points and attack, where spins and streaks count.

use super::{Game, Lock, Move, spin_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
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
    /// The last clear was four rows or a spin.
    pub back_to_back: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reward {
    /// Before the level multiplies them.
    pub points: u32,
    pub attack: u32,
    pub combo: u8,
    pub back_to_back: bool,
    pub perfect: bool,
}

/// Points and attack, by rows cleared.
const PLAIN_CLEARS: [(u32, u32); 5] = [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)];
const MINI_CLEARS: [(u32, u32); 3] = [(100, 0), (200, 0), (400, 1)];
const SPIN_CLEARS: [(u32, u32); 4] = [(400, 0), (800, 2), (1200, 4), (1600, 6)];
const POINTS_PER_COMBO: u32 = 50;
const PERFECT_ATTACK: u32 = 10;
const BACK_TO_BACK_PERFECT_POINTS: u32 = 3200;
const COMBO_ATTACK: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_POINTS: [u32; 4] = [800, 1200, 1800, 2000];

/// A given board can hold full rows, so a clear can be bigger than the table: it counts as the table's last.
fn lookup<T: Copy>(table: &[T], index: usize) -> T {
    table[index.min(table.len() - 1)]
}

impl Streak {
    /// Scores one lock, and carries the streak on.
    #[inline]
    pub fn score(&mut self, lines: u32, spin: Spin, perfect: bool) -> Reward {
        let table: &[(u32, u32)] = match spin {
            Spin::None => &PLAIN_CLEARS,
            Spin::Mini => &MINI_CLEARS,
            Spin::Full => &SPIN_CLEARS,
        };
        let (mut points, mut attack) = lookup(table, lines as usize);
        if lines == 0 {
            self.clears = 0;
            return Reward {
                points,
                ..Reward::default()
            };
        }
        let hard = lines >= 4 || spin != Spin::None;
        let combo = self.clears;
        let back_to_back = hard && self.back_to_back;
        *self = Streak {
            clears: combo.saturating_add(1),
            back_to_back: hard,
        };
        if back_to_back {
            points = points * 3 / 2;
            attack += 1;
        }
        points += POINTS_PER_COMBO * u32::from(combo);
        attack += lookup(&COMBO_ATTACK, combo.into());
        if perfect {
            points += if back_to_back && lines >= 4 {
                BACK_TO_BACK_PERFECT_POINTS
            } else {
                lookup(&PERFECT_POINTS, lines as usize - 1)
            };
            attack = PERFECT_ATTACK;
        }
        Reward {
            points,
            attack,
            combo,
            back_to_back,
            perfect,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Attack {
    pub streak: Streak,
    pub last_spin: Spin,
    /// Before any cancelling.
    pub total: u64,
}

impl<const W: usize, const H: usize> Game<W, H> {
    /// The facts of a lock that must be read before the block joins the map.
    pub(super) fn describe_lock(&mut self, dropped: i32) -> Lock {
        let block = self.block;
        if self.rules.has_attack() {
            self.attack.last_spin = spin_of(
                Move {
                    block,
                    kick: self.kick,
                },
                |cell| self.is_blocked(cell),
            );
        }
        let tucked = block.is_tucked(|cell| self.is_blocked(cell));
        Lock {
            block,
            cleared: 0,
            dropped,
            tucked,
            spin: self.attack.last_spin,
            reward: Reward::default(),
            sent: 0,
        }
    }

    /// The points for a lock whose rows have gone. Its attack cancels waiting garbage first.
    pub(super) fn score_and_attack(&mut self, lock: &mut Lock) -> u64 {
        let is_perfect = self.map == [[false; W]; H];
        lock.reward = self
            .attack
            .streak
            .score(lock.lines(), lock.spin, is_perfect);
        self.attack.total += u64::from(lock.reward.attack);
        lock.sent = self.cancel_garbage(lock.reward.attack.into());
        u64::from(lock.reward.points) * self.level().max(1)
    }
}
