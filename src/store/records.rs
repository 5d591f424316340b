//! The ten best. There is no table to lock or to damage: each game is a replay file whose name holds its
//! result, so two copies of the game cannot lose each other's records.

use crate::editions::Edition;
use crate::frame;
use crate::game::RuleSet;

use crate::play::{Driver, Fire, Help, Mode, Play, Rank, Ranking, Replay, Setup};
use crate::words::{Lang, Text};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::LazyLock;

pub const KEPT: usize = 10;
/// The stamp of an import whose file has no date. The time of adding would give one game many names.
pub const UNDATED: &str = "0000-00-00-000000";

/// What a record is a record of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Category {
    pub edition: Edition,
    pub mode: Mode,
}

impl Category {
    pub const IMPORTED: Category = Category {
        edition: Edition::Modern,
        mode: Mode::IMPORTED,
    };
    pub fn all() -> Vec<Category> {
        let mut all = Vec::new();
        for edition in Edition::ALL {
            all.extend(
                Mode::all_of(edition)
                    .iter()
                    .map(|&mode| Category { edition, mode }),
            );
        }
        let higher_ranks = Rank::all().into_iter().skip(1);
        all.extend(higher_ranks.map(|rank| Category {
            edition: Edition::Modern,
            mode: Mode::under(Fire::of(rank)),
        }));
        all
    }

    /// In `fire`, each rank has records of its own.
    pub fn rank_of_fire(self) -> Option<Rank> {
        self.mode.fire?.rank()
    }

    pub fn of(setup: &Setup) -> Category {
        // A mode may have been given a limit, which its name does not hold.
        let named = Mode::ALL
            .into_iter()
            .find(|mode| mode.name == setup.mode.name);
        let of_a_rank = setup.mode.fire.filter(|fire| fire.rank().is_some());
        Category {
            edition: setup.edition,
            mode: of_a_rank.map(Mode::under).or(named).unwrap_or(setup.mode),
        }
    }

    pub(super) fn name(self) -> String {
        let edition = self.edition.name();
        if let Some(rank) = self.rank_of_fire() {
            format!("{edition}-{}{}", self.mode.name, rank.place())
        } else if Mode::can_be_chosen_in(self.edition) {
            format!("{edition}-{}", self.mode.name)
        } else {
            edition.into()
        }
    }

    pub fn named(name: &str) -> Option<Category> {
        static BY_NAME: LazyLock<HashMap<String, Category>> = LazyLock::new(|| {
            let all = Category::all().into_iter().chain([Category::IMPORTED]);
            all.map(|category| (category.name(), category)).collect()
        });
        BY_NAME.get(name).copied()
    }

    pub fn title(self, lang: Lang) -> String {
        let edition = lang.text(frame::style(self.edition).title);
        if self == Category::IMPORTED {
            lang.text(self.mode.title)
        } else if let Some(rank) = self.rank_of_fire() {
            format!("{} · {}", lang.text(self.mode.title), rank.name())
        } else if Mode::can_be_chosen_in(self.edition) {
            format!("{edition} · {}", lang.text(self.mode.title))
        } else {
            edition
        }
    }

    /// With the rival's name, if it is a bot in `modern`.
    pub fn title_against(self, rival: Option<Driver>, lang: Lang) -> String {
        match rival.and_then(Driver::name_of_bot) {
            Some(bot) if self.edition == Edition::Modern => {
                format!("{} · {}", lang.text(self.mode.title), lang.text(bot))
            }
            _ => self.title(lang),
        }
    }

    pub fn keeps_records(self) -> bool {
        self.mode.ranking != Ranking::None
    }

    /// No screen shows a round's score, so its matches are listed instead.
    pub fn lists_matches(self) -> bool {
        self.mode.wins_needed.is_some()
    }

    /// Lower is better.
    pub fn rank(self, figure: u64) -> u64 {
        if self.mode.is_race() {
            figure
        } else {
            u64::MAX - figure
        }
    }
}

