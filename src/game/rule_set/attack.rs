//! What a clear sends. The game, the search and the importer all ask this.

use super::{Decimal, RuleSet};
use crate::game::{Millis, Spin, Streak};

/// No attack is larger, whatever a file's rules say.
const MAX_ROWS: u64 = 1_000_000;

/// One lock's attacks, in the order sent: a surge's three parts, the clear's own, and a perfect clear's.
/// Each has a hole of its own, and most are 0.
pub type Attacks = [u32; 5];

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "full",
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "lowercase")
)]
pub enum Combos {
    /// Each clear in a row adds a quarter to the attack.
    Multiplier,
    #[cfg_attr(feature = "full", serde(rename = "classic guideline"))]
    ClassicGuideline,
    #[cfg_attr(feature = "full", serde(rename = "modern guideline"))]
    ModernGuideline,
    None,
}

/// What one lock did.
#[derive(Clone, Copy)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    pub has_garbage: bool,
    pub is_perfect: bool,
    /// Since the round began.
    pub time: Millis,
}

impl Clear {
    pub fn is_difficult(&self) -> bool {
        self.lines >= 4 || self.spin != Spin::None
    }
}

impl Combos {
    /// `combo` is 0 for the first clear in a row.
    fn apply(self, rows: Decimal, combo: u8) -> Decimal {
        let added: &[u8] = match self {
            Combos::Multiplier => return multiplied(rows, combo.into()),
            Combos::ClassicGuideline => &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            Combos::ModernGuideline => &[0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4],
            Combos::None => &[0],
        };
        let place = usize::from(combo).min(added.len() - 1);
        rows.plus(Decimal::of(added[place].into()))
    }
}

fn multiplied(rows: Decimal, combo: u64) -> Decimal {
    let multiplied = rows.times(Decimal::thousandths(1000 + 250 * combo));
    if combo < 2 {
        return multiplied;
    }
    // So that a combo of singles, which send nothing, is worth something too.
    multiplied.max(Decimal::thousandths(1250 * combo).ln_1p())
}

impl RuleSet {
    /// The attacks of a lock that cleared rows. It carries the streak on. `round` makes whole rows of an attack.
    pub fn attacks(
        &self,
        clear: &Clear,
        streak: &mut Streak,
        mut round: impl FnMut(Decimal) -> u64,
    ) -> Attacks {
        let multiplier = self.multiplier.at(clear.time);
        let mut surge = 0;
        match self.chain_gained(clear) {
            0 => surge = self.surge(std::mem::take(&mut streak.chain), clear.time),
            gained => streak.chain = streak.chain.saturating_add(gained),
        }

        let table = match clear.spin {
            Spin::None => &self.plain_attack,
            Spin::Mini => &self.mini_attack,
            Spin::Full => &self.spin_attack,
        };
        let mut rows = Decimal::of(table[clear.lines.clamp(1, 4) as usize - 1].into());
        if clear.is_difficult() || self.perfect_sends_chain {
            rows = rows.plus(self.chain_bonus(streak.chain));
        }
        rows = self.combos.apply(rows, streak.clears).times(multiplier);
        streak.clears = streak.clears.saturating_add(1);
        if self.garbage_bonus && clear.is_difficult() && clear.has_garbage {
            rows = rows.plus(Decimal::ONE);
        }

        let most = match self.max_attack {
            0 => MAX_ROWS,
            most => most.into(),
        };
        let mut whole = |rows: Decimal| round(rows).min(most) as u32;
        let mut own = whole(rows);
        let mut perfect = 0;
        if clear.is_perfect {
            perfect = whole(Decimal::of(self.perfect_attack.into()).times(multiplier));
            own *= u32::from(!self.perfect_alone);
        }
        let third = (surge + 1) / 3;
        [third, third, surge - 2 * third, own, perfect]
    }

    /// What a chain of this length sends if it breaks now.
    pub fn surge(&self, chain: u16, time: Millis) -> u32 {
        if !self.surges || chain <= self.surge_after {
            return 0;
        }
        let charged = Decimal::of(u64::from(chain - self.surge_after) + u64::from(self.surge_base));
        let rows = charged.times(self.multiplier.at(time));
        rows.whole().min(MAX_ROWS) as u32
    }

    /// How many waiting rows an attack can cancel. `piece` counts from 1, and `sent` is all that has got through.
    pub fn cancelling_power(&self, rows: u64, piece: u64, waiting: u64, sent: u64) -> u64 {
        if !self.cancels {
            0
        } else if piece <= self.opening_pieces.into() && waiting >= sent {
            2 * rows
        } else {
            rows
        }
    }

    /// The most rows that may rise after a piece.
    pub fn rise_limit(&self, time: Millis) -> u64 {
        match self.max_rise.at(time).whole() {
            0 => u64::MAX,
            rows => rows,
        }
    }

    /// 0 breaks the chain.
    fn chain_gained(&self, clear: &Clear) -> u16 {
        let for_perfect = self.perfect_chain * u16::from(clear.is_perfect);
        let counts_itself = for_perfect == 0 || self.perfect_counts_twice;
        for_perfect.saturating_add(u16::from(clear.is_difficult() && counts_itself))
    }

    fn chain_bonus(&self, chain: u16) -> Decimal {
        match chain {
            0 | 1 => Decimal::of(0),
            3.. if self.chaining => {
                let level = Decimal::thousandths(800 * u64::from(chain - 1)).ln_1p();
                let smoothing = Decimal::ONE.plus(level.fraction()).divided_by(3);
                Decimal::of(1 + level.whole()).plus(smoothing)
            }
            _ => Decimal::ONE,
        }
    }
}
