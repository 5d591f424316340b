//! A seeded random climb from a first guess at the prices towards the figures that are wanted.

use super::figures::figures;
use super::games::Game;
use crate::coach::constants::Prices;
use crate::game::Rng;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const STEPS: usize = 3500;
const NO_LIMIT: f64 = f64::INFINITY;
/// Each figure, the range in which it is wanted, and the weight of a miss. Some are out of reach, and only give a direction.
const WANTED: [(&str, RangeInclusive<f64>, f64); 17] = [
    ("blamed", 0.025..=0.038, 30.0),
    ("blamed on a narrow margin", 0.0..=0.08, 10.0),
    ("blamed cost", 0.0..=5.0, 0.5),
    ("paid", 0.0..=0.015, 25.0),
    ("tanked", 0.97..=1.0, 8.0),
    ("foresight", 0.72..=1.0, 10.0),
    ("slips", 1.0..=1.0, 10.0),
    ("sound", 0.0..=0.001, 300.0),
    ("textbook", 0.0..=0.0, 300.0),
    ("textbook faulted", 0.0..=0.0, 30.0),
    ("sound faulted", 0.0..=0.015, 10.0),
    ("sprinters' accuracy", 91.0..=100.0, 0.1),
    ("others", 0.0..=0.01, 20.0),
    ("strongest bot", 0.0..=0.003, 40.0),
    ("X over D", 29.0..=NO_LIMIT, 0.1),
    ("4 over 3", 2.0..=NO_LIMIT, 0.1),
    ("5 over 4", 0.5..=NO_LIMIT, 0.1),
];
const PLANTED: (RangeInclusive<f64>, f64) = (0.995..=1.0, 20.0);
/// Where any piece can spin, a strong bot often makes use of a planted hole, and is rightly excused.
const PLANTED_IN_LEAGUE: (RangeInclusive<f64>, f64) = (0.88..=1.0, 3.5);
/// There are few labels, so it must take more than one to move a price far from the first guess.
const DRIFT_WEIGHT: f64 = 0.4;

/// The prices by their names, so that the climb can treat them all alike.
pub type PriceList = BTreeMap<String, f64>;

pub fn prices_of(list: &PriceList) -> Prices {
    serde_json::from_value(serde_json::json!(list)).expect("the first guess names only prices")
}

fn distance(figure: f64, wanted: &RangeInclusive<f64>) -> f64 {
    (figure - figure.clamp(*wanted.start(), *wanted.end())).abs()
}

fn shortfall(games: &[&Game], list: &PriceList, guess: &PriceList) -> f64 {
    let mut shortfall = 0.0;
    for (name, figure) in figures(games, &prices_of(list)) {
        if let Some((_, wanted, weight)) = WANTED.iter().find(|wanted| wanted.0 == name) {
            shortfall += weight * distance(figure, wanted);
        } else if games.iter().any(|game| game.labels.trial == name) {
            let (wanted, weight) = if name.contains("league") {
                PLANTED_IN_LEAGUE
            } else {
                PLANTED
            };
            shortfall += weight * distance(figure, &wanted);
        }
    }
    for (price, guess) in list.values().zip(guess.values()) {
        if *guess > 0.0 {
            shortfall += DRIFT_WEIGHT * (price / guess).ln().powi(2);
        }
    }
    shortfall
}

/// A price that is guessed to be 0 stays 0.
pub fn climb(games: &[&Game], guess: &PriceList) -> Prices {
    let mut rng = Rng(2);
    let mut best = guess.clone();
    let mut least = shortfall(games, &best, guess);
    for step in 0..STEPS {
        // In thousandths of a price. The steps get smaller as the climb nears its top.
        let reach = 350 - 300 * step / STEPS;
        let mut tried = best.clone();
        for price in tried.values_mut() {
            if rng.pick(5) == 0 {
                let factor = 1000 - reach + rng.pick(2 * reach + 1);
                *price = (*price * factor as f64).round() / 1000.0;
            }
        }
        let missed = shortfall(games, &tried, guess);
        if missed < least {
            least = missed;
            best = tried;
        }
    }
    prices_of(&best)
}
