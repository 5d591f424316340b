//! Reading a `sim` line, and so a replay or a save.

use super::fields::{Fields, Whole, parse};
use super::{MOST_BYTES, MOST_TIME, Report, VERSION};
use crate::block::Kind;
use crate::editions::Edition;
use crate::game::{Action, Deal, Garbage, Gravity, Millis, Piece, SoftDrop, Tile, Waiting};
use crate::play::{Handling, Mode, Play, Replay, Setup, Stroke};
use crate::text::{self, quoted};
use serde_json::Value;

pub struct Line {
    pub replay: Replay,
    pub moves: Vec<Action>,
    pub in_match: Match,
    has_keys: bool,
    expect: Option<Value>,
}

/// What surrounds a game. It changes nothing that happens in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Match {
    /// Each seat's wins before this game.
    pub tally: [u32; 2],
    /// The strength, 1 to 5, of the bot in each seat; 0 is a person.
    pub bots: [u8; 2],
}

impl Line {
    /// The first field of `expect` that the game did not bear out.
    pub fn unexpected(&self, outcome: &Play) -> Option<String> {
        let got = serde_json::to_value(Report::of(outcome)).ok()?;
        let mut expected = self.expect.as_ref()?.as_object()?.iter();
        expected
            .find(|(name, value)| got.get(name).is_some_and(|got| got != *value))
            .map(|(name, _)| name.clone())
    }
}

/// Reads a replay file in any encoding, on one line or many.
pub fn read_file(bytes: &[u8]) -> Result<Line, String> {
    let bytes_a_character = if text::utf16_order(bytes).is_some() {
        2
    } else {
        1
    };
    if bytes.len() > bytes_a_character * (MOST_BYTES + 4) {
        return Err("it is over the 16 MiB that a replay may be".into());
    }
    let text = text::decode(bytes)?;
    if text.trim().is_empty() {
        return Err("it is empty".into());
    }
    let line = read_line(&text)?;
    if line.has_keys {
        Ok(line)
    } else {
        Err("it has no keys, so it is not a replay".into())
    }
}

pub fn read_line(text: &str) -> Result<Line, String> {
    let fields = Fields::parse(text)?;
    if let Some(version) = fields
        .number("version", 1..=i64::MAX)?
        .filter(|&version| version > VERSION)
    {
        return Err(format!(
            "it is from a newer Fangkuai (format version {version}; this one reads {VERSION})"
        ));
    }
    let setup = read_setup(&fields)?;
    let has_keys = fields.raw("keys").is_some() || setup.players == 2;
    let moves = fields.get::<String>("moves", "letters in quotes")?;
    let until = match fields.get::<Whole>("until", "a whole number of milliseconds")? {
        _ if has_keys && moves.is_some() => {
            return Err("moves cannot go with keys: give one or the other".into());
        }
        None if has_keys => return Err("keys need until, the time at which to stop".into()),
        Some(Whole(..0)) => return Err("until cannot be negative".into()),
        Some(Whole(until)) if until > MOST_TIME => {
            return Err(format!("until is over 24 hours ({MOST_TIME} ms)"));
        }
        until => until.map_or(0, |Whole(until)| until),
    };
    let letters = moves
        .iter()
        .flat_map(|moves| moves.chars())
        .filter(|letter| !letter.is_whitespace());
    let moves = letters
        .map(|letter| read_action(&setup, letter))
        .collect::<Result<_, _>>()?;

    let mut strokes = read_strokes(&fields, "keys", 0, &setup)?;
    strokes.extend(read_strokes(&fields, "rival_keys", 1, &setup)?);
    strokes.sort_by_key(|stroke| stroke.press);
    let mut retunes = fields.list("retunes", |raw| {
        let entry = Fields::parse(raw.get())?;
        let time = entry
            .number("at", -setup.mode.countdown()..=MOST_TIME)?
            .ok_or("at is missing")?;
        Ok((time, read_handling(&entry)?))
    })?;
    retunes.sort_by_key(|&(time, _)| time);

    let assisted = fields.get("assisted", "true or false")?.unwrap_or(false);
    let tally = fields
        .get::<[u16; 2]>("tally", "two counts of wins")?
        .unwrap_or_default()
        .map(u32::from);
    let bots: [u8; 2] = fields
        .get("bots", "two strengths from 0 to 5")?
        .unwrap_or_default();
    if bots.iter().any(|&strength| strength > 5) {
        return Err("bots must be two strengths from 0 to 5".into());
    }
    let expect = fields
        .raw("expect")
        .and_then(|raw| serde_json::from_str(raw.get()).ok());
    let replay = Replay {
        setup,
        strokes,
        retunes,
        until,
        assisted,
    };
    Ok(Line {
        replay,
        moves,
        in_match: Match { tally, bots },
        has_keys,
        expect,
    })
}

