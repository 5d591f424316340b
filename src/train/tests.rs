use super::goal::{Goal, Task};
use super::log::{Line, Log, Measure};
use super::queue::{position, well_at};
use super::*;
use crate::block::Kind;
use crate::formats::sim;
use crate::game::{Action, Event, Rng, Spin};
use crate::openers::OPENERS;
use crate::position::{Board, Movement, Placement, Spot, keys};
use serde_json::{Value, json};

const TODAY: Day = 739_000;

/// The next exercise, and the pauses that it took.
fn try_to_deal(
    course: &Course,
    training: &Training,
    seed: u64,
) -> (Option<Box<dyn Exercise>>, usize) {
    let course = course.clone();
    let deal = Deal {
        training: training.clone(),
        today: TODAY,
        seen: Vec::new(),
        tried: 0,
        seed,
    };
    let pauses = std::cell::Cell::new(0);
    let is_wanted = || pauses.replace(pauses.get() + 1) < 5000;
    let dealt = crate::jobs::at_once(is_wanted, async move |progress| {
        deal.exercise(&course, &progress).await
    });
    (dealt.unwrap(), pauses.get())
}

fn deal(course: &Course, training: &Training, seed: u64) -> (Box<dyn Exercise>, usize) {
    let (exercise, pauses) = try_to_deal(course, training, seed);
    (exercise.unwrap(), pauses)
}

fn think(exercise: &mut dyn Exercise) -> State {
    while exercise.state() == State::Thinking {
        exercise.think();
    }
    exercise.state()
}

/// Puts a block in place with real moves, and with no half turn unless it needs one.
fn put(exercise: &mut dyn Exercise, well: &mut dyn Well, block: Block) -> Lock {
    let hold = block.kind != well.block().kind;
    let mut ways = [Spin::Full, Spin::Mini, Spin::None]
        .into_iter()
        .map(|spin| Placement { hold, block, spin });
    let moves: Vec<Action> = ways
        .find_map(|way| keys::play_out(&mut *well.duplicate(), &way, Movement::STANDARD))
        .unwrap();
    moves.into_iter().for_each(|action| well.step(action));
    let lock = well.events().iter().find_map(Event::lock).unwrap();
    exercise.place(well, &lock, None);
    lock
}

fn follow(exercise: &mut dyn Exercise) -> Vec<Lock> {
    let mut well = well_at(&exercise.start(true));
    let mut locks = Vec::new();
    while think(exercise) == State::Going {
        let next = exercise.answer()[0];
        locks.push(put(exercise, &mut *well, next));
    }
    assert_eq!(exercise.state(), State::Done);
    locks
}

#[test]
fn every_opener_is_played_to_its_payoff_both_ways_round_and_named() {
    let payoffs = [
        "2", "P", "22", "23", "23", "13", "22", "32", "3", "3", "P", "12", "12", "3",
    ];
    assert_eq!(OPENERS.len(), payoffs.len());
    for (number, (opener, payoff)) in OPENERS.iter().zip(payoffs).enumerate() {
        let mut is_mirrored = Vec::new();
        let mut slowest = 0;
        for seed in 0..8 {
            let (mut exercise, frames) = deal(&Course::Opener(number), &Training::default(), seed);
            slowest = slowest.max(frames);
            let pieces: Vec<Kind> = exercise
                .start(true)
                .pieces
                .iter()
                .map(|piece| piece.kind)
                .collect();
            assert!(
                pieces
                    .chunks(7)
                    .all(|bag| Kind::ALL.iter().all(|kind| bag.contains(kind)))
            );
            let locks = follow(&mut *exercise);
            let name = |lock: &Lock| match lock.reward.perfect {
                true => "P".into(),
                false if opener.perfect.is_none() && lock.spin == Spin::Full => {
                    lock.lines().to_string()
                }
                false => String::new(),
            };
            assert_eq!(
                locks.iter().map(name).collect::<String>(),
                payoff,
                "{}",
                opener.key()
            );
            let mut stack = Board::EMPTY;
            for lock in &locks[..opener.stages[0].stack.cells() as usize / 4] {
                stack.lock(Spot::of(lock.block, lock.spin));
            }
            let first = opener.stages[0];
            assert!(
                first.is_built_in(&stack) || first.mirrored().is_built_in(&stack),
                "{}",
                opener.key()
            );
            is_mirrored.push(stack != opener.stages[0].stack);
        }
        println!("{}: dealt in {slowest} frames at most", opener.key());
        assert!(is_mirrored.contains(&true), "{}", opener.key());
        assert!(is_mirrored.contains(&false), "{}", opener.key());
    }
}

