//! Replays from other games. Each importer plays the keys by that game's own rules, and leaves an `ImportedRound`.

mod builder;
mod jstris;
mod recording;
mod round;
mod stack;
mod tetrio;

pub use recording::ImportedRecording;
pub use round::ImportedRound;

use crate::error::Error;
use crate::formats::fields::Fields;
use crate::formats::sim::{self, Line, MAX_BYTES, MAX_FILE_BYTES, MAX_TIME};
use crate::formats::text;
use crate::game::Millis;
use std::io::Read;
use std::rc::Rc;

const GZIP: &[u8] = &[0x1F, 0x8B];
const MAX_PIECES: u64 = 200_000;

pub struct Import {
    /// The game that it was played in.
    pub game: &'static str,
    /// Each round's players, in the file's order. Neither list is ever empty.
    pub rounds: Vec<Vec<Rc<ImportedRound>>>,
    /// The file, unpacked, for keeping.
    pub text: String,
}

/// A replay, of ours or from another game.
pub enum AnyReplay {
    Ours(Box<Line>),
    Imported(Import),
}

impl AnyReplay {
    /// They are told apart by what they hold, whatever their names.
    pub fn read(bytes: &[u8]) -> Result<AnyReplay, Error> {
        if bytes.starts_with(GZIP) {
            return AnyReplay::read_plain(&gunzip(bytes)?);
        }
        AnyReplay::read_plain(bytes)
    }

    fn read_plain(bytes: &[u8]) -> Result<AnyReplay, Error> {
        match read_import(bytes)? {
            Some(import) => Ok(AnyReplay::Imported(import)),
            None => Ok(AnyReplay::Ours(Box::new(sim::read_file(bytes)?))),
        }
    }
}

/// `None` if the file is from neither game.
fn read_import(bytes: &[u8]) -> Result<Option<Import>, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::ReplayTooBig);
    }
    let Ok(text) = text::decode(bytes) else {
        return Ok(None);
    };
    let text = match text.trim().trim_matches('"') {
        packed if packed.starts_with(jstris::PACKED) => jstris::unpack(packed)?,
        _ => text,
    };
    let Some(fields) = Fields::parse(&text)
        .ok()
        .filter(|fields| !fields.has("edition"))
    else {
        return Ok(None);
    };
    if text.len() > MAX_BYTES {
        return Err(Error::ReplayTooBig);
    }
    let (game, rounds) = if fields.has("c") && fields.has("d") {
        (jstris::NAME, vec![vec![jstris::read(&fields)?]])
    } else if fields.has("replay") || fields.has("data") {
        (tetrio::NAME, tetrio::read(&fields)?)
    } else {
        return Ok(None);
    };
    if rounds.is_empty() || rounds.iter().any(Vec::is_empty) {
        return Err(Error::NoRounds);
    }
    let rounds = rounds
        .into_iter()
        .map(|round| round.into_iter().map(Rc::new).collect());
    Ok(Some(Import {
        game,
        rounds: rounds.collect(),
        text: text.trim().into(),
    }))
}

/// A Jstris replay's compressed string, from among the words round it.
pub fn find_packed(text: &str) -> Option<&str> {
    let rest = &text[text.find(jstris::PACKED)?..];
    let is_outside =
        |character: char| !character.is_ascii_alphanumeric() && !"+-$\r\n".contains(character);
    rest.split(is_outside).next()
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut unpacked = Vec::new();
    let mut reader = flate2::read::GzDecoder::new(bytes).take(MAX_BYTES as u64 + 1);
    reader
        .read_to_end(&mut unpacked)
        .map_err(|_| Error::PackedIsDamaged)?;
    if unpacked.len() > MAX_BYTES {
        return Err(Error::ReplayTooBig);
    }
    Ok(unpacked)
}

impl Import {
    /// A round as one of its players saw it, with their rival beside them. Both count from 1.
    pub fn recording(&self, round: usize, player: usize) -> Result<ImportedRecording, Error> {
        let rounds = self.rounds.len();
        let sides = self
            .rounds
            .get(round.wrapping_sub(1))
            .ok_or(Error::NoSuchRound { round, rounds })?;
        let players = sides.len();
        let side = sides
            .get(player.wrapping_sub(1))
            .ok_or(Error::NoSuchPlayer { player, players })?;
        let rival = sides.iter().find(|other| !Rc::ptr_eq(other, side));
        Ok(ImportedRecording::new(
            [side].into_iter().chain(rival).cloned().collect(),
        ))
    }

    pub fn is_a_match(&self) -> bool {
        self.rounds.len() > 1 || self.rounds[0].len() > 1
    }
}

/// What one file may still hold, so that a small one cannot ask for endless work.
struct ImportBudget {
    time: Millis,
    pieces: u64,
}

impl ImportBudget {
    fn new() -> ImportBudget {
        ImportBudget {
            time: MAX_TIME,
            pieces: MAX_PIECES,
        }
    }

    fn spend(&mut self, time: Millis, pieces: u64) -> Result<(), Error> {
        if time > self.time || pieces > self.pieces {
            return Err(Error::ImportTooLong);
        }
        self.time -= time;
        self.pieces -= pieces;
        Ok(())
    }
}

#[cfg(test)]
mod tests;
