//! One of our own replays as a recording: its keys are played once, and snapshots make seeking quick.

use super::{Mark, Play, Playback, PlayedPiece, Recording, Replay, SeatEvent, Setup};
use crate::game::{Event, Millis};

/// A seek in a game of usual length never replays more steps than this.
const STEPS_PER_SNAPSHOT: usize = 2000;
/// Past this many snapshots, every other one goes, which bounds the memory.
const MAX_SNAPSHOTS: usize = 1024;

/// Keys that mostly come closer together than this were written by a program.
const QUICKEST_FINGERS: Millis = 25;

pub struct Timeline {
    pub replay: Replay,
    /// The game at its end.
    pub outcome: Play,
    landmarks: Vec<SeatEvent>,
    snapshots: Vec<Playback>,
}

impl Timeline {
    pub fn new(replay: Replay) -> Timeline {
        let mut playback = Playback::new(&replay);
        let mut landmarks = Vec::new();
        let mut snapshots = vec![playback.clone()];
        let mut spacing = STEPS_PER_SNAPSHOT;
        let mut steps = 0;
        let mut time = playback.play.now();
        while playback.step(&replay, replay.until) {
            landmarks.extend(
                playback
                    .play
                    .events
                    .iter()
                    .filter(|timed| timed.event.changes_the_stack()),
            );
            steps += 1;
            // Only just after the clock has moved is the game where a seek to that time would leave it.
            if playback.play.now() != time && steps >= spacing {
                snapshots.push(playback.clone());
                steps = 0;
            }
            time = playback.play.now();
            if snapshots.len() > MAX_SNAPSHOTS {
                snapshots = snapshots.into_iter().step_by(2).collect();
                spacing *= 2;
            }
        }
        Timeline {
            replay,
            outcome: playback.play,
            landmarks,
            snapshots,
        }
    }
}

impl Recording for Timeline {
    fn setup(&self) -> &Setup {
        &self.replay.setup
    }

    fn length(&self) -> Millis {
        self.replay.until.min(self.outcome.now() + 1)
    }

    fn landmarks(&self) -> &[SeatEvent] {
        &self.landmarks
    }

    fn each_piece(&self, seat: usize, visit: &mut dyn FnMut(PlayedPiece)) {
        let mut playback = Playback::new(&self.replay);
        let mut before = playback.play.seats[seat].well.clone();
        let mut appeared = playback.mark();
        let mut used_hold = false;
        while playback.step(&self.replay, self.replay.until) {
            let play = &playback.play;
            let well = &play.seats[seat].well;
            for timed in play.events.iter().filter(|timed| timed.seat == seat) {
                match timed.event {
                    Event::Moved(_) => continue,
                    Event::Held => {
                        used_hold = true;
                        continue;
                    }
                    Event::Locked(lock) => {
                        let lost = well.is_over() && !play.reached_goal();
                        let figures = &play.seats[seat].figures;
                        visit(PlayedPiece {
                            number: figures.pieces as usize,
                            time: timed.time - appeared.time.max(0),
                            steering: figures.last_steering,
                            before,
                            appeared,
                            used_hold,
                            lock,
                            lost,
                        });
                    }
                    Event::Rewound => {}
                }
                before = well.clone();
                appeared = playback.mark();
                used_hold = false;
            }
        }
    }

    fn after_each_piece(&self, seat: usize, visit: &mut dyn FnMut(usize, &Play)) {
        let mut playback = Playback::new(&self.replay);
        while playback.step(&self.replay, self.replay.until) {
            let play = &playback.play;
            for timed in &play.events {
                if timed.seat == seat && timed.event.lock().is_some() {
                    visit(play.pieces(seat) as usize, play);
                }
            }
        }
    }

    fn has_real_keys(&self, seat: usize) -> bool {
        let strokes = self
            .replay
            .strokes
            .iter()
            .filter(|stroke| stroke.seat == seat);
        let times: Vec<Millis> = strokes.map(|stroke| stroke.press).collect();
        let too_quick = times
            .windows(2)
            .filter(|pair| pair[1] - pair[0] < QUICKEST_FINGERS);
        self.setup().is_person(seat) && 2 * too_quick.count() < times.len()
    }

    fn seek(&self, time: Millis) -> (Play, Mark) {
        let later = self
            .snapshots
            .partition_point(|snapshot| snapshot.play.now() <= time);
        let mut playback = self.snapshots[later.saturating_sub(1)].clone();
        playback.run(&self.replay, time);
        let mark = playback.mark();
        (playback.play, mark)
    }

    fn up_to(&self, mark: Mark) -> Replay {
        let mut replay = self.replay.cut(mark);
        if replay.setup.is_remote {
            // The friend is not here to play on, but their attacks still come.
            let later = self.replay.arrivals[replay.arrivals.len()..].iter();
            replay = replay.of_seat(0);
            let later = later.filter(|arrival| arrival.seat == 0);
            let earlier = self.setup().later_attacks.iter();
            replay.setup.later_attacks = earlier.chain(later).copied().collect();
        }
        replay
    }
}
