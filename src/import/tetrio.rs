//! TETR.IO. Its replays hold only keys and incoming attacks, so its whole game is played again, frame by frame.

mod dealer;
mod engine;
mod file;
mod garbage;
mod options;
mod shifting;

use super::round::{ImportWarning, ImportedRound};
use super::{ImportBudget, Person};
use crate::error::Error;
use crate::formats::fields::Fields;
use crate::formats::text::printable;
use engine::Engine;
use file::Game;
use std::collections::HashMap;

pub const NAME: &str = "TETR.IO";
const LONGEST_NAME: usize = 24;
const LONGEST_ID: usize = 64;

/// When it was played, in UTC, as in `2026-01-31T12:00:00.000Z`.
pub fn date(fields: &Fields) -> Option<String> {
    serde_json::from_str(fields.raw("ts")?.get()).ok()
}

/// A round that nobody played stays in the list, with no players, so that the others keep their numbers.
pub fn read(fields: &Fields) -> Result<Vec<Vec<ImportedRound>>, Error> {
    let mut budget = ImportBudget::new();
    let mut wins: HashMap<String, u32> = HashMap::new();
    let date = date(fields);
    let mut rounds = Vec::new();
    let in_file = file::rounds(fields)?;
    let is_only_round = in_file.len() == 1;
    for (round, entries) in (1..).zip(in_file) {
        let mut sides = Vec::new();
        let is_played = is_only_round || !entries.iter().all(file::Entry::is_empty);
        for (player, entry) in (1..).zip(entries).filter(|_| is_played) {
            let side = entry
                .read(date.as_deref())
                .and_then(|game| play(&game, &mut budget));
            let mut side = side.map_err(|why| Error::InRound {
                round,
                player,
                cause: Box::new(why),
            })?;
            let wins = wins.entry(side.person.key()).or_default();
            side.wins = *wins;
            *wins += u32::from(side.has_won);
            sides.push(side);
        }
        rounds.push(sides);
    }
    Ok(rounds)
}

fn play(game: &Game, budget: &mut ImportBudget) -> Result<ImportedRound, Error> {
    budget.spend(engine::millis(game.last_frame as f64), 0)?;
    let mut engine = Engine::new(&game.options);
    // A race is won by its own last piece, which may lock by itself in the last frame.
    let is_stopped_from_outside = game.has_won && !game.options.is_race();
    let mut events = game.events.iter().peekable();
    while engine.frame <= game.last_frame && !engine.is_over() {
        let pieces = engine.builder.pieces();
        while let Some((_, event)) = events.next_if(|(frame, _)| *frame == engine.frame) {
            engine.hear(event);
        }
        engine.end_frame(engine.frame < game.last_frame || !is_stopped_from_outside);
        budget.spend(0, engine.builder.pieces() - pieces)?;
    }
    let mut side = engine.finish();
    let id = game.id.as_ref().map(|id| printable(id, LONGEST_ID));
    side.person = Person::new(printable(&game.name, LONGEST_NAME), id);
    side.seed = game.options.seed;
    side.handling = Some(game.options.handling.in_our_terms());
    side.is_race = game.options.is_race();
    side.has_won = game.has_won;
    side.has_lost = game.has_lost;
    let mismatch = check(&side, game);
    side.verified = game.totals.map(|_| mismatch.is_none());
    side.warning = game.options.lacking.map(ImportWarning::Option).or(mismatch);
    Ok(side)
}

fn check(side: &ImportedRound, game: &Game) -> Option<ImportWarning> {
    let ours = [side.pieces(), side.lines()];
    if let Some(totals) = game.totals.filter(|&totals| totals != ours) {
        return Some(ImportWarning::Totals(ours, totals));
    }
    let board = game.board.as_ref()?;
    (*board != side.last().stack.all_marks()).then_some(ImportWarning::Board)
}
