//! Writing a replay as one `sim` line.

use super::report::mark;
use super::{HELP_NAMES, MOST_BYTES, MOST_TIME, Report, SaveNote, VERSION};
use crate::block::Kind;
use crate::error::Error;
use crate::game::{Action, Board, Deal, Gravity, Piece, SoftDrop, Streak, Tile};
use crate::play::{Arrival, Driver, Handling, Play, Replay, Retune, Setup};
use serde::Serialize;
use serde_json::{Value, json};

/// A JSON object that keeps its fields in their order, which `serde_json` would not.
#[derive(Default)]
pub struct Object(Vec<String>);

impl Object {
    pub fn add(&mut self, name: &str, value: impl Serialize) {
        let value = serde_json::to_string(&value).expect("a field is plain data");
        self.0.push(format!("\"{name}\":{value}"));
    }

    pub fn finish(self) -> String {
        format!("{{{}}}", self.0.join(","))
    }
}

/// `outcome` is the game at the replay's end. Refuses a game too long to be read back.
pub fn write_replay(replay: &Replay, outcome: &Play) -> Result<String, Error> {
    write(replay, outcome, None)
}

pub fn write_save(replay: &Replay, outcome: &Play, note: &SaveNote) -> Result<String, Error> {
    write(replay, outcome, Some(note))
}

fn write(replay: &Replay, outcome: &Play, note: Option<&SaveNote>) -> Result<String, Error> {
    let mut object = Object::default();
    object.add("version", oldest_version_for(replay));
    add_rules(&mut object, &replay.setup);
    add_position(&mut object, &replay.setup);
    if !replay.retunes.is_empty() {
        object.add(
            "retunes",
            Value::from_iter(replay.retunes.iter().map(retune)),
        );
    }
    if let Some(help) = replay.help {
        object.add("assisted", true);
        if let Some((_, name)) = HELP_NAMES.iter().find(|(known, _)| *known == help) {
            object.add("help", name);
        }
    }
    add_match(&mut object, &replay.setup);
    if replay.setup.is_remote {
        add_remote(&mut object, replay);
    }
    if let Some(note) = note {
        object.add("save", note);
    }
    object.add("keys", keys(replay, 0));
    if !replay.setup.is_solo() {
        object.add("rival_keys", keys(replay, 1));
    }
    object.add("until", replay.until);
    object.add("expect", Report::of(outcome));
    let line = object.finish() + "\n";
    if replay.until > MOST_TIME || line.len() > MOST_BYTES {
        return Err(Error::TooLongToRecord);
    }
    Ok(line)
}

/// A `modern` board, and perhaps its first piece, as a line to play from.
pub fn write_board(board: &Board, first: Option<Kind>) -> String {
    let mut object = Object::default();
    object.add("edition", "modern");
    add_board(&mut object, board);
    if let Some(kind) = first {
        object.add("pieces", kind.letter());
    }
    object.finish()
}

/// A position and moves from it, with `more` fields and then their result.
pub fn write_moves(setup: &Setup, moves: &[Action], more: &[(&str, Value)]) -> String {
    let mut object = Object::default();
    object.add("edition", setup.edition.name());
    object.add("seed", setup.start.seed);
    add_position(&mut object, setup);
    object.add(
        "moves",
        String::from_iter(moves.iter().map(|action| action.letter())),
    );
    for (name, value) in more {
        object.add(name, value);
    }
    let mut play = Play::new(setup);
    play.make_moves(moves);
    object.add("expect", Report::of(&play));
    object.finish()
}

fn oldest_version_for(replay: &Replay) -> i64 {
    if replay.setup.is_remote {
        VERSION
    } else if fits_version_1(replay) {
        1
    } else {
        2
    }
}

/// Whether a reader of version 1, which skips fields that it does not know, would play the same game.
fn fits_version_1(replay: &Replay) -> bool {
    let setup = &replay.setup;
    let handling = setup.players[0].handling;
    let is_plain = |retune: &Retune| retune.seat.is_none() && retune.handling.das_cut == 0;
    setup.start.hold.is_none()
        && handling.das_cut == 0
        && setup.start.streak == Streak::default()
        && setup.mode.goal.piece_limit.is_none()
        && setup
            .players
            .iter()
            .all(|player| player.handling == handling)
        && replay.retunes.iter().all(is_plain)
}

