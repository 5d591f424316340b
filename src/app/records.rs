//! The ten best. There is no table to lock or to damage: each game is a replay file whose name holds its
//! result, so two copies of the game cannot lose each other's records.

use crate::editions::Edition;
use crate::frame::{clock, figure};
use crate::lang::Lang;
use crate::play::{Mode, Play, Replay, Setup};
use crate::sim::Match;

const KEPT: usize = 10;

/// What a record is a record of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    pub edition: Edition,
    pub mode: Mode,
}

impl Board {
    pub fn all() -> impl Iterator<Item = Board> {
        let modes = |edition: Edition| {
            if edition.rules().has_attack() {
                &Mode::ALL[..]
            } else {
                &[Mode::Endless]
            }
        };
        Edition::ALL.into_iter().flat_map(move |edition| {
            modes(edition)
                .iter()
                .map(move |&mode| Board { edition, mode })
        })
    }

    pub fn of(setup: &Setup) -> Board {
        Board {
            edition: setup.edition,
            mode: setup.mode,
        }
    }

    fn name(self) -> String {
        let edition = self.edition.name();
        if self.edition.rules().has_attack() {
            format!("{edition}-{}", self.mode.name())
        } else {
            edition.into()
        }
    }

    pub fn title(self, lang: Lang) -> String {
        let edition = self.edition.title(lang);
        if self.edition.rules().has_attack() {
            format!("{edition} · {}", self.mode.title(lang))
        } else {
            edition.into()
        }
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
pub fn figure_of(replay: &Replay, in_match: Match, play: &Play) -> Option<u64> {
    let people = play
        .seats
        .iter()
        .zip(in_match.bots)
        .filter(|(_, strength)| *strength == 0);
    let status = people
        .map(|(seat, _)| seat.well.status())
        .max_by_key(|status| status.score)?;
    match play.mode {
        _ if replay.assisted || !replay.setup.is_standard() => None,
        mode if mode.is_race() => play.reached_goal().then_some(status.elapsed as u64),
        mode => (play.is_over() || mode == Mode::Zen).then_some(status.score),
    }
}

/// A replay's file name, such as `modern-sprint_2026-12-25-093000_61234_0badc0de.json`.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub board: Board,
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
            self.board.name(),
            self.stamp,
            self.id
        )
    }

    pub fn parse(name: &str) -> Option<Entry> {
        let [board, stamp, figure, id] =
            name.strip_suffix(".json")?.split('_').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let board = Board::all().find(|known| known.name() == board)?;
        let entry = Entry {
            board,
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
pub fn best(entries: &[Entry], board: Board) -> Vec<Entry> {
    let mut best: Vec<Entry> = entries
        .iter()
        .filter(|entry| entry.board == board && entry.figure.is_some())
        .cloned()
        .collect();
    best.sort_by_key(|entry| {
        (
            entry.figure.map(|figure| board.rank(figure)),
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
    let records: Vec<Entry> = Board::all()
        .flat_map(|board| best(entries, board))
        .collect();
    newest_first(
        entries
            .iter()
            .filter(|entry| !records.contains(entry))
            .cloned()
            .collect(),
    )
}
