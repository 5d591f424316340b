//! One or two wells, their clock and their keys. Inputs go in and events come out; the window, the terminal,
//! replays, the bot and `sim` all drive this.
//!
//! Within one millisecond come falls and locks, then releases, then presses, then repeats.

mod attacks;
mod clock;
mod dig;
mod figures;
pub mod finesse;
mod fire;
mod goal;
mod handicap;
mod history;
mod imitation;
mod keys;
mod mode;
mod playback;
mod rank;
mod recording;
mod replay;
mod run;
mod session;
mod setup;
mod style;
mod timeline;

pub use attacks::Attack;
pub use figures::Figures;
pub use fire::Fire;
pub use goal::Target;
pub use imitation::Imitation;
pub use keys::{Handling, KeyId};
pub use mode::{Mode, Ranking};
pub use playback::Playback;
pub use rank::{Rank, Rates};
pub use recording::{PlayedPiece, Recording};
pub use replay::{Arrival, Forfeit, HandlingChange, Help, Mark, Replay, Stroke};
pub use run::{Racer, Run, RunStats, Step};
pub use session::Session;
pub use setup::{Driver, Player, Setup};
pub use style::{AttackSource, Ratio, Style};
pub use timeline::Timeline;

use crate::game::{Action, DownKey, End, Event, Lock, Millis, Rng, Well};
use crate::position::{Placement, garbage_rows};
use dig::Dig;
use fire::Barrage;
use handicap::Handicap;
use history::History;
use keys::HeldKeys;
use std::rc::Rc;

/// Each number of a countdown shows for this long.
pub const COUNT: Millis = 600;

/// One player's well and what they have done in it.
#[derive(Clone)]
pub struct Seat {
    pub well: Box<dyn Well>,
    pub figures: Figures,
}

/// An event, with whose it was and when.
#[derive(Clone, Copy, Debug)]
pub struct SeatEvent {
    pub seat: usize,
    pub time: Millis,
    pub event: Event,
}

/// One thing that the first player's `Game` was asked to do, and what came of it.
#[derive(Clone)]
pub struct Call {
    /// `None` if only time passed.
    pub key: Option<Action>,
    pub before: Box<dyn Well>,
    pub after: Box<dyn Well>,
    pub events: Vec<Event>,
}

#[derive(Clone)]
pub struct Play {
    pub seats: Vec<Seat>,
    pub mode: Mode,
    /// What has happened since the caller last emptied this.
    pub events: Vec<SeatEvent>,
    /// The same for the calls, but only while somebody is looking inside.
    pub calls: Option<Vec<Call>>,
    keys: Vec<HeldKeys>,
    /// From the first piece; negative during a countdown.
    now: Millis,
    /// The repeats of this millisecond are done, which closes it.
    is_closed: bool,
    /// Garbage holes and strips are drawn apart from the pieces.
    rng: Rng,
    /// Attacks on their way. They arrive between the phases of a millisecond, so neither seat goes first.
    outbox: [Vec<Attack>; 2],
    handicaps: Vec<Handicap>,
    is_remote: bool,
    /// The setup's, and how many of them have arrived.
    later_attacks: Rc<[Arrival]>,
    arrived: usize,
    barrage: Option<Barrage>,
    dig: Dig,
    history: Option<History>,
}

