//! A game as its setup and its timed keys, and playing that back.

use super::{Handling, Happening, KeyId, Play, Setup};
use crate::game::{Action, Millis};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// One key, from its press to its release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub press: Millis,
    pub release: Millis,
    pub action: Action,
    pub seat: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub setup: Setup,
    /// In the order pressed.
    pub strokes: Vec<Stroke>,
    /// Changes of handling in mid-game, in order.
    pub retunes: Vec<(Millis, Handling)>,
    pub until: Millis,
    /// Undo, take-over or the bot had a hand in it, so it sets no record.
    pub assisted: bool,
}

/// A point in a replay. Time alone is not enough: several pieces can lock in one millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    pub time: Millis,
    pub strokes: usize,
}

impl Replay {
    pub fn new(setup: Setup) -> Replay {
        Replay {
            setup,
            strokes: Vec::new(),
            retunes: Vec::new(),
            until: 0,
            assisted: false,
        }
    }

    /// The game as it stands at the end.
    pub fn outcome(&self) -> Play {
        let mut playback = Playback::new(self);
        playback.run(self, self.until, |_, _| {});
        playback.play
    }

    /// The same game with every key let go at its end.
    pub fn so_far(&self) -> Replay {
        self.cut(Mark {
            time: self.until,
            strokes: self
                .strokes
                .partition_point(|stroke| stroke.press < self.until),
        })
    }

    /// The same game, stopped at `mark` with every key let go.
    pub fn cut(&self, mark: Mark) -> Replay {
        let strokes = &self.strokes[..mark.strokes];
        let until = strokes
            .last()
            .map_or(0, |last| last.press + 1)
            .max(mark.time)
            .max(0);
        Replay {
            setup: self.setup.clone(),
            strokes: strokes
                .iter()
                .map(|&stroke| Stroke {
                    release: stroke.release.min(until),
                    ..stroke
                })
                .collect(),
            retunes: self
                .retunes
                .iter()
                .copied()
                .filter(|&(time, _)| time < until)
                .collect(),
            until,
            assisted: self.assisted,
        }
    }
}

#[derive(Clone)]
pub struct Playback {
    pub play: Play,
    pressed: usize,
    retuned: usize,
    releases: BinaryHeap<Reverse<(Millis, KeyId)>>,
}

impl Playback {
    pub fn new(replay: &Replay) -> Playback {
        Playback {
            play: Play::new(&replay.setup),
            pressed: 0,
            retuned: 0,
            releases: BinaryHeap::new(),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark {
            time: self.play.now(),
            strokes: self.pressed,
        }
    }

    /// Plays on to `limit`, showing `watch` each event and the game just after it.
    pub fn run(
        &mut self,
        replay: &Replay,
        limit: Millis,
        mut watch: impl FnMut(&Playback, &Happening),
    ) {
        while self.step(replay, limit) {
            for happening in &self.play.happenings {
                watch(self, happening);
            }
        }
    }

    /// Does one thing, leaving its events in `play.happenings`. Returns false once `limit` is reached.
    pub fn step(&mut self, replay: &Replay, limit: Millis) -> bool {
        self.play.happenings.clear();
        let now = self.play.now();
        if now >= limit.min(replay.until) || self.play.is_finished() {
            return false;
        }
        let retune = replay.retunes.get(self.retuned);
        let release = self.releases.peek().map(|&Reverse(release)| release);
        let stroke = replay.strokes.get(self.pressed);
        if let Some(&(_, handling)) = retune.filter(|(time, _)| *time <= now) {
            self.play.handling = handling;
            self.retuned += 1;
        } else if let Some((_, id)) = release.filter(|(time, _)| *time <= now) {
            self.play.release(id);
            self.releases.pop();
        } else if let Some(stroke) = stroke.filter(|stroke| stroke.press <= now) {
            self.play
                .press(stroke.seat.into(), stroke.action, self.pressed);
            self.releases.push(Reverse((stroke.release, self.pressed)));
            self.pressed += 1;
        } else {
            let coming = [
                retune.map(|retune| retune.0),
                release.map(|release| release.0),
                stroke.map(|s| s.press),
            ];
            self.play.step(
                coming
                    .into_iter()
                    .flatten()
                    .fold(limit.min(replay.until), Millis::min),
            );
        }
        true
    }
}
