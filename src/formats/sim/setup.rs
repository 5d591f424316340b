//! The fields of a `sim` line that say how its game begins.

use super::MAX_TIME;
use super::rule_set::read_rule_set;
use crate::block::Kind;
use crate::editions::Edition;
use crate::error::{Error, Expected};
use crate::formats::fields::{Fields, WholeNumber, parse};
use crate::formats::text::quoted;
use crate::game::{
    Action, Board, Deal, Garbage, Gravity, Millis, Piece, Progress, SoftDrop, Streak, Tile, Waiting,
};
use crate::play::{Arrival, Driver, Fire, Handling, Imitation, Mode, Player, Setup};
use serde_json::value::RawValue;

/// Written as `7.0`, a number is exact only below this.
const MAX_EXACT_FLOAT: i64 = 1 << 53;

pub fn read_setup(fields: &Fields) -> Result<Setup, Error> {
    let edition: Edition = fields.name("edition")?.ok_or(Error::Missing("edition"))?;
    let mut setup = Setup::plain(edition, read_seed(fields)?);
    setup.mode = read_mode(fields, edition)?;
    if fields.has("rival_keys") && !setup.can_seat_two() {
        return Err(Error::RivalNeedsTwoSeats);
    }
    setup.players = read_players(fields)?;
    let is_like_a_person = |player: &Player| player.driver.is_like_a_person();
    if !edition.rules().has_attack() && setup.players.iter().any(is_like_a_person) {
        return Err(Error::NoRanks(edition.name()));
    }
    setup.is_remote = fields.has("arrivals");
    let levels = 1..=setup.top_level() as i64;
    let level = match edition.rules().gravity {
        Gravity::ByRows(..) => fields.number("level", levels)?,
        Gravity::Chosen(_) => fields.number("speed", levels)?,
        Gravity::Fixed(_) | Gravity::ByScore(..) => None,
    };
    if let Some(level) = level {
        setup.start.level = level as u64;
    }
    setup.start.pieces = read_pieces(fields, edition)?.into();
    setup.start.hold = read_hold(fields, edition)?;
    setup.start.streak = read_streak(fields, edition)?;
    setup.start.board = read_board(fields, edition)?;
    if fields.has("rules") && !edition.rules().has_attack() {
        return Err(Error::NoRuleSets(edition.name()));
    }
    setup.start.rule_set = read_rule_set(fields)?;
    setup.start.progress = read_progress(fields)?;
    let time = setup.start.progress.time;
    setup.start.garbage = fields.list("garbage", |raw| read_garbage(raw, edition, time))?;
    let mut later_attacks = fields.list("later_attacks", |raw| read_arrival(raw, &setup))?;
    later_attacks.sort_by_key(|arrival| arrival.time);
    setup.later_attacks = later_attacks.into();
    Ok(setup)
}

fn read_progress(fields: &Fields) -> Result<Progress, Error> {
    let count =
        |name| Ok::<_, Error>(fields.number(name, 0..=u32::MAX.into())?.unwrap_or(0) as u64);
    Ok(Progress {
        pieces: count("placed")?,
        time: fields.number("time", 0..=MAX_EXACT_FLOAT)?.unwrap_or(0),
        sent: count("sent")?,
    })
}

pub fn read_seed(fields: &Fields) -> Result<u64, Error> {
    if let Ok(Some(seed)) = fields.number("seed", 0..=MAX_EXACT_FLOAT - 1) {
        return Ok(seed as u64);
    }
    Ok(fields.get("seed", Expected::ANY_SEED)?.unwrap_or(0))
}

fn read_mode(fields: &Fields, edition: Edition) -> Result<Mode, Error> {
    let mut mode = fields.name("mode")?.unwrap_or(Mode::ENDLESS);
    if !Mode::all_of(edition).contains(&mode) {
        return Err(Error::NoSuchMode {
            edition: edition.name(),
            mode: mode.name,
        });
    }
    if let Some(usual) = mode.fire {
        mode = Mode::under(read_fire(fields, usual).map_err(|why| why.within("fire"))?);
    }
    if let Some(limit) = fields.number("piece_limit", 1..=u32::MAX.into())? {
        mode.goal.piece_limit = Some(limit as u64);
    }
    Ok(mode)
}

/// A rank's name, or an object.
fn read_fire(fields: &Fields, usual: Fire) -> Result<Fire, Error> {
    let Some(raw) = fields.raw("fire") else {
        return Ok(usual);
    };
    if let Ok(rank) = serde_json::from_str::<String>(raw.get()) {
        return Ok(Fire::of(rank.parse()?));
    }
    let fields = Fields::parse(raw.get())?;
    Ok(Fire {
        attack: fields
            .number("attack", Fire::ATTACK)?
            .unwrap_or(usual.attack),
        spike: fields.number("spike", Fire::SPIKE)?.unwrap_or(usual.spike),
        hole_moves: fields
            .number("hole_moves", Fire::HOLE_MOVES)?
            .unwrap_or(usual.hole_moves),
    })
}

