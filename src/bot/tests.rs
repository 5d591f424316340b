//! Quick checks of the bot. `tools/benches/bot.py` measures its strength.

use super::*;
use crate::editions::Edition;
use crate::play::{Mode, Session, Setup};

#[test]
fn it_survives_every_edition_by_pressing_keys() {
    for edition in Edition::ALL {
        let pieces = if edition == Edition::Modern {
            150
        } else {
            1000
        };
        let session = autoplay(edition, 11, pieces, |_| {});
        let played_back = session.replay().outcome();
        assert!(
            !played_back.is_over() && played_back.seats[0].figures.pieces == pieces,
            "{edition:?}"
        );
        assert!(edition != Edition::Modern || played_back.well().status().attack > 100);
    }
}

#[test]
fn it_sees_nothing_beyond_the_previews() {
    let first_choice = |seed: u64| {
        let mut setup = Setup::plain(Edition::Modern, seed);
        setup.start.pieces = crate::block::Kind::ALL[..6]
            .iter()
            .map(|&kind| kind.into())
            .collect();
        let mut planner = Planner::new(Session::new(setup).play().well(), Aim::Attack, 5000, 16);
        while !planner.think(100) {}
        (planner.choice(), planner.value())
    };
    assert!((1..8).all(|seed| first_choice(seed) == first_choice(0)));
}

/// How many of three games the stronger bot wins.
fn wins(edition: Edition, strengths: [u8; 2]) -> usize {
    let is_won = |&seed: &u64| {
        let mut session = Session::new(Setup::named(edition, Some(Mode::VERSUS), seed));
        let mut bots = [0, 1].map(|seat| Bot::new(seat, strengths[seat], seed));
        while !session.play().is_over() && session.play().now() < 3_600_000 {
            for bot in bots.iter_mut() {
                bot.drive(&mut session, NODES_PER_FRAME);
            }
            session.advance(session.play().now() + 16);
        }
        session.play().winner() == Some(1)
    };
    (0..3).filter(is_won).count()
}

#[test]
#[ignore = "long"]
fn each_strength_beats_the_one_below() {
    for edition in [Edition::Modern, Edition::Duel] {
        let wins = [1, 2, 3, 4].map(|weaker| wins(edition, [weaker, weaker + 1]));
        assert!(wins.iter().all(|&wins| wins >= 2), "{edition:?}: {wins:?}");
    }
}
