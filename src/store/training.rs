//! Training's two files. Each is read again before each change, so that two copies of the game lose nothing.

use super::records::{self, Category, Entry};
use super::{LOG, Store, TRAINING};
use crate::coach::Fault;
use crate::formats::text;
use crate::play::{Play, Replay};
use crate::train::log::{Line, Log};
use crate::train::{Day, Training, daily, day_of};
use std::collections::{HashMap, HashSet};

impl Store {
    pub fn today(&self) -> Day {
        day_of(&self.host.stamp()).unwrap_or(0)
    }

    pub fn today_in_utc(&self) -> Day {
        daily::day_at(self.host.unix_time())
    }

    pub fn training(&self) -> Training {
        let bytes = self
            .may_touch(TRAINING)
            .then(|| self.load(TRAINING))
            .flatten();
        match bytes.map(|bytes| Training::read(&bytes)) {
            Some(Ok(training)) => training,
            Some(Err(why)) => {
                self.set_aside(TRAINING, why);
                Training::default()
            }
            None => Training::default(),
        }
    }

    pub fn change_training<T>(&self, change: impl FnOnce(&mut Training) -> T) -> T {
        let mut training = self.training();
        let before = training.write();
        let result = change(&mut training);
        let after = training.write();
        if after != before && self.may_touch(TRAINING) {
            self.keep(TRAINING, after.as_bytes(), false);
        }
        result
    }

    /// As UTF-8, with any damaged line as it is. `None` if there is no log yet.
    fn log_bytes(&self) -> Option<Vec<u8>> {
        let bytes = self.may_touch(LOG).then(|| self.load(LOG)).flatten()?;
        Some(text::to_utf8(&bytes))
    }

    /// With a line for each replay that had none.
    pub fn log(&self) -> Log {
        self.log_replays();
        Log::read(&self.log_bytes().unwrap_or_default())
    }

    /// The report's first habit. A player who has no report yet gets it from their latest reviews.
    pub fn costliest_fault(&self) -> Option<Fault> {
        self.training()
            .habit
            .or_else(|| self.log().costliest_fault())
    }

    pub fn add_to_log(&self, lines: Vec<Line>) {
        if let Some(text) = self.log_with(lines)
            && self.may_touch(LOG)
        {
            self.keep(LOG, &text, true);
        }
    }

    /// The log's file with these lines added, if any of them is new.
    pub(super) fn log_with(&self, mut lines: Vec<Line>) -> Option<Vec<u8>> {
        let mut text = self.log_bytes().unwrap_or_default();
        let mut known: HashMap<u32, Vec<Line>> = HashMap::new();
        for line in Log::read(&text).lines {
            known.entry(line.id).or_default().push(line);
        }
        lines.retain(|line| {
            let mut same_game = known.get(&line.id).into_iter().flatten();
            !same_game.any(|other| line.repeats(other))
        });
        if lines.is_empty() {
            return None;
        }
        if !text.is_empty() && !text.ends_with(b"\n") {
            text.push(b'\n');
        }
        for line in lines {
            text.extend(line.write().bytes());
        }
        Some(text)
    }

    /// Games from before there was a log go into it first.
    pub fn log_game(&self, id: u32, replay: &Replay, play: &Play) {
        if self.log_bytes().is_none() {
            self.log_replays();
        }
        let entry = Entry {
            category: Category::of(&replay.setup),
            stamp: self.host.stamp(),
            figure: records::result(replay, play).ok(),
            id,
        };
        self.add_to_log(Vec::from_iter(line_of(&entry, replay, play)));
    }

    fn log_replays(&self) {
        let logged = Log::read(&self.log_bytes().unwrap_or_default()).lines;
        let known: HashSet<u32> = logged.iter().map(|line| line.id).collect();
        let mut lines = Vec::new();
        for entry in self.replays() {
            if entry.category != Category::IMPORTED
                && !known.contains(&entry.id)
                && let Ok(replay) = self.own_replay(&entry)
                && !replay.setup.people().is_empty()
            {
                lines.extend(line_of(&entry, &replay, &replay.outcome()));
            }
        }
        self.add_to_log(lines);
    }
}

/// The first person's part in a game.
fn line_of(entry: &Entry, replay: &Replay, play: &Play) -> Option<Line> {
    let seat = *replay.setup.people().first()?;
    let line = Line::of_game(
        entry.id,
        entry.stamp.clone(),
        entry.category.name(),
        play,
        seat,
        entry.figure,
    );
    (play.pieces(seat) > 0).then_some(line)
}