fn read_setup(fields: &Fields) -> Result<Setup, String> {
    let edition: Edition = fields.name("edition")?.ok_or("edition is missing")?;
    let rules = edition.rules();
    let name = edition.name();
    // As `7.0`, a seed is exact only below 2⁵³.
    let with_point = || {
        fields
            .number("seed", 0..=(1 << 53) - 1)
            .map(|seed| seed.map(|seed| seed as u64))
    };
    let seed = fields
        .get("seed", &format!("a whole number from 0 to {}", u64::MAX))
        .or_else(|why| with_point().or(Err(why)))?;
    let mut setup = Setup::plain(edition, seed.unwrap_or(0));

    setup.mode = fields.name("mode")?.unwrap_or(Mode::Endless);
    if setup.mode != Mode::Endless && !rules.has_attack() {
        return Err(format!("{name} has no mode {}", setup.mode.name()));
    }
    if fields.raw("rival_keys").is_some() {
        if Setup::named(edition, Some(setup.mode), 0).players != 2 {
            return Err("rival_keys need duel, or modern with mode versus".into());
        }
        setup.players = 2;
    }
    let level = match rules.gravity {
        Gravity::ByRows(..) => fields.number("level", 1..=setup.top_level() as i64)?,
        Gravity::Chosen(_) => fields.number("speed", 1..=setup.top_level() as i64)?,
        _ => None,
    };
    setup.start.level = level.map_or(setup.start.level, |level| level as u64);
    if let Some(raw) = fields.raw("handling") {
        let handling = Fields::parse(raw.get()).and_then(|fields| read_handling(&fields));
        setup.handling = handling.map_err(|error| format!("handling: {error}"))?;
    }
    let pieces = fields
        .get::<String>("pieces", "letters in quotes")?
        .unwrap_or_default();
    setup.start.pieces = read_pieces(edition, &pieces)?.into();
    setup.start.board = read_board(edition, fields)?;
    setup.start.garbage = fields.list("garbage", |raw| match parse(raw, "[count, column]")? {
        _ if rules.garbage == Garbage::None => Err(format!("{name} has no garbage")),
        (Whole(..0), _) => Err("the count cannot be negative".into()),
        (Whole(count), Whole(column)) if (0..rules.width.into()).contains(&column) => Ok(Waiting {
            count: count as u64,
            column: column as i32,
        }),
        (_, Whole(column)) => Err(format!(
            "column {column} is outside the well (0 to {})",
            rules.width - 1
        )),
    })?;
    Ok(setup)
}

fn read_handling(fields: &Fields) -> Result<Handling, String> {
    let default = Handling::default();
    let soft_drop = match fields.raw("soft_drop") {
        Some(raw) if raw.get().eq_ignore_ascii_case("\"instant\"") => SoftDrop::Instant,
        _ => fields
            .number("soft_drop", Handling::SOFT_DROP)?
            .map_or(default.soft_drop, SoftDrop::Times),
    };
    let das = fields.number("das", Handling::DAS)?.unwrap_or(default.das);
    Ok(Handling {
        das,
        arr: fields.number("arr", Handling::ARR)?.unwrap_or(default.arr),
        soft_drop,
    })
}

fn read_pieces(edition: Edition, text: &str) -> Result<Vec<Piece>, String> {
    let rules = edition.rules();
    let read = |word: &str| {
        let mut letters = word.chars();
        let kind = letters
            .next()
            .and_then(Kind::from_letter)
            .filter(|&kind| rules.turns(kind).is_some())?;
        match letters.as_str().as_bytes() {
            [] => Some(kind.into()),
            [digit @ b'0'..=b'3'] if rules.deal == Deal::UniformTurned => Some(Piece {
                kind,
                facing: digit - b'0',
            }),
            _ => None,
        }
    };
    let missing = |word: &str| format!("{} has no piece {}", edition.name(), quoted(word));
    text.split_whitespace()
        .map(|word| read(word).ok_or_else(|| missing(word)))
        .collect()
}

fn read_board(edition: Edition, fields: &Fields) -> Result<Vec<Vec<Tile>>, String> {
    let rules = edition.rules();
    let name = edition.name();
    // A Guideline stack may reach into the hidden rows; elsewhere that is past the end of the game.
    let most = if rules.has_attack() {
        2 * rules.height
    } else {
        rules.height
    } as usize;
    let rows: Vec<String> = fields
        .get("board", "a list of rows in quotes")?
        .unwrap_or_default();
    if rows.len() > most {
        return Err(format!(
            "board has too many rows: {}, and {name} holds {most}",
            rows.len()
        ));
    }
    let colours: Vec<String> = fields
        .get("tints", "a list of rows in quotes")?
        .unwrap_or_default();
    let read_row = |(i, row): (usize, &String)| {
        let n = i + 1;
        let width = row.chars().count();
        if width != rules.width as usize {
            return Err(format!(
                "board row {n} has the wrong width: {width} cells, and {name} is {} wide",
                rules.width
            ));
        }
        let tint = |col: usize| colours.get(i)?.chars().nth(col).and_then(Kind::from_letter);
        let read_cell = |(col, mark): (usize, char)| match mark {
            '.' => Ok(Tile::Empty),
            '#' => Ok(tint(col).map_or(Tile::Grey, Tile::Of)),
            _ => Err(format!(
                "board row {n} has {}, which is neither . nor #",
                quoted(&mark.to_string())
            )),
        };
        row.chars().enumerate().map(read_cell).collect()
    };
    rows.iter().enumerate().map(read_row).collect()
}

fn read_action(setup: &Setup, letter: char) -> Result<Action, String> {
    setup
        .actions()
        .iter()
        .copied()
        .find(|action| action.letter() == letter.to_ascii_uppercase())
        .ok_or_else(|| {
            let real: String = setup
                .actions()
                .iter()
                .map(|action| action.letter())
                .collect();
            format!(
                "{} has no move {}: its moves are {real}",
                setup.edition.name(),
                quoted(&letter.to_string())
            )
        })
}

fn read_strokes(
    fields: &Fields,
    name: &str,
    seat: u8,
    setup: &Setup,
) -> Result<Vec<Stroke>, String> {
    let earliest: Millis = -setup.mode.countdown();
    fields.list(name, |raw| {
        match parse(raw, "[press_ms, letter, release_ms]")? {
            (Whole(press), _, _) if press < earliest => {
                Err(format!("the press at {press} is before the game starts"))
            }
            (Whole(press), _, Whole(release)) if release < press => Err(format!(
                "the release at {release} is before its press at {press}"
            )),
            (Whole(press), letter, Whole(release)) => Ok(Stroke {
                press,
                release,
                action: read_action(setup, letter)?,
                seat,
            }),
        }
    })
}
