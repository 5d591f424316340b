//! A game as its setup and its timed keys.

use super::{Handling, Play, Playback, Setup};
use crate::game::{Action, Millis};

/// One key, from its press to its release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub press: Millis,
    pub release: Millis,
    pub action: Action,
    pub seat: usize,
}

/// A change of handling in mid-game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retune {
    pub time: Millis,
    /// `None` is every seat.
    pub seat: Option<usize>,
    pub handling: Handling,
}

/// What had a hand in a game, so that it sets no record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    Undo,
    Hint,
    /// Its replay, its review or its board was looked at before the end.
    Peek,
    TakeOver,
    Bot,
    /// It went on in two windows at once, and this is the second.
    Copy,
    /// The file does not say.
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub setup: Setup,
    /// In the order pressed.
    pub strokes: Vec<Stroke>,
    /// In order.
    pub retunes: Vec<Retune>,
    pub until: Millis,
    pub help: Option<Help>,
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
            help: None,
        }
    }

    /// Whether a person would miss it: they have pressed a key in it, or it is a later round of a match.
    pub fn is_worth_keeping(&self) -> bool {
        let is_by_a_person =
            |stroke: &Stroke| stroke.press >= 0 && self.setup.is_person(stroke.seat);
        let has_wins = self.setup.players.iter().any(|player| player.wins > 0);
        self.strokes.iter().any(is_by_a_person) || (has_wins && !self.setup.people().is_empty())
    }

    /// The game as it stands at the end.
    pub fn outcome(&self) -> Play {
        let mut playback = Playback::new(self);
        playback.run(self, self.until);
        playback.play
    }

    /// The same game with every key let go at its end.
    pub fn so_far(&self) -> Replay {
        let strokes = self
            .strokes
            .partition_point(|stroke| stroke.press < self.until);
        self.cut(Mark {
            time: self.until,
            strokes,
        })
    }

    /// The same game, stopped at `mark` with every key let go.
    pub fn cut(&self, mark: Mark) -> Replay {
        let mut strokes = self.strokes[..mark.strokes].to_vec();
        let after_last_press = strokes.last().map_or(0, |last| last.press + 1);
        let until = mark.time.max(after_last_press).max(0);
        for stroke in &mut strokes {
            stroke.release = stroke.release.min(until);
        }
        let mut retunes = self.retunes.clone();
        retunes.retain(|retune| retune.time < until);
        Replay {
            setup: self.setup.clone(),
            strokes,
            retunes,
            until,
            help: self.help,
        }
    }
}
