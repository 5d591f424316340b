//! What a file, a link or a paste holds. Every place that takes one asks here.

use crate::error::{Error, FileKind};
use crate::formats::challenge::{self, Challenge};
use crate::formats::fields::{self, Fields};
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
        if backup::may_be_one(start) || packed::is_zip(start) {
            backup::MAX_BYTES
        } else {
            sim::MAX_FILE_BYTES
        }
    }

    /// The error for a file that is longer than its start allows.
    pub fn too_long(start: &[u8]) -> Error {
        if packed::is_zip(start) {
            Error::ZipTooBig
        } else if backup::may_be_one(start) {
            Error::BackupTooBig
        } else {
            Error::ReplayTooBig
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
        let bytes = packed::gunzip(bytes, Content::max_bytes)?;
        if backup::may_be_one(&bytes) {
            return Content::of_json(bytes);
        }
        if bytes.len() > sim::MAX_FILE_BYTES {
            return Err(Error::ReplayTooBig);
        }
        let text = text::decode_lossy(&bytes)?;
        match text.trim_start().chars().next() {
            None => Err(Error::Empty),
            Some('{') => Content::of_json(bytes),
            Some('<') if text.contains("</") => Err(Error::BelongsElsewhere(FileKind::WebPage)),
            _ if settings::file::is_one(&bytes) => Content::of_settings(&bytes),
            _ if name.to_ascii_lowercase().ends_with(".toml") => Ok(Content::Theme(bytes)),
            _ => Content::of_text(&text),
        }
    }

    /// Quotes, backticks or words may stand round what was pasted.
    pub fn of_text(text: &str) -> Result<Content, Error> {
        if settings::file::is_one(text.as_bytes()) {
            return Content::of_settings(text.as_bytes());
        }
        if themes::is_one(text.as_bytes()) {
            return Ok(Content::Theme(text.into()));
        }
        // A name in a replay may look like a link or a fumen, so those are looked for only outside an object.
        let (outside, object) = split_off_object(text);
        if outside.contains(link::PREFIX) {
            return match link::decode(text)? {
                file if !file.starts_with(b"{") && settings::file::is_one(&file) => {
                    Content::of_settings(&file)
                }
                file => Content::of_json(file),
            };
        }
        if let Some(packed) = import::find_packed(text).filter(|_| !text.contains(['{', '@'])) {
            return Ok(Content::Replay(AnyReplay::read(packed.as_bytes())?));
        }
        if let Some(object) = object.filter(|_| !outside.contains("115@")) {
            return Content::of_json(object.into());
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
        if text.trim().lines().count() == 1 && ["edition", "mode", "seed"].into_iter().any(has) {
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

    fn of_json(bytes: Vec<u8>) -> Result<Content, Error> {
        // The first field is known even in a file that is cut short, and spares reading a long backup twice.
        let first_name = fields::first_name(&bytes).unwrap_or_default();
        if first_name == backup::MARK {
            return Ok(Content::Backup(bytes));
        }
        let text = text::decode_lossy(&bytes)?;
        let fields = Fields::parse(&text).ok();
        let has = |name| first_name == name || fields.as_ref().is_some_and(|all| all.has(name));
        let content = if has(backup::MARK) {
            Ok(Content::Backup(bytes))
        } else if has(challenge::MARK) {
            Challenge::read(&bytes).map(Content::Challenge)
        } else if fields.as_ref().is_some_and(Puzzle::is_one) {
            Puzzle::read(&bytes).map(Content::Puzzle)
        } else {
            AnyReplay::read(&bytes).map(Content::Replay)
        };
        content.map_err(|why| what_else_it_is(&text).unwrap_or_else(|| why.in_players_words()))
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

/// The text round a JSON object, and the object. Braces round a link do not make it an object.
fn split_off_object(text: &str) -> (String, Option<&str>) {
    let Some(start) = text.find('{') else {
        return (text.into(), None);
    };
    let (before, rest) = text.split_at(start);
    let (object, after) = rest.split_at(rest.rfind('}').map_or(rest.len(), |end| end + 1));
    let is_json = Fields::parse(object).is_ok() || fields::first_name(object.as_bytes()).is_some();
    match is_json {
        true => (format!("{before} {after}"), Some(object)),
        false => (text.into(), Some(object)),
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
