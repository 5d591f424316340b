//! The messages of the Tetris Bot Protocol.

use super::centred::Centred;
use super::text::{choose, printable, quoted};
use crate::block::Kind;
use crate::error::{Error, Subject};
use crate::game::Spin;
use serde::{Deserialize, Serialize};

const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

/// From the game to the bot.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum GameMessage {
    Rules,
    Start(StartMessage),
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: String,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

/// From the bot to the game.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BotMessage {
    Info {
        name: &'static str,
        version: &'static str,
        author: &'static str,
        features: Vec<String>,
    },
    Ready,
    Suggestion {
        moves: Vec<Move>,
    },
    Error {
        reason: String,
    },
}

#[derive(Deserialize)]
pub struct StartMessage {
    pub hold: Option<String>,
    pub queue: Vec<String>,
    #[serde(default)]
    pub combo: u64,
    #[serde(default)]
    pub back_to_back: bool,
    /// From the floor up.
    pub board: Vec<Vec<Option<String>>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Move {
    location: Location,
    spin: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Location {
    r#type: String,
    orientation: String,
    x: i16,
    y: i16,
}

/// A message's type, read by itself so that an error in the rest can name it.
#[derive(Deserialize)]
struct Envelope {
    r#type: String,
}

/// A line's type, and then its message or what is wrong with it.
pub fn read(line: &str) -> Result<(String, Result<GameMessage, Error>), Error> {
    let value: serde_json::Value = serde_json::from_str(line).map_err(|error| Error::NotJson {
        line: None,
        column: error.column(),
    })?;
    let envelope = Envelope::deserialize(&value)
        .ok()
        .filter(|_| value.is_object())
        .ok_or(Error::MessageHasNoType)?;
    let message = GameMessage::deserialize(&value)
        .map_err(|error| Error::BadFields(printable(&error.to_string(), 120)));
    Ok((envelope.r#type, message))
}

pub fn piece(name: &str) -> Result<Kind, Error> {
    let kind = name.parse().ok().and_then(Kind::from_letter);
    kind.ok_or_else(|| Error::NoSuchPiece(quoted(name)))
}

impl Move {
    pub fn new(piece: Centred, spin: Spin) -> Move {
        let location = Location {
            r#type: piece.kind.letter().into(),
            orientation: ORIENTATIONS[usize::from(piece.facing)].into(),
            x: piece.x as i16,
            y: piece.y as i16,
        };
        Move {
            location,
            spin: spin.name().into(),
        }
    }

    pub fn read(&self) -> Result<(Centred, Spin), Error> {
        let location = &self.location;
        let kind = piece(&location.r#type)?;
        let facing = choose(
            Subject::Orientation,
            &location.orientation,
            &[0, 1, 2, 3],
            |facing| ORIENTATIONS[usize::from(facing)],
        )?;
        let spin = choose(Subject::Spin, &self.spin, &Spin::ALL, Spin::name)?;
        Ok((
            Centred {
                kind,
                facing,
                x: location.x.into(),
                y: location.y.into(),
            },
            spin,
        ))
    }
}
