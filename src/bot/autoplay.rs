//! The bot playing with no window, on a clock that waits for nobody.

use super::{NODES_A_FRAME, Pilot, Strength};
use crate::editions::Edition;
use crate::game::Millis;
use crate::play::{Mode, Session, Setup};

const FRAME: Millis = 16;

/// Plays one well at full strength until it has placed so many pieces or lost. `after_piece` hears each count.
pub fn autoplay(
    edition: Edition,
    seed: u64,
    pieces: u64,
    mut after_piece: impl FnMut(u64),
) -> Session {
    let mode = if edition.rules().has_attack() {
        Mode::Steady
    } else {
        Mode::Endless
    };
    let mut session = Session::new(Setup {
        mode,
        ..Setup::plain(edition, seed)
    });
    let mut pilot = Pilot::new(0, Strength::level(5), seed);
    let mut placed = 0;
    session.mark_assisted();
    while placed < pieces && !session.play().is_over() {
        pilot.drive(&mut session, NODES_A_FRAME);
        session.advance(session.play().now() + FRAME);
        session.take_happenings();
        if session.play().seats[0].figures.pieces > placed {
            placed = session.play().seats[0].figures.pieces;
            after_piece(placed);
        }
    }
    session.release_all();
    session.settle();
    session
}
