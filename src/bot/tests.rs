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
        let session = autoplay(Setup::of_bot(edition, STRONGEST, 11), pieces, |_| {});
        let played_back = session.replay().outcome();
        assert!(!played_back.is_over(), "{edition:?}");
        assert!(played_back.seats[0].figures.pieces == pieces, "{edition:?}");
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

#[test]
#[ignore = "long"]
fn each_rank_has_its_figures_and_beats_the_one_three_below() {
    use crate::game::RuleSet;
    use crate::play::Rank;
    const ROUNDS: u64 = 40;
    let round = |ranks, seed| {
        autoplay(
            Setup::of_ranks(ranks, RuleSet::LEAGUE, seed),
            u64::MAX,
            |_| {},
        )
    };
    let mut all_wins = 0;
    for rank in Rank::all().into_iter().step_by(4) {
        let real = rank.rates();
        let mut shares = [0.0; 3];
        let mut wins = 0;
        for seed in 900..900 + ROUNDS {
            for seat in &round([rank; 2], seed).play().seats {
                let rates = seat.rates();
                shares[0] += rates.pps / real.pps;
                shares[1] += rates.apm / real.apm;
                shares[2] += rates.vs / real.vs;
            }
            wins += u64::from(round([rank, rank.stepped(-3)], seed).play().winner() == Some(0));
        }
        let shares = shares.map(|sum| sum / (2 * ROUNDS) as f64);
        assert!(
            shares.iter().all(|share| (0.85..=1.15).contains(share)),
            "{}: {shares:?}",
            rank.name()
        );
        if rank != Rank::LOWEST {
            assert!(2 * wins > ROUNDS, "{}: {wins}", rank.name());
            all_wins += wins;
        }
    }
    assert!(10 * all_wins >= 7 * 4 * ROUNDS, "{all_wins}");
}

fn imitating_a_dt_cannon(seed: u64) -> Setup {
    use crate::play::{Driver, Imitation, Player, Rank};
    let dt_cannon = &crate::openers::OPENERS[3];
    let columns = dt_cannon.stages[0].stack.0.map(|column| column as u8);
    let imitation = Imitation {
        strength: "S".parse::<Rank>().unwrap(),
        pieces_a_minute: 150,
        openers: [Some(columns), None, None],
    };
    let mut setup = Setup::of_bot(Edition::Modern, 1, seed);
    setup.players[0] = Player::like_a_person(Driver::Imitation(imitation));
    setup
}

fn has_a_dt_cannon(session: &Session) -> bool {
    let timeline = crate::play::Timeline::new(session.replay().clone());
    crate::coach::Review::new(&timeline, 0).opener() == Some(3)
}

#[test]
fn an_imitation_goes_on_with_its_opener_after_a_reload() {
    let mut built = 0;
    for seed in 0..10 {
        let before = autoplay(imitating_a_dt_cannon(seed), 2, |_| {});
        let mut session = Session::resume(before.replay());
        let mut bot = Bot::all_in(session.setup()).remove(0);
        while session.play().pieces(0) < 14 {
            bot.drive(&mut session, NODES_PER_FRAME);
            session.advance(session.play().now() + 16);
        }
        session.settle();
        built += u32::from(has_a_dt_cannon(&session));
    }
    assert!(built >= 7, "{built}");
}

#[test]
fn an_imitation_keeps_its_pace_and_builds_its_opener() {
    let mut built = 0;
    for seed in 0..10 {
        let session = autoplay(imitating_a_dt_cannon(seed), 60, |_| {});
        let pace = session.play().seats[0].rates().pps;
        assert!((2.2..2.8).contains(&pace), "{pace}");
        built += u32::from(has_a_dt_cannon(&session));
    }
    assert!(built >= 7, "{built}");
}

#[test]
fn a_search_with_no_likely_move_does_not_top_out() {
    use crate::block::Kind;
    use crate::position::{Board, Conditions, Played, Position, Spot};
    struct Fussy;
    impl search::Judge for Fussy {
        fn look_ahead(&mut self, _: usize, _: &[Kind], _: &Conditions) {}
        fn is_likely(&self, _: &Position, _: Spot) -> bool {
            false
        }
        fn earned(&self, _: Spot, _: &Played, _: &Position) -> i32 {
            0
        }
        fn value(&self, position: &Position, _: &Conditions) -> i32 {
            -Board::height(&position.board)
        }
    }
    let session = Session::new(Setup::plain(Edition::Modern, 0));
    let conditions = Conditions::of(session.play().well());
    let (position, queue) = Position::of(session.play().well());
    let mut spots = Vec::new();
    position.find_spots(queue[0], &conditions, &mut spots);
    let search = search::Search::new(Fussy, conditions, position, &queue, &spots, 500).finished();
    assert!(!search.tops_out);
    assert_eq!(search.line().len(), queue.len());
}

#[test]
fn a_move_with_many_good_lines_wins_the_vote() {
    use crate::block::Kind;
    use crate::position::{Conditions, Played, Position, Spot};
    /// After a first piece at the left wall, only one move scores. After one at the right wall, many score a little less.
    struct Judge(Option<i32>, usize);
    impl search::Judge for Judge {
        fn look_ahead(&mut self, depth: usize, _: &[Kind], _: &Conditions) {
            self.1 = depth;
        }
        fn is_likely(&self, _: &Position, _: Spot) -> bool {
            true
        }
        fn earned(&self, _: Spot, _: &Played, _: &Position) -> i32 {
            0
        }
        fn value(&self, position: &Position, _: &Conditions) -> i32 {
            match position.board.0 {
                _ if self.1 == 0 => 0,
                [15, 15, ..] => 1000,
                [0, .., 3 | 15] => 990,
                _ => 0,
            }
        }
        fn doubt(&self) -> Option<i32> {
            self.0
        }
    }
    let mut setup = Setup::plain(Edition::Modern, 0);
    setup.start.pieces = [Kind::O.into(); 7].into();
    let session = Session::new(setup);
    let conditions = Conditions::of(session.play().well());
    let (position, queue) = Position::of(session.play().well());
    let mut spots = Vec::new();
    position.find_spots(queue[0], &conditions, &mut spots);
    spots.retain(|spot| spot.x == 0 || spot.x == 8);
    for (doubt, column) in [(None, 0), (Some(100), 8)] {
        let judge = Judge(doubt, 0);
        let search = search::Search::new(judge, conditions, position, &queue[..2], &spots, 5000);
        let search = search.finished();
        assert_eq!(spots[search.best().unwrap()].x, column);
        assert_eq!(spots[search.ranking()[0]].x, column);
    }
}
