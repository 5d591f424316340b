//! Every stored game with its figures, and what can be asked of them all.

use super::records::{Category, Entry};
use super::summary::{Side, people_in};
use super::{Figures, Store};
use crate::import::{People, Person, count_people};
use std::collections::HashSet;
use std::rc::Rc;

/// A game of fewer pieces than this, that set no record, is a false start.
pub const FALSE_START: u64 = 20;

pub struct StoredGame {
    pub entry: Entry,
    pub figures: Figures,
    pub is_pinned: bool,
    /// An older Fangkuai could store one import twice. Only the first counts.
    is_a_copy: bool,
}

/// How many games there are of some kind, and the room that they take.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub games: usize,
    pub bytes: usize,
}

impl Usage {
    pub fn size(self) -> String {
        match self.bytes {
            ..1_000_000 => format!("{} KB", self.bytes.div_ceil(1000)),
            _ => format!("{:.1} MB", self.bytes as f64 / 1e6),
        }
    }
}

impl StoredGame {
    pub fn is_imported(&self) -> bool {
        self.entry.category == Category::IMPORTED
    }

    /// Whether it belongs in totals and charts.
    pub fn counts(&self) -> bool {
        !self.is_a_copy && !matches!(self.figures, Figures::Unreadable)
    }

    pub fn sides(&self) -> &[Side] {
        self.figures.summary().map_or(&[], |summary| &summary.sides)
    }

    /// The player's own side, if it is known. In a game played here it is the first.
    pub fn my_side(&self, my_names: &[String]) -> Option<&Side> {
        if !self.is_imported() {
            return self.sides().first();
        }
        let is_mine = |side: &&Side| side.person.is_one_of(my_names);
        self.sides().iter().find(is_mine)
    }

    pub fn is_a_match_of(&self, my_names: &[String]) -> bool {
        self.sides().len() > 1 && self.my_side(my_names).is_some()
    }

    /// Everyone but the player.
    pub fn opponents(&self, my_names: &[String]) -> impl Iterator<Item = &Side> {
        let mine = self.my_side(my_names);
        let is_match = self.sides().len() > 1;
        let is_other = move |side: &&Side| !mine.is_some_and(|mine| std::ptr::eq(mine, *side));
        self.sides()
            .iter()
            .filter(move |_| is_match)
            .filter(is_other)
    }

    /// `None` for a draw, a game of one, or a match between other people.
    pub fn is_won(&self, my_names: &[String]) -> Option<bool> {
        let mine = self.my_side(my_names)?.wins;
        let theirs = self.opponents(my_names).map(|side| side.wins).max()?;
        (mine != theirs).then_some(mine > theirs)
    }

    pub fn is_a_false_start(&self) -> bool {
        let is_short = self
            .sides()
            .first()
            .is_some_and(|side| side.pieces < FALSE_START);
        let is_decided = self.sides().iter().any(|side| side.wins > 0);
        is_short
            && !is_decided
            && !self.is_imported()
            && !self.is_pinned
            && self.entry.figure.is_none()
    }
}

pub fn usage<'a>(games: impl Iterator<Item = &'a StoredGame>) -> Usage {
    let mut usage = Usage::default();
    for game in games {
        usage.games += 1;
        usage.bytes += game.figures.summary().map_or(0, |summary| summary.bytes);
    }
    usage
}

impl Store {
    /// The newest first. Everyone in it has their newest name.
    pub fn library(&self) -> Vec<StoredGame> {
        let pinned: HashSet<String> = self.pinned().iter().map(Entry::name).collect();
        let mut games = Vec::new();
        for entry in self.replays() {
            games.push(StoredGame {
                figures: self.figures(&entry),
                is_pinned: !pinned.is_empty() && pinned.contains(&entry.name()),
                is_a_copy: false,
                entry,
            });
        }
        let people = people_in(games.iter().filter_map(|game| game.figures.summary()));
        let mut seen = HashSet::new();
        for game in games.iter_mut().filter(|game| game.is_imported()) {
            if let Figures::Known(summary) = &mut game.figures {
                game.is_a_copy = !seen.insert(summary.identity());
                Rc::make_mut(summary).recognise(&people);
            }
        }
        games.sort_by_cached_key(|game| std::cmp::Reverse((self.date_of(game), game.entry.id)));
        games
    }

    pub fn newest_replay(&self) -> Option<Entry> {
        let date = |entry: &Entry| {
            let added_at = || self.figures(entry).summary()?.added_at;
            match entry.is_undated().then(added_at).flatten() {
                Some(time) => self.host.stamp_at(time),
                None => entry.stamp.clone(),
            }
        };
        self.replays().into_iter().max_by_key(date)
    }

    /// When it was played, as a stamp. An older Fangkuai named an import for the day that it was opened.
    pub fn date_of(&self, game: &StoredGame) -> String {
        let summary = game.figures.summary();
        match summary.and_then(|summary| summary.played_at.or(summary.added_at)) {
            Some(time) => self.host.stamp_at(time),
            None => game.entry.stamp.clone(),
        }
    }

    /// The players in imported games, each with their number of games.
    pub fn players(&self) -> Vec<(Person, usize)> {
        let games = self.library();
        let sides = games
            .iter()
            .filter(|game| game.counts())
            .flat_map(StoredGame::sides);
        count_people(sides.map(|side| &side.person))
    }

    pub fn people(&self) -> People {
        let all = Vec::from_iter(self.replays().iter().map(|entry| self.figures(entry)));
        people_in(all.iter().filter_map(Figures::summary))
    }

    /// What takes the room: imported games, and games played here.
    pub fn usage(&self) -> (Usage, Usage) {
        let games = self.library();
        let imported = usage(games.iter().filter(|game| game.is_imported()));
        let played_here = usage(games.iter().filter(|game| !game.is_imported()));
        (imported, played_here)
    }
}