/// Why a game does not count.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unranked {
    Helped(Help),
    GivenPosition,
    Imported,
    NoTable,
    NotFinished,
    NoScore,
}

impl Unranked {
    pub fn text(self) -> Text<'static> {
        match self {
            Unranked::Helped(Help::Undo) => Text::UndoWasUsed,
            Unranked::Helped(Help::Hint) => Text::HintWasUsed,
            Unranked::Helped(Help::Peek) => Text::LookedBeforeTheEnd,
            Unranked::Helped(Help::TakeOver) => Text::TakenOver,
            Unranked::Helped(Help::Bot) => Text::BotPlayed,
            Unranked::Helped(Help::Copy) => Text::PlayedTwice,
            Unranked::Helped(Help::Other) => Text::HadHelp,
            Unranked::GivenPosition => Text::GivenPosition,
            Unranked::Imported => Text::FromAnotherGame,
            Unranked::NoTable => Text::NoTable,
            Unranked::NotFinished => Text::NotFinished,
            Unranked::NoScore => Text::NoScore,
        }
    }
}

/// What keeps a game from counting however it ends.
pub fn disqualification(replay: &Replay) -> Option<Unranked> {
    let is_own_fire = replay
        .setup
        .mode
        .fire
        .is_some_and(|fire| fire.rank().is_none());
    if replay.setup.people().is_empty() {
        Some(Unranked::Helped(Help::Bot))
    } else if replay.setup.start.rule_set != RuleSet::STANDARD {
        Some(Unranked::NoTable)
    } else if !replay.setup.is_standard() {
        Some(Unranked::GivenPosition)
    } else if replay.setup.mode.ranking == Ranking::None || is_own_fire {
        Some(Unranked::NoTable)
    } else {
        replay.help.map(Unranked::Helped)
    }
}

/// A game's time, or its best person's score. Zen has no end, so it counts when it is restarted.
pub fn result(replay: &Replay, play: &Play) -> Result<u64, Unranked> {
    if let Some(why) = disqualification(replay) {
        return Err(why);
    }
    let people = replay.setup.people();
    let score = people
        .iter()
        .map(|&seat| play.seats[seat].well.status().score)
        .max()
        .unwrap_or(0);
    match play.mode.ranking {
        Ranking::Time if play.reached_goal() => Ok(play.well().status().elapsed as u64),
        Ranking::Survival if play.is_over() => Ok(play.well().status().elapsed as u64),
        Ranking::Score if !play.is_over() && !play.mode.wipes_when_full => {
            Err(Unranked::NotFinished)
        }
        Ranking::Score if Category::of(&replay.setup).lists_matches() => Err(Unranked::NoTable),
        Ranking::Score if score == 0 => Err(Unranked::NoScore),
        Ranking::Score => Ok(score),
        _ => Err(Unranked::NotFinished),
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
        let entry = Entry {
            category: Category::named(category)?,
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

    pub fn is_undated(&self) -> bool {
        self.stamp == UNDATED
    }

    pub fn date(&self) -> String {
        date(&self.stamp)
    }
}

pub fn day(stamp: &str) -> &str {
    stamp.get(..10).unwrap_or_default()
}

/// A stamp such as `2026-12-25-093000`, to the minute.
pub fn date(stamp: &str) -> String {
    match (stamp.get(..10), stamp.get(11..13), stamp.get(13..15)) {
        (Some(day), Some(hour), Some(minute)) => format!("{day} {hour}:{minute}"),
        _ => String::new(),
    }
}

/// Best first; of two equal results, the earlier. An older Fangkuai also ranked versus rounds and scores of 0.
pub fn ranked(entries: &[Entry], category: Category) -> Vec<Entry> {
    let mut best: Vec<Entry> = entries
        .iter()
        .filter(|entry| entry.category == category && !category.lists_matches())
        .filter(|entry| entry.figure > Some(0))
        .cloned()
        .collect();
    best.sort_by_key(|entry| {
        (
            entry.figure.map(|figure| category.rank(figure)),
            entry.stamp.clone(),
            entry.id,
        )
    });
    best
}
