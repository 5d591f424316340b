//! The report on bots that have been given one bad habit each.

use super::*;
use crate::block::Kind;
use crate::bot::{Aim, Planner};
use crate::coach::Review;
use crate::coach::tests::planting::place;
use crate::editions::Edition;
use crate::game::{Rng, RuleSet, Spin, Tile, Waiting, Well};
use crate::play::{Arrival, Mode, Session, Setup, Timeline};
use crate::position::{Field, Placement, keys, near_misses};
use crate::words::Lang;

/// Given the bot's own choice, the moves that would be the habit.
type Planted = fn(&dyn Well, Placement) -> Vec<Placement>;

fn new_holes(well: &dyn Well, option: &Placement) -> i32 {
    Field::of(well).with(option.block).0.holes() - Field::of(well).holes()
}

fn moves_that(well: &dyn Well, is_wanted: impl Fn(&Placement) -> bool) -> Vec<Placement> {
    keys::placements(well, 0)
        .into_iter()
        .filter(is_wanted)
        .collect()
}

fn spends_the_t(well: &dyn Well, choice: Placement) -> Vec<Placement> {
    let is_a_spin = choice.spin == Spin::Full;
    moves_that(well, |option| {
        is_a_spin
            && option.block.kind == Kind::T
            && option.spin == Spin::None
            && new_holes(well, option) == 0
    })
}

fn covers_the_garbage(well: &dyn Well, _: Placement) -> Vec<Placement> {
    let rows = (0..20).filter(|&row| well.row(row).any(|tile| tile == Tile::Grey));
    let Some(top) = rows.min() else {
        return Vec::new();
    };
    let is_open = |&col: &i32| (0..=top).all(|row| !well.is_blocked((row, col)));
    let hole = (0..10).find(is_open);
    moves_that(well, |option| {
        option.block.cells().all(|(row, _)| row < top)
            && option.block.cells().any(|(_, col)| Some(col) == hole)
    })
}

fn misdrops(well: &dyn Well, choice: Placement) -> Vec<Placement> {
    let slips = near_misses(well, &choice);
    let is_a_slip = |option: &Placement| slips.iter().any(|slip| slip.same_as(option));
    moves_that(well, |option| {
        is_a_slip(option) && new_holes(well, &choice) == 0 && new_holes(well, option) > 0
    })
}

fn stacks_under_fire(well: &dyn Well, _: Placement) -> Vec<Placement> {
    let clears = |option: &Placement| Field::of(well).with(option.block).1 != 0;
    let is_pressed = well.waiting_count() >= 4 && !moves_that(well, clears).is_empty();
    moves_that(well, |option| {
        is_pressed && !clears(option) && new_holes(well, option) == 0
    })
}

/// A round under league rules, with an attack of so many rows every 12 pieces. The habit shows once in so many chances.
fn round(seed: u64, (planted, one_in, attack): (Planted, usize, u64)) -> Review {
    let mut rng = Rng(seed);
    let mut setup = Setup::named(Edition::Modern, Some(Mode::STEADY), seed);
    setup.start.rule_set = RuleSet::LEAGUE;
    let arrival = |number: i64| Arrival {
        time: 4800 * number,
        seat: 0,
        garbage: Waiting::new(attack, rng.pick(10) as i32),
    };
    setup.later_attacks = (1..4).map(arrival).collect();
    let mut session = Session::new(setup);
    while session.play().pieces(0) < 45 && !session.play().is_over() {
        let well = session.play().well();
        let choose = |options| {
            Planner::among(well, Aim::Attack, 800, options)
                .finished()
                .choice()
                .unwrap()
        };
        let choice = choose(keys::placements(well, 0));
        let bad = planted(well, choice);
        let target = if !bad.is_empty() && rng.pick(one_in) == 0 {
            choose(bad)
        } else {
            choice
        };
        session.advance(session.play().now() + 1);
        place(&mut session, target);
        session.advance(400 * session.play().pieces(0) as i64);
    }
    let mut review = Review::new(&Timeline::new(session.replay().so_far()), 0);
    while review.judge_next().is_some() {}
    review
}

fn report(first_seed: u64, rounds: u32, player: (Planted, usize, u64)) -> Report {
    let mut side = SideFindings::default();
    for seed in first_seed..first_seed + u64::from(rounds) {
        side.add(&round(seed, player), 1, 1, false);
    }
    Report::of(&[Played {
        own: Totals {
            rounds,
            ..Totals::default()
        },
        opponents: vec![Person::new("<script>".into(), None)],
        findings: Some(&side),
        rivals_findings: Vec::new(),
    }])
}

fn comes_first(fault: Fault, player: (Planted, usize, u64)) {
    let firsts =
        Vec::from_iter((0..10).map(|run| report(100 * run, FEWEST_ROUNDS, player).habits[0].fault));
    assert!(
        firsts.iter().filter(|&&first| first == fault).count() >= 9,
        "{firsts:?}"
    );
}

#[test]
#[ignore = "long"]
fn planted_spending_of_the_t_comes_first() {
    comes_first(Fault::MissedSpins, (spends_the_t, 1, 2));
}

#[test]
#[ignore = "long"]
fn planted_covering_of_the_garbage_comes_first() {
    comes_first(Fault::CoveredGarbage, (covers_the_garbage, 1, 4));
}

#[test]
#[ignore = "long"]
fn planted_misdrops_come_first() {
    comes_first(Fault::Misdrops, (misdrops, 8, 2));
}

#[test]
#[ignore = "long"]
fn planted_stacking_under_fire_comes_first() {
    comes_first(Fault::Tanking, (stacks_under_fire, 1, 8));
}

#[test]
fn too_few_rounds_name_no_habit_and_a_name_stays_text() {
    let report = report(1, 2, (misdrops, 4, 2));
    assert!(report.reviewed_rounds == 2);
    assert!(report.habits.is_empty());
    let page = html::page(&report, "</title><img src=x>", Lang::En);
    assert!(page.contains("at least 10 rounds"));
    assert!(page.contains("&lt;script&gt;"));
    assert!(!page.contains("<script"));
    assert!(!page.contains("<img"));
}

#[test]
fn a_trend_too_small_to_show_is_left_out() {
    let trend = |pieces| {
        let halves = [2000, pieces].map(|pieces| Totals {
            pieces,
            ms: 1_000_000,
            rounds: 1,
            ..Totals::default()
        });
        let report = Report {
            halves,
            ..report(1, 1, (misdrops, 5, 0))
        };
        report
            .trend(Figure::Pace)
            .map(|change| format!("{change:+.2}"))
    };
    assert_eq!([1996, 2004].map(trend), [None, None]);
    assert_eq!(
        [1994, 2100].map(trend),
        [Some("-0.01".into()), Some("+0.10".into())]
    );
}

#[test]
fn one_round_cannot_count_for_more_than_a_full_well() {
    let review = round(1, (misdrops, 1, 2));
    let charged = review.verdicts.iter().map(|verdict| verdict.cost);
    assert!(charged.sum::<f32>() > 21.0);
    let mut side = SideFindings::default();
    side.add(&review, 1, 1, false);
    assert_eq!(side.habits[&Fault::Misdrops].rows.round(), 20.0);
}
