//! Play-outs by the bot's search, as samples for tools/learn.py. docs/bot.md gives the method.

use super::play_out::PlayOut;
use super::samples::{chances, sample};
use crate::bot::people::pick_by_chance;
use crate::bot::search::Search;
use crate::bot::value::features::Features;
use crate::bot::value::network::Network;
use crate::bot::value::{TOP_OUT, Value};
use crate::game::{Rng, RuleSet};
use crate::position::Spot;

/// Each is one search, and the six pieces of its line.
const STEPS: usize = 25;
const NODES: usize = 1500;
/// A search sees no garbage coming, so that of this many more pieces waits from its start.
const GARBAGE_AHEAD: usize = 3;

fn search<'a>(game: &PlayOut, network: &'a Network, nodes: usize) -> Search<Value<'a>> {
    let judge = Value::fighting(network);
    let spots = game.spots();
    Search::new(
        judge,
        game.conditions,
        game.position,
        game.in_view(),
        &spots,
        nodes,
    )
    .finished()
}

/// One move, and what a search makes of the position that it leaves.
struct Branch<'a> {
    game: PlayOut<'a>,
    features: Vec<u16>,
    search: Search<Value<'a>>,
}

impl<'a> Branch<'a> {
    fn new(from: &PlayOut<'a>, spot: Spot, outlook: &Features, network: &'a Network) -> Branch<'a> {
        let mut game = from.clone();
        let (_, left) = game.play(spot);
        for _ in 0..GARBAGE_AHEAD {
            game.bring_attack();
        }
        let features = Features::of_position(&left, &game.conditions);
        Branch {
            features: [outlook.list(), features.list()].concat(),
            search: search(&game, network, NODES),
            game,
        }
    }
}

/// Samples come in pairs, as a person's do: a good move, and another from the same position. Each scores what a search
/// makes of it. That ends in the network's own guess, so each round of training sees six pieces further.
pub fn play<'a>(mut game: PlayOut<'a>, network: &'a Network, rng: &mut Rng) -> Vec<u8> {
    // Most of the bot's rounds are under league rules.
    if rng.pick(4) > 0 {
        game.set_rules(RuleSet::LEAGUE);
    }
    let mut samples = Vec::new();
    for _ in 0..STEPS {
        let spots = game.spots();
        if spots.len() < 2 {
            break;
        }
        let values = search(&game, network, 0).at_a_glance;
        let made = pick_by_chance(rng, &chances(&values, 0.3, 0.0));
        let mut others = chances(&values, 1.2, 0.1);
        others[made] = 0.0;
        let other = pick_by_chance(rng, &others);
        // The value is asked at every depth of a search, and so with any number of pieces in view.
        let seen = rng.pick(7).saturating_sub(1);
        let outlook = Features::of_outlook(game.aim, &game.in_view()[1..=seen], &game.conditions);
        let pair = [made, other].map(|choice| Branch::new(&game, spots[choice], &outlook, network));
        for branch in &pair {
            let worth = branch.search.worth().unwrap_or(TOP_OUT);
            samples.extend(sample(&branch.features, worth as i16).as_flattened());
        }
        let [own, _] = pair;
        if own.search.tops_out {
            break;
        }
        game = own.game;
        // The line's last move is left for the next pair.
        let line = own.search.line();
        for &spot in &line[..line.len() - 1] {
            game.play_as_planned(spot);
        }
    }
    samples
}
