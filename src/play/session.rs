//! A game being played now, and recorded as it goes.

use super::{
    Arrival, Attack, Handling, HandlingChange, Help, KeyId, Play, Replay, SeatEvent, Setup, Stroke,
};
use crate::game::{Action, Millis, Waiting};

/// The release time of a key that is still down.
const HELD: Millis = Millis::MAX;

pub struct Session {
    play: Play,
    replay: Replay,
    held: Vec<KeyId>,
}

impl Session {
    pub fn new(setup: Setup) -> Session {
        Session {
            play: Play::new(&setup),
            replay: Replay::new(setup),
            held: Vec::new(),
        }
    }

    /// Carries a recorded game on from its end.
    pub fn resume(replay: &Replay) -> Session {
        let replay = replay.so_far();
        let mut play = replay.outcome();
        play.release_all();
        Session {
            play,
            replay,
            held: Vec::new(),
        }
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn setup(&self) -> &Setup {
        &self.replay.setup
    }

    /// The recording so far. After `settle`, playing it back gives exactly this game.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn take_events(&mut self) -> Vec<SeatEvent> {
        std::mem::take(&mut self.play.events)
    }

    /// In a remote game, what the one player has sent since this was last asked.
    pub fn take_attacks(&mut self) -> Vec<Attack> {
        std::mem::take(&mut self.play.outbox[0])
    }

    /// Garbage for that player. A replay gives it before the keys of its millisecond, so `settle` first.
    pub fn receive(&mut self, garbage: Waiting) {
        self.replay.arrivals.push(Arrival {
            time: self.play.now(),
            seat: 0,
            garbage,
        });
        self.play.seats[0].well.receive(garbage);
    }

    /// The first millisecond in which something can still happen.
    pub fn clock(&self) -> Millis {
        self.play.now() + Millis::from(self.play.is_finished())
    }

    /// The first help is the one that is remembered.
    pub fn note_help(&mut self, help: Help) {
        self.replay.help.get_or_insert(help);
    }

    pub fn note_dragging(&mut self) {
        self.replay.is_dragged = true;
        self.play.note_dragging(&self.replay.setup);
    }

    /// Returns the id to release it by, or `None` if this game has no use for the key now.
    pub fn press(&mut self, seat: usize, action: Action) -> Option<KeyId> {
        let charges = action.is_sideways() || action == Action::Down;
        let is_too_early = self.play.now() < 0 && !charges;
        if is_too_early || self.play.is_finished() || !self.setup().actions().contains(&action) {
            return None;
        }
        let id = self.replay.strokes.len();
        self.replay.strokes.push(Stroke {
            press: self.play.now(),
            release: HELD,
            action,
            seat,
        });
        if action == Action::Undo {
            self.note_help(Help::Undo);
        }
        self.held.push(id);
        self.play.press(seat, action, id);
        Some(id)
    }

    pub fn release(&mut self, id: KeyId) {
        if let Some(i) = self.held.iter().position(|&held| held == id) {
            self.held.swap_remove(i);
            self.replay.strokes[id].release = self.clock();
            self.play.release(id);
        }
    }

    pub fn tap(&mut self, seat: usize, action: Action) {
        if let Some(id) = self.press(seat, action) {
            self.release(id);
        }
    }

    pub fn release_all(&mut self) {
        while let Some(&id) = self.held.last() {
            self.release(id);
        }
    }

    /// Gives a seat other handling from now on.
    pub fn change_handling(&mut self, seat: usize, handling: Handling) {
        if handling != self.play.handling(seat) && !self.play.is_finished() {
            let seat = (!self.setup().is_solo()).then_some(seat);
            let change = HandlingChange {
                time: self.play.now(),
                seat,
                handling,
            };
            self.play.change_handling(&change);
            self.replay.handling_changes.push(change);
        }
    }

    pub fn advance(&mut self, to: Millis) {
        self.play.advance(to);
        // Keys of the last millisecond count, and a replay's keys stop short of `until`.
        self.replay.until = self.play.now().max(0) + Millis::from(self.play.is_finished());
    }

    /// Closes the present millisecond if a key was pressed in it or the game ended in it.
    pub fn settle(&mut self) {
        let now = self.play.now();
        if self.play.is_over()
            || self
                .replay
                .strokes
                .last()
                .is_some_and(|stroke| stroke.press == now)
        {
            self.advance(now + 1);
        }
    }
}
