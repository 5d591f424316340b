//! How well some prices agree with the labels of some games.

use super::games::Game;
use crate::coach::constants::Prices;
use crate::coach::{Grade, grade};
use crate::workshop::cores::on_every_core;
use std::collections::BTreeMap;

/// In the search's points. Under this, playing on seldom shows which of two moves was the better.
const NARROW_MARGIN: i32 = 500;
/// A cost near the edge of a grade counts partly on each side. The prices then keep clear of the edges, and hold on other games.
const BLURS: [f32; 5] = [0.84, 0.92, 1.0, 1.08, 1.16];

/// Each is an average over the moves that it is about. One that is about none of them is left out.
pub fn figures<'a>(games: &[&'a Game], prices: &Prices) -> BTreeMap<&'a str, f64> {
    let costs = on_every_core(games, |game| {
        Vec::from_iter(game.evidence.iter().map(|piece| piece.cost_at(prices)))
    });
    let mut sums: BTreeMap<&str, [f64; 2]> = BTreeMap::new();
    for (game, costs) in games.iter().zip(&costs) {
        for (piece, &cost) in costs.iter().enumerate() {
            measure(game, piece, cost, prices, |name, value, weight| {
                let sum = sums.entry(name).or_default();
                sum[0] += value * weight;
                sum[1] += weight;
            });
        }
    }
    let averages = sums
        .into_iter()
        .map(|(name, [sum, weight])| (name, sum / weight));
    let mut figures = BTreeMap::from_iter(averages);
    for (name, upper, lower) in [
        ("X over D", "X", "D"),
        ("4 over 3", "4", "3"),
        ("5 over 4", "5", "4"),
    ] {
        if let (Some(upper), Some(lower)) = (figures.get(upper), figures.get(lower)) {
            figures.insert(name, upper - lower);
        }
    }
    figures.extend(foresight(games, &costs).map(|foresight| ("foresight", foresight)));
    figures
}

/// From 0 to 1.
fn reaches(cost: f32, grade: Grade) -> f64 {
    let reached = BLURS.iter().filter(|&blur| Grade::of(cost * blur) >= grade);
    reached.count() as f64 / BLURS.len() as f64
}

/// Adds one move to each figure that is about it, with a value and a weight.
fn measure<'a>(
    game: &'a Game,
    piece: usize,
    cost: f32,
    prices: &Prices,
    mut add: impl FnMut(&'a str, f64, f64),
) {
    let labels = &game.labels;
    let number = piece + 1;
    let blamed = reaches(cost, Grade::Mistake);
    let faulted = reaches(cost, Grade::Inaccuracy);
    let accuracy = grade::accuracy([cost].into_iter()).unwrap_or_default();
    let is_match = !labels.file.is_empty();
    let is_sound = labels
        .sound
        .is_some_and(|[first, last]| (first..=last).contains(&number));
    let is_sprint = labels.rule == "clean sprint";
    let is_planted = labels.planted.contains(&number);
    let measures = [
        ("blamed", is_match, blamed),
        ("paid", labels.paid.contains(&number), blamed),
        ("tanked", labels.tanked.contains(&number), faulted),
        ("slips", labels.slip == Some(number), blamed),
        ("sound", is_sound, blamed),
        ("sound faulted", is_sound, faulted),
        ("sprinters' accuracy", is_sprint, accuracy),
        ("textbook", labels.kind == "textbook", blamed),
        ("textbook faulted", labels.kind == "textbook", faulted),
        ("strongest bot", labels.bot == "5", blamed),
        (&labels.bot, !labels.bot.is_empty(), accuracy),
        (&labels.trial, is_planted, blamed),
        ("others", !labels.trial.is_empty() && !is_planted, blamed),
    ];
    for (name, is_about_it, value) in measures {
        if is_about_it {
            add(name, value, 1.0);
        }
    }
    if is_match && blamed > 0.0 {
        let is_narrow = game.evidence[piece].margin(prices) < NARROW_MARGIN;
        add("blamed on a narrow margin", f64::from(is_narrow), blamed);
        add("blamed cost", f64::from(cost), blamed);
    }
}

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean =
        |of: &dyn Fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let x = mean(&|pair| pair.0);
    let y = mean(&|pair| pair.1);
    let spread = mean(&|pair| (pair.0 - x).powi(2)) * mean(&|pair| (pair.1 - y).powi(2));
    mean(&|pair| (pair.0 - x) * (pair.1 - y)) / spread.sqrt()
}

/// How well accuracy in half of a match's rounds tells the rows sent and dug in the other half.
fn foresight(games: &[&Game], costs: &[Vec<f32>]) -> Option<f64> {
    let mut halves: BTreeMap<_, (Vec<f32>, u32)> = BTreeMap::new();
    for (Game { labels, rows, .. }, costs) in games
        .iter()
        .zip(costs)
        .filter(|(game, _)| game.labels.league)
    {
        let half = halves
            .entry((&labels.file, &labels.person, labels.round % 2))
            .or_default();
        half.0.extend(costs);
        half.1 += rows;
    }
    let pairs = halves
        .iter()
        .filter_map(|(&(file, person, half), (costs, _))| {
            let (other, rows) = halves.get(&(file, person, 1 - half))?;
            Some((
                grade::accuracy(costs.iter().copied()).unwrap_or_default(),
                f64::from(*rows) / other.len() as f64,
            ))
        });
    let pairs = Vec::from_iter(pairs);
    (!pairs.is_empty()).then(|| correlation(&pairs))
}
