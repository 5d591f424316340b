//! Writing a replay, or a position, as one `sim` line.

use super::report::{mark, marks};
use super::{HELP_NAMES, MAX_BYTES, MAX_TIME, Report, SaveNote, VERSION, write_rule_set};
use crate::block::Kind;
use crate::editions::Edition;
use crate::error::Error;
use crate::formats::to_json;
use crate::game::{
    Action, Board, Deal, Gravity, Millis, Piece, Progress, RuleSet, SoftDrop, Start, Streak, Tile,
    Waiting,
};
use crate::play::{
    Arrival, Driver, Fire, Handling, HandlingChange, Imitation, Play, Replay, Setup,
};
use serde::Serialize;
use serde_json::{Value, json};

/// A field that is `None` or empty is left out.
#[derive(Serialize)]
struct ReplayLine<'a> {
    version: i64,
    edition: &'static str,
    seed: u64,
    #[serde(flatten)]
    level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece_limit: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fire: Option<Fire>,
    handling: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival_handling: Option<Value>,
    #[serde(flatten)]
    position: Position,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    retunes: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    later_attacks: Vec<(Millis, usize, u64, i32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assisted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dragged: Option<bool>,
    #[serde(flatten)]
    seats: Option<Seats>,
    #[serde(flatten)]
    remote: Option<Remote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    save: Option<&'a SaveNote>,
    keys: Vec<(Millis, char, Millis)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival_keys: Option<Vec<(Millis, char, Millis)>>,
    until: Millis,
    expect: Report,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Level {
    Starting { mode: &'static str, level: u64 },
    Chosen { speed: u64 },
}

#[derive(Default, PartialEq, Serialize)]
struct Seats {
    tally: [u32; 2],
    bots: [u8; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    ranks: Option<[Option<&'static str>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    imitation: Option<Imitation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    handicaps: Option<[u8; 2]>,
}

#[derive(Serialize)]
struct Remote {
    #[serde(skip_serializing_if = "Option::is_none")]
    friend: Option<usize>,
    arrivals: Vec<(Millis, usize, u64, i32)>,
}

#[derive(Serialize)]
struct Position {
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Value>,
    #[serde(flatten)]
    board: Option<Rows>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pieces: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    combo: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    back_to_back: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    garbage: Vec<Value>,
    #[serde(flatten)]
    progress: Option<RoundSoFar>,
}

#[derive(Serialize)]
struct RoundSoFar {
    placed: u64,
    time: Millis,
    sent: u64,
}

#[derive(Serialize)]
struct Rows {
    board: Vec<String>,
    tints: Vec<String>,
}

/// `outcome` is the game at the replay's end. Refuses a game too long to be read back.
pub fn write_replay(replay: &Replay, outcome: &Play) -> Result<String, Error> {
    write(replay, outcome, None)
}

pub fn write_save(replay: &Replay, outcome: &Play, note: &SaveNote) -> Result<String, Error> {
    write(replay, outcome, Some(note))
}

fn write(replay: &Replay, outcome: &Play, save: Option<&SaveNote>) -> Result<String, Error> {
    let setup = &replay.setup;
    let first = setup.players[0].handling;
    let rival = setup.players.get(1).map(|rival| rival.handling);
    let known_help = HELP_NAMES
        .iter()
        .find(|(help, _)| replay.help == Some(*help));
    let line = ReplayLine {
        version: VERSION,
        edition: setup.edition.name(),
        seed: setup.start.seed,
        level: level(setup),
        piece_limit: setup.mode.goal.piece_limit,
        fire: setup.mode.fire,
        handling: handling(first),
        rival_handling: rival.filter(|&rival| rival != first).map(handling),
        position: position(setup.edition, &setup.start),
        retunes: replay
            .handling_changes
            .iter()
            .map(handling_change)
            .collect(),
        later_attacks: setup.later_attacks.iter().map(arrival).collect(),
        assisted: replay.help.map(|_| true),
        help: known_help.map(|&(_, name)| name),
        dragged: replay.is_dragged.then_some(true),
        seats: seats(setup),
        remote: setup.is_remote.then(|| remote(replay)),
        forfeit: replay
            .forfeit
            .map(|forfeit| json!({"at": forfeit.time, "seat": forfeit.seat})),
        save,
        keys: keys(replay, 0),
        rival_keys: rival.map(|_| keys(replay, 1)),
        until: replay.until,
        expect: Report::of(outcome),
    };
    let text = to_json(&line) + "\n";
    if replay.until > MAX_TIME || text.len() > MAX_BYTES {
        return Err(Error::TooLongToRecord);
    }
    Ok(text)
}

/// A `modern` board, and perhaps its first piece, as a line to play from.
pub fn write_board(board: &Board, first: Option<Kind>) -> String {
    #[derive(Serialize)]
    struct BoardLine {
        edition: &'static str,
        #[serde(flatten)]
        rows: Rows,
        #[serde(skip_serializing_if = "Option::is_none")]
        pieces: Option<char>,
    }
    to_json(&BoardLine {
        edition: Edition::Modern.name(),
        rows: rows(board),
        pieces: first.map(Kind::letter),
    })
}

/// A position, to which `moves` can be added.
pub fn write_position(setup: &Setup) -> String {
    #[derive(Serialize)]
    struct PositionLine {
        edition: &'static str,
        #[serde(flatten)]
        position: Position,
    }
    to_json(&PositionLine {
        edition: setup.edition.name(),
        position: position(setup.edition, &setup.start),
    })
}

/// A position and moves from it, then the fields of `more`, then the result.
pub fn write_moves(setup: &Setup, moves: &[Action], more: impl Serialize) -> String {
    #[derive(Serialize)]
    struct MovesLine<More> {
        edition: &'static str,
        seed: u64,
        #[serde(flatten)]
        position: Position,
        moves: String,
        #[serde(flatten)]
        more: More,
        expect: Report,
    }
    let mut play = Play::new(setup);
    play.make_moves(moves);
    to_json(&MovesLine {
        edition: setup.edition.name(),
        seed: setup.start.seed,
        position: position(setup.edition, &setup.start),
        moves: moves.iter().map(|action| action.letter()).collect(),
        more,
        expect: Report::of(&play),
    })
}

fn level(setup: &Setup) -> Option<Level> {
    let level = setup.start.level;
    let mode = setup.mode.name;
    match setup.edition.rules().gravity {
        Gravity::ByRows(..) => Some(Level::Starting { mode, level }),
        Gravity::Chosen(_) => Some(Level::Chosen { speed: level }),
        Gravity::Fixed(_) | Gravity::ByScore(..) => None,
    }
}

fn position(edition: Edition, start: &Start) -> Position {
    let name = |piece: &Piece| match edition.rules().deal {
        Deal::UniformTurned => format!("{}{}", piece.kind.letter(), piece.facing),
        Deal::Uniform | Deal::Bags => piece.kind.letter().to_string(),
    };
    let has_streak = start.streak != Streak::default();
    let has_rules = start.rule_set != RuleSet::STANDARD;
    let Progress { pieces, time, sent } = start.progress;
    let garbage = |rows: &Waiting| match rows.due - time {
        ..=0 => json!([rows.count, rows.column]),
        travel => json!([rows.count, rows.column, travel]),
    };
    Position {
        rules: has_rules.then(|| write_rule_set(&start.rule_set)),
        board: (!start.board.is_empty()).then(|| rows(&start.board)),
        pieces: Vec::from_iter(start.pieces.iter().map(name)).join(" "),
        hold: start.hold.map(Kind::letter),
        combo: has_streak.then_some(start.streak.clears),
        back_to_back: has_streak.then_some(start.streak.chain > 0),
        chain: (start.streak.chain > 1).then_some(start.streak.chain),
        garbage: start.garbage.iter().map(garbage).collect(),
        // The standard rules do not change as a round goes on.
        progress: (has_rules && start.progress != Progress::default()).then_some(RoundSoFar {
            placed: pieces,
            time,
            sent,
        }),
    }
}

fn rows(board: &Board) -> Rows {
    let tint = |&tile: &Tile| tile.kind().map_or(mark(tile), Kind::letter);
    let tints = board.iter().map(|row| row.iter().map(tint).collect());
    Rows {
        board: marks(board),
        tints: tints.collect(),
    }
}

fn seats(setup: &Setup) -> Option<Seats> {
    let mut seats = Seats::default();
    for (seat, player) in setup.players.iter().enumerate() {
        seats.tally[seat] = player.wins;
        if player.handicap > 0 {
            seats.handicaps.get_or_insert_default()[seat] = player.handicap;
        }
        match player.driver {
            Driver::Bot(strength) => seats.bots[seat] = strength,
            Driver::Ranked(rank) => seats.ranks.get_or_insert_default()[seat] = Some(rank.name()),
            Driver::Imitation(imitation) => seats.imitation = Some(imitation),
            Driver::Person | Driver::Friend => {}
        }
    }
    (seats != Seats::default()).then_some(seats)
}

fn remote(replay: &Replay) -> Remote {
    let mut players = replay.setup.players.iter();
    Remote {
        friend: players.position(|player| player.driver == Driver::Friend),
        arrivals: replay.arrivals.iter().map(arrival).collect(),
    }
}

fn arrival(at: &Arrival) -> (Millis, usize, u64, i32) {
    (at.time, at.seat, at.garbage.count, at.garbage.column)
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

fn handling_change(change: &HandlingChange) -> Value {
    let mut entry = handling(change.handling);
    entry["at"] = change.time.into();
    if let Some(seat) = change.seat {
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
