//! The coach against games whose mistakes are known. Add `-- --nocapture` to see the figures.

mod planted;
pub mod planting;
mod reasons;
mod truth;

use super::*;
use crate::position::{Placement, keys};
use planting::{place, started};

use crate::bot::{Aim, Bot, NODES_PER_FRAME, Planner};
use crate::editions::Edition;
use crate::formats::sim;
use crate::game::{Action, Rng, Well};
use crate::play::{Driver, Session, Setup, Timeline};
use crate::words::Lang;
use serde_json::{Value, json};

fn finished(mut review: Review) -> Review {
    while review.judge_next().is_some() {}
    review
}

fn reviewed(session: &Session) -> Review {
    finished(Review::new(&Timeline::new(session.replay().so_far()), 0))
}

/// A `modern` game with its keys this far apart.
fn game(mut line: Value, keys: &str, gap: i64) -> Review {
    let keys: Vec<_> = (0..)
        .zip(keys.chars())
        .filter(|&(_, letter)| letter != ' ')
        .map(|(i, letter)| (i * gap, letter, i * gap))
        .collect();
    line["edition"] = "modern".into();
    line["until"] = (keys.last().unwrap().0 + 1).into();
    line["keys"] = json!(keys);
    finished(Review::new(
        &Timeline::new(sim::read_line(&line.to_string()).unwrap().replay),
        0,
    ))
}

#[test]
fn waiting_garbage_counts_towards_the_end() {
    let board = ["#########."; 14];
    let review = game(
        json!({"board": board, "pieces": "I O O", "garbage": [[7, 0]]}),
        "H",
        0,
    );
    assert_eq!(
        (review.verdicts[0].reason, review.loss().unwrap().piece),
        (Reason::EndsGame, Some(0))
    );
    let better = better_line(
        &*review.turns[0].before,
        review.mode,
        review.verdicts[0].better[0].placement,
    );
    assert!(better[1].well.status().lines > 0);
    assert!(!better[1].well.is_over());
}

#[test]
fn a_cost_is_shown_within_its_grade() {
    for cost in (0..=2000).map(|hundredths| hundredths as f32 / 100.0) {
        let shown = format!("{:.1}", grade::in_tenths(cost)).parse().unwrap();
        for mode in [Mode::ZEN, Mode::VERSUS] {
            assert!(Grade::of(shown, mode) == Grade::of(cost, mode), "{cost}");
        }
        assert!((0.0..0.095).contains(&(cost - shown)), "{cost}");
    }
}

#[test]
fn a_match_s_accuracy_counts_from_the_first_garbage() {
    let setup = Setup::named(Edition::Modern, Some(Mode::VERSUS), 3);
    let mut review = finished(Review::new(&played_by_bots(setup, 4, 40), 0));
    let has_garbage = |&piece: &usize| {
        review.turns[piece].before.waiting_count() > 0 || review.risen(piece - 1) > 0
    };
    let first = (1..review.turns.len()).find(has_garbage).unwrap();
    for (piece, verdict) in review.verdicts.iter_mut().enumerate() {
        verdict.cost = if piece < first { 3.0 } else { 1.0 };
    }
    assert_eq!(review.accuracy(), Some(50.0));
    review.verdicts.truncate(first);
    assert_eq!(review.accuracy(), Some(25.0));
}

#[test]
fn undone_pieces_are_not_graded() {
    for (keys, kinds) in [
        ("LLLH H U RRRH", "IO"),
        ("LLLH H H UU", "I"),
        ("LLLH H UU YY H", "IOT"),
        ("H U", ""),
    ] {
        let review = game(json!({"mode": "zen", "pieces": "I O T"}), keys, 0);
        assert_eq!(
            review
                .turns
                .iter()
                .map(|turn| turn.lock.block.kind.letter())
                .collect::<String>(),
            kinds
        );
    }
    let review = game(
        json!({"mode": "zen", "pieces": "I O T"}),
        "LLLH H U RRRH",
        0,
    );
    assert!(review.turns[1].lock.block.cells().all(|(_, col)| col >= 7));
}

#[test]
fn finesse_and_hesitation_are_named_only_where_the_keys_are_real() {
    let line = json!({"mode": "zen", "pieces": "O I O O"});
    let keys = "LLLLH H RRH                  RH";
    let review = game(line.clone(), keys, 100);
    let summary = review.summary();
    assert_eq!(
        (summary.finesse_faults, summary.hesitations),
        (vec![0], vec![3])
    );
    assert_eq!(
        finesse::spell(review.better_keys(0).unwrap(), Lang::En),
        "hold ←, drop"
    );
    let summary = game(line, keys, 1).summary();
    assert!(summary.finesse_faults.is_empty());
    assert!(summary.hesitations.is_empty());
}

#[test]
fn a_slip_is_blamed_once() {
    let [mut once, mut again] = [0; 2];
    for seed in 0..20 {
        let (review, planted) = planted::one_hole(seed);
        once += usize::from(review.verdicts[planted].grade >= Grade::Mistake);
        again += review.verdicts[planted + 1..planted + 7]
            .iter()
            .filter(|verdict| verdict.grade >= Grade::Mistake)
            .count();
    }
    assert!(once >= 12, "{once} {again}");
    assert!(again <= 2, "{once} {again}");
}

