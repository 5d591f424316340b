//! How rounds were opened, and how they went.

use super::{Record, SideFindings, Sketch};
use crate::block::{Block, Kind};
use crate::coach::Review;
use crate::openers::OPENERS;
use crate::position::garbage_rows;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// An opening's attack is counted over three bags.
const PIECES_OF_ATTACK: usize = 21;
/// The first bag is down by then, but for a piece that is kept in hold.
const FIRST_BAG: usize = 8;
/// A first bag with no name is listed once it has been built this often.
const REPEATED: u32 = 3;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Opening {
    pub rounds: u32,
    pub wins: u32,
    /// The rounds in which it came to its spin or its perfect clear.
    pub finished: u32,
    pub attack: u32,
    pub sketch: Sketch,
}

/// The first piece of each kind, up to the first clear. The T is left out, since it is mostly kept for a spin.
fn first_bag(review: &Review) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for turn in review
        .turns
        .iter()
        .take(FIRST_BAG)
        .take_while(|turn| turn.lock.lines() == 0)
    {
        let block = turn.lock.block;
        if block.kind != Kind::T && blocks.iter().all(|other| other.kind != block.kind) {
            let risen = garbage_rows(&*turn.before).count_ones();
            blocks.push(block.moved(risen as i32, 0));
        }
    }
    blocks
}

impl Opening {
    /// With what tells it from other openings. `None` if the round had hardly begun when it first cleared or ended.
    pub fn of(review: &Review, has_won: bool) -> Option<(String, Opening)> {
        let blocks = first_bag(review);
        let sketch = Sketch::of_blocks(&blocks);
        let key = match review.opener() {
            Some(number) => OPENERS[number].key().into(),
            None if blocks.len() >= 5 => sketch.shape(),
            None => return None,
        };
        let turns = review.turns.iter().take(PIECES_OF_ATTACK);
        let opening = Opening {
            rounds: 1,
            wins: has_won.into(),
            finished: review.finishes_its_opening().into(),
            attack: turns
                .map(|turn| turn.lock.reward.attack())
                .fold(0, u32::saturating_add),
            sketch,
        };
        Some((key, opening))
    }

    pub fn add(&mut self, other: &Opening) {
        self.rounds = self.rounds.saturating_add(other.rounds);
        self.wins = self.wins.saturating_add(other.wins);
        self.finished = self.finished.saturating_add(other.finished);
        self.attack = self.attack.saturating_add(other.attack);
        self.sketch = other.sketch.clone();
    }

    pub fn attack_a_round(&self) -> f32 {
        self.attack as f32 / self.rounds.max(1) as f32
    }

    pub fn record(&self, name: String) -> Record {
        Record {
            name,
            rounds: self.rounds,
            wins: self.wins,
        }
    }
}

/// The most played first, each with its place in `OPENERS` if it has one.
pub fn openings_in(games: &[&SideFindings]) -> Vec<(Option<usize>, Opening)> {
    let mut by_key: BTreeMap<&str, Opening> = BTreeMap::new();
    for (key, opening) in games.iter().flat_map(|game| &game.openings) {
        by_key.entry(key).or_default().add(opening);
    }
    let number = |key| OPENERS.iter().position(|opener| opener.key() == key);
    let mut all = Vec::from_iter(
        by_key
            .into_iter()
            .map(|(key, opening)| (number(key), opening)),
    );
    all.retain(|(number, opening)| number.is_some() || opening.rounds >= REPEATED);
    all.sort_by_key(|(_, opening)| std::cmp::Reverse(opening.rounds));
    all
}
