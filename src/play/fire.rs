//! The garbage of `fire`, which comes as it would from an opponent.

use super::Rank;
use crate::game::{Millis, Rng, Waiting};
use std::ops::RangeInclusive;

/// The attack a minute has doubled after this long, and goes on rising by as much again.
const DOUBLES_AFTER: Millis = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Fire {
    /// In rows a minute, at the start.
    pub attack: i64,
    /// The largest attack. Most are much smaller.
    pub spike: i64,
    /// Of a hundred attacks, so many have their hole in a new column.
    pub hole_moves: i64,
}

impl Fire {
    pub const ATTACK: RangeInclusive<i64> = 1..=300;
    pub const SPIKE: RangeInclusive<i64> = 1..=20;
    pub const HOLE_MOVES: RangeInclusive<i64> = 0..=100;

    pub const fn of(rank: Rank) -> Fire {
        Fire {
            attack: rank.rates().apm.round() as i64,
            spike: 5 + rank.place() as i64 / 2,
            hole_moves: 90,
        }
    }

    /// `None` if the player has set it themselves.
    pub fn rank(self) -> Option<Rank> {
        Rank::all().into_iter().find(|&rank| Fire::of(rank) == self)
    }
}

/// The next attack, and what the later ones are drawn from.
#[derive(Clone)]
pub(super) struct Barrage {
    fire: Fire,
    rng: Rng,
    pub due: Millis,
    rows: i64,
    hole: usize,
}

impl Barrage {
    pub fn new(fire: Fire, seed: u64) -> Barrage {
        let mut rng = Rng(!seed);
        let hole = rng.pick(10);
        let mut barrage = Barrage {
            fire,
            rng,
            due: 0,
            rows: 0,
            hole,
        };
        barrage.draw_the_next();
        barrage
    }

    /// The attack that is due by now, if there is one.
    pub fn take(&mut self, now: Millis) -> Option<Waiting> {
        let garbage =
            (self.due <= now).then(|| Waiting::new(self.rows as u64, self.hole as i32))?;
        self.draw_the_next();
        Some(garbage)
    }

    /// A larger attack takes longer to build.
    fn draw_the_next(&mut self) {
        let Fire {
            attack,
            spike,
            hole_moves,
        } = self.fire;
        let mut pick = |below: i64| self.rng.pick(below as usize) as i64;
        self.rows = 1 + pick(spike).min(pick(spike));
        let usual_wait = self.rows * 60_000 * DOUBLES_AFTER / (attack * (DOUBLES_AFTER + self.due));
        self.due += 1 + usual_wait * (10 + pick(181)) / 100;
        if pick(100) < hole_moves {
            self.hole = (self.hole + 1 + pick(9) as usize) % 10;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_attack_is_the_rank_s_at_first_and_then_rises() {
        for rank in Rank::all() {
            let fire = Fire::of(rank);
            assert_eq!(fire.rank(), Some(rank));
            let rows_by = |minutes: Millis| {
                let of_game = |seed| {
                    let mut barrage = Barrage::new(fire, seed);
                    let attacks = std::iter::from_fn(|| barrage.take(60_000 * minutes));
                    attacks.map(|garbage| garbage.count).sum::<u64>()
                };
                (0..200).map(of_game).sum::<u64>() as f64 / 200.0 / rank.rates().apm
            };
            assert!((0.8..1.2).contains(&rows_by(1)), "{}", rank.name());
            assert!(
                (1.9..2.3).contains(&(rows_by(6) - rows_by(5))),
                "{}",
                rank.name()
            );
        }
    }
}
