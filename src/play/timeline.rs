//! Seeking in a replay, from snapshots held in memory.

use super::{Playback, Replay};
use crate::game::{Event, Millis};

/// A seek never replays more steps than this.
const STEPS_A_SNAPSHOT: usize = 2000;
/// Past this many snapshots, every other one goes, which bounds the memory.
const MOST_SNAPSHOTS: usize = 1024;

pub struct Timeline {
    pub replay: Replay,
    /// For each lock, the first time at which it has surely happened.
    pub locks: Vec<Millis>,
    /// Where playing stops: `until`, or the end of the game if that is sooner.
    pub end: Millis,
    snapshots: Vec<Playback>,
}

impl Timeline {
    pub fn new(replay: Replay) -> Timeline {
        let mut playback = Playback::new(&replay);
        let mut locks = Vec::new();
        let mut snapshots = vec![playback.clone()];
        let mut steps = 0;
        let mut spacing = STEPS_A_SNAPSHOT;
        let mut time = playback.play.now();
        while playback.step(&replay, replay.until) {
            let locked = playback
                .play
                .happenings
                .iter()
                .filter(|happening| matches!(happening.event, Event::Locked(_)));
            locks.extend(locked.map(|happening| (happening.time + 1).min(replay.until)));
            steps += 1;
            // Only just after the clock has moved is the game where a seek to that time would leave it.
            if std::mem::replace(&mut time, playback.play.now()) != time && steps >= spacing {
                snapshots.push(playback.clone());
                steps = 0;
            }
            if snapshots.len() > MOST_SNAPSHOTS {
                snapshots = snapshots.into_iter().step_by(2).collect();
                spacing *= 2;
            }
        }
        locks.dedup();
        Timeline {
            end: (time + 1).min(replay.until),
            replay,
            locks,
            snapshots,
        }
    }

    pub fn seek(&self, time: Millis) -> Playback {
        let later = self
            .snapshots
            .partition_point(|snapshot| snapshot.play.now() <= time);
        let mut playback = self.snapshots[later.saturating_sub(1)].clone();
        playback.run(&self.replay, time, |_, _| {});
        playback
    }
}
