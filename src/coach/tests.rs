//! The coach against games whose mistakes are known. Add `-- --nocapture` to see the figures.

use super::*;
use crate::bot::{Aim, Planner, reach};
use crate::editions::Edition;
use crate::game::{Action, Rng};
use crate::play::{Session, Setup, Timeline};
use crate::words::Lang;

/// Presses the keys for a placement, with no time passing.
fn place(session: &mut Session, target: Placement) {
    let pieces = session.play().seats[0].figures.pieces;
    if target.hold {
        session.tap(0, Action::Hold);
    }
    loop {
        let well = session.play().well();
        match reach::next_key(well, &target, 0).unwrap() {
            Action::HardDrop => break,
            Action::Down => {
                for _ in well.block().row..well.landing(well.block()).row {
                    session.tap(0, Action::Down);
                }
            }
            key => session.tap(0, key),
        }
    }
    session.tap(0, Action::HardDrop);
    while session.play().seats[0].figures.pieces == pieces {
        session.tap(0, Action::Down);
        session.advance(session.play().now() + 1);
    }
    session.settle();
}

/// A good game in which about `share` pieces in a hundred cover a hole that the good move would not have.
fn planted_game(
    setup: Setup,
    (aim, nodes, holds): (Aim, usize, bool),
    share: usize,
    pieces: usize,
) -> (Review, Vec<bool>) {
    let mut rng = Rng(setup.start.seed);
    let mut session = Session::new(setup);
    let mut planted = Vec::new();
    session.advance(0);
    while planted.len() < pieces && !session.play().is_over() {
        let well = session.play().well();
        let options: Vec<_> = reach::placements(well, 0)
            .into_iter()
            .filter(|option| holds || !option.hold)
            .collect();
        let field = Field::of(well);
        let mut planner = Planner::among(well, aim, nodes, options.clone());
        while !planner.think(1000) {}
        let good = planner.choice().unwrap();
        let holes = |option: &Placement| field.with(option.block).0.holes() - field.holes();
        let from_above = |option: &Placement| {
            well.landing(option.block.moved(-option.block.row, 0)) == option.block
        };

        let bad: Vec<_> = options
            .into_iter()
            .filter(|option| !option.hold && from_above(option) && holes(option) > 0)
            .collect();
        let plants =
            rng.pick(100) < share && holes(&good) <= 0 && !bad.is_empty() && field.height() < 11;
        place(
            &mut session,
            if plants {
                bad[rng.pick(bad.len())]
            } else {
                good
            },
        );
        planted.push(plants);
    }
    let mut review = Review::new(&Timeline::new(session.replay().so_far())).unwrap();
    while review.judge_next().is_some() {}
    (review, planted)
}

#[test]
fn planted_holes_are_found_and_other_moves_are_left_alone() {
    // The coach's own judgement made none of these games: the clean player looks no piece ahead, the other deeper.
    let clean = (Aim::Clean, 0, true);
    let attacker = (Aim::Attack, 12_000, true);
    let tutorials = Edition::ALL[..5]
        .iter()
        .map(|&edition| (edition, Mode::ENDLESS, clean));
    let modern = [
        (Mode::SPRINT, clean),
        (Mode::ENDLESS, clean),
        (Mode::ENDLESS, (Aim::Clean, 0, false)),
        (Mode::STEADY, attacker),
    ]
    .map(|(mode, player)| (Edition::Modern, mode, player));
    for (edition, mode, player) in tutorials.chain(modern) {
        let name = mode.name;
        let mut counts = [[0; 2]; 2];
        for seed in 0..if mode == Mode::SPRINT { 12 } else { 6 } {
            let (review, planted) = planted_game(
                Setup {
                    mode,
                    ..Setup::plain(edition, seed)
                },
                player,
                10,
                200,
            );
            for (verdict, planted) in review.verdicts.iter().zip(planted) {
                counts[usize::from(planted)][usize::from(verdict.grade >= Grade::Mistake)] += 1
            }
        }
        let [blamed, found] =
            counts.map(|[passed, marked]| 100.0 * f64::from(marked) / f64::from(passed + marked));
        println!(
            "{edition:?} {name} {player:?}: {found:.1}% of planted holes, {blamed:.1}% of other moves {counts:?}"
        );
        assert!(
            found >= 90.0 && blamed <= 5.0,
            "{edition:?} {name}: {found}, {blamed}"
        );
    }
}

#[test]
fn accuracy_falls_as_more_holes_are_planted() {
    for edition in [Edition::Classic, Edition::Modern] {
        let accuracies = [0, 5, 15, 40].map(|share| {
            (0..10)
                .map(|seed| {
                    planted_game(
                        Setup::plain(edition, seed),
                        (Aim::Clean, 0, true),
                        share,
                        25,
                    )
                    .0
                    .accuracy()
                })
                .sum::<f64>()
                / 10.0
        });
        println!("{edition:?}: {accuracies:?}");
        assert!(
            accuracies[0] > 90.0 && accuracies.is_sorted_by(|a, b| a > b),
            "{accuracies:?}"
        );
    }
}

fn first_verdict(mode: &str, board: &[&str], pieces: &str, keys: &str) -> (Grade, String) {
    let keys: Vec<_> = keys.chars().map(|letter| (0, letter, 0)).collect();
    let line = serde_json::json!({"edition": "modern", "mode": mode, "board": board, "pieces": pieces, "keys": keys, "until": 1});
    let mut review = Review::new(&Timeline::new(
        crate::formats::sim::read_line(&line.to_string())
            .unwrap()
            .replay,
    ))
    .unwrap();
    review
        .judge_next()
        .map(|verdict| (verdict.grade, Lang::En.text(verdict.reason.text())))
        .unwrap()
}

#[test]
fn reasons_are_true_of_the_board_and_follow_the_modes_aim() {
    let is_mistake = |(grade, reason): (Grade, String), expected: &str| {
        assert!(
            grade >= Grade::Mistake && reason == expected,
            "{grade:?}, {reason}"
        )
    };
    is_mistake(
        first_verdict("sprint", &["...#..#..."], "I O O", "H"),
        "covers two holes",
    );
    is_mistake(
        first_verdict("sprint", &["#########."; 4], "O O O", "RRRRH"),
        "blocks the well",
    );
    let slot = ["##........", "#...######", "##.#######"];
    is_mistake(
        first_verdict("ultra", &slot, "T O I L J S", "RRRRH"),
        "misses a T-spin double",
    );
    assert!(
        !first_verdict("sprint", &slot, "T O I L J S", "RRRRH")
            .1
            .contains("spin")
    );
    is_mistake(
        first_verdict("endless", &["...####..."; 19], "O O O", "H"),
        "ends the game",
    );
}