fn played_by_bots(mut setup: Setup, strength: u8, pieces: u64) -> Timeline {
    setup
        .players
        .iter_mut()
        .for_each(|player| player.driver = Driver::Bot(strength));
    let mut bots: Vec<Bot> = (0..setup.players.len())
        .map(|seat| Bot::new(seat, strength, seat as u64 + setup.start.seed))
        .collect();
    let mut session = Session::new(setup);
    while session.play().pieces(0) < pieces && !session.play().is_over() {
        bots.iter_mut()
            .for_each(|bot| bot.drive(&mut session, NODES_PER_FRAME));
        session.advance(session.play().now() + 16);
    }
    session.release_all();
    session.settle();
    Timeline::new(session.replay().so_far())
}

#[test]
#[ignore = "long"]
fn accuracy_orders_the_five_strengths() {
    let accuracy = |mode, strength| {
        let of_game = |seed| {
            let game = played_by_bots(
                Setup::named(Edition::Modern, Some(mode), seed),
                strength,
                100,
            );
            finished(Review::new(&game, 0)).accuracy().unwrap()
        };
        (0..8).map(of_game).sum::<f64>() / 8.0
    };
    // The first two never play for attack, so they are told apart in a race.
    let racing = [1, 2].map(|strength| accuracy(Mode::SPRINT, strength));
    let attacking = [2, 3, 4, 5].map(|strength| accuracy(Mode::STEADY, strength));
    println!("strengths: {racing:.1?} {attacking:.1?}");
    assert!(racing[0] < racing[1] && attacking.is_sorted_by(|a, b| a < b));
}

#[test]
fn either_side_of_a_match_can_be_reviewed() {
    for edition in [Edition::Modern, Edition::Duel] {
        let game = played_by_bots(Setup::named(edition, Some(Mode::VERSUS), 3), 2, 60);
        for seat in 0..2 {
            let review = finished(Review::new(&game, seat));
            assert_eq!(review.verdicts.len() as u64, game.outcome.pieces(seat));
            let lines: u32 = review.turns.iter().map(|turn| turn.lock.lines()).sum();
            assert_eq!(
                u64::from(lines),
                game.outcome.seats[seat].well.status().lines
            );
            assert!(
                (50.0..100.0).contains(&review.accuracy().unwrap()),
                "{edition:?} {}",
                review.accuracy().unwrap()
            );
        }
    }
}

#[test]
fn digging_takes_fewer_pieces_than_clean_stacking() {
    let pieces = |aim, seed| {
        let mut session = started(Edition::Modern, Mode::DIG, seed);
        while !session.play().is_over() {
            let choice = Planner::new(session.play().well(), aim, 5000, 0)
                .finished()
                .choice();
            place(&mut session, choice.unwrap());
        }
        session.play().pieces(0)
    };
    let [dig, clean] =
        [Aim::Dig, Aim::Clean].map(|aim| (0..10).map(|seed| pieces(aim, seed)).sum::<u64>());
    println!("ten digs: {dig} pieces, and {clean} by clean stacking");
    assert!(dig < clean);
}

