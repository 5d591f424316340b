//! Replays from other games. Each importer plays the keys by that game's own rules, and leaves an `ImportedRound`.

mod builder;
mod jstris;
mod moves;
mod people;
mod recording;
mod round;
mod stack;
mod tetrio;

pub use moves::Moves;
pub use people::{People, Person, count_people};
pub use recording::ImportedRecording;
pub use round::ImportedRound;

use crate::error::Error;
use crate::formats::fields::Fields;
use crate::formats::sim::{self, MAX_BYTES, MAX_FILE_BYTES, MAX_TIME};
use crate::formats::text;
use crate::game::Millis;
use crate::play::{Recording, Timeline};
use chrono::DateTime;
use std::collections::HashSet;
use std::rc::Rc;

const MAX_PIECES: u64 = 200_000;
/// From 2001 to 2100, in seconds since 1970.
const BELIEVABLE_DATES: std::ops::Range<i64> = 1_000_000_000..4_100_000_000;

pub struct Import {
    /// The game that it was played in.
    pub game: &'static str,
    /// Each round's players, in the file's order. A round that nobody played is empty, but never every round.
    pub rounds: Vec<Vec<Rc<ImportedRound>>>,
    /// When it was played, in seconds since 1970, if the file says.
    pub played_at: Option<i64>,
    /// The file, unpacked, for keeping.
    pub text: String,
}

/// A replay, of ours or from another game.
pub enum AnyReplay {
    Ours(OwnReplay),
    Imported(Import),
}

pub struct OwnReplay {
    pub timeline: Rc<Timeline>,
    /// The coach's verdict, in a link to one position.
    pub shared_review: Option<String>,
    /// It does not give the result that it records.
    pub doubt: Option<Error>,
    text: String,
}

impl AnyReplay {
    /// They are told apart by what they hold, whatever their names.
    pub fn read(bytes: &[u8]) -> Result<AnyReplay, Error> {
        if let Some(import) = read_import(bytes)? {
            return Ok(AnyReplay::Imported(import));
        }
        let line = sim::read_file(bytes)?;
        let timeline = Rc::new(Timeline::new(line.replay.clone()));
        Ok(AnyReplay::Ours(OwnReplay {
            doubt: line.check(&timeline.outcome).err(),
            shared_review: line.review,
            text: line.text,
            timeline,
        }))
    }

    pub fn of(timeline: Rc<Timeline>) -> Result<AnyReplay, Error> {
        Ok(AnyReplay::Ours(OwnReplay {
            text: sim::write_replay(&timeline.replay, &timeline.outcome)?,
            shared_review: None,
            doubt: None,
            timeline,
        }))
    }

    /// A round, and one player's seat in it. Both count from 1.
    pub fn recording(
        &self,
        round: usize,
        player: usize,
    ) -> Result<(Rc<dyn Recording>, usize), Error> {
        match self {
            AnyReplay::Imported(import) => Ok((Rc::new(import.recording(round, player)?), 0)),
            AnyReplay::Ours(_) if round != 1 => Err(Error::NotAnImport.within("--round")),
            AnyReplay::Ours(own) => match own.timeline.outcome.seats.len() {
                players if (1..=players).contains(&player) => {
                    Ok((own.timeline.clone(), player - 1))
                }
                players => Err(Error::NoSuchPlayer { player, players }.within("--player")),
            },
        }
    }

