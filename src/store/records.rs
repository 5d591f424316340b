//! The ten best. There is no table to lock or to damage: each game is a replay file whose name holds its
//! result, so two copies of the game cannot lose each other's records.

use crate::editions::Edition;
use crate::frame::{self, clock, figure};

use crate::play::{Mode, Play, Ranking, Replay, Setup};
use crate::words::Lang;

const KEPT: usize = 10;

/// What a record is a record of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Category {
    pub edition: Edition,
    pub mode: Mode,
}

impl Category {
    pub fn all() -> Vec<Category> {
        let mut all = Vec::new();
        for edition in Edition::ALL {
            all.extend(
                Mode::all_of(edition)
                    .iter()
                    .map(|&mode| Category { edition, mode }),
            );
        }
        all
    }

    pub fn of(setup: &Setup) -> Category {
        // A mode may have been given a limit, which its name does not hold.
        let named = Mode::ALL
            .into_iter()
            .find(|mode| mode.name == setup.mode.name);
        Category {
            edition: setup.edition,
            mode: named.unwrap_or(setup.mode),
        }
    }

    fn name(self) -> String {
        let edition = self.edition.name();
        if Mode::can_be_chosen_in(self.edition) {
            format!("{edition}-{}", self.mode.name)
        } else {
            edition.into()
        }
    }

    pub fn title(self, lang: Lang) -> String {
        let edition = lang.text(frame::style(self.edition).title);
        if Mode::can_be_chosen_in(self.edition) {
            format!("{edition} · {}", lang.text(self.mode.title))
        } else {
            edition
        }
    }

    pub fn keeps_records(self) -> bool {
        self.mode.ranking != Ranking::None
    }

    /// Lower is better.
    pub fn rank(self, figure: u64) -> u64 {
        if self.mode.is_race() {
            figure
        } else {
            u64::MAX - figure
        }
    }

    pub fn show(self, result: u64) -> String {
        if self.mode.is_race() {
            clock(result.min(i64::MAX as u64) as i64, 3)
        } else {
            figure(result)
        }
    }
}

/// A game's time or its best person's score, if it counts. Zen has no end, so it counts when it is left.
pub fn figure_of(replay: &Replay, play: &Play) -> Option<u64> {
    if replay.help.is_some() || !replay.setup.is_standard() {
        return None;
    }
    let statuses = replay
        .setup
        .people()
        .into_iter()
        .map(|seat| play.seats[seat].well.status());
    let status = statuses.max_by_key(|status| status.score)?;
    if play.mode.is_race() {
        play.reached_goal().then_some(status.elapsed as u64)
    } else {
        (play.is_over() || play.mode.wipes_when_full).then_some(status.score)
    }
}

/// A replay's file name, such as `modern-sprint_2026-12-25-093000_61234_0badc0de.json`.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub category: Category,
    pub stamp: String,
    pub figure: Option<u64>,
    pub id: u32,
}

impl Entry {
    pub fn name(&self) -> String {
        let figure = self
            .figure
            .map_or("unranked".into(), |figure| figure.to_string());
        format!(
            "{}_{}_{figure}_{:08x}.json",
            self.category.name(),
            self.stamp,
            self.id
        )
    }

    pub fn parse(name: &str) -> Option<Entry> {
        let [category, stamp, figure, id] =
            name.strip_suffix(".json")?.split('_').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let category = Category::all()
            .into_iter()
            .find(|known| known.name() == category)?;
        let entry = Entry {
            category,
            stamp: stamp.into(),
            figure: figure.parse().ok(),
            id: u32::from_str_radix(id, 16).ok()?,
        };
        let is_stamp = stamp.len() == 17
            && stamp
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'-');
        (is_stamp && entry.name() == name).then_some(entry)
    }

    pub fn date(&self) -> String {
        format!(
            "{} {}:{}",
            &self.stamp[..10],
            &self.stamp[11..13],
            &self.stamp[13..15]
        )
    }
}

/// Best first; of two equal results, the earlier.
pub fn best(entries: &[Entry], category: Category) -> Vec<Entry> {
    let mut best: Vec<Entry> = entries
        .iter()
        .filter(|entry| entry.category == category && entry.figure.is_some())
        .cloned()
        .collect();
    best.sort_by_key(|entry| {
        (
            entry.figure.map(|figure| category.rank(figure)),
            entry.stamp.clone(),
            entry.id,
        )
    });
    best.truncate(KEPT);
    best
}

pub fn newest_first(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by(|a, b| (&b.stamp, b.id).cmp(&(&a.stamp, a.id)));
    entries
}

/// The replays that are no record's, newest first.
pub fn spare(entries: &[Entry]) -> Vec<Entry> {
    let records: Vec<Entry> = Category::all()
        .into_iter()
        .flat_map(|category| best(entries, category))
        .collect();
    newest_first(
        entries
            .iter()
            .filter(|entry| !records.contains(entry))
            .cloned()
            .collect(),
    )
}
