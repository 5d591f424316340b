//! A replay's figures. They are worked out once and stored beside it, so that no list has to play a game again.

use super::records::{self, Entry, Unranked};
use super::{SUMMARIES, Store};
use crate::formats::text::printable;
use crate::formats::to_json;
use crate::game::{Millis, NamedRules};
use crate::import::{AnyReplay, Import};
use crate::play::{Driver, Play, Replay, Setup};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::rc::Rc;
use std::task::{Poll, ready};

/// A summary of any other version is worked out again.
const VERSION: i64 = 1;
pub const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Summary {
    version: i64,
    /// The same in every file of one game, whichever player saved it.
    pub key: String,
    pub source: Source,
    /// When another game says that it was played, in seconds since 1970.
    pub played_at: Option<i64>,
    /// The room that the replay takes.
    pub bytes: usize,
    pub unranked: Option<Unranked>,
    /// In a game of ours, the person comes first.
    pub sides: Vec<Side>,
    /// Only in a game of ours for two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
    /// The name of the rule set that it is most like. The summaries that were stored before there was a report have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Round {
    /// After this round, in the order of `sides`.
    pub tally: [u32; 2],
    pub ends_the_match: bool,
    pub rival: Driver,
    /// One person played it here, against a bot or a friend.
    #[serde(default)]
    pub is_against_another: bool,
}

/// The game that a replay comes from.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// With the edition and mode, as a replay's file name begins.
    Ours(String),
    Other(String),
}

/// One player, over all the rounds.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Side {
    /// Empty in a game of ours.
    pub name: String,
    pub wins: u32,
    pub score: u64,
    /// Cleared, or in a dig dug.
    pub rows: u64,
    pub pieces: u64,
    pub ms: Millis,
    /// Only where there is attack, and not in the summaries that were stored before there was a ladder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fight: Option<Fight>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Fight {
    #[serde(default)]
    pub rounds: u32,
    pub attack: u64,
    pub dug: u64,
}

impl Side {
    pub fn pieces_per_second(&self) -> f64 {
        1000.0 * self.pieces as f64 / self.ms.max(1000) as f64
    }
}

impl Summary {
    pub fn of_any(replay: &AnyReplay) -> Summary {
        match replay {
            AnyReplay::Ours(line) => Summary::of(&line.replay, &line.replay.outcome()),
            AnyReplay::Imported(import) => Summary::of_import(import),
        }
    }

    /// The seat of each side, in a game of ours.
    pub fn seats_in_order(setup: &Setup) -> Vec<usize> {
        let mut seats = Vec::from_iter(0..setup.players.len());
        seats.sort_by_key(|&seat| !setup.is_person(seat));
        seats
    }

    pub fn of(replay: &Replay, play: &Play) -> Summary {
        let seats = Summary::seats_in_order(&replay.setup);
        let has_attack = replay.setup.edition.rules().has_attack();
        let side = |&seat: &usize| Side {
            name: String::new(),
            wins: u32::from(play.winner() == Some(seat)),
            score: play.seats[seat].well.status().score,
            rows: match seat {
                0 => play.rows_towards_goal(),
                _ => play.seats[seat].well.status().lines,
            },
            pieces: play.pieces(seat),
            ms: play.now(),
            fight: has_attack.then(|| Fight {
                rounds: 1,
                attack: play.seats[seat].well.status().attack,
                dug: play.seats[seat].figures.dug,
            }),
        };
        let category = records::Category::of(&replay.setup).name();
        let seed = replay.setup.start.seed;
        let keys = replay.strokes.len();
        let score = play.well().status().score;
        Summary {
            version: VERSION,
            key: format!("{category} {seed} {keys} {} {score}", play.now()),
            source: Source::Ours(category),
            played_at: None,
            bytes: 0,
            unranked: records::result(replay, play).err(),
            sides: seats.iter().map(side).collect(),
            round: <[usize; 2]>::try_from(seats.clone())
                .ok()
                .map(|both| Round {
                    tally: both.map(|seat| replay.setup.tally(play)[seat]),
                    ends_the_match: replay.setup.match_is_won(play),
                    rival: replay.setup.players[both[1]].driver,
                    is_against_another: replay.setup.people().len() == 1,
                }),
            rules: has_attack.then(|| {
                NamedRules::nearest(&replay.setup.start.rule_set)
                    .name()
                    .into()
            }),
        }
    }

