//! Writing a replay as one `sim` line.

use super::report::mark;
use super::{MOST_BYTES, MOST_TIME, Match, Report, VERSION};
use crate::game::{Deal, Gravity, SoftDrop, Tile};
use crate::play::{Handling, Play, Replay, Setup};
use serde_json::{Value, json};

/// `outcome` is the game at the replay's end. Refuses a game too long to be read back.
pub fn write_replay(replay: &Replay, in_match: Match, outcome: &Play) -> Result<String, String> {
    let setup = &replay.setup;
    let mut fields: Vec<(&str, String)> = vec![("version", VERSION.to_string())];
    fields.extend(
        setup_fields(setup)
            .into_iter()
            .map(|(name, value)| (name, value.to_string())),
    );
    if !replay.retunes.is_empty() {
        let retunes = replay.retunes.iter().map(|&(time, retuned)| {
            let mut entry = handling(retuned);
            entry["at"] = time.into();
            entry
        });
        fields.push(("retunes", Value::from_iter(retunes).to_string()));
    }
    if replay.assisted {
        fields.push(("assisted", true.to_string()));
    }
    if in_match != Match::default() {
        fields.extend([
            ("tally", json!(in_match.tally).to_string()),
            ("bots", json!(in_match.bots).to_string()),
        ]);
    }
    for (seat, name) in (0..).zip(["keys", "rival_keys"]).take(setup.players) {
        let strokes = replay
            .strokes
            .iter()
            .filter(|stroke| stroke.seat == seat && stroke.press < replay.until);
        let keys: Vec<_> = strokes
            .map(|key| {
                (
                    key.press,
                    key.action.letter(),
                    key.release.min(replay.until),
                )
            })
            .collect();
        fields.push((
            name,
            serde_json::to_string(&keys).expect("keys are plain data"),
        ));
    }
    fields.extend([
        ("until", replay.until.to_string()),
        ("expect", Report::of(outcome).to_json()),
    ]);

    let line = object(fields) + "\n";
    if replay.until > MOST_TIME || line.len() > MOST_BYTES {
        return Err("the game is too long to record: a replay holds 24 hours and 16 MiB".into());
    }
    Ok(line)
}

/// A `modern` board, and perhaps its first piece, as a line to play from.
pub fn write_board(board: &[Vec<Tile>], first: Option<crate::block::Kind>) -> String {
    let pieces = first.map(|kind| ("pieces", json!(kind.letter())));
    object(
        [("edition", json!("modern"))]
            .into_iter()
            .chain(board_fields(board))
            .chain(pieces),
    )
}

/// Keeps the fields in their order, which `serde_json` would not.
fn object(fields: impl IntoIterator<Item = (&'static str, impl std::fmt::Display)>) -> String {
    let fields: Vec<String> = fields
        .into_iter()
        .map(|(name, value)| format!("\"{name}\":{value}"))
        .collect();
    format!("{{{}}}", fields.join(","))
}

fn board_fields(board: &[Vec<Tile>]) -> [(&'static str, Value); 2] {
    let rows = |letter: fn(Tile) -> char| {
        board
            .iter()
            .map(|row| row.iter().copied().map(letter).collect::<String>())
            .collect()
    };
    [
        ("board", rows(mark)),
        (
            "tints",
            rows(|tile| tile.kind().map_or(mark(tile), |kind| kind.letter())),
        ),
    ]
}

fn setup_fields(setup: &Setup) -> Vec<(&'static str, Value)> {
    let rules = setup.edition.rules();
    let start = &setup.start;
    let mut fields = vec![
        ("edition", json!(setup.edition.name())),
        ("seed", json!(start.seed)),
    ];
    match rules.gravity {
        Gravity::ByRows(..) => fields.extend([
            ("mode", json!(setup.mode.name())),
            ("level", json!(start.level)),
        ]),
        Gravity::Chosen(_) => fields.push(("speed", json!(start.level))),
        _ => {}
    }
    fields.push(("handling", handling(setup.handling)));
    if !start.board.is_empty() {
        fields.extend(board_fields(&start.board));
    }
    if !start.pieces.is_empty() {
        let names = start.pieces.iter().map(|piece| match rules.deal {
            Deal::UniformTurned => format!("{}{}", piece.kind.letter(), piece.facing),
            _ => piece.kind.letter().to_string(),
        });
        fields.push(("pieces", json!(names.collect::<Vec<_>>().join(" "))));
    }
    if !start.garbage.is_empty() {
        fields.push((
            "garbage",
            start
                .garbage
                .iter()
                .map(|garbage| json!([garbage.count, garbage.column]))
                .collect(),
        ));
    }
    fields
}

fn handling(handling: Handling) -> Value {
    let soft_drop = match handling.soft_drop {
        SoftDrop::Times(factor) => json!(factor),
        SoftDrop::Instant => json!("instant"),
    };
    json!({"das": handling.das, "arr": handling.arr, "soft_drop": soft_drop})
}
