//! What a position is worth, in rows, as it was learned from play-outs. docs/coach.md gives the method.

pub mod features;
pub mod network;

use super::Aim;
use super::search::Judge;
use crate::block::Kind;
use crate::position::{Conditions, Played, Position, Spot};
use features::Features;
use network::{Network, Sums};
use std::sync::LazyLock;

/// Values are whole numbers. This is one row.
pub const ROW: i32 = 256;
/// Topping out costs a full well.
pub const TOP_OUT: i32 = -20 * ROW;
/// A row that comes one piece later is worth this many hundredths.
pub const PATIENCE: i32 = 97;
/// In a race, a piece fills 0.4 of a row. Each row with a hole takes as long again, up to this many.
const PIECE: i32 = ROW * 4 / 10;
const SLOWEST: u32 = 3;

/// At this height, an ugly move may be the only one that survives.
const DESPERATE: i32 = 17;

/// The networks have never seen more pieces than this.
const PREVIEWS: usize = 5;

pub static ATTACKING: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("value/attacking.bin")));
/// What the bot makes of a position, and not what a person does.
static FIGHTING: LazyLock<Network> =
    LazyLock::new(|| ATTACKING.retrained(include_bytes!("value/fighting.bin")));
static CLEARING: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("value/clearing.bin")));

impl Aim {
    /// What one piece scores, in `ROW`s. `after` is the position that it leaves.
    #[inline(always)]
    pub fn score(self, played: &Played, after: &Position) -> i32 {
        match self {
            Aim::Attack => {
                // Garbage that is cancelled is gone too. Otherwise it would pay to let it in, only to dig it.
                let gone = played.dug + u32::from(played.cancelled);
                ROW * (played.reward.attack().min(100) + gone) as i32
            }
            Aim::Dig => ROW * played.dug as i32,
            Aim::Race | Aim::Clean => {
                let rows_with_holes = after.board.holes().rows().count_ones();
                PIECE - PIECE * rows_with_holes.min(SLOWEST) as i32
            }
        }
    }
}

/// Judges the positions of one search.
#[derive(Clone)]
pub struct Value<'a> {
    pub aim: Aim,
    /// It is choosing a move to win a round with, and not saying what a move cost.
    is_fighting: bool,
    network: &'a Network,
    /// The part of the network's sums that is the same for every position after this many pieces.
    outlook: Sums,
    /// What a row is worth when this piece makes it, in `ROW`s.
    discount: i32,
}

/// What a row is worth when it is made after this many pieces.
pub fn discount(pieces: usize) -> i32 {
    let fine = (0..pieces).fold(ROW << 8, |worth, _| worth * PATIENCE / 100);
    fine >> 8
}

impl<'a> Value<'a> {
    pub fn of(aim: Aim) -> Value<'static> {
        match aim {
            Aim::Attack => Value::by(&ATTACKING, aim),
            Aim::Dig | Aim::Race | Aim::Clean => Value::by(&CLEARING, aim),
        }
    }

    /// The value as the bot plays by it.
    pub fn to_play(aim: Aim) -> Value<'static> {
        match aim {
            Aim::Attack => Value::fighting(&FIGHTING),
            Aim::Dig | Aim::Race | Aim::Clean => Value::of(aim),
        }
    }

    pub fn fighting(network: &'a Network) -> Value<'a> {
        Value {
            is_fighting: true,
            ..Value::by(network, Aim::Attack)
        }
    }

    pub fn by(network: &'a Network, aim: Aim) -> Value<'a> {
        Value {
            aim,
            is_fighting: false,
            network,
            outlook: network.start(),
            discount: ROW,
        }
    }
}

impl Judge for Value<'_> {
    fn look_ahead(&mut self, depth: usize, later: &[Kind], conditions: &Conditions) {
        let later = &later[..later.len().min(PREVIEWS)];
        let features = Features::of_outlook(self.aim, later, conditions);
        self.outlook = self.network.add(self.network.start(), features.list());
        self.discount = discount(depth);
    }

    #[inline(always)]
    fn is_likely(&self, from: &Position, spot: Spot) -> bool {
        from.pressure() >= DESPERATE || from.board.stays_tidy_with(spot)
    }

    #[inline(always)]
    fn earned(&self, _: Spot, played: &Played, after: &Position) -> i32 {
        let mut score = self.aim.score(played, after);
        // A row that cancels never reaches the opponent, so it does nothing to win the round.
        if self.is_fighting {
            score -= ROW * i32::from(played.cancelled);
        }
        score * self.discount / ROW
    }

    #[inline(always)]
    fn value(&self, position: &Position, conditions: &Conditions) -> i32 {
        let features = Features::of_position(position, conditions);
        let sums = self.network.add(self.outlook, features.list());
        self.network.output(&sums) * self.discount / ROW * PATIENCE / 100
    }

    fn doubt(&self) -> Option<i32> {
        self.is_fighting.then_some(ROW / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editions::Edition;
    use crate::play::{Play, Setup};

    #[test]
    fn the_networks_have_a_row_for_each_feature() {
        let play = Play::new(&Setup::plain(Edition::Modern, 0));
        let conditions = Conditions::of(play.well());
        let (position, queue) = Position::of(play.well());
        let features = Features::of_position(&position, &conditions);
        let outlook = Features::of_outlook(Aim::Dig, &queue, &conditions);
        assert!(outlook.unused <= features.list()[0].into());
        assert_eq!(features.unused as usize, ATTACKING.features());
        assert_eq!(features.unused as usize, FIGHTING.features());
        assert_eq!(features.unused as usize, CLEARING.features());
    }
}
