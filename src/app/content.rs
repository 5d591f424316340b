//! What a file, a link or a paste holds. Every place that takes one asks here.

use crate::error::{Error, FileKind};
use crate::formats::challenge::Challenge;
use crate::formats::fields::Fields;
use crate::formats::packed::{self, Zip};
use crate::formats::{fumen, link, sim, text};
use crate::import::{self, AnyReplay};
use crate::net::Address;
use crate::store::settings::Settings;
use crate::store::{backup, settings, themes};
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
    Settings(Box<Settings>),
    /// Of several files. A zip of one file is that file.
    Zip(Zip),
}

impl Content {
    /// Only a backup or a zip may be longer than a replay.
    pub fn max_bytes(start: &[u8]) -> usize {
        if backup::is_backup(start) || packed::is_zip(start) {
            backup::MAX_BYTES
        } else {
            sim::MAX_FILE_BYTES
        }
    }

    pub fn of_file(name: &str, bytes: Vec<u8>) -> Result<Content, Error> {
        if !packed::is_zip(&bytes) {
            return Content::of_unzipped(name, bytes);
        }
        let mut zip = Zip::open(bytes)?;
        if zip.files_left() > 1 {
            return Ok(Content::Zip(zip));
        }
        let (name, bytes) = zip.next_file(Content::max_bytes).ok_or(Error::NoFiles)?;
        let content = bytes.and_then(|bytes| Content::of_unzipped(&name, bytes));
        content.map_err(|why| why.within(&text::printable(&name, 80)))
    }

    /// A file is known by what it holds. Its name matters only for a theme that has mistakes.
    pub fn of_unzipped(name: &str, bytes: Vec<u8>) -> Result<Content, Error> {
        if packed::is_zip(&bytes) {
            return Err(Error::ZipInAZip);
        }
        let bytes = packed::gunzip(bytes)?;
        if backup::is_backup(&bytes) {
            return Ok(Content::Backup(bytes));
        }
        if bytes.len() > sim::MAX_FILE_BYTES {
            return Err(Error::ReplayTooBig);
        }
        let text = text::decode_lossy(&bytes)?;
        match text.trim_start().chars().next() {
            None => Err(Error::Empty),
            Some('{') => Content::of_json(&bytes, &text),
            Some('<') if text.contains("</") => Err(Error::BelongsElsewhere(FileKind::WebPage)),
            _ if settings::file::is_one(&bytes) => Content::of_settings(&bytes),
            _ if name.to_ascii_lowercase().ends_with(".toml") => Ok(Content::Theme(bytes)),
            _ => Content::of_text(&text),
        }
    }

    /// Quotes, backticks or words may stand round what was pasted.
    pub fn of_text(text: &str) -> Result<Content, Error> {
        if text.contains(link::PREFIX) && !backup::is_backup(text.as_bytes()) {
            return match link::decode(text)? {
                file if !file.starts_with(b"{") && settings::file::is_one(&file) => {
                    Content::of_settings(&file)
                }
                file => Content::of_json_bytes(file),
            };
        }
        if let Some(packed) = import::find_packed(text).filter(|_| !text.contains(['{', '@'])) {
            return Ok(Content::Replay(AnyReplay::read(packed.as_bytes())?));
        }
        if let Some(start) = text.find('{').filter(|_| !text.contains("115@")) {
            let json = &text[start..];
            let end = json.rfind('}').map_or(json.len(), |end| end + 1);
            return Content::of_json_bytes(json[..end].into());
        }
        if let Some(why) = import::replay_address(text) {
            return Err(why);
        }
        match fumen::Lesson::read(text) {
            Err(_) if Address::names_a_made_room(text) => Ok(Content::Room(text.into())),
            Err(Error::NotAFumen) => Content::of_plain_text(text),
            lesson => lesson.map(Content::Fumen),
        }
    }

