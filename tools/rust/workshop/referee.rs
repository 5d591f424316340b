//! What people's moves really lost, by play-outs of a player that shares nothing with the learned value.
//! Its lines are those that judge_coach.py reads with `--playouts`. docs/figures.md gives the method.

use super::Result;
use super::matches::{Side, of_each_side};
use super::play_out::PlayOut;
use crate::bot::Aim;
use crate::bot::search::{Search, Weights};
use crate::bot::value::{ROW, TOP_OUT};
use crate::game::Rng;
use crate::position::Spot;
use std::path::Path;

const FIRST_PIECE: usize = 15;
const HIGHEST_STACK: i32 = 17;
const LATER_PIECES: usize = 21;
/// The positions that it looks at to propose moves, and for each piece of a play-out.
const NODES_TO_PROPOSE: usize = 15_000;
const NODES_TO_PLAY: usize = 250;
/// It takes its second choice once in this many pieces. Otherwise every play-out would begin with the same moves.
const SECOND_CHOICES: usize = 6;
/// Of each move, in each of the two runs.
const PLAY_OUTS: u64 = 24;
const CLEAR_LOSS: f32 = 3.0;

/// Prints a line for one piece in `every`.
pub fn judge(matches: &Path, every: usize) -> Result<()> {
    // One to six rows come with one piece in ten.
    let mut rng = Rng(0);
    let attack = |_| {
        if rng.pick(10) == 0 {
            1 + rng.pick(6) as u8
        } else {
            0
        }
    };
    let attacks = Vec::from_iter((0..100_000).map(attack));
    let of_each_side = of_each_side(matches, |side| {
        let first = FIRST_PIECE - 1 + (7 * side.round + 3 * side.player) % every;
        let pieces = (first..side.review.turns.len()).step_by(every);
        Vec::from_iter(pieces.filter_map(|piece| line(&side, piece, &attacks)))
    })?;
    println!("{}", of_each_side.concat().join("\n"));
    Ok(())
}

fn search(game: &PlayOut, spots: &[Spot], nodes: usize) -> Search<Weights> {
    static WEIGHTS: std::sync::LazyLock<Weights> =
        std::sync::LazyLock::new(super::games::hand_set_weights);
    let judge = WEIGHTS.clone();
    Search::new(
        judge,
        game.conditions,
        game.position,
        game.in_view(),
        spots,
        nodes,
    )
    .finished()
}

fn line(side: &Side, piece: usize, attacks: &[u8]) -> Option<String> {
    let turn = &side.review.turns[piece];
    let mut start = PlayOut::of(&*turn.before, Aim::Attack).with_seed(0);
    start.attacks = attacks;
    if start.position.board.height() > HIGHEST_STACK {
        return None;
    }
    let spots = start.spots();
    let mut moves = vec![turn.placement().spot()];
    for index in search(&start, &spots, NODES_TO_PROPOSE)
        .ranking()
        .into_iter()
        .take(2)
    {
        if spots[index].cells() != moves[0].cells() {
            moves.push(spots[index]);
        }
    }
    let gains = [0, 1].map(|run| {
        let seeds = (0..PLAY_OUTS).map(|nth| (piece as u64) << 32 | run << 16 | nth);
        let total = |&spot: &Spot| seeds.clone().map(|seed| score(&start, seed, spot)).sum();
        let totals: Vec<i32> = moves.iter().map(total).collect();
        let gain = |total: &i32| (total - totals[0]) as f32 / (ROW * PLAY_OUTS as i32) as f32;
        Vec::from_iter(totals.iter().map(gain))
    });
    // A move that one run liked best may have been lucky there, so the other run measures it.
    let best_in =
        |run: &[f32]| (0..run.len()).max_by(|&one, &other| run[one].total_cmp(&run[other]));
    let lost = (gains[0][best_in(&gains[1])?] + gains[1][best_in(&gains[0])?]) / 2.0;
    let is_clear = (0..moves.len()).any(|one| gains[0][one].min(gains[1][one]) >= CLEAR_LOSS);
    let line = serde_json::json!({
        "file": side.file, "round": side.round, "player": side.player, "piece": piece + 1,
        "weight": 1, "lost": lost, "clear": is_clear,
    });
    Some(line.to_string())
}

fn score(start: &PlayOut, seed: u64, first: Spot) -> i32 {
    let mut game = start.with_seed(seed);
    let mut rng = Rng(!seed);
    let (mut total, _) = game.play(first);
    for _ in 0..LATER_PIECES {
        let spots = game.spots();
        let nodes = NODES_TO_PLAY / 2 + rng.pick(NODES_TO_PLAY);
        let ranking = search(&game, &spots, nodes).ranking();
        let second = ranking.get(1).filter(|_| rng.pick(SECOND_CHOICES) == 0);
        let Some(&best) = second.or(ranking.first()) else {
            return total + TOP_OUT;
        };
        total += game.play(spots[best]).0;
    }
    total
}
