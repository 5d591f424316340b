//! Tunes the Guideline bot's weights by an evolution strategy with mirrored samples.

use crate::bot::search::{Position, Search, Turning, Weights, each_spot};
use crate::editions::Edition;
use crate::game::{Levels, Rng, Start};
use serde_json::Value;
use std::path::Path;

const PAIRS: usize = 24;
const GARBAGE_EVERY: usize = 3;
const PIECES: usize = 700;
/// What a lost game costs, in rows of attack.
const LOSS: f64 = 40.0;
/// Losses are too rare to steer by, so each piece also costs this much for each row of stack above `SAFE_HEIGHT`.
const RISK: f64 = 0.2;
const SAFE_HEIGHT: i32 = 13;

/// Improves the weights in `file` for so many generations, searching `nodes` positions a piece.
/// With no generations, it only measures them.
pub fn tune(
    file: &Path,
    nodes: usize,
    generations: usize,
) -> Result<(), Box<dyn std::error::Error>> {
    let layout: Value = serde_json::from_str(&std::fs::read_to_string(file)?)?;
    let mut values: Vec<f64> = numbers(&mut layout.clone())
        .iter()
        .filter_map(|number| number.as_f64())
        .collect();
    let mut rng = Rng(values.iter().sum::<f64>().to_bits());
    if generations == 0 {
        measure(&serde_json::from_value(layout.clone())?, nodes);
    }
    for generation in 1..=generations {
        let attack = improve(&mut values, &layout, nodes, &mut rng)?;
        println!("generation {generation}: {attack:.3} attack a piece");
        let mut lines = Vec::new();
        for (name, value) in with_numbers(&layout, &values)
            .as_object()
            .into_iter()
            .flatten()
        {
            lines.push(format!("  \"{name}\": {value}"));
        }
        std::fs::write(file, format!("{{\n{}\n}}\n", lines.join(",\n")))?;
    }
    Ok(())
}

fn measure(weights: &Weights, nodes: usize) {
    const GAMES: u64 = 6;
    let mean = |garbage| {
        (0..GAMES)
            .map(|seed| attack(weights, nodes, seed, garbage))
            .sum::<f64>()
            / GAMES as f64
    };
    let start = std::time::Instant::now();
    let calm = mean(None);
    let time = start.elapsed().as_secs_f64() * 1000.0 / (GAMES as usize * PIECES) as f64;
    println!(
        "{calm:.3} attack a piece, {time:.2} ms; {:.3} under garbage",
        mean(Some(GARBAGE_EVERY))
    );
}

/// One generation: tries nudges both ways, and moves towards the better side of each. Returns the mean calm attack.
fn improve(
    values: &mut [f64],
    layout: &Value,
    nodes: usize,
    rng: &mut Rng,
) -> serde_json::Result<f64> {
    let centre = values.to_vec();
    let mut calm_total = 0.0;
    for pair in 0..PAIRS {
        let nudges: Vec<f64> = centre
            .iter()
            .map(|weight| (4.0 + 0.16 * weight.abs()) * normal(rng))
            .collect();
        let seed = rng.next();
        let garbage = (pair % 2 == 0).then_some(GARBAGE_EVERY);
        let fitness = |sign: f64| {
            let nudged: Vec<f64> = centre
                .iter()
                .zip(&nudges)
                .map(|(weight, nudge)| weight + sign * nudge)
                .collect();
            serde_json::from_value(with_numbers(layout, &nudged))
                .map(|weights| attack(&weights, nodes, seed, garbage))
        };
        let with = fitness(1.0)?;
        let against = fitness(-1.0)?;
        let pull = ((with - against) / 0.04).clamp(-1.5, 1.5) / PAIRS as f64;
        for (value, nudge) in values.iter_mut().zip(&nudges) {
            *value += pull * nudge;
        }
        if garbage.is_none() {
            calm_total += with + against;
        }
    }
    Ok(calm_total / PAIRS as f64)
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Array(entries) => entries.iter_mut().flat_map(numbers).collect(),
        number => vec![number],
    }
}

fn with_numbers(layout: &Value, values: &[f64]) -> Value {
    let mut filled = layout.clone();
    for (number, value) in numbers(&mut filled).into_iter().zip(values) {
        *number = (value.round() as i64).into();
    }
    filled
}

/// Twelve uniform numbers add up to nearly a normal one.
fn normal(rng: &mut Rng) -> f64 {
    (0..12)
        .map(|_| rng.pick(1 << 20) as f64 / f64::from(1 << 20))
        .sum::<f64>()
        - 6.0
}

/// Attack a piece over one game, less the costs above, with a row of garbage every so many pieces if `garbage` says so.
fn attack(weights: &Weights, nodes: usize, seed: u64, garbage: Option<usize>) -> f64 {
    let well = Edition::Modern.new_well(&Start::default(), Levels::Stay);
    let mut rng = Rng(seed);
    let mut queue = Vec::new();
    let mut total = 0.0;
    while queue.len() < PIECES + 8 {
        queue.extend(crate::game::deal_bag(crate::Kind::ALL, &mut rng));
    }
    let empty = Position {
        reserve: queue.remove(0),
        ..Position::of(&*well).0
    };
    let mut position = empty;
    let mut spots = Vec::new();
    for (piece, in_view) in queue.windows(6).take(PIECES).enumerate() {
        spots.clear();
        each_spot(
            &position.board,
            in_view[0],
            Turning::WithHalfTurns,
            &mut spots,
        );
        if !spots.is_empty() {
            each_spot(
                &position.board,
                position.reserve,
                Turning::WithHalfTurns,
                &mut spots,
            );
        }
        let mut search = Search::new(
            weights,
            Turning::WithHalfTurns,
            position,
            in_view,
            &spots,
            nodes,
        );
        while !search.think(nodes) {}
        match search.best() {
            Some((best, _)) => total += f64::from(position.play(spots[best], in_view[0]).1.attack),
            None => {
                position = empty;
                total -= LOSS;
            }
        }
        total -= RISK * f64::from((position.board.height() - SAFE_HEIGHT).max(0));
        if garbage.is_some_and(|every| piece % every == 0) {
            let hole = rng.pick(10);
            position.board.0 =
                std::array::from_fn(|x| position.board.0[x] << 1 | u32::from(x != hole));
        }
    }
    total / PIECES as f64
}
