//! The bot playing with no window, on a clock that waits for nobody.

use super::{Bot, NODES_PER_FRAME, STRONGEST};
use crate::editions::Edition;
use crate::game::Millis;
use crate::play::{Driver, Help, Mode, Session, Setup};

const FRAME: Millis = 16;

/// Plays one well at full strength until it has placed so many pieces or lost. `after_piece` hears each count.
pub fn autoplay(
    edition: Edition,
    seed: u64,
    pieces: u64,
    mut after_piece: impl FnMut(u64),
) -> Session {
    let mut setup = Setup::named(edition, Some(Mode::STEADY), seed);
    setup.players.truncate(1);
    setup.players[0].driver = Driver::Bot(STRONGEST);
    let mut session = Session::new(setup);
    session.note_help(Help::Bot);
    let mut bot = Bot::new(0, STRONGEST, seed);
    let mut placed = 0;
    while placed < pieces && !session.play().is_over() {
        bot.drive(&mut session, NODES_PER_FRAME);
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
