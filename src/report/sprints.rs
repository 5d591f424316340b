//! Where the seconds of a 40-row sprint went.

use crate::coach::Review;
use crate::game::Millis;
use crate::import::AnyReplay;
use serde::Serialize;

/// Forty rows take this many pieces if no cell is left over.
const FEWEST_PIECES: usize = 100;
/// The usual run is the mean of so many of the newest.
pub const LATEST: usize = 10;

/// All are in seconds, and no second is in two of the four parts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Sprint {
    pub seconds: f64,
    pub pauses: f64,
    pub extra_keys: f64,
    pub extra_pieces: f64,
    pub soft_drops: f64,
}

#[derive(Serialize)]
pub struct Sprints {
    /// How many are in `usual`.
    pub runs: usize,
    pub usual: Sprint,
    pub best: Sprint,
}

fn seconds(millis: Millis) -> f64 {
    millis as f64 / 1000.0
}

impl Sprint {
    /// `None` unless it is a race.
    pub fn of(replay: &AnyReplay) -> Option<Sprint> {
        let (recording, seat) = replay.recording(1, 1).ok()?;
        let review = Some(Review::new(&*recording, seat)).filter(|review| review.mode.is_race())?;
        let turns = &review.turns;
        let usual = review.usual_time();
        // The drop is a key too.
        let keys: u64 = turns.iter().map(|turn| turn.steering.presses + 1).sum();
        let time_of_a_key = usual * turns.len() as Millis / keys.max(1) as Millis;
        let mut sprint = Sprint {
            seconds: seconds(recording.length()),
            ..Sprint::default()
        };
        for (piece, turn) in turns.iter().enumerate() {
            let needed = review
                .better_keys(piece)
                .map_or(turn.steering.presses, |keys| keys.len() as u64);
            let on_keys = turn
                .time
                .min((turn.steering.presses - needed) as Millis * time_of_a_key);
            let left = turn.time - on_keys;
            sprint.extra_keys += seconds(on_keys);
            if piece >= FEWEST_PIECES {
                sprint.extra_pieces += seconds(left);
            } else if turn.lock.tucked || turn.lock.dropped == 0 {
                sprint.soft_drops += seconds((left - usual).max(0));
            } else if left >= 2 * usual {
                sprint.pauses += seconds(left - usual);
            }
        }
        Some(Sprint::mean(&[sprint]))
    }

    /// To the millisecond.
    fn mean(runs: &[Sprint]) -> Sprint {
        let mean = |part: fn(&Sprint) -> f64| {
            (1000.0 * runs.iter().map(part).sum::<f64>() / runs.len() as f64).round() / 1000.0
        };
        Sprint {
            seconds: mean(|run| run.seconds),
            pauses: mean(|run| run.pauses),
            extra_keys: mean(|run| run.extra_keys),
            extra_pieces: mean(|run| run.extra_pieces),
            soft_drops: mean(|run| run.soft_drops),
        }
    }
}

impl Sprints {
    /// `runs` has the oldest first.
    pub fn of(runs: &[Sprint]) -> Option<Sprints> {
        let best = *runs
            .iter()
            .min_by(|one, other| one.seconds.total_cmp(&other.seconds))?;
        let latest = &runs[runs.len().saturating_sub(LATEST)..];
        Some(Sprints {
            runs: latest.len(),
            usual: Sprint::mean(latest),
            best,
        })
    }
}
