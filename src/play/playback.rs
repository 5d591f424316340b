//! Pressing a replay's keys again.

use super::{KeyId, Mark, Play, Replay};
use crate::game::{End, Millis};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone)]
pub struct Playback {
    pub play: Play,
    /// How many of the replay's strokes, changes of handling and arrivals are done.
    pressed: usize,
    changed: usize,
    arrived: usize,
    /// The keys that are down, the soonest to be let go first.
    releases: BinaryHeap<Reverse<(Millis, KeyId)>>,
}

impl Playback {
    pub fn new(replay: &Replay) -> Playback {
        let mut play = Play::new(&replay.setup);
        if replay.is_dragged {
            play.note_dragging(&replay.setup);
        }
        Playback {
            play,
            pressed: 0,
            changed: 0,
            arrived: 0,
            releases: BinaryHeap::new(),
        }
    }

    pub fn mark(&self) -> Mark {
        // A replay's keys and repeats stop short of its end, so a millisecond whose repeats are done is counted whole.
        let time = self.play.now() + Millis::from(self.play.is_closed);
        Mark {
            time,
            strokes: self.pressed,
        }
    }

    pub fn run(&mut self, replay: &Replay, limit: Millis) {
        while self.step(replay, limit) {}
    }

    /// Does one thing, leaving its events in `play.events`. Returns false once `limit` is reached.
    pub fn step(&mut self, replay: &Replay, limit: Millis) -> bool {
        self.play.events.clear();
        let now = self.play.now();
        let mut next = limit.min(replay.until);
        if now >= next || self.play.is_finished() {
            return false;
        }
        if let Some(change) = replay.handling_changes.get(self.changed) {
            if change.time <= now {
                self.play.change_handling(change);
                self.changed += 1;
                return true;
            }
            next = next.min(change.time);
        }
        if let Some(arrival) = replay.arrivals.get(self.arrived) {
            if arrival.time <= now {
                self.play.seats[arrival.seat].well.receive(arrival.garbage);
                self.arrived += 1;
                return true;
            }
            next = next.min(arrival.time);
        }
        if let Some(forfeit) = replay.forfeit.filter(|_| !self.play.is_over()) {
            if forfeit.time <= now {
                self.play.seats[forfeit.seat].well.finish(End::Failed);
                return true;
            }
            next = next.min(forfeit.time);
        }
        if let Some(&Reverse((time, id))) = self.releases.peek() {
            if time <= now {
                self.play.release(id);
                self.releases.pop();
                return true;
            }
            next = next.min(time);
        }
        if let Some(stroke) = replay.strokes.get(self.pressed) {
            if stroke.press <= now {
                self.play.press(stroke.seat, stroke.action, self.pressed);
                self.releases.push(Reverse((stroke.release, self.pressed)));
                self.pressed += 1;
                return true;
            }
            next = next.min(stroke.press);
        }
        self.play.step(next);
        true
    }
}