    fn of_plain_text(text: &str) -> Result<Content, Error> {
        let has = |option: &str| {
            ["?", "&"]
                .iter()
                .any(|mark| text.contains(&format!("{mark}{option}=")))
        };
        if settings::file::is_one(text.as_bytes()) {
            Content::of_settings(text.as_bytes())
        } else if themes::is_one(text.as_bytes()) {
            Ok(Content::Theme(text.into()))
        } else if text.trim().lines().count() == 1
            && ["edition", "mode", "seed"].into_iter().any(has)
        {
            Err(Error::BelongsElsewhere(FileKind::PageAddress))
        } else {
            Err(Error::NotOurs)
        }
    }

    fn of_settings(bytes: &[u8]) -> Result<Content, Error> {
        Ok(Content::Settings(
            settings::file::read(bytes)?.settings.into(),
        ))
    }

    fn of_json_bytes(bytes: Vec<u8>) -> Result<Content, Error> {
        if backup::is_backup(&bytes) {
            return Ok(Content::Backup(bytes));
        }
        Content::of_json(&bytes, &text::decode_lossy(&bytes)?)
    }

    fn of_json(bytes: &[u8], text: &str) -> Result<Content, Error> {
        let content = if Challenge::is_one(bytes) {
            Challenge::read(bytes).map(Content::Challenge)
        } else if Puzzle::is_one(bytes) {
            Puzzle::read(bytes).map(Content::Puzzle)
        } else {
            AnyReplay::read(bytes).map(Content::Replay)
        };
        content.map_err(|why| what_else_it_is(text).unwrap_or_else(|| why.in_players_words()))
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
            Content::Settings(_) => FileKind::Settings,
            Content::Zip(_) => FileKind::Zip,
        })
    }

    /// A word of the command line that names no file. `why` stands unless it is a link, a fumen or an address.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of_argument(word: &str, why: Error) -> Result<Content, Error> {
        match Content::of_text(word) {
            Ok(Content::Room(_)) if !word.contains("://") => Err(why),
            Err(_) if !word.contains([':', '#', '@']) && import::replay_address(word).is_none() => {
                Err(why)
            }
            Err(Error::NotOurs) => Err(why),
            content => content,
        }
    }

    /// For the places that take only a fumen.
    pub fn fumen(text: &str) -> Result<fumen::Lesson, Error> {
        fumen::Lesson::read(text).map_err(|why| Content::explain(text, why))
    }

    /// For a place that takes one kind of text and has refused this one. If it is some other kind, that is the cause.
    pub fn explain(text: &str, why: Error) -> Error {
        match Content::of_text(text) {
            // Such a line is for `sim` too, so what was wrong with it stands.
            Ok(Content::Replay(AnyReplay::Ours(_)) | Content::Puzzle(_))
                if !text.contains(link::PREFIX) =>
            {
                why
            }
            Ok(content) => content.misplaced(),
            Err(Error::BelongsElsewhere(FileKind::Lines)) => why,
            Err(
                named @ (Error::BelongsElsewhere(_) | Error::TetrioAddress | Error::JstrisAddress),
            ) => named,
            Err(_) => why,
        }
    }
}

/// The error for JSON that is sound, but is nothing that a player opens.
fn what_else_it_is(text: &str) -> Option<Error> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let first_line = Fields::parse(lines.next()?);
    let is_one_of_many = first_line.is_ok() && lines.next().is_some();
    let fields = first_line.or_else(|_| Fields::parse(text)).ok()?;
    let has_all = |names: [&str; 2]| names.iter().all(|name| fields.has(name));
    if has_all(["at", "game"]) || has_all(["version", "puzzles"]) || has_all(["key", "sides"]) {
        Some(Error::BelongsElsewhere(FileKind::StoredData))
    } else if has_all(["board", "queue"]) || (is_one_of_many && fields.has("edition")) {
        Some(Error::BelongsElsewhere(FileKind::Lines))
    } else {
        is_one_of_many.then_some(Error::NotOurs)
    }
}