fn read_players(fields: &Fields) -> Result<Vec<Player>, Error> {
    let tally: [u16; 2] = fields
        .get("tally", Expected::TwoCounts)?
        .unwrap_or_default();
    let strengths: [u8; 2] = fields
        .get("bots", Expected::TwoStrengths)?
        .unwrap_or_default();
    let handling = nested_handling(fields, "handling")?.unwrap_or_default();
    let rival_handling = nested_handling(fields, "rival_handling")?.unwrap_or(handling);
    let ranks: [Option<String>; 2] = fields
        .get("ranks", Expected::Shape("[null, \"A+\"]"))?
        .unwrap_or_default();
    let percents = Expected::Shape("[0 to 100, 0 to 100]");
    let handicaps: [u8; 2] = fields.get("handicaps", percents)?.unwrap_or_default();
    if !handicaps
        .iter()
        .all(|percent| Player::HANDICAP.contains(percent))
    {
        return Err(Error::MustBe(percents).about("handicaps"));
    }
    let mut players = Vec::new();
    for (seat, handling) in [handling, rival_handling].into_iter().enumerate() {
        let driver = match (&ranks[seat], strengths[seat]) {
            (Some(rank), _) => Driver::Ranked(rank.parse()?),
            (None, 0) => Driver::Person,
            (None, strength @ 1..=5) => Driver::Bot(strength),
            _ => return Err(Error::MustBe(Expected::TwoStrengths).about("bots")),
        };
        players.push(Player {
            driver,
            handling,
            wins: tally[seat].into(),
            handicap: handicaps[seat],
        });
    }
    if let Some(imitation) = read_imitation(fields)? {
        players[1].driver = Driver::Imitation(imitation);
    }
    if !fields.has("rival_keys") {
        players.pop();
    }
    if let Some(seat) = fields.number("friend", 0..=players.len() as i64 - 1)? {
        players[seat as usize].driver = Driver::Friend;
    }
    Ok(players)
}

fn read_imitation(fields: &Fields) -> Result<Option<Imitation>, Error> {
    let shape = Expected::Shape("{strength, pieces_a_minute, openers}");
    match fields.get::<Imitation>("imitation", shape)? {
        Some(wrong) if !Imitation::PIECES_A_MINUTE.contains(&wrong.pieces_a_minute) => {
            let (slowest, fastest) = Imitation::PIECES_A_MINUTE.into_inner();
            let range = Expected::within(&(slowest.into()..=fastest.into()));
            Err(Error::MustBe(range).about("pieces_a_minute"))
        }
        imitation => Ok(imitation),
    }
}

fn nested_handling(fields: &Fields, name: &str) -> Result<Option<Handling>, Error> {
    let Some(raw) = fields.raw(name) else {
        return Ok(None);
    };
    let handling = Fields::parse(raw.get()).and_then(|inner| read_handling(&inner));
    handling.map(Some).map_err(|error| error.within(name))
}

pub fn read_handling(fields: &Fields) -> Result<Handling, Error> {
    let usual = Handling::default();
    let soft_drop = match fields.raw("soft_drop") {
        Some(raw) if raw.get().eq_ignore_ascii_case("\"instant\"") => SoftDrop::Instant,
        _ => fields
            .number("soft_drop", Handling::SOFT_DROP)?
            .map_or(usual.soft_drop, SoftDrop::Times),
    };
    Ok(Handling {
        das: fields.number("das", Handling::DAS)?.unwrap_or(usual.das),
        arr: fields.number("arr", Handling::ARR)?.unwrap_or(usual.arr),
        soft_drop,
        das_cut: fields
            .number("das_cut", Handling::DAS_CUT)?
            .unwrap_or(usual.das_cut),
    })
}

fn read_pieces(fields: &Fields, edition: Edition) -> Result<Vec<Piece>, Error> {
    let text: String = fields.get("pieces", Expected::Letters)?.unwrap_or_default();
    text.split_whitespace()
        .map(|word| read_piece(word, edition))
        .collect()
}

/// A letter, and where pieces come in any orientation, perhaps a digit.
fn read_piece(word: &str, edition: Edition) -> Result<Piece, Error> {
    let rules = edition.rules();
    let mut letters = word.chars();
    let kind = letters
        .next()
        .and_then(Kind::from_letter)
        .filter(|&kind| rules.turns(kind).is_some());
    match (kind, letters.as_str().as_bytes()) {
        (Some(kind), []) => Ok(kind.into()),
        (Some(kind), [digit @ b'0'..=b'3']) if rules.deal == Deal::UniformTurned => Ok(Piece {
            kind,
            facing: digit - b'0',
        }),
        _ => Err(Error::EditionLacksPiece {
            edition: edition.name(),
            piece: quoted(word),
        }),
    }
}

