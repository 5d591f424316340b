//! The lines that `fangkuai suggest` answers with.

use crate::bot::people;
use crate::coach::{Advice, Better};
use crate::error::Error;
use crate::formats::{sim, to_json};
use crate::game::Well;
use crate::play::{Play, Rank};
use crate::position::keys;
use serde::Serialize;

const LIKELIEST: usize = 8;

#[derive(Serialize)]
struct Answer {
    moves: Vec<Suggestion>,
}

#[derive(Serialize)]
struct Suggestion {
    moves: String,
    cost: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f32>,
}

impl Suggestion {
    fn of(well: &dyn Well, Better { placement, cost }: Better) -> Suggestion {
        let keys = keys::moves_for(well, vec![placement]);
        Suggestion {
            moves: keys.iter().map(|action| action.letter()).collect(),
            cost,
            chance: None,
        }
    }
}

fn best(play: &Play) -> Vec<Suggestion> {
    let moves = Advice::new(play.well(), play.mode).moves().into_iter();
    Vec::from_iter(moves.map(|better| Suggestion::of(play.well(), better)))
}

fn likeliest(play: &Play, rank: Rank) -> Vec<Suggestion> {
    let well = play.well();
    let advice = Advice::new(well, play.mode);
    let mut moves = Vec::new();
    for (placement, chance) in people::foretell(well, rank.rates().pps)
        .into_iter()
        .take(LIKELIEST)
    {
        let cost = advice.charge(&placement).cost;
        moves.push(Suggestion {
            chance: Some((chance * 1e4).floor() / 1e4),
            ..Suggestion::of(well, Better { placement, cost })
        });
    }
    moves
}

/// For the position that a `sim` line ends in. A game that is over has no moves.
pub fn answer_line(text: &str, rank: Option<Rank>) -> Result<String, Error> {
    let play = sim::end_of_line(text)?;
    let moves = match rank {
        Some(_) if !play.well().rules().has_attack() => {
            let edition = sim::read_line(text)?.replay.setup.edition;
            return Err(Error::NoRanks(edition.name()));
        }
        _ if play.is_over() => Vec::new(),
        Some(rank) => likeliest(&play, rank),
        None => best(&play),
    };
    Ok(to_json(&Answer { moves }))
}
