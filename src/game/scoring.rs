//! The Guideline's points and attack.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    pub fn name(self) -> &'static str {
        ["none", "mini", "full"][self as usize]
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

/// Points and attack by rows cleared, for no spin, a mini and a full T-spin.
const CLEARS: [&[(u32, u32)]; 3] = [
    &[(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)],
    &[(100, 0), (200, 0), (400, 1)],
    &[(400, 0), (800, 2), (1200, 4), (1600, 6)],
];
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
        let (mut points, mut attack) = lookup(CLEARS[spin as usize], lines as usize);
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
            attack = attack + 1;
        }
        points += 50 * u32::from(combo);
        attack += lookup(&COMBO_ATTACK, combo.into());
        if perfect {
            points += if back_to_back && lines >= 4 {
                3200
            } else {
                lookup(&PERFECT_POINTS, lines as usize - 1)
            };
            attack = 10;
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