impl Play {
    pub fn new(setup: &Setup) -> Play {
        let seat = Seat {
            well: setup.edition.new_well(&setup.start, setup.mode.levels),
            figures: Figures::default(),
        };
        let mut play = Play {
            seats: vec![seat; setup.players.len()],
            mode: setup.mode,
            events: Vec::new(),
            calls: None,
            keys: setup
                .players
                .iter()
                .map(|player| HeldKeys::new(player.handling))
                .collect(),
            now: -setup.mode.countdown,
            is_closed: false,
            rng: Rng(!setup.start.seed),
            outbox: Default::default(),
            handicaps: setup
                .players
                .iter()
                .map(|player| Handicap::of(player.handicap))
                .collect(),
            is_remote: setup.is_remote,
            later_attacks: setup.later_attacks.clone(),
            arrived: 0,
            barrage: setup
                .mode
                .fire
                .map(|fire| Barrage::new(fire, setup.start.seed)),
            dig: Dig::default(),
            history: None,
        };
        for seat in 0..play.seats.len() {
            // A friend's drags come as keys, and nothing tells them from real ones.
            play.seats[seat].figures.steering.is_dragged =
                setup.players[seat].driver == Driver::Friend;
            play.collect(seat);
        }
        play.deliver_attacks();
        if setup.mode.has_undo {
            play.history = Some(History::new(&play.seats[0]));
        }
        play
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    /// The countdown's number: 3, 2, 1, and then 0 for the rest of the game.
    pub fn countdown(&self) -> Millis {
        (COUNT - 1 - self.now.min(0)) / COUNT
    }

    /// The first player's well.
    pub fn well(&self) -> &dyn Well {
        &*self.seats[0].well
    }

    pub fn pieces(&self, seat: usize) -> u64 {
        self.seats[seat].figures.pieces
    }

    pub fn has_pieces(&self) -> bool {
        self.seats.iter().any(|seat| seat.figures.pieces > 0)
    }

    pub fn is_over(&self) -> bool {
        self.seats.iter().any(|seat| seat.well.is_over())
    }

    /// Over, and the last millisecond is closed: the rival can no longer make it a draw.
    pub fn is_finished(&self) -> bool {
        self.is_closed && self.is_over()
    }

    /// The seat left standing in a game of two. `None` for a draw, or while it goes on.
    pub fn winner(&self) -> Option<usize> {
        let standing = self.seats.iter().position(|seat| !seat.well.is_over());
        standing.filter(|_| self.is_over())
    }

    pub fn reached_goal(&self) -> bool {
        self.well().status().end == Some(End::Goal)
    }

    /// The rows cleared, or in a dig the garbage rows among them.
    pub fn rows_towards_goal(&self) -> u64 {
        match self.mode.goal.target {
            Target::Garbage(_) => self.dig.cleared,
            _ => self.well().status().lines,
        }
    }

    /// Whether a piece has been taken back, and could be redone.
    pub fn can_redo(&self) -> bool {
        self.history.as_ref().is_some_and(History::has_future)
    }

    fn note_dragging(&mut self, setup: &Setup) {
        for seat in setup.people() {
            self.seats[seat].figures.steering.is_dragged = true;
        }
    }

    pub fn handling(&self, seat: usize) -> Handling {
        self.keys[seat].handling
    }

    pub fn change_handling(&mut self, change: &HandlingChange) {
        for (seat, keys) in self.keys.iter_mut().enumerate() {
            if change.seat.is_none_or(|only| only == seat) {
                keys.handling = change.handling;
            }
        }
    }

    /// A key goes down. Ids must rise from one press to the next.
    pub fn press(&mut self, seat: usize, action: Action, id: KeyId) {
        let down_key = self.seats[seat].well.rules().down_key;
        self.keys[seat].press(id, action, self.now, down_key);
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
        for keys in &mut self.keys {
            keys.release_all();
        }
    }

    /// One move with time standing still.
    pub fn make_move(&mut self, seat: usize, action: Action) {
        self.apply(seat, action, |well| well.step(action));
    }

    /// Makes a seat a picture of a game that is played apart, unless that game is over. The first sets the time.
    pub fn show(&mut self, seat: usize, alone: &Play) {
        if !alone.is_over() {
            self.seats[seat] = alone.seats[0].clone();
        }
        if seat == 0 {
            self.now = alone.now;
        }
    }

    /// Locks the first player's piece at once, where a placement says.
    pub fn place(&mut self, placement: &Placement) {
        self.seats[0].well.place(placement.last_move());
        self.collect(0);
    }

    /// A `sim` line's moves, which come after any countdown.
    pub fn make_moves(&mut self, moves: &[Action]) {
        for &action in moves {
            self.advance(0);
            self.make_move(0, action);
            self.events.clear();
        }
    }

    fn apply(&mut self, seat: usize, action: Action, change: impl FnOnce(&mut dyn Well)) {
        match (&mut self.history, action) {
            (Some(history), Action::Undo | Action::Redo) => {
                history.travel(action, &mut self.seats[seat], self.now)
            }
            _ => self.call(seat, Some(action), change),
        }
        let pieces = self.pieces(seat);
        self.collect(seat);
        if self.pieces(seat) != pieces {
            self.keys[seat].locked_by_key_at = Some(self.now);
        }
    }

    fn call(&mut self, seat: usize, key: Option<Action>, change: impl FnOnce(&mut dyn Well)) {
        let well = &mut self.seats[seat].well;
        let (0, Some(calls)) = (seat, &mut self.calls) else {
            return change(&mut **well);
        };
        let before = well.clone();
        change(&mut **well);
        let events = well.events().clone();
        calls.push(Call {
            key,
            before,
            after: well.clone(),
            events,
        });
    }

    /// Takes a well's events, and lets the mode answer them.
    fn collect(&mut self, seat: usize) {
        let mut has_locked = false;
        for event in std::mem::take(self.seats[seat].well.events()) {
            self.seats[seat].figures.count_event(&event);
            if matches!(event, Event::Locked(_) | Event::Held) {
                self.keys[seat].new_piece_at = Some(self.now);
            }
            if let Event::Locked(lock) = &event {
                self.after_lock(seat, lock);
                has_locked = true;
            }
            self.events.push(SeatEvent {
                seat,
                time: self.now,
                event,
            });
        }
        self.apply_mode(seat);
        if has_locked && let Some(history) = &mut self.history {
            history.remember(&self.seats[seat]);
        }
    }

    fn apply_mode(&mut self, seat: usize) {
        let end = self
            .mode
            .goal
            .judge(&self.seats[seat], self.now, self.dig.cleared);
        let well = &mut *self.seats[seat].well;
        if let Some(end) = end {
            well.finish(end);
        } else if well.is_over() {
            if self.mode.wipes_when_full {
                well.wipe();
            }
        } else if let Target::Garbage(rows) = self.mode.goal.target {
            self.dig.refill(rows, well, &mut self.rng);
        }
    }

    fn after_lock(&mut self, seat: usize, lock: &Lock) {
        let rules = self.seats[seat].well.rules();
        if rules.down_key == DownKey::Steps {
            self.keys[seat].stop_down();
        }
        self.dig.count(lock);
        if self.mode.is_a_fight {
            let Seat { well, figures } = &mut self.seats[seat];
            let height = (rules.height - well.top()) as u32;
            figures.count_fight(lock, garbage_rows(&**well).count_ones(), height);
        }
        self.send_attacks(seat, lock);
    }
}

#[cfg(test)]
mod tests;
