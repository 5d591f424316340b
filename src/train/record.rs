//! What training remembers: the puzzles and their schedule, the runs, and the places of finesse faults.

use super::Puzzle;
use super::daily::Results;
use crate::coach::Fault;
use crate::error::Error;
use crate::formats::fields::{Fields, json_error};
use crate::formats::text;
use crate::formats::to_json;
use crate::words::Lang;
use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::{BTreeMap, BTreeSet};

const VERSION: i64 = 2;
const MAX_BYTES: usize = 4 << 20;
/// Past this, the best-known puzzle makes room for a new one.
const MAX_PUZZLES: usize = 300;
/// The days until a puzzle comes back, after a miss and after each success since. After the last it is learnt.
const WAITS: [Day; 5] = [1, 3, 7, 21, 60];
/// A puzzle that is solved at first sight starts this far along.
const AT_FIRST_SIGHT: usize = 3;
/// A run counts no further, so that a few misses bring the help back.
const LONGEST_RUN: u32 = 12;
const MAX_FAULTS: u32 = 20;
/// Elo's ratings: where a player starts, and the most that one puzzle moves either.
const FIRST_RATING: i32 = 1000;
const RATING_STEP: f32 = 40.0;

/// Day 1 is 1 January of the year 1, which was a Monday.
pub type Day = i32;

/// The day of a stamp such as `2026-12-25-093000`.
pub fn day_of(stamp: &str) -> Option<Day> {
    let mut parts = stamp.split('-').map(|part| part.parse::<u32>().ok());
    let date = NaiveDate::from_ymd_opt(parts.next()?? as i32, parts.next()??, parts.next()??)?;
    Some(date.num_days_from_ce())
}

#[derive(Clone, Deserialize, Serialize)]
struct StoredPuzzle {
    id: u32,
    fault: Option<Fault>,
    due: Day,
    /// Its place in `WAITS`, once it has been tried.
    step: Option<usize>,
    /// One that an older Fangkuai stored has none until it is tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rating: Option<i32>,
    line: Box<RawValue>,
}

