//! A game that is running now: its clock, its bots and the keys that are down in it.
//! The game in play, the handling trial and the menu's pictures are each one of these.

use crate::bot::{Bot, NODES_PER_FRAME};
use crate::frame::View;
use crate::game::{Action, DownKey, Millis};
use crate::play::{Handling, KeyId, Play, SeatEvent, Session, Setup};
use crate::ui::Source;
use crate::words::Lang;

pub struct LiveGame {
    pub session: Session,
    bots: Vec<Bot>,
    held: Vec<(Source, KeyId)>,
    /// The game's time, which runs on after the end.
    pub clock: Millis,
    /// The locks, undos and redos whose effects may still be showing.
    recent: Vec<SeatEvent>,
}

impl LiveGame {
    pub fn new(session: Session) -> LiveGame {
        let bots = Bot::all_in(session.setup());
        LiveGame {
            clock: session.play().now(),
            session,
            bots,
            held: Vec::new(),
            recent: Vec::new(),
        }
    }

    pub fn play(&self) -> &Play {
        self.session.play()
    }

    pub fn setup(&self) -> &Setup {
        self.session.setup()
    }

    pub fn view(&self, lang: Lang) -> View<'_> {
        View {
            recent: &self.recent,
            now: self.clock,
            ..View::of(self.setup(), self.play(), lang)
        }
    }

    pub fn time_since_end(&self) -> Millis {
        self.clock - self.play().now()
    }

    pub fn is_held(&self, source: Source) -> bool {
        self.held.iter().any(|(held, _)| *held == source)
    }

    pub fn has_keys_down(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn press(&mut self, source: Source, seat: usize, action: Action) {
        if let Some(key) = self.session.press(seat, action) {
            self.held.push((source, key));
        }
    }

    pub fn release(&mut self, source: Source) {
        for (_, key) in self.held.extract_if(.., |(held, _)| *held == source) {
            self.session.release(key);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.session.release_all();
        for bot in &mut self.bots {
            bot.interrupt();
        }
    }

    pub fn give_up(&mut self, seat: usize) {
        self.session.settle();
        self.release_all();
        self.session.give_up(seat);
        self.clock = self.play().now();
    }

    /// Sends the piece to the ground by whatever keys the edition has.
    pub fn drop_piece(&mut self, seat: usize) {
        let pieces = self.play().pieces(seat);
        match self.setup().edition.rules().down_key {
            DownKey::SoftDrops => self.session.tap(seat, Action::HardDrop),
            DownKey::Hurries(_) => self.session.tap(seat, Action::Down),
            DownKey::Steps => {
                while self.play().pieces(seat) == pieces && !self.play().is_over() {
                    self.session.tap(seat, Action::Down);
                }
            }
        }
    }

    /// Gives every person this handling from now on.
    pub fn change_handling(&mut self, handling: Handling) {
        for seat in self.setup().people() {
            self.session.change_handling(seat, handling);
        }
    }

    /// Stops a millisecond short, so that this frame's keys have their effect within this frame.
    pub fn run_clock(&mut self, passed: Millis) {
        self.clock += passed;
        self.session.advance(self.clock - 1);
    }

    /// Lets the bots play, and runs the frame's last millisecond.
    pub fn finish_frame(&mut self) {
        for bot in &mut self.bots {
            bot.drive(&mut self.session, NODES_PER_FRAME);
        }
        self.session.advance(self.clock);
    }

    /// Gives effects to what has happened in a well that is played elsewhere, as of now.
    pub fn show_too(&mut self, events: Vec<SeatEvent>) {
        let locks = events
            .into_iter()
            .filter(|timed| timed.event.changes_the_stack());
        self.recent.extend(locks.map(|timed| SeatEvent {
            time: self.clock,
            ..timed
        }));
    }

    /// What has happened since this was last asked.
    pub fn take_events(&mut self) -> Vec<SeatEvent> {
        self.session.settle();
        let events = self.session.take_events();
        self.recent
            .retain(|timed| self.clock - timed.time < View::EFFECTS);
        self.recent.extend(
            events
                .iter()
                .filter(|timed| timed.event.changes_the_stack()),
        );
        events
    }
}
