//! Undo and redo, a piece at a time.

use super::Seat;
use crate::game::{Action, Event, Millis};
use std::rc::Rc;

/// Some ten hours of quick play. Undo cannot pass a multiple of this, which bounds what a long file can make us hold.
const MAX_PIECES: u64 = 100_000;

#[derive(Clone)]
pub(super) struct History {
    past: Stack,
    /// The position as the falling piece appeared.
    present: Rc<Seat>,
    future: Stack,
}

impl History {
    pub fn new(seat: &Seat) -> History {
        History {
            past: Stack::default(),
            present: Rc::new(seat.clone()),
            future: Stack::default(),
        }
    }

    pub fn remember(&mut self, seat: &Seat) {
        self.past
            .push(std::mem::replace(&mut self.present, Rc::new(seat.clone())));
        self.future = Stack::default();
        if seat.figures.pieces.is_multiple_of(MAX_PIECES) {
            self.past = Stack::default();
        }
    }

    pub fn has_past(&self) -> bool {
        self.past.0.is_some()
    }

    pub fn has_future(&self) -> bool {
        self.future.0.is_some()
    }

    /// With nothing left to undo, the first piece and the hold still go back to how they began.
    pub fn travel(&mut self, action: Action, seat: &mut Seat, now: Millis) {
        if action == Action::Undo {
            if let Some(earlier) = self.past.pop() {
                self.future
                    .push(std::mem::replace(&mut self.present, earlier));
            }
        } else {
            let Some(later) = self.future.pop() else {
                return;
            };
            self.past.push(std::mem::replace(&mut self.present, later));
        }
        let is_dragged = seat.figures.steering.is_dragged;
        *seat = Seat::clone(&self.present);
        seat.figures.steering.is_dragged = is_dragged;
        seat.well.resume_at(now);
        seat.well.events().push(Event::Rewound);
    }
}

/// A stack whose copies share their contents, so that a replay's snapshots stay small however long the history is.
#[derive(Clone, Default)]
struct Stack(Option<Rc<(Rc<Seat>, Stack)>>);

impl Stack {
    fn push(&mut self, position: Rc<Seat>) {
        self.0 = Some(Rc::new((position, Stack(self.0.take()))));
    }

    fn pop(&mut self) -> Option<Rc<Seat>> {
        let (position, rest) = Rc::unwrap_or_clone(self.0.take()?);
        *self = rest;
        Some(position)
    }
}

impl Drop for Stack {
    /// A loop, because dropping a long chain link by link would overflow the call stack.
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some((_, mut rest)) = next.and_then(Rc::into_inner) {
            next = rest.0.take();
        }
    }
}
