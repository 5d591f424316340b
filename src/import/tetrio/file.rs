//! Where each version of a .ttr or .ttrm keeps its games, and their events.

use super::NAME;
use super::engine::millis;
use super::options::Options;
use crate::error::Error;
use crate::formats::fields::Fields;
use crate::formats::text::is_same_name;
use crate::words::clock;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::rc::Rc;

/// More than a room of TETR.IO holds.
const MAX_USERS: usize = 1000;

/// One player's round, not yet looked into.
pub struct Entry<'a> {
    name: Option<String>,
    /// The player's id is that of the one here who has their name.
    users: Rc<[User]>,
    replay: &'a RawValue,
}

pub struct Game {
    pub name: String,
    pub id: Option<String>,
    pub options: Options,
    /// Each with its frame, in order.
    pub events: Vec<(u64, Event)>,
    pub last_frame: u64,
    pub has_won: bool,
    pub has_lost: bool,
    /// The file's own count of pieces and of rows.
    pub totals: Option<[u64; 2]>,
    /// Its last board, from the first row that is not empty.
    pub board: Option<Vec<String>>,
}

pub enum Event {
    Down(KeyEvent),
    Up(KeyEvent),
    /// An attack is on its way, and then it has arrived.
    Attack(Attack),
    Confirm(Attack),
}

#[derive(Deserialize)]
pub struct KeyEvent {
    pub key: Key,
    /// How far through its frame it came, from 0 to 1.
    #[serde(default)]
    pub subframe: f64,
    /// It was already down when the game began.
    #[serde(default)]
    pub hoisted: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub enum Key {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    #[serde(rename = "rotateCW")]
    Turn,
    #[serde(rename = "rotateCCW")]
    TurnBack,
    #[serde(rename = "rotate180")]
    HalfTurn,
    Hold,
    #[serde(other)]
    Other,
}

pub struct Attack {
    pub rows: u64,
    /// Its sender and number, which its confirmation repeats.
    pub id: String,
    /// The last of our own attacks that its sender knew of.
    pub acknowledges: Option<u64>,
    /// Newer versions leave the hole to the receiver's generator.
    pub hole: Option<usize>,
    pub hole_width: usize,
}

#[derive(Deserialize)]
struct Replay<'a> {
    #[serde(borrow)]
    events: Vec<RawEvent<'a>>,
    #[serde(default)]
    options: Value,
    #[serde(default)]
    results: Value,
}

#[derive(Deserialize)]
struct RawEvent<'a> {
    frame: u32,
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

/// Version 19 has `replay`.
#[derive(Deserialize)]
struct Match<'a> {
    #[serde(borrow)]
    rounds: Option<Vec<Option<Vec<Player<'a>>>>>,
}

#[derive(Deserialize)]
struct Player<'a> {
    #[serde(default)]
    id: Value,
    username: Option<String>,
    #[serde(borrow)]
    replay: Option<&'a RawValue>,
}

/// Older ones have `data`.
#[derive(Deserialize)]
struct OldRound<'a> {
    #[serde(borrow, default)]
    replays: Vec<&'a RawValue>,
    /// The players, but not in the order of the replays.
    #[serde(default)]
    board: Value,
}

struct User {
    name: String,
    id: Option<String>,
}

impl User {
    /// Older files have `_id`, and wrap it in a `user`.
    fn read(value: &Value) -> Option<User> {
        let user = value.get("user").unwrap_or(value);
        let id = user["id"].as_str().or(user["_id"].as_str());
        Some(User {
            name: user["username"].as_str()?.into(),
            id: id.filter(|id| !id.is_empty()).map(String::from),
        })
    }

    /// An id that two of them share has been blanked out, and says nothing.
    fn read_all(values: &Value) -> Rc<[User]> {
        let values = values.as_array().into_iter().flatten();
        let mut users = Vec::from_iter(values.take(MAX_USERS).filter_map(User::read));
        let ids = HashSet::<_>::from_iter(users.iter().map(|user| &user.id));
        if ids.len() < users.len() {
            users.iter_mut().for_each(|user| user.id = None);
        }
        users.into()
    }
}

fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Result<T, Error> {
    serde_json::from_str(raw.get()).map_err(|_| Error::NotAsItWrites(NAME))
}

pub fn rounds<'a>(fields: &Fields<'a>) -> Result<Vec<Vec<Entry<'a>>>, Error> {
    let value_of = |name| fields.raw(name).and_then(|raw| parse::<Value>(raw).ok());
    let users = value_of("users").or_else(|| Some(json!([value_of("user")?])));
    let users = User::read_all(&users.unwrap_or_default());
    let solo = |replay| {
        let name = users.first().map(|user| user.name.clone());
        let users = users.clone();
        vec![vec![Entry {
            name,
            users,
            replay,
        }]]
    };
    if let Some(replay) = fields.raw("replay") {
        let Some(rounds) = parse::<Match>(replay)?.rounds else {
            return Ok(solo(replay));
        };
        let entries = |round: Option<Vec<_>>| entries_of(round.unwrap_or_default(), &users);
        return Ok(rounds.into_iter().map(entries).collect());
    }
    let replay = fields.raw("data").ok_or(Error::NotAsItWrites(NAME))?;
    if !replay.get().starts_with('[') {
        return Ok(solo(replay));
    }
    let rounds: Vec<OldRound> = parse(replay)?;
    Ok(rounds.into_iter().map(old_entries_of).collect())
}

