//! The bot's move for the falling piece.

use crate::block::Block;
use crate::bot::{Aim, NODES_A_FRAME, Planner};
use crate::game::{Event, Millis};
use crate::play::{Help, SeatEvent, Session};

const NODES: usize = 20_000;
/// It must be a move that quick hands can make.
const KEY_GAP: Millis = 80;

#[derive(Default)]
pub struct Hint {
    planner: Option<Planner>,
    /// Every piece gets one.
    pub is_constant: bool,
}

impl Hint {
    pub fn block(&self) -> Option<Block> {
        let planner = self.planner.as_ref().filter(|planner| planner.is_done())?;
        planner.choice().map(|placement| placement.block)
    }

    pub fn toggle(&mut self, session: &mut Session) {
        if self.planner.take().is_some() {
            self.is_constant = false;
        } else {
            self.start(session);
        }
    }

    fn start(&mut self, session: &mut Session) {
        let well = session.play().well();
        self.planner = Some(Planner::new(
            well,
            Aim::of(well, session.play().mode),
            NODES,
            KEY_GAP,
        ));
        session.note_help(Help::Hint);
    }

    /// Forgets a hint whose piece has gone, and thinks for one frame.
    pub fn update(&mut self, events: &[SeatEvent], session: &mut Session) {
        if events
            .iter()
            .any(|timed| timed.seat == 0 && !matches!(timed.event, Event::Moved(_)))
        {
            self.planner = None;
        }
        if self.is_constant && self.planner.is_none() && !session.play().is_over() {
            self.start(session);
        }
        if let Some(planner) = &mut self.planner {
            planner.think(NODES_A_FRAME);
        }
    }
}
