//! A game being played now, and recorded as it goes.

use super::{
    Arrival, Attack, Forfeit, Handling, HandlingChange, Help, KeyId, Play, Replay, SeatEvent,
    Setup, Stroke,
};
use crate::game::{Action, End, Millis, Waiting};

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

    /// The calls since this was last asked. They are noted only from the first time, and until `is_wanted` is false.
    pub fn take_calls(&mut self, is_wanted: bool) -> Vec<super::Call> {
        std::mem::replace(&mut self.play.calls, is_wanted.then(Vec::new)).unwrap_or_default()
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
        if action == Action::Undo {
            return self.undo(seat);
        }
        // Until the player plays on, Redo puts everything back, and the game can still set a record.
        if action != Action::Redo && self.play.can_redo() {
            self.note_help(Help::Undo);
        }
        Some(self.record_press(seat, action))
    }

    /// After a hold, it takes back only the hold.
    fn undo(&mut self, seat: usize) -> Option<KeyId> {
        let has_past = self.play.history.as_ref()?.has_past();
        let has_held = !self.play.well().status().can_hold;
        if !has_past && !has_held {
            return None;
        }
        // A key that is still down plays on by itself.
        if !self.held.is_empty() {
            self.note_help(Help::Undo);
        }
        let id = self.record_press(seat, Action::Undo);
        // In a replay, undo goes back a whole piece. Redoing that piece leaves just the hold undone.
        if has_past && has_held {
            self.tap(seat, Action::Redo);
        }
        Some(id)
    }

    /// The seat's game ends here, as if it had topped out.
    pub fn give_up(&mut self, seat: usize) {
        self.settle();
        if !self.play.is_over() {
            let time = self.play.now();
            self.replay.forfeit = Some(Forfeit { time, seat });
            self.play.seats[seat].well.finish(End::Failed);
            self.settle();
        }
    }

    fn record_press(&mut self, seat: usize, action: Action) -> KeyId {
        let id = self.replay.strokes.len();
        self.replay.strokes.push(Stroke {
            press: self.play.now(),
            release: HELD,
            action,
            seat,
        });
        self.held.push(id);
        self.play.press(seat, action, id);
        id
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
