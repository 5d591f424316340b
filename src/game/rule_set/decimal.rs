//! Fractions in whole-number arithmetic, so that a game comes out the same on every machine.

use crate::game::Millis;

const MILLION: u64 = 1_000_000;

/// A number that is not negative, counted in millionths. In a file it is an ordinary number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "full",
    derive(serde::Deserialize, serde::Serialize),
    serde(try_from = "f64", into = "f64")
)]
pub struct Decimal(u64);

impl Decimal {
    pub const ONE: Decimal = Decimal::of(1);
    /// The largest that a file may give.
    pub const MAX: f64 = 1e6;

    pub const fn of(whole: u64) -> Decimal {
        Decimal(whole * MILLION)
    }

    pub const fn thousandths(count: u64) -> Decimal {
        Decimal(count * 1000)
    }

    /// Rounded down.
    pub fn whole(self) -> u64 {
        self.0 / MILLION
    }

    pub fn fraction(self) -> Decimal {
        Decimal(self.0 % MILLION)
    }

    pub fn plus(self, other: Decimal) -> Decimal {
        Decimal(self.0.saturating_add(other.0))
    }

    pub fn times(self, other: Decimal) -> Decimal {
        Decimal(self.0.saturating_mul(other.0) / MILLION)
    }

    pub fn divided_by(self, divisor: u64) -> Decimal {
        Decimal(self.0 / divisor)
    }

    /// The milliseconds that each one takes, at this many a second. `None` for 0.
    pub fn period(self) -> Option<Millis> {
        Some((1000 * MILLION).checked_div(self.0)? as Millis)
    }

    /// The natural logarithm of one more than this.
    pub fn ln_1p(self) -> Decimal {
        // The work is in binary, with this many places after the point.
        const PLACES: u32 = 30;
        const LN_2_IN_BILLIONTHS: u128 = 693_147_181;
        let number = (u128::from(self.0 + MILLION) << PLACES) / u128::from(MILLION);
        let doublings = number.ilog2() - PLACES;
        let mut log2 = u128::from(doublings);
        let mut rest = (number >> doublings) as u64;
        // Squaring doubles a logarithm, which brings its next bit before the point.
        for _ in 0..PLACES {
            rest = (rest * rest) >> PLACES;
            let bit = rest >> (PLACES + 1);
            rest >>= bit;
            log2 = 2 * log2 + u128::from(bit);
        }
        Decimal(((log2 * LN_2_IN_BILLIONTHS) >> PLACES) as u64 / 1000)
    }
}

impl TryFrom<f64> for Decimal {
    type Error = f64;

    fn try_from(number: f64) -> Result<Decimal, f64> {
        if (0.0..=Decimal::MAX).contains(&number) {
            Ok(Decimal((number * MILLION as f64).round() as u64))
        } else {
            Err(number)
        }
    }
}

impl From<Decimal> for f64 {
    fn from(decimal: Decimal) -> f64 {
        decimal.0 as f64 / MILLION as f64
    }
}

/// A value that begins to grow after so many milliseconds of a round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "full",
    derive(serde::Deserialize, serde::Serialize),
    serde(deny_unknown_fields)
)]
pub struct Rising {
    pub start: Decimal,
    pub per_second: Decimal,
    pub after: u32,
}

impl Rising {
    pub const fn steady(value: u64) -> Rising {
        Rising {
            start: Decimal::of(value),
            per_second: Decimal::of(0),
            after: 0,
        }
    }

    pub fn at(self, time: Millis) -> Decimal {
        let grown_for = (time - Millis::from(self.after)).max(0) as u64;
        let growth = self.per_second.0.saturating_mul(grown_for) / 1000;
        self.start.plus(Decimal(growth))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_right_to_a_millionth() {
        for thousandths in (0..300_000).step_by(50).chain([52_428_000]) {
            let number = Decimal::thousandths(thousandths);
            let error = f64::from(number).ln_1p() - f64::from(number.ln_1p());
            assert!(error.abs() < 1.1e-6, "{number:?}: {error}");
        }
    }
}
