//! The coach's move for the falling piece.

use crate::block::Block;

use crate::coach::Advice;
use crate::game::{Event, Well};
use crate::play::{Help, SeatEvent, Session};

#[derive(Default)]
pub struct Hint {
    advice: Option<Advice>,
    /// The well as the falling piece appeared, which is how the review will see it.
    appeared: Option<Box<dyn Well>>,
    /// Every piece gets one.
    pub is_constant: bool,
}

impl Hint {
    pub fn block(&self) -> Option<Block> {
        Some(self.advice.as_ref()?.placement()?.block)
    }

    /// The well has been replaced.
    pub fn forget(&mut self) {
        self.advice = None;
        self.appeared = None;
    }

    pub fn toggle(&mut self, session: &mut Session) {
        if self.advice.take().is_some() {
            self.is_constant = false;
        } else {
            self.start(session);
        }
    }

    fn start(&mut self, session: &mut Session) {
        let play = session.play();
        let well = self.appeared.as_deref().unwrap_or(play.well());
        let has_held = well.status().can_hold && !play.well().status().can_hold;
        let advice = match has_held {
            true => Advice::after_hold(well, play.mode),
            false => Advice::new(well, play.mode),
        };
        self.advice = Some(advice.for_pace(Some(play.seats[0].rates().pps)));
        session.note_help(Help::Hint);
    }

    /// Forgets a hint whose piece has gone.
    pub fn update(&mut self, events: &[SeatEvent], session: &mut Session) {
        let well = session.play().well();
        let mut events = events
            .iter()
            .filter(|timed| timed.seat == 0)
            .map(|timed| timed.event);
        if self.appeared.is_none() || events.clone().any(|event| event.changes_the_stack()) {
            self.appeared = Some(well.duplicate());
            self.advice = None;
        }
        let is_for_this_piece = self
            .block()
            .is_some_and(|block| block.kind == well.block().kind);
        if events.any(|event| event == Event::Held) && !is_for_this_piece {
            self.advice = None;
        }
        if self.is_constant && self.advice.is_none() && !session.play().is_over() {
            self.start(session);
        }
    }
}
