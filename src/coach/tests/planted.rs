//! Mistakes planted at random in a bot's games. What counts as one is decided here, from the board alone.

use super::*;
use crate::block::Kind;
use crate::bot::search::Board;
use crate::bot::solver::Solver;
use crate::coach::cells::Cells;
use crate::game::Spin;

/// Given the well and its options, the moves that would be the mistake.
type Plant = fn(&dyn Well, &[Placement]) -> Vec<Placement>;

fn after(well: &dyn Well, option: &Placement) -> Field {
    Field::of(well).with(option.block).0
}

fn new_holes(well: &dyn Well, option: &Placement) -> i32 {
    after(well, option).holes() - Field::of(well).holes()
}

fn dropped(
    well: &dyn Well,
    options: &[Placement],
    is_bad: impl Fn(&Placement) -> bool,
) -> Vec<Placement> {
    let has_clean_move = options
        .iter()
        .any(|option| !option.hold && new_holes(well, option) <= 0);
    let is_plain =
        |option: &&Placement| !option.hold && !option.block.is_tucked(|cell| well.is_blocked(cell));
    options
        .iter()
        .filter(is_plain)
        .filter(|option| has_clean_move && is_bad(option))
        .copied()
        .collect()
}

fn sealed_hole(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    dropped(well, options, |option| {
        Cells::sealed(&after(well, option)).count() > Cells::sealed(&Field::of(well)).count()
    })
}

fn blocked_well(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    let heights: Vec<i32> = Field::of(well).heights().collect();
    let deep = (0..heights.len()).find(|&x| {
        heights
            .iter()
            .filter(|&&height| height < heights[x] + 4)
            .count()
            == 1
    });
    dropped(well, options, |option| {
        deep.is_some_and(|x| after(well, option).holes_in(x).count_ones() >= 4)
    })
}

/// On the very top of the stack, with no hole: three rows higher than it need have been, and six above the mean.
fn tower(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    let height = Field::of(well).height();
    let mean = Field::of(well).heights().sum::<i32>() / well.rules().width;
    let has_lower = options.iter().any(|option| {
        !option.hold && new_holes(well, option) <= 0 && after(well, option).height() <= height
    });
    dropped(well, options, |option| {
        has_lower
            && new_holes(well, option) == 0
            && after(well, option).height() >= (height + 3).max(mean + 6)
    })
}

fn missed_double(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    let is_double = |option: &Placement| {
        option.spin == Spin::Full && Field::of(well).with(option.block).1.count_ones() == 2
    };
    let elsewhere = options
        .iter()
        .filter(|option| option.block.kind == Kind::T && option.spin == Spin::None);
    elsewhere
        .filter(|_| options.iter().any(is_double))
        .copied()
        .collect()
}

/// A bot's game in which a mistake is planted now and then, and the pieces that are.
fn planted_game(
    mut session: Session,
    aim: Aim,
    plant: Plant,
    pieces: usize,
    most: usize,
) -> (Review, Vec<usize>) {
    let mut rng = Rng(session.setup().start.seed);
    let mut first = 0;
    let mut planted: Vec<usize> = Vec::new();
    for piece in 0..pieces {
        let well = session.play().well();
        if Field::of(well).height() == 0 {
            // For two bags, an attacker's every odd move can turn out to be part of an opener.
            first = piece + if aim == Aim::Attack { 16 } else { 4 } + rng.pick(pieces / 6);
        }
        let options = reach::placements(well, 0);
        let bad = plant(well, &options);
        let is_due = piece >= planted.last().map_or(0, |last| last + 12).max(first)
            && piece + 8 < pieces
            && planted.len() < most;
        let target = if is_due && !bad.is_empty() && Field::of(well).height() < 10 {
            planted.push(piece);
            bad[rng.pick(bad.len())]
        } else {
            let nodes = if aim == Aim::Clean { 0 } else { 2500 };
            Planner::among(well, aim, nodes, options)
                .finished()
                .choice()
                .unwrap()
        };
        place(&mut session, target);
        if session.play().is_over() {
            break;
        }
    }
    (reviewed(&session), planted)
}