fn read_hold(fields: &Fields, edition: Edition) -> Result<Option<Kind>, Error> {
    let letter: String = fields.get("hold", Expected::Letters)?.unwrap_or_default();
    if letter.trim().is_empty() {
        return Ok(None);
    }
    if !edition.rules().has(Action::Hold) {
        return Err(Error::NoHold(edition.name()));
    }
    let piece = read_piece(letter.trim(), edition).map_err(|error| error.within("hold"))?;
    Ok(Some(piece.kind))
}

fn read_streak(fields: &Fields, edition: Edition) -> Result<Streak, Error> {
    if !edition.rules().has_attack() {
        return Ok(Streak::default());
    }
    let clears = fields.number("combo", 0..=u8::MAX.into())?.unwrap_or(0);
    let is_back_to_back = fields.switch("back_to_back")?;
    let chain = fields.number("chain", 0..=u16::MAX.into())?;
    Ok(Streak {
        clears: clears as u8,
        chain: chain.unwrap_or(is_back_to_back.into()) as u16,
    })
}

pub fn read_board(fields: &Fields, edition: Edition) -> Result<Board, Error> {
    let rules = edition.rules();
    let max = (rules.height + rules.spare_rows) as usize;
    let rows: Vec<String> = fields.get("board", Expected::Rows)?.unwrap_or_default();
    if rows.len() > max {
        return Err(Error::TooManyRows {
            rows: rows.len(),
            edition: edition.name(),
            max,
        });
    }
    let tints: Vec<String> = fields.get("tints", Expected::Rows)?.unwrap_or_default();
    let mut board = Vec::new();
    for (i, marks) in rows.iter().enumerate() {
        let cells = marks.chars().count();
        if cells != rules.width as usize {
            return Err(Error::WrongWidth {
                row: i + 1,
                cells,
                edition: edition.name(),
                width: rules.width,
            });
        }
        board.push(read_row(
            i + 1,
            marks,
            tints.get(i).map_or("", String::as_str),
        )?);
    }
    Ok(board)
}

fn read_row(row: usize, marks: &str, tints: &str) -> Result<Vec<Tile>, Error> {
    let mut tints = tints.chars();
    let mut tiles = Vec::new();
    for mark in marks.chars() {
        let tint = tints.next().and_then(Kind::from_letter);
        tiles.push(match mark {
            '.' => Tile::Empty,
            '#' => tint.map_or(Tile::Grey, Tile::Of),
            _ => {
                return Err(Error::BadCell {
                    row,
                    mark: quoted(&mark.to_string()),
                });
            }
        });
    }
    Ok(tiles)
}

/// A third number is how long it has still to travel, from `time`.
fn read_garbage(raw: &RawValue, edition: Edition, time: Millis) -> Result<Waiting, Error> {
    let shape = Expected::Shape("[count, column]");
    let Ok((WholeNumber(count), WholeNumber(column), WholeNumber(travel))) = parse(raw, shape)
    else {
        let (WholeNumber(count), WholeNumber(column)) = parse(raw, shape)?;
        return check_garbage(count, column, edition);
    };
    if !(0..=MAX_TIME).contains(&travel) {
        return Err(Error::MustBe(Expected::within(&(0..=MAX_TIME))).about("ms"));
    }
    Ok(Waiting {
        due: time + travel,
        ..check_garbage(count, column, edition)?
    })
}

pub fn read_arrival(raw: &RawValue, setup: &Setup) -> Result<Arrival, Error> {
    let [
        WholeNumber(time),
        WholeNumber(seat),
        WholeNumber(count),
        WholeNumber(column),
    ] = parse(raw, Expected::Shape("[ms, seat, count, column]"))?;
    let seats = 0..=setup.players.len() as i64 - 1;
    if !seats.contains(&seat) {
        return Err(Error::MustBe(Expected::within(&seats)).about("seat"));
    }
    if time < 0 {
        return Err(Error::Negative.about("ms"));
    }
    Ok(Arrival {
        time,
        seat: seat as usize,
        garbage: check_garbage(count, column, setup.edition)?,
    })
}

fn check_garbage(count: i64, column: i64, edition: Edition) -> Result<Waiting, Error> {
    let rules = edition.rules();
    if rules.garbage == Garbage::None {
        return Err(Error::NoGarbage(edition.name()));
    }
    if count < 0 {
        return Err(Error::NegativeCount);
    }
    if !(0..rules.width.into()).contains(&column) {
        return Err(Error::ColumnOutside {
            column,
            last: rules.width - 1,
        });
    }
    Ok(Waiting::new(count as u64, column as i32))
}
