//! Tunes the search's weights. Each trial nudges them all at random, plays the nudge against its opposite, and moves
//! towards whichever did better (SPSA). Everything is seeded, so a run can be repeated exactly.

use super::games;
use crate::bot::search::Weights;
use crate::game::Rng;
use crate::workshop::cores::on_every_core;
use serde_json::Value;
use std::path::Path;

/// Benchmarks use small seeds, and these are all above them.
const FIRST_SEED: u64 = 1 << 32;
const TRIALS_PER_STEP: usize = 40;
/// How far one trial moves the weights, as a share of its nudge. It falls from this to nothing.
const FIRST_RATE: f64 = 0.05;
/// What winning a round is worth, in rows of attack.
const WIN: f64 = 12.0;

struct Goal {
    name: &'static str,
    first_guess: &'static str,
    steps: usize,
    /// How much better the first weights did than the second on one seed. About 1 is a clear difference.
    compare: fn(u64, [&Weights; 2]) -> f64,
}

const GOALS: [Goal; 2] = [
    Goal {
        name: "league",
        first_guess: include_str!("first_guess/league.json"),
        steps: 60,
        compare: |seed, [first, second]| {
            const NODES: usize = 2500;
            let round = games::round(
                seed,
                [&mut |well| games::choose(well, first, NODES), &mut |well| {
                    games::choose(well, second, NODES)
                }],
            );
            let won = round.winner.map_or(0.0, |winner| [WIN, -WIN][winner]);
            (round.attack[0] as f64 - round.attack[1] as f64 + won) / 30.0
        },
    },
    Goal {
        name: "dig",
        first_guess: include_str!("first_guess/dig.json"),
        steps: 30,
        compare: |seed, both| {
            let [first, second] = both.map(|weights| games::dig(seed, weights, 1500) as f64);
            (second - first) / 25.0
        },
    },
];

/// Writes each goal's weights to `folder`, or only those of the goal that is named.
pub fn tune(folder: &Path, only: Option<&str>) -> Result<(), Box<dyn std::error::Error>> {
    for goal in GOALS
        .iter()
        .filter(|goal| only.is_none_or(|name| name == goal.name))
    {
        let layout: Value = serde_json::from_str(goal.first_guess)?;
        let tuned = with_numbers(&layout, &improve(goal, &layout));
        let fields = tuned.as_object().into_iter().flatten();
        let lines = Vec::from_iter(fields.map(|(name, value)| format!("  \"{name}\": {value}")));
        let file = folder.join(goal.name).with_extension("json");
        std::fs::write(file, format!("{{\n{}\n}}\n", lines.join(",\n")))?;
    }
    Ok(())
}

fn improve(goal: &Goal, layout: &Value) -> Vec<f64> {
    let mut values = Vec::from_iter(
        numbers(&mut layout.clone())
            .iter()
            .filter_map(|number| number.as_f64()),
    );
    let mut rng = Rng(FIRST_SEED);
    for step in 0..goal.steps {
        eprint!("\r{}: step {} of {}", goal.name, step + 1, goal.steps);
        let mut trials = Vec::new();
        for _ in 0..TRIALS_PER_STEP {
            let nudge = |value: &f64| (6.0 + 0.25 * value.abs()) * [-1.0, 1.0][rng.pick(2)];
            let nudges = Vec::from_iter(values.iter().map(nudge));
            trials.push((rng.next() | FIRST_SEED, nudges));
        }
        let gains = on_every_core(&trials, |(seed, nudges)| {
            let [with, against] = [1.0, -1.0].map(|sign| {
                let nudged = values
                    .iter()
                    .zip(nudges)
                    .map(|(value, nudge)| value + sign * nudge);
                serde_json::from_value(with_numbers(layout, &Vec::from_iter(nudged)))
                    .expect("a first guess matches Weights")
            });
            (goal.compare)(*seed, [&with, &against]).clamp(-2.0, 2.0)
        });
        let rate = FIRST_RATE * (1.0 - step as f64 / goal.steps as f64);
        for (gain, (_, nudges)) in gains.iter().zip(&trials) {
            for (value, nudge) in values.iter_mut().zip(nudges) {
                *value += rate * gain * nudge;
            }
        }
    }
    eprintln!();
    values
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
