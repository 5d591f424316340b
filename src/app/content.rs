//! What a file, a link or a paste holds. Every place that takes one asks here.

use crate::error::{Error, FileKind};
use crate::formats::challenge::Challenge;
use crate::formats::{fumen, link};
use crate::import::{self, AnyReplay};
use crate::net::Address;
use crate::store::backup;
use crate::train::Puzzle;

pub enum Content {
    Replay(AnyReplay),
    Challenge(Challenge),
    Puzzle(Puzzle),
    Fumen(fumen::Lesson),
    /// The address of a room.
    Room(String),
    Backup(Vec<u8>),
    Theme(Vec<u8>),
}

impl Content {
    /// Only a theme is known by its name. The rest are known by what they hold.
    pub fn of_file(name: &str, bytes: Vec<u8>) -> Result<Content, Error> {
        Ok(if backup::is_backup(&bytes) {
            Content::Backup(bytes)
        } else if name.to_ascii_lowercase().ends_with(".toml") {
            Content::Theme(bytes)
        } else if Challenge::is_one(&bytes) {
            Content::Challenge(Challenge::read(&bytes)?)
        } else if Puzzle::is_one(&bytes) {
            Content::Puzzle(Puzzle::read(&bytes)?)
        } else {
            Content::Replay(AnyReplay::read(&bytes)?)
        })
    }

    /// Quotes, backticks or words may stand round what was pasted.
    pub fn of_text(text: &str) -> Result<Content, Error> {
        if text.contains(link::PREFIX) {
            return Content::of_file("", link::decode(text)?);
        }
        if let Some(packed) = import::find_packed(text).filter(|_| !text.contains(['{', '@'])) {
            return Content::of_file("", packed.into());
        }
        if let Some(start) = text.find('{').filter(|_| !text.contains("115@")) {
            let json = &text[start..];
            let end = json.rfind('}').map_or(json.len(), |end| end + 1);
            return Content::of_file("", json[..end].into());
        }
        match fumen::Lesson::read(text) {
            Err(_) if Address::names_a_made_room(text) => Ok(Content::Room(text.into())),
            lesson => lesson.map(Content::Fumen),
        }
    }

    /// The error for a place that has no use for it. It says what this is, and where it belongs.
    pub fn misplaced(&self) -> Error {
        Error::BelongsElsewhere(match self {
            Content::Replay(_) => FileKind::Replay,
            Content::Challenge(_) => FileKind::Challenge,
            Content::Puzzle(_) => FileKind::Puzzle,
            Content::Fumen(_) => FileKind::Fumen,
            Content::Room(_) => FileKind::Room,
            Content::Backup(_) => FileKind::Backup,
            Content::Theme(_) => FileKind::Theme,
        })
    }
}