#[test]
fn outlines_fade_with_clean_runs_and_come_back_with_misses() {
    let mut training = Training::default();
    let mut strengths = Vec::new();
    for is_clean in [true, true, true, true, false, true] {
        let (exercise, _) = deal(&Course::Opener(0), &training, 1);
        strengths.push(exercise.guidance());
        exercise.record(&mut training, is_clean, TODAY);
    }
    assert_eq!(strengths, [1.0, 0.75, 0.5, 0.25, 0.0, 0.25]);
}

#[test]
fn a_perfect_clear_is_called_impossible_at_the_very_piece_that_makes_it_so() {
    let mut rng = Rng(5);
    let mut misses = 0;
    for (seed, set_up) in (0..18).zip([Some(1), Some(10), None].into_iter().cycle()) {
        let (mut exercise, _) = deal(&Course::Perfect(set_up), &Training::default(), seed);
        let start = exercise.start(true);
        let mut queue: Vec<Kind> = start
            .hold
            .into_iter()
            .chain(start.pieces.iter().map(|piece| piece.kind))
            .collect();
        let mut well = well_at(&start);
        let mut rows = 4;
        while think(&mut *exercise) == State::Going {
            let options = keys::placements(&*well, 0);
            let block = if rng.pick(3) == 0 {
                options[rng.pick(options.len())].block
            } else {
                exercise.answer()[0]
            };
            let before = well.board();
            rows -= put(&mut *exercise, &mut *well, block).lines();
            queue = crate::position::queue::without(&queue, block.kind);
            let mut solver = crate::bot::solver::Solver::new(Movement::STANDARD, true, u64::MAX);
            let is_possible =
                rows == 0 || solver.can_clear(&Board::of(&*well), rows, &queue).unwrap();
            assert_eq!(think(&mut *exercise) != State::Missed, is_possible);
            if !is_possible {
                assert_eq!(
                    exercise.start(false).board,
                    before,
                    "only that piece is taken back"
                );
                misses += 1;
                break;
            }
        }
        assert!(follow(&mut *exercise).last().unwrap().reward.perfect);
    }
    assert!(misses >= 8);
}

#[test]
fn generated_puzzles_grow_longer_and_sim_bears_out_each_line() {
    for theme in Theme::ALL {
        let mut training = Training::default();
        let mut lengths = Vec::new();
        let mut slowest = 0;
        for seed in 0..12 {
            let (mut exercise, frames) = deal(&Course::Theme(theme), &training, seed);
            slowest = slowest.max(frames);
            let puzzle = exercise.puzzle().unwrap().clone();
            let locks = follow(&mut *exercise);
            let last = locks[locks.len() - 1];
            assert_eq!(locks.len() as u32, puzzle.goal.pieces);
            assert!(match theme {
                Theme::Spin => last.spin == Spin::Full && last.lines() >= 2,
                Theme::Dig => !Board::<10>::of_rows(&puzzle.start.board).holes().is_empty(),
                Theme::Combo => locks.iter().all(|lock| lock.lines() > 0),
                Theme::Perfect => last.reward.perfect,
            });
            let line = puzzle.line(Lang::En);
            let report: Value = serde_json::from_str(&sim::play_line(&line).unwrap()).unwrap();
            assert_eq!(
                serde_json::from_str::<Value>(&line).unwrap()["expect"],
                report
            );
            assert_eq!(Puzzle::read(line.as_bytes()), Ok(puzzle.clone()));
            exercise.record(&mut training, true, TODAY);
            lengths.push(puzzle.goal.pieces);
        }
        println!("{theme:?}: {lengths:?}, dealt in {slowest} frames at most");
        assert!(lengths.is_sorted());
        assert!(lengths[11] >= lengths[0] + 2);
    }
}

