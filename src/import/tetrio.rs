//! TETR.IO. Its replays hold only keys and incoming attacks, so its whole game is played again, frame by frame.

mod attack;
mod dealer;
mod engine;
mod file;
mod garbage;
mod options;
mod shifting;
mod turning;

use super::Allowance;
use super::story::{Doubt, Story};
use crate::error::{Error, Expected};
use crate::formats::fields::Fields;
use crate::formats::text::printable;
use engine::Engine;
use file::Game;
use std::collections::HashMap;

pub const NAME: &str = "TETR.IO";
const LONGEST_NAME: usize = 24;

pub fn read(fields: &Fields) -> Result<Vec<Vec<Story>>, Error> {
    let mut allowance = Allowance::new();
    let mut wins: HashMap<String, u32> = HashMap::new();
    let date: Option<String> = fields.get("ts", Expected::Shape("2026-01-31T12:00:00.000Z"))?;
    let mut rounds = Vec::new();
    for (round, entries) in (1..).zip(file::rounds(fields)?) {
        let mut stories = Vec::new();
        for (player, entry) in (1..).zip(entries) {
            let story = entry
                .read(date.as_deref())
                .and_then(|game| play(&game, &mut allowance));
            let mut story = story.map_err(|why| Error::InRound {
                round,
                player,
                cause: Box::new(why),
            })?;
            let wins = wins.entry(story.name.clone()).or_default();
            story.wins = *wins;
            *wins += u32::from(story.has_won);
            stories.push(story);
        }
        rounds.push(stories);
    }
    Ok(rounds)
}

fn play(game: &Game, allowance: &mut Allowance) -> Result<Story, Error> {
    allowance.spend(engine::millis(game.last_frame as f64), 0)?;
    let mut engine = Engine::new(&game.options);
    let mut events = game.events.iter().peekable();
    while engine.frame <= game.last_frame && !engine.is_over() {
        let pieces = engine.table.pieces();
        while let Some((_, event)) = events.next_if(|(frame, _)| *frame == engine.frame) {
            engine.hear(event);
        }
        engine.end_frame(engine.frame < game.last_frame || !game.has_won);
        allowance.spend(0, engine.table.pieces() - pieces)?;
    }
    let mut story = engine.table.finish(printable(&game.name, LONGEST_NAME));
    story.is_race = game.options.is_race();
    story.has_won = game.has_won;
    story.has_lost = game.has_lost;
    let mismatch = check(&story, game);
    story.verified = game.totals.map(|_| mismatch.is_none());
    story.doubt = game.options.lacking.clone().map(Doubt::Option).or(mismatch);
    Ok(story)
}

fn check(story: &Story, game: &Game) -> Option<Doubt> {
    let ours = [story.pieces(), story.lines()];
    if let Some(totals) = game.totals.filter(|&totals| totals != ours) {
        return Some(Doubt::Totals(ours, totals));
    }
    let board = game.board.as_ref()?;
    (*board != story.last().stack.all_marks()).then_some(Doubt::Board)
}
