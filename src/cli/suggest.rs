//! The lines that `fangkuai suggest` answers with.

use crate::coach::Advice;
use crate::error::Error;
use crate::formats::{sim, to_json};
use crate::position::keys;
use serde::Serialize;

#[derive(Serialize)]
struct Answer {
    moves: Vec<Suggestion>,
}

#[derive(Serialize)]
struct Suggestion {
    moves: String,
    cost: f32,
}

/// For the position that a `sim` line ends in. A game that is over has no moves.
pub fn answer_line(text: &str) -> Result<String, Error> {
    let play = sim::end_of_line(text)?;
    let mut moves = Vec::new();
    if !play.is_over() {
        for better in Advice::new(play.well(), play.mode).moves() {
            let keys = keys::moves_for(play.well(), vec![better.placement]);
            moves.push(Suggestion {
                moves: keys.iter().map(|action| action.letter()).collect(),
                cost: better.cost,
            });
        }
    }
    Ok(to_json(&Answer { moves }))
}