fn start(board: &[&str], pieces: &str) -> Start {
    let line = json!({"edition": "modern", "board": board, "pieces": pieces});
    sim::read_line(&line.to_string())
        .unwrap()
        .replay
        .setup
        .start
}

fn a_puzzle() -> Puzzle {
    Puzzle::pose(
        &start(&["##........", "#...######", "##.#######"], "T O S Z O S"),
        Task::SpinDouble,
        1..=3,
    )
    .unwrap()
}

#[test]
fn a_position_is_no_puzzle_if_it_cannot_be_done_or_most_moves_do_it() {
    assert_eq!(
        a_puzzle().goal,
        Goal {
            task: Task::SpinDouble,
            pieces: 1,
            target: None,
        }
    );
    assert_eq!(
        Puzzle::pose(
            &start(&["#...######", "##.#######"], "T I I I I I"),
            Task::SpinDouble,
            1..=1
        ),
        None
    );
    assert_eq!(
        Puzzle::pose(&start(&[], "I O J L T I"), Task::Clean, 2..=3),
        None
    );
}

#[test]
fn any_line_that_meets_the_goal_is_accepted() {
    let goal = Goal {
        task: Task::Perfect,
        pieces: 2,
        target: None,
    };
    let line = json!({"edition": "modern", "board": ["######....", "######...."], "pieces": "O O T", "moves": "RRHRRRRH", "aim": goal});
    let mut exercise = Puzzle::read(line.to_string().as_bytes())
        .unwrap()
        .exercise(None);
    let mut well = well_at(&exercise.start(true));
    let first = exercise.answer()[0];
    put(&mut *exercise, &mut *well, first.moved(0, 2));
    assert_eq!(
        (exercise.state(), exercise.answer()),
        (State::Going, vec![])
    );
    put(&mut *exercise, &mut *well, first);
    assert_eq!(exercise.state(), State::Done);
}

#[test]
fn a_puzzle_whose_moves_do_not_solve_it_is_refused() {
    let line = a_puzzle().line(Lang::En);
    let mut rng = Rng(2);
    for (from, to) in [
        ("\"pieces\":1", "\"pieces\":9"),
        ("spin_double", "perfect"),
        ("spin_double", "nap"),
        ("modern", "classic"),
    ] {
        assert!(line.contains(from), "{to}");
        assert!(
            Puzzle::read(line.replace(from, to).as_bytes()).is_err(),
            "{to}"
        );
    }
    for _ in 0..2000 {
        let mut bytes = line.clone().into_bytes();
        bytes[rng.pick(line.len())] = b"#.0TH\"[x"[rng.pick(8)];
        if let Ok(puzzle) = Puzzle::read(&bytes) {
            follow(&mut *puzzle.exercise(None));
        }
    }
}

#[test]
fn a_missed_puzzle_comes_back_after_longer_and_longer_waits() {
    let mut training = Training::default();
    let exercise = a_puzzle().exercise(None);
    exercise.record(&mut training, false, TODAY);
    let mut days = Vec::new();
    for day in 0..400 {
        training = Training::read(training.write().as_bytes()).unwrap();
        if training.next_puzzle(None, TODAY + day, &[]) == Some(a_puzzle()) {
            days.push(day);
            exercise.record(&mut training, days.len() != 3, TODAY + day);
        }
    }
    assert_eq!(days, [1, 4, 11, 12, 15, 22, 43, 103]);
}

#[test]
fn the_places_that_a_player_gets_wrong_come_up_most() {
    let mut training = Training::default();
    let weak = place_name(crate::play::finesse::places()[40]);
    training.note_finesse(&weak, false);
    let targets =
        (0..200).map(|seed| place_name(deal(&Course::Finesse, &training, seed).0.answer()[0]));
    assert!((110..160).contains(&targets.filter(|place| *place == weak).count()));
}

