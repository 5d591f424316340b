//! The log of games and reviews, a line each, and the figures that it gives over time.

use super::{Day, day_of};
use crate::coach::{Fault, Review};
use crate::formats::to_json;
use crate::game::Millis;
use crate::play::Play;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION: i64 = 1;
/// It goes up whenever accuracies can no longer be compared with earlier ones.
const ACCURACY_SCALE: u32 = 4;
/// What a review's line has as its `game`.
const REVIEW: &str = "review";
const SPRINT: &str = "modern-sprint";
/// The most costly mistake is found from this many of the latest reviews.
const RECENT_REVIEWS: usize = 20;
/// A game is known by its first pieces, so that reviewing it again, or further on, counts it once.
const PIECES_PER_ID: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Line {
    version: i64,
    pub id: u32,
    /// The local time.
    pub at: String,
    /// As a replay's name begins.
    game: String,
    pieces: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ms: Option<Millis>,
    /// The score or the time, if it counted as a record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    result: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    finesse_faults: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    accuracy: Option<f64>,
    /// The first scale had no number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale: Option<u32>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    faults: BTreeMap<Fault, u32>,
    /// What those faults cost. An older line has none, and each of its faults counts as one row.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rows: BTreeMap<Fault, f32>,
}

impl Line {
    pub fn of_game(
        id: u32,
        at: String,
        game: String,
        play: &Play,
        seat: usize,
        result: Option<u64>,
    ) -> Line {
        let figures = &play.seats[seat].figures;
        Line {
            version: VERSION,
            id,
            at,
            game,
            pieces: figures.pieces,
            ms: Some(play.now()),
            result,
            finesse_faults: figures
                .judged_finesse_faults()
                .filter(|_| play.well().rules().has_attack()),
            ..Line::default()
        }
    }

    pub fn of_review(review: &Review, at: String) -> Line {
        let mut checksum = flate2::Crc::new();
        for turn in review.turns.iter().take(PIECES_PER_ID) {
            checksum.update(&turn.time.to_le_bytes());
            checksum.update(super::place_name(turn.lock.block).as_bytes());
        }
        let costs = review.costs();
        Line {
            version: VERSION,
            id: checksum.sum(),
            at,
            game: REVIEW.into(),
            pieces: review.turns.len() as u64,
            accuracy: review.accuracy(),
            scale: Some(ACCURACY_SCALE),
            faults: costs
                .iter()
                .map(|cost| (cost.fault, cost.pieces.len() as u32))
                .collect(),
            rows: costs.iter().map(|cost| (cost.fault, cost.rows)).collect(),
            ..Line::default()
        }
    }

    pub fn write(&self) -> String {
        to_json(self) + "\n"
    }

    /// Whether it says no more than another does.
    pub fn repeats(&self, other: &Line) -> bool {
        self.id == other.id
            && self.game == other.game
            && self.scale == other.scale
            && self.pieces <= other.pieces
    }
}

#[derive(Default)]
pub struct Log {
    pub lines: Vec<Line>,
    /// The numbers of the lines that cannot be read. They stay in the file.
    pub damaged: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The best, in seconds.
    SprintTime,
    /// In `modern`: pieces a second, and the percentage of them with no finesse fault.
    Speed,
    Finesse,
    Accuracy,
    /// The percentage of exercises solved at the first try. `Training` has it, and not the log.
    Drills,
}

impl Log {
    /// A later line of one game takes the place of an earlier.
    pub fn read(utf8: &[u8]) -> Log {
        let text = String::from_utf8_lossy(utf8);
        let mut log = Log::default();
        let mut latest = BTreeMap::new();
        for (number, line) in (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
        {
            match serde_json::from_str::<Line>(line) {
                Ok(line) if line.version <= VERSION => {
                    latest.insert((line.id, line.game.clone(), line.scale), line);
                }
                _ => log.damaged.push(number),
            }
        }
        log.lines = latest.into_values().collect();
        log.lines.sort_by(|a, b| a.at.cmp(&b.at));
        log
    }

    pub fn games(&self) -> usize {
        self.lines.iter().filter(|line| line.game != REVIEW).count()
    }

    /// `None` if nothing was played in those days that gives it.
    pub fn measure(&self, measure: Measure, days: std::ops::Range<Day>) -> Option<f64> {
        let lines = self
            .lines
            .iter()
            .filter(|line| day_of(&line.at).is_some_and(|day| days.contains(&day)));
        if measure == Measure::SprintTime {
            let best = lines
                .filter(|line| line.game == SPRINT)
                .filter_map(|line| line.result)
                .min()?;
            return Some(best as f64 / 1000.0);
        }
        let fraction = |line: &Line| {
            let pieces = line.pieces as f64;
            Some(match measure {
                Measure::Accuracy => (
                    line.accuracy
                        .filter(|_| line.scale == Some(ACCURACY_SCALE))?
                        * pieces,
                    pieces,
                ),
                Measure::Finesse => (
                    100.0 * line.pieces.saturating_sub(line.finesse_faults?) as f64,
                    pieces,
                ),
                _ => (
                    line.game.starts_with("modern").then_some(pieces)?,
                    line.ms? as f64 / 1000.0,
                ),
            })
        };
        let (above, below) = lines
            .filter_map(fraction)
            .fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        Some(above / below).filter(|figure| figure.is_finite() && *figure >= 0.0)
    }

    /// How many accuracies are on an older scale, and their mean.
    pub fn old_accuracies(&self) -> Option<(usize, f64)> {
        let old = self
            .lines
            .iter()
            .filter(|line| line.scale != Some(ACCURACY_SCALE));
        let accuracies = Vec::from_iter(old.filter_map(|line| line.accuracy));
        let mean = accuracies.iter().sum::<f64>() / accuracies.len() as f64;
        (!accuracies.is_empty()).then_some((accuracies.len(), mean))
    }

    pub fn costliest_fault(&self) -> Option<Fault> {
        let mut rows: BTreeMap<Fault, f32> = BTreeMap::new();
        let reviews = self.lines.iter().rev().filter(|line| line.game == REVIEW);
        for line in reviews.take(RECENT_REVIEWS) {
            for (fault, &count) in &line.faults {
                *rows.entry(*fault).or_default() += line.rows.get(fault).unwrap_or(&(count as f32));
            }
        }
        let costliest = rows
            .into_iter()
            .rev()
            .max_by(|one, other| one.1.total_cmp(&other.1));
        costliest.map(|(fault, _)| fault)
    }
}
