//! A replay's figures. They are worked out once and stored beside it, so that no list has to play a game again.

use super::records::{self, Unranked};
use crate::formats::sim::Report;
use crate::formats::{checksum, to_json};
use crate::game::{Millis, NamedRules};
use crate::import::{AnyReplay, Import, ImportedRound, Moves, People, Person};
use crate::play::{Driver, Handling, Play, Replay, Setup, Stroke, Style};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// A summary of any other version is worked out again. An older one is shown until then.
const VERSION: i64 = 4;

/// A checksum of a replay's file. The game's review and its sums are kept under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct FileId(pub u64);

impl FileId {
    pub fn of(file: &[u8]) -> FileId {
        let first_half = checksum(&file[..file.len() / 2]);
        FileId(u64::from(first_half) << 32 | u64::from(checksum(file)))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Summary {
    version: i64,
    /// The same in every file of one game, whichever player saved it. Two matches can share one, if the same
    /// people played them from the same seeds.
    pub key: String,
    /// A checksum of what was played.
    #[serde(default)]
    pub moves: u32,
    pub source: Source,
    /// When another game says that it was played, in seconds since 1970.
    pub played_at: Option<i64>,
    /// When it was added, for a file that has no date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub added_at: Option<i64>,
    /// The room that the replay takes, and the id of its file. They show when it has been damaged.
    pub bytes: usize,
    #[serde(default)]
    pub id: FileId,
    /// Its file could not be read, the last time that it was tried.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_damaged: bool,
    /// The rounds that do not come out as the file says. They are in no figure.
    #[serde(default)]
    pub rounds_left_out: u32,
    pub unranked: Option<Unranked>,
    /// In a game of ours, the person comes first.
    pub sides: Vec<Side>,
    /// Only in a game of ours for two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
    /// The name of the rule set that it is most like.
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
    #[serde(flatten)]
    pub person: Person,
    /// The match's score, so rounds that are left out count too.
    pub wins: u32,
    pub score: u64,
    /// Cleared, or in a dig dug.
    pub rows: u64,
    pub pieces: u64,
    pub ms: Millis,
    /// Only where there is attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fight: Option<Fight>,
    /// In the last round of an import.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handling: Option<Handling>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Fight {
    #[serde(default)]
    pub rounds: u32,
    #[serde(default)]
    pub wins: u32,
    pub attack: u64,
    pub dug: u64,
    #[serde(default)]
    pub style: Style,
}

impl Side {
    pub fn pieces_per_second(&self) -> f64 {
        1000.0 * self.pieces as f64 / self.ms.max(1000) as f64
    }

    fn count(&mut self, round: &ImportedRound) {
        self.handling = round.handling;
        self.rows += round.lines();
        self.pieces += round.pieces();
        // A round with no pieces is in no average.
        if round.pieces() > 0 {
            self.ms += round.length;
        }
        let fight = self.fight.get_or_insert_default();
        fight.rounds += 1;
        fight.wins += u32::from(round.has_won);
        fight.attack += round.attack();
        fight.dug += round.dug();
        fight.style = fight.style.plus(round.style());
    }
}

impl Summary {
    pub fn of_any(replay: &AnyReplay) -> Summary {
        match replay {
            AnyReplay::Ours(own) => {
                let mut summary = Summary::of(&own.timeline.replay, &own.timeline.outcome);
                summary.rounds_left_out = u32::from(own.doubt.is_some());
                if summary.rounds_left_out > 0 {
                    for side in &mut summary.sides {
                        side.fight = side.fight.map(|_| Fight::default());
                    }
                }
                summary
            }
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
            handling: None,
            person: Person::default(),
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
                wins: u32::from(play.winner() == Some(seat)),
                attack: play.seats[seat].well.status().attack,
                dug: play.seats[seat].figures.dug,
                style: play.seats[seat].figures.style,
            }),
        };
        let category = records::Category::of(&replay.setup).name();
        let seed = replay.setup.start.seed;
        let moves = checksum_of_play(replay, play);
        Summary {
            version: VERSION,
            key: format!("{category} {seed} {moves:08x}"),
            moves,
            source: Source::Ours(category),
            played_at: None,
            added_at: None,
            bytes: 0,
            id: FileId::default(),
            is_damaged: false,
            rounds_left_out: 0,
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
        let mut sides = Vec::new();
        let mut places = HashMap::new();
        for person in import.people() {
            places.insert(person.key(), sides.len());
            sides.push(Side {
                person: person.clone(),
                fight: Some(Fight::default()),
                ..Side::default()
            });
        }
        let mut rounds_left_out = 0;
        for round in &import.rounds {
            let is_reproduced = round.iter().all(|player| player.is_reproduced());
            rounds_left_out += u32::from(!is_reproduced);
            for player in round {
                let side = &mut sides[places[&player.person.key()]];
                side.wins += u32::from(player.has_won);
                if is_reproduced {
                    side.count(player);
                }
            }
        }
        let moves = Moves::of(import).checksum();
        let first = import.rounds.iter().flatten().next();
        Summary {
            version: VERSION,
            key: key_of(import, moves),
            moves,
            source: Source::Other(import.game.into()),
            played_at: import.played_at,
            added_at: None,
            bytes: 0,
            id: FileId::default(),
            is_damaged: false,
            rounds_left_out,
            unranked: Some(Unranked::Imported),
            sides,
            round: None,
            rules: first.map(|side| NamedRules::nearest(&side.rule_set).name().into()),
        }
    }

    /// Whether it may be a finished race over 40 rows. Only its replay can say that it was a race.
    pub fn may_be_a_sprint(&self) -> bool {
        let is_one = |side: &Side| {
            (40..44).contains(&side.rows) && side.fight.is_some_and(|fight| fight.dug == 0)
        };
        self.rounds_left_out == 0 && matches!(&self.sides[..], [side] if is_one(side))
    }

    pub fn is_current(&self) -> bool {
        self.version == VERSION
    }

    /// The same for two files that hold exactly the same play.
    pub fn identity(&self) -> String {
        format!("{} {:08x}", self.key, self.moves)
    }

    /// Whether this is the summary of that very file.
    pub(super) fn is_of(&self, file: &[u8]) -> bool {
        self.is_current() && !self.is_damaged && self.id == FileId::of(file)
    }

    /// For a replay's file, and the form in which that is stored.
    pub(super) fn for_file(self, file: &[u8], stored: &[u8]) -> Summary {
        Summary {
            id: FileId::of(file),
            bytes: stored.len(),
            ..self
        }
    }

    pub(super) fn read(bytes: &[u8]) -> Option<Summary> {
        let summary: Summary = serde_json::from_slice(bytes).ok()?;
        (summary.version <= VERSION && !summary.sides.is_empty()).then_some(summary)
    }

    pub(super) fn write(&self) -> Vec<u8> {
        to_json(self).into()
    }

    /// Shows everyone under their newest name.
    pub fn recognise(&mut self, people: &People) {
        for side in &mut self.sides {
            people.recognise(&mut side.person);
        }
    }
}

pub fn people_in<'a>(games: impl Iterator<Item = &'a Summary>) -> People {
    let with_time =
        |game: &'a Summary| game.sides.iter().map(|side| (game.played_at, &side.person));
    People::of(games.flat_map(with_time))
}

/// Of the keys that were pressed, and of what they came to.
fn checksum_of_play(replay: &Replay, play: &Play) -> u32 {
    let press = |stroke: &Stroke| (stroke.press, stroke.seat, stroke.action.letter());
    let mut presses = Vec::from_iter(replay.strokes.iter().map(press));
    presses.sort();
    let rules = replay.setup.start.rule_set;
    checksum(to_json(&(presses, rules, play.now(), Report::of(play))).as_bytes())
}

fn key_of(import: &Import, moves: u32) -> String {
    let mut people = Vec::from_iter(import.people().into_iter().map(Person::key));
    people.sort();
    // Nobody else saves a game of one, so its moves are the same in every file.
    if let [person] = &people[..] {
        return format!("{} {person} {moves:08x}", import.game);
    }
    let seeds_of =
        |round: &Vec<Rc<ImportedRound>>| BTreeSet::from_iter(round.iter().map(|side| side.seed));
    let seeds = Vec::from_iter(import.rounds.iter().flat_map(seeds_of));
    format!("{} {} {}", import.game, people.join(" "), to_json(&seeds))
}
