//! The coach against mistakes that were planted in a bot's games.

use super::*;
use crate::bot::solver::Solver;
use crate::coach::planting::Trial;
use crate::position::{Board, Movement};

/// The mistakes that are planted in each trial.
const SAMPLE: u32 = 200;
/// The games with the first so many have their other moves judged too, which takes much longer.
const SMALL_SAMPLE: u32 = 40;

pub fn one_hole(seed: u64) -> (Review, usize) {
    let is_modern = |trial: &Trial| trial.player.edition == Edition::Modern;
    let trial = Trial::all().into_iter().find(is_modern).unwrap();
    let (review, lasting, undone) = trial.play(seed, 24, 1);
    (finished(review), [lasting, undone].concat()[0])
}

/// Whether so many in a hundred planted moves are blamed for the right fault, and few other moves are blamed at all.
fn passes(trial: &Trial, percent: u32, sample: u32) -> bool {
    let [mut found, mut planted, mut blamed, mut others] = [0_u32; 4];
    let mut seed = 0;
    while planted < sample {
        seed += 1;
        let (review, pieces, undone) = trial.play(seed, 80, usize::MAX);
        if planted < SMALL_SAMPLE {
            for piece in 0..review.turns.len() {
                if !pieces.contains(&piece) && !undone.contains(&piece) {
                    others += 1;
                    blamed += u32::from(review.verdict_at(piece).grade >= Grade::Mistake);
                }
            }
        }
        for piece in pieces {
            let verdict = review.verdict_at(piece);
            let fault = verdict.reason.fault();
            let is_named = fault.is_some_and(|fault| trial.faults.contains(&fault));
            planted += 1;
            found += u32::from(verdict.grade >= Grade::Mistake && is_named);
        }
    }
    println!(
        "{}: {found} of {planted} named, {blamed} of {others} other moves blamed",
        trial.title()
    );
    100 * found >= percent * planted && 20 * blamed <= others
}

fn check(name: &str, percent: u32, sample: u32) {
    let trials = Trial::all().into_iter().filter(|trial| trial.name == name);
    let results = Vec::from_iter(trials.map(|trial| passes(&trial, percent, sample)));
    assert!(!results.is_empty(), "{name}");
    assert!(!results.contains(&false), "{name}");
}

#[test]
#[ignore = "long"]
fn planted_holes_are_named() {
    check("holes", 97, SAMPLE);
}

#[test]
#[ignore = "long"]
fn planted_blocked_wells_are_named() {
    check("wells", 97, SAMPLE);
}

#[test]
#[ignore = "long"]
fn planted_towers_are_named() {
    check("towers", 90, SAMPLE);
}

#[test]
#[ignore = "long"]
fn planted_missed_doubles_are_named() {
    check("doubles", 97, SAMPLE);
}

#[test]
#[ignore = "long"]
fn most_mistakes_planted_under_league_rules_are_named() {
    // Here a move is a mistake only if the search agrees, and a strong bot makes light of many a hole.
    check("league_holes", 50, SMALL_SAMPLE);
    check("league_doubles", 75, SMALL_SAMPLE);
}

#[test]
fn planted_missed_perfect_clears_are_named() {
    let [mut found, mut planted] = [0_u32; 2];
    for seed in 0..45 {
        let mut session = started(Edition::Modern, Mode::ZEN, seed);
        let mut dealt = session.play().well().duplicate();
        let mut queue = dealt.pieces_in_view();
        for _ in 0..5 {
            dealt.step(Action::HardDrop);
            queue.push(dealt.previews()[4].kind);
        }
        let mut solver = Solver::new(Movement::SRS, true, u64::MAX);
        let spots = solver.solution(&Board::EMPTY, 4, &queue).unwrap().unwrap();
        let left = 1 + seed as usize % 3;
        for spot in &spots[..10 - left] {
            let hold = spot.kind != session.play().well().block().kind;
            place(
                &mut session,
                Placement {
                    hold,
                    block: spot.block(),
                    spin: spot.spin,
                },
            );
        }
        let well = session.play().well();
        let mut bad = keys::placements(well, 0);
        bad.retain(|option| {
            let next = option.made_in(well);
            let board = Board::of(&*next);
            !board.is_empty()
                && (1..=5)
                    .all(|rows| solver.can_clear(&board, rows, &next.pieces_in_view()) == Ok(false))
        });
        place(&mut session, bad[Rng(seed).pick(bad.len())]);
        let review = reviewed(&session);
        planted += 1;
        found += u32::from(
            matches!(review.verdicts[10 - left].reason, Reason::MissesPerfect(pieces) if pieces as usize <= left),
        );
    }
    println!("missed perfect clears: {found} of {planted} named");
    assert!(10 * found >= 9 * planted);
}