fn entries_of<'a>(players: Vec<Player<'a>>, in_the_file: &Rc<[User]>) -> Vec<Entry<'a>> {
    let as_user = |player: &Player| json!({"id": player.id, "username": player.username});
    let mut users = User::read_all(&players.iter().map(as_user).collect());
    if users.iter().all(|user| user.id.is_none()) {
        users = in_the_file.clone();
    }
    let entry = |player: Player<'a>| Entry {
        name: player.username,
        users: users.clone(),
        replay: player.replay.unwrap_or(RawValue::NULL),
    };
    players.into_iter().map(entry).collect()
}

fn old_entries_of(round: OldRound) -> Vec<Entry> {
    let users = User::read_all(&round.board);
    let entry = |replay| Entry {
        name: None,
        users: users.clone(),
        replay,
    };
    round.replays.into_iter().map(entry).collect()
}

impl Entry<'_> {
    /// A round that was left before it began has no events.
    pub fn is_empty(&self) -> bool {
        #[derive(Deserialize)]
        struct NoEvents {
            #[serde(default, rename = "events")]
            _none: [(); 0],
        }
        parse::<Option<NoEvents>>(self.replay).is_ok()
    }
    pub fn read(&self, date: Option<&str>) -> Result<Game, Error> {
        let replay: Replay = parse(self.replay)?;
        let data_of = |kind: &str| match replay.events.iter().find(|event| event.kind == kind) {
            Some(RawEvent {
                data: Some(data), ..
            }) => parse(data),
            _ => Ok(Value::Null),
        };
        let (full, end) = (data_of("full")?, data_of("end")?);
        let first = |places: &[&Value]| {
            places
                .iter()
                .copied()
                .find(|found| !found.is_null())
                .cloned()
                .unwrap_or_default()
        };
        let given = first(&[&replay.options, &full["options"]]);
        let options = Options::read(
            &given,
            &first(&[&given["handling"], &full["game"]["handling"]]),
            date,
        )?;
        let stats = first(&[
            &replay.results["stats"],
            &end["export"]["stats"],
            &end["stats"],
        ]);
        let reason = first(&[
            &replay.results["gameoverreason"],
            &end["reason"],
            &end["gameoverreason"],
        ]);
        let reason = reason.as_str().unwrap_or_default();
        let board = first(&[&end["game"]["board"], &end["export"]["game"]["board"]]);
        let name = self.name.as_deref().or(given["username"].as_str());
        let name = name.unwrap_or_default();
        let user = self
            .users
            .iter()
            .find(|user| is_same_name(&user.name, name));
        Ok(Game {
            name: name.into(),
            id: user.and_then(|user| user.id.clone()),
            options,
            events: events(&replay.events)?,
            last_frame: replay.events.last().map_or(0, |last| last.frame.into()),
            has_won: ["winner", "clear"].contains(&reason),
            has_lost: [
                "topout",
                "topout_clear",
                "garbagesmash",
                "forfeit",
                "drop",
                "dropnow",
            ]
            .contains(&reason),
            totals: stats["piecesplaced"]
                .as_u64()
                .zip(stats["lines"].as_u64())
                .map(Into::into),
            board: marks(&board),
        })
    }
}

fn events(raw: &[RawEvent]) -> Result<Vec<(u64, Event)>, Error> {
    let at = |frame: u32, why: Error| why.within(&clock(millis(frame.into()), 0));
    if let Some(pair) = raw.windows(2).find(|pair| pair[0].frame > pair[1].frame) {
        return Err(at(pair[1].frame, Error::NotAsItWrites(NAME)));
    }
    let mut events = Vec::new();
    for RawEvent { frame, kind, data } in raw {
        let Some(data) = data else { continue };

        let event = match kind.as_str() {
            "keydown" => parse(data).map(|key| Some(Event::Down(key))),
            "keyup" => parse(data).map(|key| Some(Event::Up(key))),
            "ige" => parse(data).and_then(|data| interaction(&data)),
            _ => Ok(None),
        };
        let event = event.map_err(|why| at(*frame, why))?;
        events.extend(event.map(|event| (u64::from(*frame), event)));
    }
    Ok(events)
}

/// Before version 19, it has one more wrapping.
fn interaction(data: &Value) -> Result<Option<Event>, Error> {
    let outer = if data["type"] == "ige" {
        &data["data"]
    } else {
        data
    };
    let inner = &outer["data"];
    if inner["type"] != "garbage" {
        return Ok(None);
    }
    let either = |name: &str| {
        if inner[name].is_null() {
            &outer[name]
        } else {
            &inner[name]
        }
    };
    let number = if inner["iid"].is_null() {
        either("cid")
    } else {
        &inner["iid"]
    };
    let attack = Attack {
        rows: inner["amt"]
            .as_u64()
            .ok_or(Error::NotAsItWrites(NAME))?
            .min(u16::MAX.into()),
        id: format!("{} {number}", either("gameid")),
        acknowledges: inner["ackiid"].as_u64(),
        hole: inner["column"]
            .as_u64()
            .map(|column| column.min(9) as usize),
        hole_width: inner["size"]
            .as_u64()
            .map_or(1, |size| size.clamp(1, 9) as usize),
    };
    Ok(match outer["type"].as_str() {
        Some("interaction") => Some(Event::Attack(attack)),
        Some("interaction_confirm") => Some(Event::Confirm(attack)),
        _ => None,
    })
}

fn marks(board: &Value) -> Option<Vec<String>> {
    let mut rows = Vec::new();
    for row in board.as_array().filter(|rows| !rows.is_empty())? {
        let marks: String = row
            .as_array()?
            .iter()
            .map(|cell| if cell.is_null() { '.' } else { '#' })
            .collect();
        if marks.contains('#') || !rows.is_empty() {
            rows.push(marks);
        }
    }
    Some(rows)
}
