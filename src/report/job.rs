//! Reviewing every side of every round of one game, a piece at a time.

use super::GameFindings;
use crate::coach::Review;
use crate::import::{AnyReplay, Import};
use crate::play::Timeline;
use crate::store::Summary;

enum Source {
    Ours(Box<Timeline>),
    Imported(Import),
}

/// One side of one round. The round and the player count from 1, and `side` is a place in the game's summary.
#[derive(Clone, Copy)]
struct Part {
    round: usize,
    player: usize,
    side: usize,
    has_won: bool,
}

pub struct Job {
    source: Source,
    /// The next is last.
    parts: Vec<Part>,
    review: Option<Review>,
    findings: GameFindings,
}

impl Job {
    pub fn new(replay: AnyReplay) -> Job {
        let mut parts = Vec::new();
        let source = match replay {
            AnyReplay::Ours(line) => {
                let timeline = Timeline::new(line.replay);
                for (side, seat) in Summary::seats_in_order(&timeline.replay.setup)
                    .into_iter()
                    .enumerate()
                {
                    let has_won = timeline.outcome.winner() == Some(seat);
                    parts.push(Part {
                        round: 1,
                        player: seat + 1,
                        side,
                        has_won,
                    });
                }
                Source::Ours(timeline.into())
            }
            AnyReplay::Imported(import) => {
                let people = import.people();
                for (round, players) in (1..).zip(&import.rounds) {
                    if !players.iter().all(|played| played.is_reproduced()) {
                        continue;
                    }
                    for (player, played) in (1..).zip(players) {
                        let side = people.iter().position(|person| person.is(&played.person));
                        let side = side.unwrap_or(0);
                        parts.push(Part {
                            round,
                            player,
                            side,
                            has_won: played.has_won,
                        });
                    }
                }
                Source::Imported(import)
            }
        };
        let mut findings = GameFindings::default();
        let sides = parts.iter().map(|part| part.side + 1).max().unwrap_or(0);
        findings.sides.resize_with(sides, Default::default);
        parts.reverse();
        Job {
            source,
            parts,
            review: None,
            findings,
        }
    }

    /// Not yet judged. The round and the player count from 1.
    pub fn review_of(&self, round: usize, player: usize) -> Option<Review> {
        match &self.source {
            Source::Ours(timeline) => (1..=timeline.outcome.seats.len())
                .contains(&player)
                .then(|| Review::new(&**timeline, player - 1)),
            Source::Imported(import) => {
                Some(Review::new(&import.recording(round, player).ok()?, 0))
            }
        }
    }

    /// Judges one piece, or begins a round. Returns what was found, once all is done.
    pub fn step(&mut self) -> Option<GameFindings> {
        let Some(&part) = self.parts.last() else {
            return Some(std::mem::take(&mut self.findings));
        };
        match &mut self.review {
            Some(review) if !review.is_done() => drop(review.judge_next()),
            Some(review) => {
                self.findings.sides[part.side].add(review, part.round, part.player, part.has_won);
                self.review = None;
                self.parts.pop();
            }
            None => {
                self.review = self.review_of(part.round, part.player);
                self.parts.pop_if(|_| self.review.is_none());
            }
        }
        None
    }

    /// All of a replay's file at once. One that cannot be read has no findings.
    pub fn finish(file: &[u8]) -> GameFindings {
        let Ok(mut job) = AnyReplay::read(file).map(Job::new) else {
            return GameFindings::default();
        };
        std::iter::repeat_with(|| job.step())
            .flatten()
            .next()
            .unwrap_or_default()
    }
}
