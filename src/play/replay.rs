//! A game as its setup and its timed keys.

use super::{Handling, Play, Playback, Setup};
use crate::game::{Action, Millis, Waiting};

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
pub struct HandlingChange {
    pub time: Millis,
    /// `None` is every seat.
    pub seat: Option<usize>,
    pub handling: Handling,
}

/// Garbage from another machine, as it reached a well.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    pub time: Millis,
    pub seat: usize,
    pub garbage: Waiting,
}

/// A player left the game, or was cut off from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forfeit {
    pub time: Millis,
    pub seat: usize,
}

/// What had a hand in a game, so that it sets no record.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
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
    pub handling_changes: Vec<HandlingChange>,
    /// In order.
    pub arrivals: Vec<Arrival>,
    pub forfeit: Option<Forfeit>,
    pub until: Millis,
    pub help: Option<Help>,
    /// A person moved a piece sideways by dragging it.
    pub is_dragged: bool,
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
            handling_changes: Vec::new(),
            arrivals: Vec::new(),
            forfeit: None,
            until: 0,
            help: None,
            is_dragged: false,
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

    /// Two remote players' own games as one game of two, up to a time that both have passed.
    pub fn of_both(setup: Setup, sides: [&Replay; 2], until: Millis) -> Replay {
        let mut both = Replay::new(setup);
        both.until = until;
        both.is_dragged = sides.iter().any(|side| side.is_dragged);
        for (seat, side) in sides.into_iter().enumerate() {
            both.strokes
                .extend(side.strokes.iter().map(|&stroke| Stroke { seat, ..stroke }));
            both.arrivals.extend(
                side.arrivals
                    .iter()
                    .map(|&arrival| Arrival { seat, ..arrival }),
            );
        }
        both.put_in_order();
        both.so_far()
    }

    /// Of two things in one millisecond, the one listed first stays first.
    pub fn put_in_order(&mut self) {
        self.strokes.sort_by_key(|stroke| stroke.press);
        self.handling_changes.sort_by_key(|change| change.time);
        self.arrivals.sort_by_key(|arrival| arrival.time);
    }

    /// One seat of a remote game, as a game of its own.
    pub fn of_seat(&self, seat: usize) -> Replay {
        let mut alone = Replay::new(self.setup.of_seat(seat));
        alone.until = self.until;
        alone.is_dragged = self.is_dragged;
        let strokes = self.strokes.iter().filter(|stroke| stroke.seat == seat);
        alone
            .strokes
            .extend(strokes.map(|&stroke| Stroke { seat: 0, ..stroke }));
        let arrivals = self.arrivals.iter().filter(|arrival| arrival.seat == seat);
        alone
            .arrivals
            .extend(arrivals.map(|&arrival| Arrival { seat: 0, ..arrival }));
        alone
    }

    /// A remote game of two, with its players in each other's seats.
    pub fn mirrored(&self) -> Replay {
        let mut setup = self.setup.clone();
        setup.players.reverse();
        let mut mirrored = Replay::of_both(setup, [&self.of_seat(1), &self.of_seat(0)], self.until);
        mirrored.forfeit = self.forfeit.map(|forfeit| Forfeit {
            seat: 1 - forfeit.seat,
            ..forfeit
        });
        mirrored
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
        let mut handling_changes = self.handling_changes.clone();
        handling_changes.retain(|change| change.time < until);
        let mut arrivals = self.arrivals.clone();
        arrivals.retain(|arrival| arrival.time < until);
        Replay {
            setup: self.setup.clone(),
            strokes,
            handling_changes,
            arrivals,
            forfeit: self.forfeit.filter(|forfeit| forfeit.time < until),
            until,
            help: self.help,
            is_dragged: self.is_dragged,
        }
    }
}
