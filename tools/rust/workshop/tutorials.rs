//! The tutorial editions' formula beside play-outs, in `classic`. docs/figures.md gives the method.

use super::cores::on_every_core;
use crate::block::Kind;
use crate::bot::search::Search;
use crate::bot::value::{ROW, TOP_OUT, Value};
use crate::bot::{Aim, clean};
use crate::editions::Edition;
use crate::game::{Levels, Rng, Start, Well};
use crate::position::{Board, Conditions, Field, Placement, Position, keys};

const POSITIONS: u64 = 600;
const PLAY_OUTS: u64 = 16;
const LATER_PIECES: usize = 21;
/// The player takes one of the next few places once in this many pieces.
const SLIPS: usize = 6;
const NEXT_FEW: usize = 5;

fn choices(well: &dyn Well) -> Vec<Placement> {
    let ranked = clean::rank(well, &keys::placements(well, 0), 0);
    ranked
        .into_iter()
        .map(|(option, _)| option)
        .take(NEXT_FEW)
        .collect()
}

fn after_a_move(well: &dyn Well, rng: &mut Rng) -> Box<dyn Well> {
    let choices = choices(well);
    let nth = if rng.pick(SLIPS) == 0 {
        rng.pick(choices.len())
    } else {
        0
    };
    choices[nth].made_in(well)
}

/// The rows that the pieces come to, as a race counts them.
fn score(start: &dyn Well, first: &Placement, seed: u64) -> f64 {
    let mut position = start.position();
    position.seed = seed;
    let mut well = first.made_in(&*Edition::Classic.new_well(&position, Levels::Stay));
    let mut rng = Rng(seed);
    let mut total = 0;
    for _ in 0..=LATER_PIECES {
        if well.is_over() {
            total += TOP_OUT;
            break;
        }
        let left = Position::new(Board::of(&*well), Kind::I, Default::default());
        total += Aim::Race.score(&Default::default(), &left);
        well = after_a_move(&*well, &mut rng);
    }
    f64::from(total) / f64::from(ROW)
}

/// What one of the next few places loses beside the first: by play-outs, in the formula's points, and by the network.
fn losses(seed: u64) -> Option<[f64; 3]> {
    let mut rng = Rng(seed);
    let mut well = Edition::Classic.new_well(
        &Start {
            seed,
            ..Start::default()
        },
        Levels::Stay,
    );
    for _ in 0..10 + rng.pick(30) {
        well = Some(after_a_move(&*well, &mut rng)).filter(|well| !well.is_over())?;
    }
    let well = &*well;
    let choices = choices(well);
    let pair = [choices[0], *choices.get(1 + rng.pick(NEXT_FEW - 1))?];
    let played_out = |first| {
        (0..PLAY_OUTS)
            .map(|nth| score(well, &first, seed << 8 | nth))
            .sum::<f64>()
            / PLAY_OUTS as f64
    };
    let points = |first| f64::from(clean::steady_worth_of(well, &first));
    let learned = |first: Placement| {
        let next = well.previews()[0].kind;
        let board = Field::of(well).with(first.block).0.standard();
        let position = Position::new(board, next, Default::default());
        let conditions = Conditions::of(well);
        let mut spots = Vec::new();
        position.find_spots(next, &conditions, &mut spots);
        let search = Search::new(
            Value::of(Aim::Race),
            conditions,
            position,
            &[next],
            &spots,
            0,
        );
        let later = search.values().first().copied().unwrap_or(TOP_OUT);
        f64::from(Aim::Race.score(&Default::default(), &position) + later) / f64::from(ROW)
    };
    Some(
        [pair.map(played_out), pair.map(points), pair.map(learned)]
            .map(|[best, other]| best - other),
    )
}

pub fn measure() {
    let seeds = Vec::from_iter(0..POSITIONS);
    let rows = Vec::from_iter(
        on_every_core(&seeds, |&seed| losses(seed))
            .into_iter()
            .flatten(),
    );
    let mean = |figure: &dyn Fn(&[f64; 3]) -> f64| {
        rows.iter().map(figure).sum::<f64>() / rows.len() as f64
    };
    let covariance = |one: usize, other: usize| {
        mean(&|row| row[one] * row[other]) - mean(&|row| row[one]) * mean(&|row| row[other])
    };
    for (column, name) in [(1, "the formula"), (2, "the network")] {
        let correlation =
            covariance(0, column) / (covariance(0, 0) * covariance(column, column)).sqrt();
        let per_row = covariance(column, column) / covariance(0, column);
        println!(
            "{name}: a correlation of {correlation:.2} over {} moves, and {per_row:.2} for a row",
            rows.len()
        );
    }
}
