//! Reading a `sim` line, and so a replay or a save.

use super::setup::{read_arrival, read_handling, read_setup};
use super::{HELP_NAMES, MAX_BYTES, MAX_FILE_BYTES, MAX_TIME, Report, SaveNote, VERSION};
use crate::error::{Error, Expected};
use crate::formats::fields::{Fields, WholeNumber, parse};
use crate::formats::text::{self, quoted};
use crate::game::{Action, Millis};
use crate::play::{Forfeit, HandlingChange, Help, Play, Replay, Setup, Stroke};
use serde_json::Value;
use serde_json::value::RawValue;

pub struct Line {
    pub replay: Replay,
    pub moves: Vec<Action>,
    pub note: SaveNote,
    /// The coach's verdicts, in a link to one position.
    pub review: Option<String>,
    /// As it was given.
    pub text: String,
    has_keys: bool,
    expect: Option<Value>,
}

impl Line {
    /// Fails if the game did not bear out the line's `expect`.
    pub fn check(&self, outcome: &Play) -> Result<(), Error> {
        let Some(Value::Object(expected)) = &self.expect else {
            return Ok(());
        };
        let report = serde_json::json!(Report::of(outcome));
        for (name, value) in expected {
            if report.get(name).is_some_and(|got| !bears_out(got, value)) {
                return Err(Error::KeysLeadElsewhere(name.clone()));
            }
        }
        Ok(())
    }
}

/// An older file lacks the fields that were added since, in its `rival` too.
fn bears_out(got: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(fields) => fields
            .iter()
            .all(|(name, value)| got.get(name).is_none_or(|got| got == value)),
        _ => got == expected,
    }
}

/// Reads a replay file in any encoding, on one line or many.
pub fn read_file(bytes: &[u8]) -> Result<Line, Error> {
    let utf8 = text::to_utf8(bytes);
    if bytes.len() > MAX_FILE_BYTES || utf8.trim_ascii_end().len() > MAX_BYTES {
        return Err(Error::ReplayTooBig);
    }
    let text = text::check(utf8)?;
    if text.trim().is_empty() {
        return Err(Error::Empty);
    }
    let line = read_line(&text)?;
    if line.has_keys {
        Ok(line)
    } else {
        Err(Error::NotAReplay)
    }
}

pub fn read_line(text: &str) -> Result<Line, Error> {
    let fields = Fields::parse(text)?;
    let version = fields.number("version", 1..=i64::MAX)?.unwrap_or(1);
    Error::check_version(version, VERSION)?;
    let setup = read_setup(&fields)?;
    let has_keys = fields.has("keys") || fields.has("rival_keys");
    if has_keys && fields.has("moves") {
        return Err(Error::MovesWithKeys);
    }
    let until = read_until(&fields, has_keys)?;
    let moves = read_moves(&fields, &setup)?;
    let mut strokes = fields.list("keys", |raw| read_stroke(raw, 0, &setup))?;
    strokes.extend(fields.list("rival_keys", |raw| read_stroke(raw, 1, &setup))?);
    let handling_changes = fields.list("retunes", |raw| read_handling_change(raw, &setup))?;
    let arrivals = fields.list("arrivals", |raw| read_arrival(raw, &setup))?;
    let forfeit = read_forfeit(&fields, &setup).map_err(|why| why.within("forfeit"))?;
    let help = read_help(&fields)?;
    let expect = fields
        .raw("expect")
        .and_then(|raw| serde_json::from_str(raw.get()).ok());
    let mut replay = Replay {
        setup,
        strokes,
        handling_changes,
        arrivals,
        forfeit,
        until,
        help,
        is_dragged: fields.switch("dragged")?,
    };
    replay.put_in_order();
    let note = fields
        .raw("save")
        .and_then(|raw| serde_json::from_str(raw.get()).ok());
    Ok(Line {
        replay,
        moves,
        note: note.unwrap_or_default(),
        review: fields.raw("review").map(|raw| raw.get().into()),
        text: text.into(),
        has_keys,
        expect,
    })
}

fn read_until(fields: &Fields, has_keys: bool) -> Result<Millis, Error> {
    match fields.get("until", Expected::Milliseconds)? {
        None if has_keys => Err(Error::KeysNeedUntil),
        None => Ok(0),
        Some(WholeNumber(..0)) => Err(Error::Negative.about("until")),
        Some(WholeNumber(until)) if until > MAX_TIME => Err(Error::UntilTooLate(MAX_TIME)),
        Some(WholeNumber(until)) => Ok(until),
    }
}

fn read_moves(fields: &Fields, setup: &Setup) -> Result<Vec<Action>, Error> {
    let letters: String = fields.get("moves", Expected::Letters)?.unwrap_or_default();
    letters
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .map(|letter| read_action(letter, setup))
        .collect()
}

fn read_action(letter: char, setup: &Setup) -> Result<Action, Error> {
    let actions = setup.actions();
    match actions
        .iter()
        .find(|action| action.letter() == letter.to_ascii_uppercase())
    {
        Some(&action) => Ok(action),
        None => Err(Error::NoSuchMove {
            edition: setup.edition.name(),
            letter: quoted(&letter.to_string()),
            moves: actions.iter().map(|action| action.letter()).collect(),
        }),
    }
}

fn read_stroke(raw: &RawValue, seat: usize, setup: &Setup) -> Result<Stroke, Error> {
    let (WholeNumber(press), letter, WholeNumber(release)) =
        parse(raw, Expected::Shape("[press_ms, letter, release_ms]"))?;
    if press < -setup.mode.countdown {
        return Err(Error::PressTooEarly(press));
    }
    if release < press {
        return Err(Error::ReleaseBeforePress { release, press });
    }
    Ok(Stroke {
        press,
        release,
        action: read_action(letter, setup)?,
        seat,
    })
}

fn read_handling_change(raw: &RawValue, setup: &Setup) -> Result<HandlingChange, Error> {
    let fields = Fields::parse(raw.get())?;
    let time = fields
        .number("at", -setup.mode.countdown..=MAX_TIME)?
        .ok_or(Error::Missing("at"))?;
    let seat = fields.number("seat", 0..=1)?.map(|seat| seat as usize);
    Ok(HandlingChange {
        time,
        seat,
        handling: read_handling(&fields)?,
    })
}

fn read_forfeit(fields: &Fields, setup: &Setup) -> Result<Option<Forfeit>, Error> {
    let Some(raw) = fields.raw("forfeit") else {
        return Ok(None);
    };
    let fields = Fields::parse(raw.get())?;
    let time = fields.number("at", 0..=MAX_TIME)?;
    let seat = fields.number("seat", 0..=setup.players.len() as i64 - 1)?;
    Ok(Some(Forfeit {
        time: time.ok_or(Error::Missing("at"))?,
        seat: seat.ok_or(Error::Missing("seat"))? as usize,
    }))
}

fn read_help(fields: &Fields) -> Result<Option<Help>, Error> {
    if !fields.switch("assisted")? {
        return Ok(None);
    }
    let name: String = fields.get("help", Expected::Name)?.unwrap_or_default();
    let known = HELP_NAMES
        .iter()
        .find(|(_, known)| known.eq_ignore_ascii_case(&name));
    Ok(Some(known.map_or(Help::Other, |&(help, _)| help)))
}
