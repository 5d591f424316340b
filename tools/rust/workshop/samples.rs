//! Play-outs by a player of a person's level, as samples for tools/learn.py. docs/coach.md gives the method.

use super::Result;
use super::cores::on_every_core;
use super::matches::of_each_side;
use super::play_out::PlayOut;
use crate::bot::Aim;
use crate::bot::people::{self, pick_by_chance};
use crate::bot::search::Search;
use crate::bot::value::features::Features;
use crate::bot::value::network::Network;
use crate::bot::value::{ATTACKING, PATIENCE, ROW, TOP_OUT, Value};
use crate::game::{NamedRules, Rng};
use crate::position::Spot;
use std::io::Write;
use std::path::PathBuf;

/// No sample has more features than this.
const MOST: usize = 100;
const PIECES: usize = 50;
/// The player drops one piece in a hundred anywhere.
const MISDROPS: f32 = 0.01;
/// The coach is asked about bad moves too. This share of the moves that are only tried are picked blindly.
const ANY_OTHER: f32 = 0.3;
/// A position's score is what followed it. With each later piece, the network's own guess takes this share of the rest.
/// That is TD(λ), which needs far fewer play-outs than counting each to its end.
const GUESSED: f32 = 0.35;

/// The features, filled up with `u16::MAX`, and then the score.
pub fn sample(features: &[u16], score: i16) -> [[u8; 2]; MOST + 1] {
    let mut sample = [u16::MAX; MOST + 1];
    sample[..features.len()].copy_from_slice(features);
    sample[MOST] = score as u16;
    sample.map(u16::to_le_bytes)
}

/// Their length in bytes comes first.
fn send(samples: &[u8]) -> std::io::Result<()> {
    let mut output = std::io::stdout().lock();
    output.write_all(&(samples.len() as u64).to_le_bytes())?;
    output.write_all(samples)?;
    output.flush()
}

/// Answers each line of the input with samples. A line is `people`, or else `NETWORK SEED PLAY_OUTS FILE`.
/// Play-outs start from the matches in the first folder, and people's moves are those in all.
pub fn serve(folders: &[PathBuf]) -> Result<()> {
    let matches = folders.first().ok_or("give a folder of matches")?;
    let sides = of_each_side(matches, |side| {
        let review = &side.review;
        let pieces = (0..review.turns.len()).filter(|_| !side.is_held_aside);
        let of_piece = |piece: usize| {
            let start = PlayOut::of(&*review.turns[piece].before, Aim::Attack);
            // What both players sent. That is twice the usual pressure, so the network sees much of danger.
            let rows = review.arrived(piece) + review.turns[piece].lock.rows_sent();
            (start, rows.min(40) as u8)
        };
        Vec::from_iter(pieces.map(of_piece))
    })?;
    let (starts, attacks): (Vec<PlayOut>, Vec<u8>) = sides.into_iter().flatten().unzip();
    for line in std::io::stdin().lines() {
        let line = line?;
        if line == "people" {
            send(&super::people::samples(folders)?)?;
            continue;
        }
        let [name, seed, count, file] = Vec::from_iter(line.splitn(4, ' '))[..] else {
            return Err(format!("{line} is not four words").into());
        };
        let network = match name {
            "fighting" => ATTACKING.retrained(&std::fs::read(file)?),
            _ => Network::read(&std::fs::read(file)?),
        };
        let mut seeds = Rng(seed.parse()?);
        let seeds = Vec::from_iter((0..count.parse::<usize>()?).map(|_| seeds.next()));
        let samples = on_every_core(&seeds, |&seed| {
            let mut rng = Rng(seed);
            let start = start(&starts, (name != "clearing").then_some(&attacks), &mut rng);
            match name {
                "fighting" => super::fights::play(start, &network, &mut rng),
                _ => play(start, &network, &mut rng),
            }
        });
        send(&samples.concat())?;
    }
    Ok(())
}

/// A person's position, under any of the rule sets. With `attacks` it is a fight, and without them a race or a dig.
fn start<'a>(starts: &[PlayOut<'a>], attacks: Option<&'a [u8]>, rng: &mut Rng) -> PlayOut<'a> {
    let mut start = starts[rng.pick(starts.len())].clone();
    start.set_rules(NamedRules::ALL[rng.pick(3)].rule_set());
    if let Some(attacks) = attacks {
        start.attacks = attacks;
        return start.with_seed(rng.next());
    }
    start = start.with_seed(rng.next());
    let position = &mut start.position;
    position.threat = 0;
    let mut sunk = position.garbage_rows.count_ones();
    if rng.pick(4) == 0 {
        start.aim = Aim::Race;
    } else {
        // A dig ends with few rows, and a search does not see those that will rise.
        start.aim = Aim::Dig;
        start.rows_to_dig = (1 + rng.pick(13) as u32).min(9);
        sunk = sunk.max((position.board.height() as u32).saturating_sub(rng.pick(6) as u32));
    }
    position.board.0 = position.board.0.map(|column| column >> sunk.min(31));
    position.garbage_rows = 0;
    start.bring_garbage();
    start
}

