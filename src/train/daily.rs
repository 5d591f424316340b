//! The day's sprint, dig and puzzle, which come from the UTC date and so are the same for everyone.

use super::{Day, Theme};

use crate::game::{Millis, Rng};
use crate::play::{Mode, Setup};
use crate::words::{Lang, Text, clock};
use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

pub const RACES: [Mode; 2] = [Mode::SPRINT, Mode::DIG];
/// 1 January 1970.
const FIRST_UNIX_DAY: Day = 719_163;
/// The day's puzzle is as long as those of a player with this run.
pub const PUZZLE_RUN: u32 = 3;

pub fn day_at(unix_time: i64) -> Day {
    FIRST_UNIX_DAY + unix_time.div_euclid(86_400).clamp(0, 2_000_000) as Day
}

pub fn date(day: Day) -> String {
    let date = NaiveDate::from_num_days_from_ce_opt(day).unwrap_or_default();
    format!("{}-{:02}-{:02}", date.year(), date.month(), date.day())
}

/// `number` is a place in `RACES`, or the one after them for the puzzle. Changing this would part players of two versions.
pub fn seed(day: Day, number: usize) -> u64 {
    Rng(4 * day as u64 + number as u64).next() >> 11
}

pub fn theme(day: Day) -> Theme {
    Theme::ALL[day as usize % Theme::ALL.len()]
}

/// The day and the race that a game is, if it is one of today's, or was begun just before midnight.
pub fn race_of(setup: &Setup, today: Day) -> Option<(Day, usize)> {
    let number = RACES.iter().position(|&mode| mode == setup.mode)?;
    let day = [today, today - 1]
        .into_iter()
        .find(|&day| seed(day, number) == setup.start.seed)?;
    Some((day, number))
}

/// From the worst to the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Solved {
    #[default]
    NotTried,
    NotYet,
    Later,
    AtFirstTry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Results {
    pub day: Day,
    /// The best time of each race.
    pub times: [Option<Millis>; 2],
    pub puzzle: Solved,
    /// The player's own first and last day on which any of it was done. Older files have only `day`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done_on: Option<[Day; 2]>,
}

impl Results {
    pub fn has_any(&self) -> bool {
        self.times != [None, None] || self.puzzle >= Solved::Later
    }

    pub fn note_done_on(&mut self, own_day: Day) {
        let [first, last] = self.done_on.unwrap_or([own_day; 2]);
        self.done_on = Some([first.min(own_day), last.max(own_day)]);
    }

    pub fn note_time(&mut self, number: usize, time: Millis) {
        self.times[number] = Some(self.times[number].map_or(time, |best| best.min(time)));
    }

    /// Only the first outcome can be a first try, and no later one undoes a success.
    pub fn note_puzzle(&mut self, is_solved: bool) {
        self.puzzle = match (self.puzzle, is_solved) {
            (Solved::NotTried, true) => Solved::AtFirstTry,
            (Solved::NotTried, false) => Solved::NotYet,
            (Solved::NotYet, true) => Solved::Later,
            (earlier, _) => earlier,
        };
    }

    /// Keeps the better of each.
    pub fn merge(&mut self, other: Results) {
        for (number, time) in other.times.into_iter().enumerate() {
            if let Some(time) = time {
                self.note_time(number, time);
            }
        }
        for day in other.done_on.into_iter().flatten() {
            self.note_done_on(day);
        }
        if other.puzzle > self.puzzle {
            self.puzzle = other.puzzle;
        }
    }

    /// The name of each of the three, and how it went if it is done.
    pub fn lines(&self, lang: Lang) -> [(String, Option<String>); 3] {
        let race = |number: usize| {
            (
                lang.text(RACES[number].title),
                self.times[number].map(|time| clock(time, 3)),
            )
        };
        let puzzle = match self.puzzle {
            Solved::NotTried | Solved::NotYet => None,
            Solved::Later => Some(lang.text(Text::Solved)),
            Solved::AtFirstTry => Some(lang.text(Text::SolvedAtFirstTry)),
        };
        [race(0), race(1), (lang.text(Text::Puzzle), puzzle)]
    }

    pub fn to_paste(self, streak: usize, lang: Lang) -> String {
        let mut text = format!("Fangkuai {} {}\n", lang.text(Text::Daily), date(self.day));
        for (name, result) in self.lines(lang) {
            text += &format!("{name}: {}\n", result.as_deref().unwrap_or("-"));
        }
        text + &lang.text(Text::Streak(streak))
    }
}
