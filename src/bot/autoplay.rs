//! Bots playing with no window, on a clock that waits for nobody.

use super::{Bot, NODES_PER_FRAME};
use crate::game::Millis;
use crate::play::{Help, Session, Setup};

const FRAME: Millis = 16;

/// Plays until the game is over, or the first seat has placed so many pieces. `after_piece` hears each count.
pub fn autoplay(setup: Setup, pieces: u64, mut after_piece: impl FnMut(u64)) -> Session {
    let mut bots = Bot::all_in(&setup);
    let mut session = Session::new(setup);
    session.note_help(Help::Bot);
    let mut placed = 0;
    while placed < pieces && !session.play().is_over() {
        for bot in &mut bots {
            bot.drive(&mut session, NODES_PER_FRAME);
        }
        session.advance(session.play().now() + FRAME);
        session.take_events();
        if session.play().pieces(0) > placed {
            placed = session.play().pieces(0);
            after_piece(placed);
        }
    }
    session.release_all();
    session.settle();
    session
}
