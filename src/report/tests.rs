//! The report on bots that have been given one bad habit each.

use super::circumstance::Circumstance;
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

fn findings(first_seed: u64, rounds: u32, player: (Planted, usize, u64)) -> SideFindings {
    let mut side = SideFindings::default();
    for seed in first_seed..first_seed + u64::from(rounds) {
        side.add(&round(seed, player), 1, 1, false);
    }
    side
}

fn game<'a>(own: &'a SideFindings, rival: Option<&'a SideFindings>, stamp: &str) -> Played<'a> {
    Played {
        own: Totals {
            rounds: own.rounds,
            ..Totals::default()
        },
        stamp: stamp.into(),
        opponents: vec![Person::new("<script>".into(), None)],
        rivals_style: Style::default(),
        findings: Some(own),
        rivals_findings: Vec::from_iter(rival),
    }
}

fn report(own: &SideFindings, rival: Option<&SideFindings>) -> Report {
    Report::of(&[game(own, rival, "")], &BTreeMap::new())
}

/// The same bot, with no habit.
fn twin(first_seed: u64, attack: u64) -> SideFindings {
    findings(first_seed, FEWEST_ROUNDS, (|_, _| Vec::new(), 1, attack))
}

fn comes_first(fault: Fault, player: (Planted, usize, u64)) {
    let twin = twin(5000, player.2);
    let first = |run: u64| {
        let report = report(&findings(100 * run, FEWEST_ROUNDS, player), Some(&twin));
        report.habits.named.first().map(|habit| habit.cost.fault)
    };
    let firsts = Vec::from_iter((0..10).map(first));
    assert!(
        firsts.iter().filter(|&&first| first == Some(fault)).count() >= 9,
        "{firsts:?}"
    );
}

#[test]
#[ignore = "long"]
fn nothing_stands_out_beside_a_twin() {
    let twins = Vec::from_iter((0..11).map(|run| twin(100 * run, 4)));
    let is_quiet = |pair: &&[SideFindings]| {
        report(&pair[0], Some(&pair[1])).why_no_habit() == Some(Text::NothingStandsOut)
    };
    assert!(twins.windows(2).filter(is_quiet).count() >= 9);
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
    comes_first(Fault::Tanking, (stacks_under_fire, 1, 12));
}

#[test]
fn too_few_rounds_name_no_habit_and_a_name_stays_text() {
    let report = report(&findings(1, 2, (misdrops, 4, 2)), None);
    assert!(report.reviewed_rounds == 2);
    assert!(report.habits.named.is_empty());
    let heading = html::Heading {
        name: "</title><img src=x>",
        days: ["2026-03-01", "2026-03-09"],
        rules: "League",
        is_unfinished: true,
    };
    let page = html::page(&report, None, &heading, Lang::En);
    assert!(page.contains("League · 2026-03-01 – 2026-03-09"));
    assert!(page.contains("The coach had not finished"));
    assert!(page.contains("at least 10 rounds"));
    assert!(page.contains("&lt;script&gt;"));
    assert!(!page.contains("<script"));
    assert!(!page.contains("<img"));
}