    /// The file as it came, unpacked and in UTF-8.
    pub fn text(&self) -> &str {
        match self {
            AnyReplay::Ours(own) => &own.text,
            AnyReplay::Imported(import) => &import.text,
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
    if rounds.iter().all(Vec::is_empty) {
        return Err(Error::NoRounds);
    }
    let rounds = rounds
        .into_iter()
        .map(|round| round.into_iter().map(Rc::new).collect());
    Ok(Some(Import {
        game,
        rounds: rounds.collect(),
        played_at: played_at(&fields).filter(|time| BELIEVABLE_DATES.contains(time)),
        text,
    }))
}

fn played_at(fields: &Fields) -> Option<i64> {
    if let Some(date) = tetrio::date(fields) {
        return Some(DateTime::parse_from_rfc3339(&date).ok()?.timestamp());
    }
    let settings: serde_json::Value = serde_json::from_str(fields.raw("c")?.get()).ok()?;
    Some(settings["gameStart"].as_i64()? / 1000)
}

/// A Jstris replay's compressed string, from among the words round it.
pub fn find_packed(text: &str) -> Option<&str> {
    let rest = &text[text.find(jstris::PACKED)?..];
    let is_outside =
        |character: char| !character.is_ascii_alphanumeric() && !"+-$\r\n".contains(character);
    rest.split(is_outside).next()
}

/// The error for the address of a replay on either game's site. We fetch nothing, so it says how to get the file.
pub fn replay_address(text: &str) -> Option<Error> {
    let text = text::unescape(text).to_ascii_lowercase();
    let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    if has_any(&[
        "tetr.io/#r:",
        "tetr.io#r:",
        "tetr.io/api/games/",
        "tetr.io/api/replays/",
    ]) {
        Some(Error::TetrioAddress)
    } else if has_any(&["jezevec10.com/replay", "jezevec10.com/games/"]) {
        Some(Error::JstrisAddress)
    } else {
        None
    }
}

impl Import {
    /// A round's players. Rounds count from 1.
    fn sides(&self, round: usize) -> Result<&[Rc<ImportedRound>], Error> {
        let rounds = self.rounds.len();
        match self.rounds.get(round.wrapping_sub(1)) {
            None => Err(Error::NoSuchRound { round, rounds }),
            Some(sides) if sides.is_empty() => Err(Error::EmptyRound(round)),
            Some(sides) => Ok(sides),
        }
    }

    pub fn first_played_round(&self) -> usize {
        1 + self
            .rounds
            .iter()
            .take_while(|sides| sides.is_empty())
            .count()
    }

    /// A player's number in a round, from 1. It can change from one round to the next.
    pub fn player_called(&self, round: usize, name: &str) -> Result<usize, Error> {
        let sides = self.sides(round)?;
        let found = sides.iter().position(|side| side.person.is_called(name));
        found
            .map(|place| place + 1)
            .ok_or_else(|| Error::NoSuchName {
                name: text::quoted(name),
                names: Vec::from_iter(sides.iter().map(|side| text::quoted(&side.person.name)))
                    .join(", "),
            })
    }

    /// A round as one of its players saw it, with their rival beside them. Both count from 1.
    pub fn recording(&self, round: usize, player: usize) -> Result<ImportedRecording, Error> {
        let sides = self.sides(round)?;
        let players = sides.len();
        let side = sides
            .get(player.wrapping_sub(1))
            .ok_or(Error::NoSuchPlayer { player, players })?;
        let rival = sides.iter().find(|other| !Rc::ptr_eq(other, side));
        Ok(ImportedRecording::new(
            [side].into_iter().chain(rival).cloned().collect(),
        ))
    }

    /// Everyone who played, in the order in which they first appear.
    pub fn people(&self) -> Vec<&Person> {
        let mut seen = HashSet::new();
        let everyone = self.rounds.iter().flatten().map(|side| &side.person);
        everyone
            .filter(|person| seen.insert(person.key()))
            .collect()
    }

    pub fn wins_of(&self, person: &Person) -> u32 {
        let winners = self.rounds.iter().flatten().filter(|side| side.has_won);
        winners.filter(|side| side.person.is(person)).count() as u32
    }

    /// Shows everyone under their newest name. Call it before a recording is made.
    pub fn recognise(&mut self, people: &People) {
        for side in self.rounds.iter_mut().flatten().filter_map(Rc::get_mut) {
            people.recognise(&mut side.person);
        }
    }

    pub fn is_a_match(&self) -> bool {
        self.rounds.len() > 1 || self.rounds.iter().any(|sides| sides.len() > 1)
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