/// The player takes a move that is this many rows worse about a third as often. The moves of a dig or a race differ less.
fn carelessness(aim: Aim) -> f32 {
    match aim {
        Aim::Attack => 0.6,
        Aim::Race | Aim::Clean => 0.25,
        Aim::Dig => 0.03,
    }
}

/// The moves of one position, as the player sees them.
struct Moves {
    spots: Vec<Spot>,
    values: Vec<i32>,
    /// That the player takes each.
    chances: Vec<f32>,
}

impl Moves {
    fn of(game: &PlayOut, network: &Network) -> Moves {
        let spots = game.spots();
        let judge = Value::by(network, game.aim);
        let values = Search::new(
            judge,
            game.conditions,
            game.position,
            game.in_view(),
            &spots,
            0,
        )
        .at_a_glance;
        Moves {
            chances: chances(&values, carelessness(game.aim), MISDROPS),
            spots,
            values,
        }
    }

    fn expected(&self) -> f32 {
        if self.spots.is_empty() {
            return TOP_OUT as f32;
        }
        let weighed = self.values.iter().zip(&self.chances);
        weighed.map(|(&value, chance)| value as f32 * chance).sum()
    }
}

/// A share of the chance goes to all the moves alike.
pub fn chances(values: &[i32], carelessness: f32, share: f32) -> Vec<f32> {
    let liking = |&value: &i32| value as f32 / ROW as f32 / carelessness;
    let chances = people::chances(&Vec::from_iter(values.iter().map(liking)));
    let chance = |chance: &f32| (1.0 - share) * chance + share / values.len() as f32;
    chances.iter().map(chance).collect()
}

/// One move, and what could follow it.
struct Branch<'a> {
    game: PlayOut<'a>,
    features: Vec<u16>,
    score: i32,
    next: Moves,
}

impl<'a> Branch<'a> {
    fn new(from: &PlayOut<'a>, spot: Spot, outlook: &Features, network: &Network) -> Branch<'a> {
        let mut game = from.clone();
        let (score, left) = game.play(spot);
        Branch {
            features: [
                outlook.list(),
                Features::of_position(&left, &game.conditions).list(),
            ]
            .concat(),
            score,
            next: Moves::of(&game, network),
            game,
        }
    }
}

/// Samples come in pairs: the move that was made, and another from the same position. Both get the same next piece
/// and garbage, so luck has little part in their difference. That difference is what the coach needs.
fn play(mut game: PlayOut, network: &Network, rng: &mut Rng) -> Vec<u8> {
    let mut moves = Moves::of(&game, network);
    let mut steps = Vec::new();
    while steps.len() < PIECES && moves.spots.len() > 1 {
        let made = pick_by_chance(rng, &moves.chances);
        let mut others = chances(&moves.values, 2.0 * carelessness(game.aim), ANY_OTHER);
        others[made] = 0.0;
        // Deep in a search, fewer pieces are in view.
        let seen = rng.pick(8).min(5);
        let outlook = Features::of_outlook(game.aim, &game.in_view()[1..=seen], &game.conditions);
        let own = Branch::new(&game, moves.spots[made], &outlook, network);
        let other = Branch::new(
            &game,
            moves.spots[pick_by_chance(rng, &others)],
            &outlook,
            network,
        );
        let pair = [
            (own.features, own.next.expected()),
            (other.features, other.next.expected()),
        ];
        steps.push((pair, own.score - moves.values[made]));
        game = own.game;
        moves = own.next;
    }
    let mut samples = Vec::new();
    // How much better the later pieces went than the network expected.
    let mut surprise = 0.0;
    for (pair, score_less_value) in steps.iter().rev() {
        for (features, expected) in pair {
            samples
                .extend_from_slice(sample(features, (expected + surprise) as i16).as_flattened());
        }
        let later = (pair[0].1 + surprise) * PATIENCE as f32 / 100.0;
        surprise = (1.0 - GUESSED) * (*score_less_value as f32 + later);
    }
    samples
}
