//! The coach's work on a replay, as tasks for the workers.

use super::SideFindings;
use crate::coach::{Judgement, Review};
use crate::import::AnyReplay;
use crate::jobs::{Progress, Task};
use crate::store::Summary;
use crate::store::reviews::{Reviews, part_name};
use futures_util::stream::{self, Stream, StreamExt};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A longer game is judged in more parts, so that its first verdicts come soon.
const SHORT_GAME: usize = 200;

/// Not yet judged. The round and the player count from 1.
pub fn review_of(replay: &AnyReplay, round: usize, player: usize) -> Option<Review> {
    let (recording, seat) = replay.recording(round, player).ok()?;
    Some(Review::new(&*recording, seat))
}

/// Some of one player's pieces in one round.
#[derive(Deserialize, Serialize)]
pub struct JudgePieces {
    round: usize,
    player: usize,
    pieces: Range<usize>,
}

impl Task for JudgePieces {
    const NAME: &str = "judge_pieces";
    type Output = Vec<Judgement>;

    async fn run(self, file: &[u8], progress: &Progress) -> Vec<Judgement> {
        let mut judged = Vec::new();
        let replay = AnyReplay::read(file).ok();
        if let Some(review) = replay.and_then(|replay| review_of(&replay, self.round, self.player))
        {
            for piece in self.pieces.take_while(|&piece| piece < review.turns.len()) {
                progress.pause().await;
                judged.push(review.judge(piece));
            }
        }
        judged
    }
}

/// Every piece's judgement, in order, with the work shared between the cores.
pub fn judgements(
    file: &str,
    round: usize,
    player: usize,
    count: usize,
    progress: &Progress,
) -> impl Stream<Item = Judgement> {
    let parts = progress.cores() * if count > SHORT_GAME { 6 } else { 1 };
    let length = count.div_ceil(parts).max(1);
    let tasks = stream::iter((0..count).step_by(length)).map(move |first| {
        let pieces = first..first + length;
        progress.ask(
            JudgePieces {
                round,
                player,
                pieces,
            },
            file.as_bytes(),
        )
    });
    tasks.buffered(progress.cores()).flat_map(stream::iter)
}

/// All the rounds of one side of a game. The answer has their sums, and the reviews that were not known.
#[derive(Deserialize, Serialize)]
pub struct SumSide {
    /// A place in the game's summary.
    pub side: usize,
    pub known: Reviews,
}

impl Task for SumSide {
    const NAME: &str = "sum_side";
    type Output = (SideFindings, Reviews);

    async fn run(self, file: &[u8], progress: &Progress) -> Self::Output {
        let mut findings = SideFindings::default();
        let mut new = Reviews::new();
        let Ok(replay) = AnyReplay::read(file) else {
            return (findings, new);
        };
        for (round, player, has_won) in rounds_of(&replay, self.side) {
            let Some(mut review) = review_of(&replay, round, player) else {
                continue;
            };
            let name = part_name(round, player);
            let known = self.known.get(&name);
            for piece in 0..review.turns.len() {
                progress.pause().await;
                review.add_verdict(known.and_then(|known| known.get(piece)));
            }
            findings.add(&review, round, player, has_won);
            if known.is_none() {
                new.insert(name, review.verdicts.iter().map(Judgement::of).collect());
            }
        }
        (findings, new)
    }
}

/// Each round of a side that counts: its number, the player's number in it, and whether they won it.
fn rounds_of(replay: &AnyReplay, side: usize) -> Vec<(usize, usize, bool)> {
    let mut rounds = Vec::new();
    match replay {
        AnyReplay::Ours(own) if own.doubt.is_some() => {}
        AnyReplay::Ours(own) => {
            let winner = own.timeline.outcome.winner();
            let seats = Summary::seats_in_order(&own.timeline.replay.setup);
            rounds.extend(
                seats
                    .get(side)
                    .map(|&seat| (1, seat + 1, winner == Some(seat))),
            );
        }
        AnyReplay::Imported(import) => {
            let Some(&person) = import.people().get(side) else {
                return rounds;
            };
            for (round, players) in (1..).zip(&import.rounds) {
                let counts = players.iter().all(|played| played.is_reproduced());
                let own = (1..)
                    .zip(players)
                    .filter(|(_, played)| counts && played.person.is(person));
                rounds.extend(own.map(|(player, played)| (round, player, played.has_won)));
            }
        }
    }
    rounds
}
