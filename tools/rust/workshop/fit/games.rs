//! The games that the constants are fitted to: people's with their labels, and bots'.

use super::Result;
use crate::bot::autoplay;
use crate::coach::cost::Evidence;
use crate::coach::planting::Trial;
use crate::coach::worth::Purpose;
use crate::coach::{Aftermath, Review};
use crate::editions::Edition;
use crate::game::RuleSet;
use crate::play::{Rank, Session, Setup, Timeline};
use crate::workshop::cores::on_every_core;
use crate::workshop::manners::read_match;
use serde::Deserialize;
use std::ops::Range;
use std::path::Path;

/// The tests use smaller seeds.
const SEEDS: Range<u64> = 1000..1060;
/// Only the league's rules have many people's games. For the rest, a small sample of planted mistakes would be overfitted.
const MORE_SEEDS: Range<u64> = 1060..1200;
const BOT_PIECES: usize = 80;

/// A line of matches/facts.jsonl or of coach.jsonl. Pieces count from 1.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Labels {
    pub file: String,
    pub round: usize,
    pub player: usize,
    pub person: String,
    pub league: bool,
    pub paid: Vec<usize>,
    pub tanked: Vec<usize>,

    pub name: String,
    pub setup: Option<String>,
    pub kind: String,
    pub rule: String,
    pub sound: Option<[usize; 2]>,
    pub slip: Option<usize>,

    /// In a bot's game: the kind of mistake and the player, and the pieces that were planted.
    pub trial: String,
    pub planted: Vec<usize>,
    /// Its rank or its strength.
    pub bot: String,
}

pub struct Game {
    pub labels: Labels,
    pub evidence: Vec<Evidence>,
    pub aftermaths: Vec<Aftermath>,
    pub has_lost: bool,
    /// Sent and dug.
    pub rows: u32,
}

impl Labels {
    /// As tools/benches/coach.py decides it.
    fn is_held_aside(&self) -> bool {
        if let Some(number) = self.file.get(..2) {
            return number.parse::<u32>().is_ok_and(|number| number % 3 == 0);
        }
        let words = Vec::from_iter(self.name.split('-'));
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        let game = words
            .windows(2)
            .find(|pair| !is_number(pair[0]) && is_number(pair[1]));
        let origin = self.setup.clone().or(game.map(|pair| pair.join("-")));
        let mut checksum = flate2::Crc::new();
        checksum.update(origin.unwrap_or_default().as_bytes());
        checksum.sum().is_multiple_of(3)
    }
}

impl Game {
    fn new(labels: Labels, review: Review) -> Game {
        Game {
            labels,
            evidence: (0..review.turns.len())
                .map(|piece| review.evidence(piece))
                .collect(),
            has_lost: review.turns.last().is_some_and(|turn| turn.lost),
            rows: review.turns.iter().map(|turn| turn.lock.rows_made()).sum(),
            aftermaths: review.aftermaths,
        }
    }

    pub fn purpose(&self) -> Option<Purpose> {
        Some(self.evidence.first()?.purpose)
    }

    /// Only the planted moves of a game, which is much quicker.
    fn of_planted(trial: &Trial, seed: u64) -> Game {
        let (review, planted, _) = trial.play(seed, BOT_PIECES, usize::MAX);
        Game {
            labels: Labels {
                trial: trial.title(),
                planted: (1..=planted.len()).collect(),
                ..Labels::default()
            },
            evidence: planted
                .iter()
                .map(|&piece| review.evidence(piece))
                .collect(),
            aftermaths: Vec::new(),
            has_lost: false,
            rows: 0,
        }
    }

    fn of_bot(bot: String, session: &Session) -> Game {
        let labels = Labels {
            bot,
            ..Labels::default()
        };
        Game::new(
            labels,
            Review::new(&Timeline::new(session.replay().clone()), 0),
        )
    }
}

/// `people` holds coach.jsonl and matches/. Those that are held aside are left out.
pub fn of_people(people: &Path) -> Result<Vec<Game>> {
    let solo = std::fs::read_to_string(people.join("coach.jsonl"))?;
    let matches = std::fs::read_to_string(people.join("matches/facts.jsonl"))?;
    let lines = Vec::from_iter(solo.lines().chain(matches.lines()));
    let read = on_every_core(&lines, |line| {
        read_game(people, line).map_err(|why| why.to_string())
    });
    let mut games = Vec::new();
    for game in read {
        games.extend(game?);
    }
    Ok(games)
}

fn read_game(people: &Path, line: &str) -> Result<Option<Game>> {
    let labels: Labels = serde_json::from_str(line)?;
    if labels.is_held_aside() {
        return Ok(None);
    }
    let review = if labels.file.is_empty() {
        Review::new(
            &Timeline::new(crate::formats::sim::read_line(line)?.replay),
            0,
        )
    } else {
        let import = read_match(&people.join("matches").join(&labels.file))?;
        Review::new(&import.recording(labels.round, labels.player)?, 0)
    };
    Ok(Some(Game::new(labels, review)))
}

pub fn of_bots() -> Vec<Game> {
    let mut games = on_every_core(&Vec::from_iter(SEEDS), |&seed| of_seed(seed));
    for trial in Trial::all() {
        if !trial.name.contains("league") {
            let seeds = Vec::from_iter(MORE_SEEDS);
            games.push(on_every_core(&seeds, |&seed| {
                Game::of_planted(&trial, seed)
            }));
        }
    }
    games.into_iter().flatten().collect()
}

/// Games with planted mistakes, of the lowest and the highest rank, and of the three strongest bots.
fn of_seed(seed: u64) -> Vec<Game> {
    let mut games = Vec::new();
    for trial in Trial::all() {
        let (review, planted, _) = trial.play(seed, BOT_PIECES, usize::MAX);
        let labels = Labels {
            trial: trial.title(),
            planted: planted.iter().map(|piece| piece + 1).collect(),
            ..Labels::default()
        };
        games.push(Game::new(labels, review));
    }
    // These take longer to play, and fewer of them are enough.
    if !seed.is_multiple_of(3) {
        return games;
    }
    for rank in [Rank::default(), Rank::all()[Rank::COUNT - 1]] {
        let setup = Setup::of_ranks([rank; 2], RuleSet::LEAGUE, seed);
        let session = autoplay(setup, u64::MAX, |_| {});
        games.push(Game::of_bot(rank.name().into(), &session));
    }
    for strength in 3..=5 {
        let setup = Setup::of_bot(Edition::Modern, strength, seed);
        let session = autoplay(setup, BOT_PIECES as u64, |_| {});
        games.push(Game::of_bot(strength.to_string(), &session));
    }
    games
}
