//! How a player fights, counted. It needs no review.

use crate::block::Kind;
use crate::game::{Lock, Spin};
use serde::{Deserialize, Serialize};

/// What a row of attack came from.
#[derive(Clone, Copy)]
pub enum AttackSource {
    TSpins,
    OtherSpins,
    Quads,
    /// With the doubles and triples that were in no combo.
    Combos,
    Surges,
    PerfectClears,
}

/// So many, of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Ratio(pub u32, pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Style {
    /// By `AttackSource`.
    attack: [u32; 6],
    /// The pieces that cleared by a spin or made a quad, of all those pieces.
    pub t_for_attack: Ratio,
    pub i_for_attack: Ratio,
    /// Difficult clears, for each chain of them.
    pub chain_length: Ratio,
    /// Of the rows that were cancelled or rose.
    pub cancelled: Ratio,
    /// The stack's heights, for each time that garbage rose.
    pub height_when_hit: Ratio,
}

impl Ratio {
    fn add(&mut self, some: u32, of: u32) {
        *self = self.plus(Ratio(some, of));
    }

    fn plus(self, other: Ratio) -> Ratio {
        Ratio(
            self.0.saturating_add(other.0),
            self.1.saturating_add(other.1),
        )
    }

    /// `None` with nothing counted.
    pub fn value(self) -> Option<f64> {
        (self.1 > 0).then(|| f64::from(self.0) / f64::from(self.1))
    }
}

impl Style {
    /// `risen` rows of garbage came after the lock, under a stack of this height.
    pub fn count_lock(&mut self, lock: &Lock, risen: u32, height: u32) {
        let kind = lock.block.kind;
        let reward = lock.reward;
        let is_a_spin = lock.lines() > 0 && lock.spin != Spin::None;
        let is_difficult = is_a_spin || lock.lines() >= 4;
        let source = match kind {
            _ if reward.perfect => AttackSource::PerfectClears,
            Kind::T if is_a_spin => AttackSource::TSpins,
            _ if is_a_spin => AttackSource::OtherSpins,
            _ if is_difficult => AttackSource::Quads,
            _ => AttackSource::Combos,
        };
        for (source, rows) in [
            (AttackSource::Surges, reward.surge()),
            (source, reward.attack() - reward.surge()),
        ] {
            self.attack[source as usize] = self.attack[source as usize].saturating_add(rows);
        }
        match kind {
            Kind::T => self.t_for_attack.add(is_difficult.into(), 1),
            Kind::I => self.i_for_attack.add(is_difficult.into(), 1),
            _ => {}
        }
        if lock.lines() > 0 && reward.chain > 0 {
            self.chain_length.add(1, (reward.chain == 1).into());
        }
        let cancelled = reward.attack().saturating_sub(lock.rows_sent());
        self.cancelled
            .add(cancelled, cancelled.saturating_add(risen));
        if risen > 0 {
            self.height_when_hit.add(height, 1);
        }
    }

    pub fn attack_from(&self, source: AttackSource) -> Ratio {
        Ratio(
            self.attack[source as usize],
            self.attack.into_iter().fold(0, u32::saturating_add),
        )
    }

    pub fn plus(self, other: Style) -> Style {
        Style {
            attack: std::array::from_fn(|source| {
                self.attack[source].saturating_add(other.attack[source])
            }),
            t_for_attack: self.t_for_attack.plus(other.t_for_attack),
            i_for_attack: self.i_for_attack.plus(other.i_for_attack),
            chain_length: self.chain_length.plus(other.chain_length),
            cancelled: self.cancelled.plus(other.cancelled),
            height_when_hit: self.height_when_hit.plus(other.height_when_hit),
        }
    }
}