#[test]
fn a_stored_judgement_gives_the_same_verdict_and_a_wrong_one_is_not_used() {
    for edition in Edition::ALL {
        let game = played_by_bots(Setup::plain(edition, 3), 1, 15);
        let review = finished(Review::new(&game, 0));
        let said = |verdict: &Verdict| (verdict.say(Lang::En), verdict.better.clone());
        let off_the_board: Judgement =
            serde_json::from_str(r#"[9.0,[[0.0,false,"T",0,99,99,0]]]"#).unwrap();
        let mut again = Review::new(&game, 0);
        let mut mended = Review::new(&game, 0);
        for verdict in &review.verdicts {
            let stored = crate::formats::to_json(&Judgement::of(verdict));
            let read: Judgement = serde_json::from_str(&stored).unwrap();
            assert!(again.verdict_from(again.verdicts.len(), &read).is_some());
            assert_eq!(said(again.add_verdict(Some(&read))), said(verdict));
            assert_eq!(
                said(mended.add_verdict(Some(&off_the_board))),
                said(verdict)
            );
        }
    }
}

#[test]
fn what_came_later_never_adds_to_a_cost_or_changes_the_danger() {
    let setup = Setup::of_ranks(["S".parse().unwrap(); 2], crate::game::RuleSet::LEAGUE, 5);
    let review = |pieces| reviewed(&crate::bot::autoplay(setup.clone(), pieces, |_| {}));
    let long = review(30);
    let mut excused = 0;
    for short in [2, 3, 4, 5, 9, 13, 20].map(review) {
        for (piece, (early, late)) in short.verdicts.iter().zip(&long.verdicts).enumerate() {
            assert!(late.cost <= early.cost);
            assert!(short.danger(piece) == long.danger(piece));
            excused += u32::from(late.cost < early.cost);
        }
    }
    assert!(excused > 0);
}

#[test]
#[ignore = "long"]
fn accuracy_orders_the_ranks() {
    let accuracy = |rank: &str| {
        let of_round = |seed| {
            let setup = Setup::of_ranks(
                [rank.parse().unwrap(); 2],
                crate::game::RuleSet::LEAGUE,
                seed,
            );
            reviewed(&crate::bot::autoplay(setup, u64::MAX, |_| {}))
                .accuracy()
                .unwrap()
        };
        (100..108).map(of_round).sum::<f64>() / 8.0
    };
    let accuracies = ["D", "B", "S", "X"].map(accuracy);
    println!("ranks: {accuracies:.1?}");
    assert!(accuracies.is_sorted(), "{accuracies:?}");
    assert!(accuracies[3] - accuracies[0] >= 10.0, "{accuracies:?}");
}

#[test]
fn a_better_line_costs_what_playing_it_would() {
    let game = played_by_bots(Setup::named(Edition::Modern, Some(Mode::STEADY), 1), 1, 40);
    let review = finished(Review::new(&game, 0));
    let mut lesser_lines = 0;
    for (turn, verdict) in review.turns.iter().zip(&review.verdicts) {
        for better in &verdict.better {
            let tried = Verdict::alone(&*turn.before, review.mode, None, better.placement);
            assert_eq!(better.cost, tried.cost);
            lesser_lines += u32::from(better.cost > 0.0);
        }
    }
    assert!(lesser_lines > 5);
}

#[test]
fn an_i_laid_flat_on_an_o_is_a_mistake() {
    for mode in ["zen", "marathon", "sprint"] {
        let review = game(json!({"mode": mode, "pieces": "O I T S Z J L"}), "H H", 0);
        assert!(review.verdicts[1].grade >= Grade::Mistake, "{mode}");
    }
}

#[test]
fn the_last_move_is_no_fault_when_every_move_loses() {
    let board = ["#########."; 19];
    let review = game(
        json!({"board": board, "pieces": "O S Z O", "garbage": [[8, 0]]}),
        "H",
        0,
    );
    assert_eq!(review.verdicts[0].cost, 0.0);
    let loss = review.loss().unwrap();
    assert!(
        loss.say(Lang::En)
            .ends_with("nothing that you could have done.")
    );
}

#[test]
fn an_opener_s_pieces_are_no_faults_in_any_order_and_mirrored() {
    use crate::bot::opening::Plan;
    use crate::game::deal_bag;
    use crate::openers::OPENERS;
    use crate::{Kind, position::Board};
    for opener in OPENERS.iter() {
        let first = crate::openers::Stage::of_stack(opener.stages[0].stack);
        let mut built = 0;
        for (seed, stage) in (0..40).zip([first, first.mirrored()].into_iter().cycle()) {
            let mut rng = Rng(seed);
            let queue = [deal_bag(Kind::ALL, &mut rng), deal_bag(Kind::ALL, &mut rng)].concat();
            let mut setup = Setup::named(Edition::Modern, Some(Mode::ZEN), seed);
            setup.start.pieces = queue.iter().map(|&kind| kind.into()).collect();
            let mut session = Session::new(setup);
            let mut plan = Plan {
                stages: &[stage],
                rows: 0,
                solver: &mut crate::bot::solver::Solver::new(
                    crate::position::Movement::SRS,
                    true,
                    0,
                ),
                tried: Default::default(),
            };
            if let Ok(Some(spots)) = plan.search(0, Board::EMPTY, &queue) {
                for spot in spots {
                    let placement = Placement::at(spot, session.play().well());
                    place(&mut session, placement);
                }
                let review = reviewed(&session);
                // Two openers can share a first stack.
                let named = OPENERS[review.opener().unwrap()].stages[0];
                assert!(
                    [named, named.mirrored()]
                        .iter()
                        .any(|named| named.stack == stage.stack),
                    "{} {seed}",
                    opener.key()
                );
                assert_eq!(review.accuracy(), Some(100.0), "{} {seed}", opener.key());
                built += 1;
            }
        }
        assert!(built >= 2, "{}", opener.key());
    }
}

#[test]
fn of_moves_that_are_as_good_it_shows_the_likeliest_and_charges_the_same() {
    let game = played_by_bots(Setup::named(Edition::Modern, Some(Mode::STEADY), 2), 3, 40);
    let mut reordered = 0;
    for turn in Review::new(&game, 0).turns.iter() {
        let plain = Advice::new(&*turn.before, Mode::STEADY);
        let slow = Advice::new(&*turn.before, Mode::STEADY).for_pace(Some(0.7));
        let is_free = |likely: &Placement| {
            let mut moves = plain.moves().into_iter();
            moves.any(|other| other.cost == 0.0 && other.placement.same_as(likely))
        };
        let likeliest = crate::bot::people::foretell(&*turn.before, 0.7).into_iter();
        let wanted = likeliest.map(|(placement, _)| placement).find(is_free);
        assert_eq!(slow.placement(), wanted);
        let played = turn.placement();
        assert_eq!(slow.charge(&played).cost, plain.charge(&played).cost);
        reordered += u32::from(slow.placement() != plain.placement());
    }
    assert!(reordered > 2);
}
