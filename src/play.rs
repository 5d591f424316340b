//! One or two wells, their clock and their keys. Inputs go in and events come out; the window, the terminal,
//! replays, the bot and `sim` all drive this.
//!
//! Within one millisecond come falls and locks, then releases, then presses, then repeats.

mod figures;
mod finesse;
mod history;
mod keys;
mod mode;
mod replay;
mod session;
mod setup;
mod timeline;

pub use figures::Figures;
pub use keys::{Handling, KeyId};
pub use mode::{Goal, Mode};
pub use replay::{Mark, Playback, Replay, Stroke};
pub use session::Session;
pub use setup::Setup;
pub use timeline::Timeline;

use crate::game::{Action, DownKey, End, Event, Garbage, Lock, Millis, Rng, Waiting, Well};
use history::History;
use keys::HeldKeys;
use mode::Dig;

/// One player's well and what they have done in it.
#[derive(Clone)]
pub struct Seat {
    pub well: Box<dyn Well>,
    pub figures: Figures,
}

impl Seat {
    /// Pieces a second, attack a minute and keys a piece.
    pub fn rates(&self) -> [f64; 3] {
        let status = self.well.status();
        let pieces = self.figures.pieces as f64;
        let seconds = status.elapsed.max(1000) as f64 / 1000.0;
        let keys = if pieces == 0.0 {
            0.0
        } else {
            self.figures.keys as f64 / pieces
        };
        [
            pieces / seconds,
            60.0 * status.attack as f64 / seconds,
            keys,
        ]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Happening {
    pub seat: usize,
    pub time: Millis,
    pub event: Event,
}

#[derive(Clone)]
pub struct Play {
    pub seats: Vec<Seat>,
    pub mode: Mode,
    pub handling: Handling,
    /// What has happened since the caller last emptied this.
    pub happenings: Vec<Happening>,
    keys: [HeldKeys; 2],
    /// From the first piece; negative during a countdown.
    now: Millis,
    /// The repeats of this millisecond are done, which closes it.
    repeated: bool,
    /// Garbage holes and strips are drawn apart from the pieces.
    rng: Rng,
    /// Attacks on their way. They arrive between the phases of a millisecond, so neither seat goes first.
    outbox: [Vec<u64>; 2],
    dig: Dig,
    history: Option<History>,
}

impl Play {
    pub fn new(setup: &Setup) -> Play {
        let seat = Seat {
            well: setup.edition.new_well(&setup.start, setup.mode.levels()),
            figures: Figures::default(),
        };
        let mut play = Play {
            seats: vec![seat; setup.players],
            mode: setup.mode,
            handling: setup.handling,
            happenings: Vec::new(),
            keys: Default::default(),
            now: -setup.mode.countdown(),
            repeated: false,
            rng: Rng(!setup.start.seed),
            outbox: Default::default(),
            dig: Dig::default(),
            history: None,
        };
        for seat in 0..setup.players {
            play.collect(seat);
        }
        play.history = (setup.mode == Mode::Zen).then(|| History::new(&play.seats[0]));
        play
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    /// The countdown's number: 3, 2, 1, and then 0 for the rest of the game.
    pub fn count(&self) -> Millis {
        (599 - self.now.min(0)) / 600
    }

    pub fn well(&self) -> &dyn Well {
        &*self.seats[0].well
    }

    pub fn is_over(&self) -> bool {
        self.seats.iter().any(|seat| seat.well.is_over())
    }

    /// Over, and the last millisecond is closed: the rival can no longer make it a draw.
    pub fn is_finished(&self) -> bool {
        self.repeated && self.is_over()
    }

    /// The seat left standing in a game of two. `None` for a draw, or while it goes on.
    pub fn winner(&self) -> Option<usize> {
        self.seats
            .iter()
            .position(|seat| !seat.well.is_over())
            .filter(|_| self.is_over())
    }

    pub fn reached_goal(&self) -> bool {
        self.well().status().end == Some(End::Goal)
    }

    /// Garbage rows dug through so far.
    pub fn dug(&self) -> u64 {
        self.dig.cleared
    }

    /// A key goes down. Ids must rise from one press to the next.
    pub fn press(&mut self, seat: usize, action: Action, id: KeyId) {
        self.keys[seat].press(id, action, self.now, self.seats[seat].well.rules().down_key);
        if self.now >= 0 && !self.is_finished() {
            self.seats[seat].figures.count_press(action);
            self.apply(seat, action, |well| well.press(action));
        }
    }

    pub fn release(&mut self, id: KeyId) {
        for keys in &mut self.keys {
            keys.release(id);
        }
    }

    pub fn release_all(&mut self) {
        self.keys = Default::default();
    }

    /// One move with time standing still.
    pub fn make_move(&mut self, action: Action) {
        self.apply(0, action, |well| well.step(action));
    }

    fn apply(&mut self, seat: usize, action: Action, change: impl FnOnce(&mut dyn Well)) {
        match (&mut self.history, action) {
            (Some(history), Action::Undo | Action::Redo) => {
                history.travel(action, &mut self.seats[seat], self.now)
            }
            _ => change(&mut *self.seats[seat].well),
        }
        let pieces = self.seats[seat].figures.pieces;
        self.collect(seat);
        if self.seats[seat].figures.pieces != pieces {
            self.keys[seat].locked_by_key_at = Some(self.now);
        }
    }

    /// Runs the clock to `limit`: what falls or locks then has happened, and keys of that millisecond may follow.
    pub fn advance(&mut self, limit: Millis) {
        while self.step(limit) {}
    }

    /// The smallest part of `advance`. Returns false when there is nothing left to do before `limit`.
    pub fn step(&mut self, limit: Millis) -> bool {
        if self.now >= limit || self.is_finished() {
            return false;
        }
        if self.now < 0 {
            self.now = limit.min(0);
        } else if self.repeated {
            self.pass_time(limit);
        } else {
            for seat in 0..self.seats.len() {
                self.repeat_keys(seat);
            }
            self.repeated = true;
        }
        self.deliver();
        true
    }

    fn repeat_keys(&mut self, seat: usize) {
        let rules = self.seats[seat].well.rules();
        if let Some((action, to_the_wall)) = self.keys[seat].sideways_due(self.now, self.handling) {
            for _ in 0..if to_the_wall { rules.width } else { 1 } {
                self.apply(seat, action, |well| well.step(action));
            }
        }
        if rules.down_key == DownKey::SoftDrops {
            self.seats[seat].well.hold_soft_drop(
                self.keys[seat]
                    .holds_down()
                    .then_some(self.handling.soft_drop),
            );
            return;
        }
        for _ in 0..self.keys[seat].downs_due(self.now, self.handling) {
            if !self.keys[seat].holds_down() || self.seats[seat].well.is_over() {
                break;
            }
            self.apply(seat, Action::Down, |well| well.step(Action::Down));
        }
    }

    fn pass_time(&mut self, limit: Millis) {
        let mut next = if let Goal::Time(end) = self.mode.goal() {
            limit.min(end)
        } else {
            limit
        };
        for (seat, keys) in self.seats.iter().zip(&self.keys) {
            let deadline = seat.well.deadline().map(|wait| self.now + wait);
            let repeat = keys.next_repeat(self.now, self.handling, &*seat.well);
            next = [deadline, repeat]
                .into_iter()
                .flatten()
                .fold(next, Millis::min);
        }
        let time = next - std::mem::replace(&mut self.now, next);
        self.repeated = false;
        for seat in 0..self.seats.len() {
            self.seats[seat].well.advance(time);
            self.collect(seat);
        }
    }

    /// Takes a well's events, and lets the mode answer them.
    fn collect(&mut self, seat: usize) {
        let mut events = std::mem::take(self.seats[seat].well.events());
        let mut locked = false;
        for event in events.drain(..) {
            self.seats[seat].figures.count_event(&event);
            if let Event::Locked(lock) = &event {
                self.after_lock(seat, lock);
                locked = true;
            }
            self.happenings.push(Happening {
                seat,
                time: self.now,
                event,
            });
        }
        *self.seats[seat].well.events() = events;
        self.mode.referee(
            &mut *self.seats[seat].well,
            self.now,
            &mut self.dig,
            &mut self.rng,
        );
        if let Some(history) = self.history.as_mut().filter(|_| locked) {
            history.remember(&self.seats[seat]);
        }
    }

    fn after_lock(&mut self, seat: usize, lock: &Lock) {
        let rules = self.seats[seat].well.rules();
        if rules.down_key == DownKey::Steps {
            self.keys[seat].stop_down();
        }
        self.dig.count(lock);
        match rules.garbage {
            _ if self.seats.len() == 1 => {}
            Garbage::Strips(_) => self.outbox[seat].extend((0..lock.lines()).map(|_| 1)),
            Garbage::Rows if lock.sent > 0 => self.outbox[seat].push(lock.sent),
            _ => {}
        }
    }

    fn deliver(&mut self) {
        for (from, outbox) in self.outbox.iter_mut().enumerate() {
            for count in outbox.drain(..) {
                let rival = &mut self.seats[1 - from].well;
                let column = self.rng.pick(rival.rules().width as usize) as i32;
                rival.receive(Waiting { count, column });
            }
        }
    }
}

#[cfg(test)]
mod tests;