pub fn one_hole(seed: u64) -> (Review, usize) {
    let (review, planted) = planted_game(
        started(Edition::Modern, Mode::STEADY, seed),
        Aim::Clean,
        sealed_hole,
        24,
        1,
    );
    (review, planted[0])
}

/// A hole that the next pieces happen to open again cost nothing that could be shown.
fn is_undone_at_once(review: &Review, piece: usize) -> bool {
    let holes = |piece: usize| {
        review
            .turns
            .get(piece)
            .map_or(i32::MAX, |turn| Field::of(&*turn.before).holes())
    };
    let sealed = |piece: usize| {
        review.turns.get(piece).map_or(u32::MAX, |turn| {
            Cells::sealed(&Field::of(&*turn.before)).count()
        })
    };
    let is_open = |later| holes(later) < holes(piece + 1) || sealed(later) < sealed(piece + 1);
    holes(piece + 1) > holes(piece) && (piece + 2..=piece + 3).any(is_open)
}

/// Nine in ten planted moves are blamed for one of these faults, and few other moves are blamed at all.
fn check(name: &str, (edition, mode, aim): (Edition, Mode, Aim), plant: Plant, faults: &[Fault]) {
    let [mut found, mut planted, mut blamed, mut others] = [0_u32; 4];
    let mut seed = 0;
    while planted < 40 {
        seed += 1;
        let (review, pieces) =
            planted_game(started(edition, mode, seed), aim, plant, 80, usize::MAX);
        for (piece, verdict) in review.verdicts.iter().enumerate() {
            if pieces.contains(&piece) && is_undone_at_once(&review, piece) {
                continue;
            }
            if pieces.contains(&piece) {
                planted += 1;
                let is_found = verdict.grade >= Grade::Mistake
                    && verdict
                        .reason
                        .fault()
                        .is_some_and(|fault| faults.contains(&fault));
                found += u32::from(is_found);
            } else {
                others += 1;
                blamed += u32::from(verdict.grade >= Grade::Mistake);
            }
        }
    }
    println!(
        "{name} in {edition:?} {}: {found} of {planted} named, {blamed} of {others} other moves blamed",
        mode.name
    );
    assert!(
        10 * found >= 9 * planted && 20 * blamed <= others,
        "{name} in {edition:?}"
    );
}

const ATTACKER: (Edition, Mode, Aim) = (Edition::Modern, Mode::STEADY, Aim::Attack);
const SPRINTER: (Edition, Mode, Aim) = (Edition::Modern, Mode::SPRINT, Aim::Quads);

#[test]
#[ignore = "long"]
fn planted_holes_are_named_in_every_edition() {
    let faults = [
        Fault::Holes,
        Fault::BlockedWells,
        Fault::MissedSpins,
        Fault::MissedPerfects,
    ];
    let tutorials = Edition::ALL[..5]
        .iter()
        .map(|&edition| (edition, Mode::ENDLESS, Aim::Clean));
    for player in tutorials.chain([(Edition::Modern, Mode::STEADY, Aim::Clean), SPRINTER]) {
        check("holes", player, sealed_hole, &faults);
    }
}

#[test]
#[ignore = "long"]
fn planted_blocked_wells_are_named() {
    check(
        "blocked wells",
        SPRINTER,
        blocked_well,
        &[Fault::BlockedWells],
    );
    check(
        "blocked wells",
        (Edition::Modern, Mode::STEADY, Aim::Quads),
        blocked_well,
        &[Fault::BlockedWells],
    );
}

#[test]
#[ignore = "long"]
fn planted_towers_are_named() {
    for player in [
        ATTACKER,
        SPRINTER,
        (Edition::Classic, Mode::ENDLESS, Aim::Clean),
    ] {
        check(
            "towers",
            player,
            tower,
            &[Fault::Towers, Fault::MissedSpins, Fault::MissedPerfects],
        );
    }
}

#[test]
#[ignore = "long"]
fn planted_missed_doubles_are_named() {
    check(
        "missed doubles",
        ATTACKER,
        missed_double,
        &[Fault::MissedSpins, Fault::MissedPerfects],
    );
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
        let spots = solver
            .solution(&Board::default(), 4, &queue)
            .unwrap()
            .unwrap();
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
        let mut bad = reach::placements(well, 0);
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