#[test]
fn the_editor_s_board_is_solved_or_said_to_have_no_clear() {
    let solvable = Course::Solve(start(&["######....", "######...."], "O T O").into());
    assert_eq!(
        follow(&mut *deal(&solvable, &Training::default(), 0).0).len(),
        2
    );
    let hopeless = Course::Solve(position(Vec::new(), &[Kind::S; 6], false).into());
    assert!(try_to_deal(&hopeless, &Training::default(), 0).0.is_none());
}

#[test]
fn the_log_gives_each_figure_for_its_days_and_skips_what_it_cannot_read() {
    let line = |id: u32, day: u32, rest: &str| {
        format!(r#"{{"version":1,"id":{id},"at":"2026-03-{day:02}-120000",{rest}}}"#)
    };
    let lines = [
        line(
            1,
            2,
            r#""game":"modern-sprint","pieces":100,"ms":60000,"result":60000,"finesse_faults":30"#,
        ),
        line(
            2,
            3,
            r#""game":"modern-sprint","pieces":100,"ms":40000,"result":40000,"finesse_faults":10"#,
        ),
        "{\"cut".into(),
        line(3, 3, r#""game":"classic","pieces":50,"ms":900000"#),
        line(
            4,
            4,
            r#""game":"review","pieces":30,"accuracy":50,"scale":3,"faults":{"towers":9}"#,
        ),
        line(
            4,
            5,
            r#""game":"review","pieces":90,"accuracy":80,"scale":4,"faults":{"holes":4,"towers":1}"#,
        ),
        line(4, 2, r#""game":"review","pieces":90,"accuracy":92"#),
        line(
            4,
            3,
            r#""game":"review","pieces":90,"accuracy":70,"scale":3"#,
        ),
        line(
            5,
            9,
            r#""game":"modern-sprint","pieces":100,"ms":30000,"result":30000,"finesse_faults":0"#,
        ),
    ];
    let log = Log::read(lines.join("\r\n").as_bytes());
    let monday = day_of("2026-03-02").unwrap();
    assert_eq!(monday % 7, 1);
    let figures = [
        Measure::SprintTime,
        Measure::Speed,
        Measure::Finesse,
        Measure::Accuracy,
    ]
    .map(|measure| log.measure(measure, monday..monday + 7));
    assert_eq!(figures, [40.0, 2.0, 80.0, 80.0].map(Some));
    assert_eq!(log.old_accuracies(), Some((2, 81.0)));
    assert_eq!(
        (log.costliest_fault(), log.games(), &log.damaged[..]),
        (Some(crate::coach::Fault::Holes), 4, &[3][..])
    );
    assert_eq!(
        Log::read(String::from_iter(log.lines.iter().map(Line::write)).as_bytes()).lines,
        log.lines
    );
}

#[test]
fn a_stored_puzzle_keeps_its_id() {
    let file: serde_json::Value =
        serde_json::from_str(include_str!("../../tests/formats/3/training.json")).unwrap();
    let stored = file["puzzles"].as_array().unwrap();
    assert!(!stored.is_empty());
    for stored in stored {
        let puzzle = Puzzle::read(stored["line"].to_string().as_bytes()).unwrap();
        assert_eq!(stored["id"], puzzle.id());
    }
}

#[test]
fn a_puzzle_is_first_rated_by_how_unlikely_its_moves_are() {
    let rating = |board: &str, pieces: &str, moves: &str, aim: &str| {
        let board = board.replace('X', "#");
        let line = format!(
            r#"{{"edition":"modern","board":{board},"pieces":"{pieces}","moves":"{moves}","aim":{aim}}}"#
        );
        Puzzle::read(line.as_bytes()).unwrap().first_rating()
    };
    let well = r#"["XXXXXXXXX.","XXXXXXXXX.","XXXXXXXXX.","XXXXXXXXX.","X.XXXXXXXX"]"#;
    let at_once = rating(well, "I O L", "TRRRRH", r#"{"task":"quad","pieces":1}"#);
    let after_an_odd_move = rating(
        well,
        "O L I",
        "LHTLHTRRRRH",
        r#"{"task":"quad","pieces":3}"#,
    );
    assert!((700..800).contains(&at_once), "{at_once}");
    assert!(after_an_odd_move > at_once + 300, "{after_an_odd_move}");
}
