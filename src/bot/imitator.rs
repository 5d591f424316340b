//! An opponent that plays like a person of one rank: at their pace, with their openers and their errors.
//!
//! The habits are fitted to what tools/rust/workshop/manners.rs counts in real matches. docs/bot.md gives those figures.

use super::Planner;
use super::opening;
use super::search::{Search, Weights};
use crate::block::Kind;
use crate::game::{Millis, Rng, Spin, Well};
use crate::openers::Stage;
use crate::play::{Rank, Rates, Seat};
use crate::position::{Conditions, Placement, Position, Spot, keys, near_misses};

/// A piece's time over the mean, in each tenth of people's pieces from the quickest.
const PIECE_TIMES: [f64; 10] = [0.40, 0.55, 0.64, 0.72, 0.79, 0.89, 1.00, 1.17, 1.44, 2.40];
/// Above this height, each piece takes so many times as long.
const HIGH: i32 = 12;
const SLOWER_WHEN_HIGH: f64 = 1.3;
/// What it is behind or ahead of its rank's pace is made up over about so many pieces.
const CATCH_UP: f64 = 15.0;
const KEYS_PER_PIECE: Millis = 4;

/// At one piece a second. Both fall with the square of the pace.
const MISDROPS: f64 = 0.0115;
const MISSED_SLOTS: f64 = 0.033;
/// The share of a piece's places that it does not think of. From rank A+ it sees them all.
const OVERLOOKED_AT_D: f64 = 0.42;
const OVERLOOKED_PER_RANK: f64 = 0.042;

/// How far it plays for attack and not for a low stack, in thousandths. It rises with the rank, and with each row
/// that it has sent less than its rank would have.
const AMBITION_AT_D: f64 = 390.0;
const AMBITION_PER_RANK: f64 = 30.0;
const AMBITION_PER_ROW: f64 = 200.0;
/// The positions that it looks at for each piece.
const NODES_AT_D: usize = 750;
const NODES_PER_RANK: usize = 90;
/// Above this height it always looks for the garbage's holes.
const MUST_DIG: i32 = 16;

pub struct Imitator {
    rank: Rank,
    rng: Rng,
    /// The shapes that it would like to open with, the favourite first.
    openers: Vec<Stage>,
}

/// How long it waits before a piece's first key, and between keys.
pub struct Pace {
    pub pause: Millis,
    pub key_gap: Millis,
}

/// How much less it has done in this round than its rank does in the same time.
struct Shortfall {
    pieces: f64,
    attack: f64,
    dug: f64,
}

impl Imitator {
    pub fn new(rank: Rank, seed: u64) -> Imitator {
        let mut imitator = Imitator {
            rank,
            rng: Rng(seed ^ 0x1217),
            openers: Vec::new(),
        };
        // From one round in ten at D to nine at X.
        if imitator.happens(0.1 + 0.05 * usize::from(rank) as f64) {
            imitator.openers = opening::shuffled(&mut imitator.rng);
        }
        imitator
    }

    fn happens(&mut self, chance: f64) -> bool {
        (self.rng.pick(1_000_000) as f64) < 1e6 * chance
    }

    fn error_happens(&mut self, chance_at_one_a_second: f64) -> bool {
        let pps = self.rank.rates().pps;
        self.happens(chance_at_one_a_second / (pps * pps))
    }

    fn shortfall(&self, seat: &Seat) -> Shortfall {
        let Rates { pps, apm, vs } = self.rank.rates();
        let status = seat.well.status();
        let seconds = status.elapsed as f64 / 1000.0;
        Shortfall {
            pieces: seconds * pps - seat.figures.pieces as f64,
            attack: seconds * apm / 60.0 - status.attack as f64,
            dug: seconds * (vs / 100.0 - apm / 60.0) - seat.figures.dug as f64,
        }
    }

    /// For a piece that has just appeared.
    pub fn pace(&mut self, seat: &Seat) -> Pace {
        let mean = 1000.0 / self.rank.rates().pps;
        let mut share = PIECE_TIMES[self.rng.pick(PIECE_TIMES.len())];
        if height(&*seat.well) > HIGH {
            share *= SLOWER_WHEN_HIGH;
        }
        share -= self.shortfall(seat).pieces / CATCH_UP;
        let time = (mean * share.clamp(0.0, 4.0)) as Millis;
        let key_gap = (time.min(mean as Millis) / (2 * KEYS_PER_PIECE)).max(16);
        Pace {
            pause: time - KEYS_PER_PIECE * key_gap,
            key_gap,
        }
    }

    /// It thinks only about the places that it notices.
    pub fn plan(&mut self, seat: &Seat, key_gap: Millis) -> Planner {
        let well = &*seat.well;
        let shortfall = self.shortfall(seat);
        let (mut position, queue) = Position::of(well);
        // People go on stacking over garbage, and dig only a part of it.
        let mut floor = 0;
        if shortfall.dug < 0.0 && height(well) <= MUST_DIG {
            floor = position.overlook_garbage();
        }
        let all = keys::placements(well, key_gap);
        let mut noticed = self.noticed(well, all.clone());
        noticed.retain(|option| option.spot().y >= floor);
        if noticed.is_empty() {
            (position, _) = Position::of(well);
            noticed = all;
        }
        let place = usize::from(self.rank);
        let ambition =
            AMBITION_AT_D + AMBITION_PER_RANK * place as f64 + AMBITION_PER_ROW * shortfall.attack;
        let weights = Weights::with_ambition(ambition.clamp(0.0, 1000.0) as i64);
        let nodes = NODES_AT_D + NODES_PER_RANK * place;
        let spot = |option: &Placement| {
            Spot::of(option.block.moved(position.risen.into(), 0), option.spin)
        };
        let spots = Vec::from_iter(noticed.iter().map(spot));
        let search = Search::new(
            weights,
            Conditions::of(well),
            position,
            &queue,
            &spots,
            nodes,
        );
        Planner::decided(Vec::from_iter(
            search.finished().best().map(|best| noticed[best]),
        ))
    }

    fn noticed(&mut self, well: &dyn Well, mut options: Vec<Placement>) -> Vec<Placement> {
        if let Some(spot) = opening::next_spot(well, &mut self.openers) {
            options.retain(|option| option.spot().cells() == spot.cells());
            return options;
        }
        // Slower players use hold less.
        if !self.happens(0.3 + 0.4 * self.rank.rates().pps) {
            options.retain(|option| !option.hold);
        }
        let overlooked = OVERLOOKED_AT_D - OVERLOOKED_PER_RANK * usize::from(self.rank) as f64;
        options.retain(|_| !self.happens(overlooked));
        if self.error_happens(MISSED_SLOTS) {
            options.retain(|option| option.block.kind != Kind::T || option.spin == Spin::None);
        }
        options
    }

    /// Where a piece really goes, when it is meant for `target`.
    pub fn slip(&mut self, well: &dyn Well, target: Placement) -> Placement {
        let misses = near_misses(well, &target);
        if misses.is_empty() || !self.error_happens(MISDROPS) {
            return target;
        }
        misses[self.rng.pick(misses.len())]
    }
}

fn height(well: &dyn Well) -> i32 {
    well.rules().height - well.top()
}