fn add_rules(object: &mut Object, setup: &Setup) {
    object.add("edition", setup.edition.name());
    object.add("seed", setup.start.seed);
    match setup.edition.rules().gravity {
        Gravity::ByRows(..) => {
            object.add("mode", setup.mode.name);
            object.add("level", setup.start.level);
        }
        Gravity::Chosen(_) => object.add("speed", setup.start.level),
        Gravity::Fixed(_) | Gravity::ByScore(..) => {}
    }
    if let Some(limit) = setup.mode.goal.piece_limit {
        object.add("piece_limit", limit);
    }
    object.add("handling", handling(setup.players[0].handling));
    if let [first, rival] = setup.players[..]
        && rival.handling != first.handling
    {
        object.add("rival_handling", handling(rival.handling));
    }
}

fn add_position(object: &mut Object, setup: &Setup) {
    let start = &setup.start;
    if !start.board.is_empty() {
        add_board(object, &start.board);
    }
    if !start.pieces.is_empty() {
        let name = |piece: &Piece| match setup.edition.rules().deal {
            Deal::UniformTurned => format!("{}{}", piece.kind.letter(), piece.facing),
            Deal::Uniform | Deal::Bags => piece.kind.letter().to_string(),
        };
        let names: Vec<String> = start.pieces.iter().map(name).collect();
        object.add("pieces", names.join(" "));
    }
    if let Some(kind) = start.hold {
        object.add("hold", kind.letter());
    }
    if start.streak != Streak::default() {
        object.add("combo", start.streak.clears);
        object.add("back_to_back", start.streak.back_to_back);
    }
    if !start.garbage.is_empty() {
        let entries: Vec<_> = start
            .garbage
            .iter()
            .map(|garbage| (garbage.count, garbage.column))
            .collect();
        object.add("garbage", entries);
    }
}

fn add_board(object: &mut Object, board: &Board) {
    let tint = |tile: Tile| tile.kind().map_or(mark(tile), Kind::letter);
    object.add("board", rows(board, mark));
    object.add("tints", rows(board, tint));
}

fn rows(board: &Board, letter: fn(Tile) -> char) -> Vec<String> {
    board
        .iter()
        .map(|row| row.iter().copied().map(letter).collect())
        .collect()
}

fn add_match(object: &mut Object, setup: &Setup) {
    let mut tally = [0, 0];
    let mut bots = [0, 0];
    for (seat, player) in setup.players.iter().enumerate() {
        tally[seat] = player.wins;
        if let Driver::Bot(strength) = player.driver {
            bots[seat] = strength;
        }
    }
    if tally != [0, 0] || bots != [0, 0] {
        object.add("tally", tally);
        object.add("bots", bots);
    }
}

fn add_remote(object: &mut Object, replay: &Replay) {
    let mut players = replay.setup.players.iter();
    if let Some(seat) = players.position(|player| player.driver == Driver::Friend) {
        object.add("friend", seat);
    }
    let entry = |&Arrival {
                     time,
                     seat,
                     garbage,
                 }| json!([time, seat, garbage.count, garbage.column]);
    object.add(
        "arrivals",
        Value::from_iter(replay.arrivals.iter().map(entry)),
    );
    if let Some(forfeit) = replay.forfeit {
        object.add("forfeit", json!({"at": forfeit.time, "seat": forfeit.seat}));
    }
}

fn keys(replay: &Replay, seat: usize) -> Vec<(i64, char, i64)> {
    let mut keys = Vec::new();
    for stroke in &replay.strokes {
        if stroke.seat == seat && stroke.press < replay.until {
            keys.push((
                stroke.press,
                stroke.action.letter(),
                stroke.release.min(replay.until),
            ));
        }
    }
    keys
}

fn retune(retune: &Retune) -> Value {
    let mut entry = handling(retune.handling);
    entry["at"] = retune.time.into();
    if let Some(seat) = retune.seat {
        entry["seat"] = seat.into();
    }
    entry
}

fn handling(handling: Handling) -> Value {
    let soft_drop = match handling.soft_drop {
        SoftDrop::Times(factor) => json!(factor),
        SoftDrop::Instant => json!("instant"),
    };
    let mut fields = json!({"das": handling.das, "arr": handling.arr, "soft_drop": soft_drop});
    if handling.das_cut > 0 {
        fields["das_cut"] = handling.das_cut.into();
    }
    fields
}
