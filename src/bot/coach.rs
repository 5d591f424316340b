//! Going through a game piece by piece.

mod reason;
mod verdict;

pub use reason::Reason;
pub use verdict::Grade;

use super::Placement;
use super::field::Field;
use crate::game::{Event, Lock, Spin, Well};
use crate::play::{Mark, Mode, Playback, Replay};

/// An overhang counts as a set-up if a T-spin clears rows within this many pieces.
const HINDSIGHT: usize = 10;

/// One piece, as it was played.
pub struct Turn {
    /// The well as the piece appeared, and that point in the replay.
    pub before: Box<dyn Well>,
    pub mark: Mark,
    pub played: Placement,
    lock: Lock,
    /// The lock ended the game in a loss.
    lost: bool,
}

pub struct Verdict {
    pub grade: Grade,
    pub reason: Reason,
    /// Given for an inaccuracy or worse.
    pub better: Option<Placement>,
    /// Of the position that the piece left, 0 to 100.
    pub health: u8,
}

pub struct Review {
    pub turns: Vec<Turn>,
    /// One for each turn judged so far.
    pub verdicts: Vec<Verdict>,
    mode: Mode,
}

impl Review {
    pub fn new(replay: &Replay) -> Result<Review, String> {
        if replay.setup.players != 1 {
            return Err("only a game of one player can be reviewed".into());
        }
        let mut playback = Playback::new(replay);
        let snapshot = |playback: &Playback| (playback.play.well().duplicate(), playback.mark());
        let mut turns = Vec::new();
        let mut start = snapshot(&playback);
        let mut hold = false;
        playback.run(
            replay,
            replay.until,
            |playback, happening| match happening.event {
                Event::Held => hold = true,
                Event::Rewound => (start, hold) = (snapshot(playback), false),
                Event::Locked(lock) => {
                    let (before, mark) = std::mem::replace(&mut start, snapshot(playback));
                    let played = Placement {
                        hold: std::mem::take(&mut hold),
                        block: lock.block,
                        spin: lock.spin,
                    };
                    let lost = playback.play.is_over() && !playback.play.reached_goal();
                    turns.push(Turn {
                        before,
                        mark,
                        played,
                        lock,
                        lost,
                    });
                }
                Event::Moved(_) => {}
            },
        );
        Ok(Review {
            verdicts: Vec::with_capacity(turns.len()),
            turns,
            mode: replay.setup.mode,
        })
    }

    /// Judges one more piece, if there is one.
    pub fn judge_next(&mut self) -> Option<&Verdict> {
        let (turn, later) = self.turns[self.verdicts.len()..].split_first()?;
        let spun_later = later
            .iter()
            .take(HINDSIGHT)
            .any(|turn| turn.lock.spin != Spin::None && turn.lock.lines() > 0);
        self.verdicts
            .push(verdict::judge(turn, self.mode, spun_later));
        self.verdicts.last()
    }

    /// The mean of the grades' marks, 0 to 100, over the pieces judged so far.
    pub fn accuracy(&self) -> f64 {
        let total: u64 = self
            .verdicts
            .iter()
            .map(|verdict| verdict.grade.marks())
            .sum();
        if self.verdicts.is_empty() {
            100.0
        } else {
            (10.0 * total as f64 / self.verdicts.len() as f64).round() / 10.0
        }
    }
}

/// Height costs little until the stack is high; each hole costs the same.
fn health(field: &Field, rows: i32) -> u8 {
    (100 - 75 * field.height().pow(2) / rows.pow(2) - 4 * field.holes()).clamp(0, 100) as u8
}

#[cfg(test)]
mod tests;