    pub fn of_import(import: &Import) -> Summary {
        let mut sides: Vec<Side> = Vec::new();
        let mut places = HashMap::new();
        let mut seeds = Vec::new();
        for round in &import.rounds {
            let mut round_seeds = Vec::from_iter(round.iter().map(|player| player.seed));
            round_seeds.sort();
            round_seeds.dedup();
            seeds.append(&mut round_seeds);
            for player in round {
                let name = printable(&player.name, LONGEST_NAME);
                let place = *places.entry(name.clone()).or_insert(sides.len());
                if place == sides.len() {
                    sides.push(Side {
                        name,
                        ..Side::default()
                    });
                }
                sides[place].wins += u32::from(player.has_won);
                sides[place].rows += player.lines();
                sides[place].pieces += player.pieces();
                sides[place].ms += player.length;
                let fight = sides[place].fight.get_or_insert_default();
                fight.rounds += 1;
                fight.attack += player.attack();
                fight.dug += player.dug();
            }
        }
        let mut names = Vec::from_iter(sides.iter().map(|side| side.name.to_lowercase()));
        names.sort();
        let mut key = format!("{} {} {}", import.game, names.join(" "), to_json(&seeds));
        // One person may play the same seed many times.
        if let [alone] = &sides[..] {
            key += &format!(" {} {}", alone.pieces, alone.ms);
        }
        Summary {
            version: VERSION,
            key,
            source: Source::Other(import.game.into()),
            played_at: import.played_at,
            bytes: 0,
            unranked: Some(Unranked::Imported),
            sides,
            round: None,
            rules: import
                .rounds
                .iter()
                .flatten()
                .next()
                .map(|side| NamedRules::nearest(&side.rule_set).name().into()),
        }
    }

    pub(super) fn read(bytes: &[u8]) -> Option<Summary> {
        let summary: Summary = serde_json::from_slice(bytes).ok()?;
        (summary.version == VERSION && !summary.sides.is_empty()).then_some(summary)
    }

    /// Its file, for a replay that takes so many bytes.
    pub(super) fn write(&self, bytes: usize) -> Vec<u8> {
        let sized = Summary {
            bytes,
            ..self.clone()
        };
        to_json(&sized).into()
    }
}

/// What is known of a stored replay.
#[derive(Clone)]
pub enum Figures {
    Known(Rc<Summary>),
    /// It was stored by an older Fangkuai, or copied in by hand. `work_out_figures` finds them.
    NotWorkedOut,
    Unreadable,
}

impl Figures {
    pub fn summary(&self) -> Option<&Summary> {
        match self {
            Figures::Known(summary) => Some(summary),
            _ => None,
        }
    }
}

pub(super) fn path(entry: &Entry) -> String {
    format!("{SUMMARIES}/{}", entry.name())
}

impl Store {
    pub fn figures(&self, entry: &Entry) -> Figures {
        let path = path(entry);
        if let Some(figures) = self.state().figures.get(&path) {
            return figures.clone();
        }
        let stored = self.read(&path).ok().flatten();
        let Some(summary) = stored.and_then(|bytes| Summary::read(&bytes)) else {
            return Figures::NotWorkedOut;
        };
        let figures = Figures::Known(Rc::new(summary));
        self.state().figures.insert(path, figures.clone());
        figures
    }

    /// Plays a stored replay through, and stores its summary.
    pub fn work_out_figures(&self, entry: &Entry) -> Poll<Figures> {
        ready!(self.fetch(entry));
        let size = self.read_stored(entry).map_or(0, |stored| stored.len());
        let replay = self.read_replay(entry);
        let figures = match replay.and_then(|bytes| AnyReplay::read(&bytes)) {
            Ok(replay) => self.keep_summary(entry, Summary::of_any(&replay), size),
            Err(_) => Figures::Unreadable,
        };
        self.state().figures.insert(path(entry), figures.clone());
        Poll::Ready(figures)
    }

    pub(super) fn keep_summary(&self, entry: &Entry, summary: Summary, bytes: usize) -> Figures {
        // If this fails, nothing is lost: it is worked out again next time.
        let _ = self.host.write(&path(entry), &summary.write(bytes), false);
        Figures::Known(Rc::new(Summary { bytes, ..summary }))
    }
}