#[test]
fn a_strength_too_small_to_matter_is_not_named() {
    let mut review = round(3, (misdrops, 3, 2));
    let mut costing = |rows: f32| {
        for verdict in &mut review.verdicts {
            verdict.cost = rows;
        }
        let mut side = SideFindings::default();
        for _ in 0..FEWEST_ROUNDS {
            side.add(&review, 1, 1, false);
        }
        side
    };
    let own = costing(2.0);
    assert!(report(&own, Some(&costing(2.01))).habits.strength.is_none());
    assert!(report(&own, Some(&costing(3.0))).habits.strength.is_some());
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
            ..Report::default()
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

/// Ten rounds of a hundred pieces, with some misdrops of two rows. Each has these circumstances.
fn with_misdrops(times: usize, circumstances: &[Circumstance]) -> SideFindings {
    let bit = |one| {
        1 << Circumstance::ALL
            .iter()
            .position(|other| other == one)
            .unwrap()
    };
    let example = Example {
        round: 1,
        player: 1,
        piece: 0,
        rows: 2.0,
        circumstances: circumstances.iter().map(bit).sum(),
    };
    let mut side = SideFindings {
        rounds: 10,
        pieces: 1000,
        charged: 300.0,
        circumstances: [140; _],
        ..SideFindings::default()
    };
    side.habits.entry(Fault::Misdrops).or_default().examples = vec![example; times];
    side
}

#[test]
fn a_circumstance_is_named_only_if_it_holds_in_both_halves() {
    let rival = with_misdrops(2, &[]);
    let to_the_left = [
        Circumstance::Piece(Kind::L),
        Circumstance::Slip(crate::coach::Slip::Left),
    ];
    let sentence = |second: &[Circumstance]| {
        let sides = [with_misdrops(20, &to_the_left), with_misdrops(20, second)];
        let games = Vec::from_iter(sides.iter().map(|side| game(side, Some(&rival), "")));
        let report = Report::of(&games, &BTreeMap::new());
        assert_eq!(report.habits.named[0].examples.len(), 40);
        assert_eq!(
            report.habits.named[0].cost.own.per_100 + report.habits.rest[0],
            30.0
        );
        report.habits.named[0].sentence(Lang::En)
    };
    assert!(
        sentence(&to_the_left)
            .ends_with("with the L, one column to the left: 40 of 40 times, 2.0 rows each.")
    );
    assert!(sentence(&[Circumstance::Piece(Kind::J)]).ends_with("place. 40 times, 2.0 rows each."));
}

#[test]
fn a_drilled_habit_is_shown_before_and_since() {
    let sides = [40, 5, 36].map(|times| with_misdrops(times, &[]));
    let drills = BTreeMap::from([(Fault::Misdrops, "2026-03-05-120000".into())]);
    let remark = |later: Option<&SideFindings>| {
        let mut games = vec![game(&sides[0], None, "2026-03-05-110000")];
        games.extend(later.map(|side| game(side, None, "2026-03-05-130000")));
        Report::of(&games, &drills).remarks(Lang::En).pop().unwrap()
    };
    assert!(remark(None).contains("Too few games to tell"));
    assert!(
        remark(Some(&sides[1]))
            .ends_with("8.0 rows in 100 pieces before, and 1.0 since. That is more than chance.")
    );
    assert!(remark(Some(&sides[2])).ends_with("7.2 since. That may be chance."));
}

#[test]
fn every_row_that_is_charged_is_listed_at_the_board_s_cost_or_is_in_the_rest() {
    let review = round(3, (misdrops, 3, 2));
    let mut side = SideFindings::default();
    side.add(&review, 1, 1, false);
    let listed = Vec::from_iter(
        Fault::CHARGED
            .iter()
            .flat_map(|&fault| side.examples(fault)),
    );
    assert!(listed.len() > 6);
    assert!(
        listed
            .iter()
            .all(|example| example.rows == review.verdicts[example.piece].cost)
    );
    assert_eq!(
        listed.len(),
        review
            .verdicts
            .iter()
            .filter(|verdict| verdict.grade.is_fault())
            .count()
    );
    assert_eq!(
        side.charged,
        review
            .verdicts
            .iter()
            .map(|verdict| verdict.cost)
            .sum::<f32>()
    );
}

#[test]
fn a_sprint_s_seconds_go_to_pauses_and_extra_keys() {
    // Five O pieces fill two rows. The third piece takes two needless keys, and the tenth waits three seconds.
    let mut keys = Vec::new();
    for piece in 0..100 {
        let letters = [
            "LLLLH",
            "LLH",
            if piece == 2 { "LRH" } else { "H" },
            "RRH",
            "RRRRH",
        ][piece % 5];
        let end = 500 * (piece as i64 + 1) + if piece >= 9 { 3000 } else { 0 };
        let times = (1 - letters.len() as i64..).map(|step| end + 60 * step);
        keys.extend(
            times
                .zip(letters.chars())
                .map(|(time, letter)| (time, letter, time + 10)),
        );
    }
    let line = serde_json::json!({"edition": "modern", "mode": "sprint", "pieces": "O ".repeat(110), "keys": keys, "until": 53_001});
    let sprint =
        sprints::Sprint::of(&crate::import::AnyReplay::read(line.to_string().as_bytes()).unwrap())
            .unwrap();
    assert!((2.5..=3.0).contains(&sprint.pauses), "{sprint:?}");
    assert!((5.0..25.0).contains(&sprint.extra_keys), "{sprint:?}");
    assert_eq!(
        [
            sprint.seconds.round(),
            sprint.extra_pieces,
            sprint.soft_drops
        ],
        [53.0, 0.0, 0.0]
    );
}
