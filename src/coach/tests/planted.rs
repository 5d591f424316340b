//! The coach against mistakes that were planted in a bot's games.

use super::planting::Trial;
use super::*;
use crate::bot::solver::Solver;
use crate::position::{Board, Movement};

/// The holes that are planted in each trial.
const SAMPLE: u32 = 60;

pub fn one_hole(seed: u64) -> (Review, usize) {
    let (review, lasting, undone) = Trial::SPRINT.play(seed, 24, 1);
    (finished(review), [lasting, undone].concat()[0])
}

/// Whether nine planted holes in ten are called holes, and few other moves are blamed at all.
fn passes(trial: &Trial) -> bool {
    let [mut found, mut planted, mut blamed, mut others] = [0_u32; 4];
    let mut seed = 0;
    while planted < SAMPLE {
        seed += 1;
        assert!(seed < 200, "too few holes can be planted");
        let (review, pieces, undone) = trial.play(seed, 80, usize::MAX);
        for (piece, verdict) in finished(review).verdicts.iter().enumerate() {
            if pieces.contains(&piece) {
                planted += 1;
                found += u32::from(verdict.reason.is_a_new_hole());
            } else if !undone.contains(&piece) {
                others += 1;
                blamed += u32::from(verdict.grade >= Grade::Mistake);
            }
        }
    }
    let Trial { edition, mode, .. } = trial;
    println!(
        "{edition:?} {}: {found} of {planted} named, {blamed} of {others} other moves blamed",
        mode.name
    );
    10 * found >= 9 * planted && 20 * blamed <= others
}

#[test]
#[ignore = "long"]
fn planted_holes_are_named() {
    let tutorial = |&edition: &Edition| Trial {
        edition,
        mode: Mode::ENDLESS,
        aim: Aim::Clean,
    };
    let dig = Trial {
        mode: Mode::DIGS[2],
        aim: Aim::Dig,
        ..Trial::SPRINT
    };
    let trials = Edition::ALL[..5]
        .iter()
        .map(tutorial)
        .chain([Trial::SPRINT, dig]);
    let results = Vec::from_iter(trials.map(|trial| passes(&trial)));
    assert!(!results.contains(&false));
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
            let placement = Placement::at(*spot, session.play().well());
            place(&mut session, placement);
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
