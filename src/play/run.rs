//! A finished sprint, dig or ultra as the places of its pieces: small enough for a chat message, and enough to race.

use super::goal::Target;
use super::{Mode, Play, Recording, SeatEvent, Setup, Timeline};
use crate::block::Block;
use crate::editions::Edition;
use crate::error::Error;
use crate::game::{Action, Millis, Spin};
use crate::position::Placement;

/// One piece of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// When it locked.
    pub time: Millis,
    pub hold: bool,
    pub facing: u8,
    pub row: i32,
    pub col: i32,
    pub spin: Spin,
    /// The score after it. A race has no use for one, and keeps 0.
    pub score: u64,
}

/// What two runs are compared by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunStats {
    /// A race's milliseconds, or else the score.
    pub result: u64,
    pub length: Millis,
    pub pieces: u64,
    pub keys: u64,
    /// `None` for a run that was played by dragging.
    pub finesse_faults: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub mode: Mode,
    pub seed: u64,
    pub steps: Vec<Step>,
    pub stats: RunStats,
}

/// A run being played again, beside the player.
pub struct Racer {
    pub run: Run,
    pub play: Play,
    /// Each lock so far.
    pub locks: Vec<SeatEvent>,
}

impl RunStats {
    pub fn of(play: &Play) -> RunStats {
        let status = play.well().status();
        let figures = &play.seats[0].figures;
        RunStats {
            result: if play.mode.is_race() {
                status.elapsed as u64
            } else {
                status.score
            },
            length: status.elapsed,
            pieces: figures.pieces,
            keys: figures.keys,
            finesse_faults: figures.judged_finesse_faults(),
        }
    }
}

impl Run {
    pub fn can_be_of(mode: Mode) -> bool {
        Mode::ALL.contains(&mode) && (mode.is_race() || matches!(mode.goal.target, Target::Time(_)))
    }

    /// `None` unless the game is one of those, finished, by a person with no help.
    pub fn of(game: &Timeline) -> Option<Run> {
        let setup = game.setup();
        let outcome = &game.outcome;
        let is_finished = outcome.reached_goal() || (outcome.is_over() && !setup.mode.is_race());
        let is_fair = setup.is_standard() && setup.is_person(0) && game.replay.help.is_none();
        if !(Run::can_be_of(setup.mode) && is_finished && is_fair) {
            return None;
        }
        let stats = RunStats::of(outcome);
        let kept = |score: u64| if setup.mode.is_race() { 0 } else { score };
        let mut steps: Vec<Step> = Vec::new();
        game.each_piece(0, &mut |played| {
            if let Some(last) = steps.last_mut() {
                last.score = kept(played.before.status().score);
            }
            steps.push(Step {
                time: game.landmarks()[steps.len()].time,
                hold: played.used_hold,
                facing: played.lock.block.facing,
                row: played.lock.block.row,
                col: played.lock.block.col,
                spin: played.lock.spin,
                score: kept(stats.result),
            });
        });
        Some(Run {
            mode: setup.mode,
            seed: setup.start.seed,
            steps,
            stats,
        })
    }

    pub fn setup(&self) -> Setup {
        Setup::named(Edition::Modern, Some(self.mode), self.seed)
    }

    /// Plays it to its end. Every piece must rest where it is said to, and a race must reach its goal.
    pub fn played_out(&self) -> Result<Racer, Error> {
        let mut racer = Racer::new(self.clone());
        racer.advance(Millis::MAX);
        let falls_short = self.mode.is_race() && !racer.play.reached_goal();
        if racer.locks.len() < self.steps.len() || falls_short {
            return Err(Error::RunIsImpossible(racer.locks.len() + 1));
        }
        Ok(racer)
    }
}

impl Racer {
    pub fn new(run: Run) -> Racer {
        Racer {
            play: Play::new(&run.setup()),
            locks: Vec::new(),
            run,
        }
    }

    /// Places every piece that had locked by a time. Its own clock never runs, so nothing falls.
    pub fn advance(&mut self, now: Millis) {
        while let Some(&step) = self.run.steps.get(self.locks.len())
            && step.time <= now
        {
            if step.hold {
                self.play.make_move(0, Action::Hold);
            }
            let well = self.play.well();
            let block = self.block_at(step);
            if well.is_over()
                || block.collides(|cell| well.is_blocked(cell))
                || well.landing(block) != block
            {
                return;
            }
            self.play.place(&Placement {
                hold: false,
                block,
                spin: step.spin,
            });
            let locks = self
                .play
                .events
                .drain(..)
                .filter(|timed| timed.event.changes_the_stack());
            self.locks.extend(locks.map(|timed| SeatEvent {
                time: step.time,
                ..timed
            }));
        }
    }

    fn block_at(&self, step: Step) -> Block {
        let well = self.play.well();
        let status = well.status();
        let kind = match status.hold {
            _ if !(step.hold && status.can_hold) => well.block().kind,
            Some(held) => held,
            None => well.previews()[0].kind,
        };
        let turned = well.rules().new_block(kind.into()).turned(step.facing);
        Block {
            row: step.row,
            col: step.col,
            ..turned
        }
    }

    /// The piece in play, on its way to its column. A run does not hold the keys that took it there.
    pub fn falling(&self, now: Millis) -> Option<Block> {
        let step = *self.run.steps.get(self.locks.len())?;
        let began = self.locks.last().map_or(0, |lock| lock.time);
        let entered = self.play.well().block();
        let target = self.block_at(step);
        let thirds = (3 * (now - began) / (step.time - began).max(1)).clamp(0, 2) as i32;
        let col = entered.col + (target.col - entered.col) * thirds / 2;
        Some(if thirds == 0 {
            entered
        } else {
            Block {
                row: entered.row,
                col,
                ..target
            }
        })
    }

    pub fn score(&self) -> u64 {
        self.run.steps[..self.locks.len()]
            .last()
            .map_or(0, |step| step.score)
    }
}