impl StoredPuzzle {
    fn is_due(&self, today: Day) -> bool {
        // A day further off than any wait was set by a clock that was wrong.
        let has_come = self.due <= today || self.due > today + WAITS[WAITS.len() - 1];
        has_come && self.step.is_none_or(|step| step < WAITS.len())
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Training {
    version: i64,
    puzzles: Vec<StoredPuzzle>,
    /// For each theme, opener and set-up, its clean runs less its misses.
    runs: BTreeMap<String, u32>,
    finesse: BTreeMap<String, u32>,
    /// The editor's position, as a `sim` line.
    pub board: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    daily: Vec<Results>,
    /// For each of the player's days: the exercises done, and how many of them at the first try.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    drills: BTreeMap<Day, [u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<i32>,
    /// The first habit of the last report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habit: Option<Fault>,
    /// The local time at which each habit was first drilled.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub first_drills: BTreeMap<Fault, String>,
    /// The most puzzles solved in three minutes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_rush: Option<u32>,
}

fn first_unseen(stored: &[&StoredPuzzle], seen: &[u32]) -> Option<Puzzle> {
    let mut puzzles = stored
        .iter()
        .filter_map(|stored| Puzzle::read(stored.line.get().as_bytes()).ok());
    puzzles.find(|puzzle| !seen.contains(&puzzle.id()))
}

impl Training {
    pub fn read(bytes: &[u8]) -> Result<Training, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::TrainingTooBig);
        }
        let text = text::decode(bytes)?;
        let version = Fields::parse(&text)?
            .number("version", 1..=i64::MAX)?
            .ok_or(Error::Missing("version"))?;
        Error::check_version(version, VERSION)?;
        serde_json::from_str(&text).map_err(|error| match json_error(&text, &error) {
            Error::NotAnObject => Error::BadFields(text::printable(&error.to_string(), 120)),
            other => other,
        })
    }

    pub fn write(&mut self) -> String {
        self.version = VERSION;
        to_json(self) + "\n"
    }

    /// Takes in another device's, and loses nothing of either.
    pub fn merge(&mut self, other: Training) {
        for stored in other.puzzles {
            if self.puzzles.iter().all(|here| here.id != stored.id) {
                self.puzzles.push(stored);
            }
        }
        for (here, there) in [
            (&mut self.runs, other.runs),
            (&mut self.finesse, other.finesse),
        ] {
            for (key, count) in there {
                let greater = here.entry(key).or_default();
                *greater = count.max(*greater);
            }
        }
        for results in other.daily {
            self.daily_mut(results.day).merge(results);
        }
        for (day, there) in other.drills {
            let here = self.drills.entry(day).or_default();
            *here = there.max(*here);
        }
        for (fault, there) in other.first_drills {
            self.note_first_drill(fault, there);
        }
        self.rating = self.rating.or(other.rating);
        self.habit = self.habit.or(other.habit);
        self.best_rush = self.best_rush.max(other.best_rush);
        if self.board.is_empty() {
            self.board = other.board;
        }
    }

    pub fn daily(&self, day: Day) -> Results {
        let stored = self.daily.iter().find(|results| results.day == day);
        stored.copied().unwrap_or(Results {
            day,
            ..Results::default()
        })
    }

    pub fn daily_mut(&mut self, day: Day) -> &mut Results {
        let stored = self.daily.iter().position(|results| results.day == day);
        let place = stored.unwrap_or(self.daily.len());
        if stored.is_none() {
            self.daily.push(self.daily(day));
        }
        &mut self.daily[place]
    }

    pub fn note_first_drill(&mut self, fault: Fault, stamp: String) {
        let first = self.first_drills.entry(fault).or_insert(stamp.clone());
        *first = stamp.min(first.clone());
    }

    pub fn note_drill(&mut self, is_clean: bool, today: Day) {
        let [done, clean] = self.drills.entry(today).or_default();
        *done = done.saturating_add(1);
        *clean = clean.saturating_add(is_clean.into());
    }

    /// The exercises done in some days, and how many of them at the first try.
    pub fn drills(&self, days: std::ops::Range<Day>) -> [u32; 2] {
        let sum = |part: usize| {
            self.drills
                .range(days.clone())
                .map(|(_, counts)| counts[part])
                .fold(0, u32::saturating_add)
        };
        [sum(0), sum(1)]
    }

    /// The player's own days in a row on which any of the three was done. Today does not break it while it lasts.
    pub fn streak(&self, today: Day) -> usize {
        let done = self.daily.iter().filter(|results| results.has_any());
        let days: BTreeSet<Day> = done
            .flat_map(|results| results.done_on.unwrap_or([results.day; 2]))
            .collect();
        let is_done = |day: &Day| days.contains(day);
        (0..today).rev().take_while(is_done).count() + usize::from(is_done(&today))
    }

    /// Returns whether it was new.
    pub fn add_puzzle(&mut self, puzzle: &Puzzle, today: Day) -> bool {
        let id = puzzle.id();
        if self.puzzles.iter().any(|stored| stored.id == id) {
            return false;
        }
        let best_known = (0..self.puzzles.len())
            .rev()
            .max_by_key(|&i| self.puzzles[i].step);
        if let Some(i) = best_known.filter(|_| self.puzzles.len() >= MAX_PUZZLES) {
            self.puzzles.remove(i);
        }
        self.puzzles.push(StoredPuzzle {
            id,
            fault: puzzle.fault,
            due: today,
            step: None,
            rating: Some(puzzle.first_rating()),
            line: RawValue::from_string(puzzle.line(Lang::En)).expect("a puzzle's line is JSON"),
        });
        true
    }

    pub fn rating(&self) -> i32 {
        self.rating.unwrap_or(FIRST_RATING).clamp(0, 4000)
    }

    /// The player and the puzzle play a game of Elo. A puzzle whose answer may be remembered does not count.
    pub fn rate(&mut self, puzzle: &Puzzle, is_clean: bool) {
        let own = self.rating();
        let id = puzzle.id();
        let stored = self.puzzles.iter_mut().find(|stored| stored.id == id);
        if stored.as_ref().is_some_and(|stored| stored.step.is_some()) {
            return;
        }
        let theirs = puzzle.first_rating();
        let expected = 1.0 / (1.0 + 10_f32.powf((theirs - own) as f32 / 400.0));
        let change = (RATING_STEP * (f32::from(is_clean) - expected)).round() as i32;
        self.rating = Some(own + change);
        if let Some(stored) = stored {
            stored.rating = Some(theirs - change);
        }
    }

    /// Solving a puzzle before it is due does not put it off.
    pub fn schedule(&mut self, puzzle: &Puzzle, is_clean: bool, today: Day) {
        let id = puzzle.id();
        let Some(stored) = self.puzzles.iter_mut().find(|stored| stored.id == id) else {
            return;
        };
        let step = match stored.step {
            _ if !is_clean => 0,
            _ if !stored.is_due(today) => return,
            None => AT_FIRST_SIGHT,
            Some(step) => step + 1,
        };
        stored.step = Some(step);
        stored.due = today + WAITS[step.min(WAITS.len() - 1)];
    }

    pub fn puzzles_due(&self, today: Day) -> usize {
        self.puzzles
            .iter()
            .filter(|stored| stored.is_due(today))
            .count()
    }

    /// Those that have been missed come before new ones, and then those nearest to the player's rating.
    pub fn next_puzzle(&self, fault: Option<Fault>, today: Day, seen: &[u32]) -> Option<Puzzle> {
        let is_wanted = |stored: &&StoredPuzzle| {
            if fault.is_some() {
                stored.fault == fault
            } else {
                stored.is_due(today)
            }
        };
        let mut wanted: Vec<&StoredPuzzle> = self.puzzles.iter().rev().filter(is_wanted).collect();
        wanted.retain(|stored| !seen.contains(&stored.id));
        let gap = |stored: &StoredPuzzle| {
            stored
                .rating
                .map_or(0, |rating| rating.abs_diff(self.rating()))
        };
        wanted.sort_by_key(|stored| (!stored.is_due(today), stored.step.is_none(), gap(stored)));
        first_unseen(&wanted, seen)
    }

    pub fn run(&self, key: &str) -> u32 {
        self.runs.get(key).map_or(0, |&run| run.min(LONGEST_RUN))
    }

    pub fn note_run(&mut self, key: &str, is_clean: bool) {
        let run = self
            .run(key)
            .saturating_add_signed(if is_clean { 1 } else { -1 });
        self.runs.insert(key.into(), run.min(LONGEST_RUN));
    }

    pub fn finesse_faults(&self, place: &str) -> u32 {
        self.finesse
            .get(place)
            .map_or(0, |&faults| faults.min(MAX_FAULTS))
    }

    pub fn weak_places(&self) -> usize {
        self.finesse.values().filter(|&&faults| faults > 0).count()
    }

    pub fn note_finesse(&mut self, place: &str, is_clean: bool) {
        let faults = self
            .finesse_faults(place)
            .saturating_add_signed(if is_clean { -1 } else { 1 });
        self.finesse.insert(place.into(), faults.min(MAX_FAULTS));
        self.finesse.retain(|_, faults| *faults > 0);
    }
}
