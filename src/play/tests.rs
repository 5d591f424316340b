use super::*;
use crate::bot::Bot;
use crate::editions::Edition;
use crate::formats::sim::{self, Report};
use crate::game::{SoftDrop, Tile};

fn session(mode: Mode, seed: u64) -> Session {
    Session::new(Setup::named(Edition::Modern, Some(mode), seed))
}

fn from_line(line: &str) -> Play {
    sim::read_line(line).unwrap().replay.outcome()
}

/// Lets the bot play to the end, and returns the time of the last lock.
fn play_out(session: &mut Session, mut each_frame: impl FnMut(&Play)) -> Millis {
    let mut bot = Bot::new(0, 3, 0);
    let mut last_lock = 0;
    while !session.play().is_finished() {
        bot.drive(session, 1000);
        session.advance(session.play().now() + 16);
        let locks = session
            .take_events()
            .into_iter()
            .filter(|timed| matches!(timed.event, Event::Locked(_)));
        last_lock = locks.fold(last_lock, |_, timed| timed.time);
        each_frame(session.play());
    }
    last_lock
}

#[test]
fn sprint_stops_on_the_millisecond_of_its_fortieth_row_at_level_1() {
    let mut sprint = session(Mode::SPRINT, 1);
    assert_eq!(sprint.play().now(), -1800);
    let last_lock = play_out(&mut sprint, |play| {
        assert_eq!(play.well().status().row_time, 1000)
    });
    let status = sprint.play().well().status();
    assert!(sprint.play().reached_goal());
    assert!((40..44).contains(&status.lines));
    assert!(status.elapsed == last_lock);
}

#[test]
fn marathon_rises_from_its_starting_level_and_ends_at_150_rows() {
    let mut setup = Setup::named(Edition::Modern, None, 2);
    setup.start.level = 2;
    let mut marathon = Session::new(setup);
    play_out(&mut marathon, |play| {
        assert_eq!(
            play.well().status().level,
            2 + play.well().status().lines / 10
        )
    });
    assert!(marathon.play().reached_goal());
    assert!((150..154).contains(&marathon.play().well().status().lines));
}

#[test]
fn ultra_ends_at_two_minutes() {
    let mut ultra = session(Mode::ULTRA, 3);
    play_out(&mut ultra, |_| {});
    let status = ultra.play().well().status();
    assert!(ultra.play().reached_goal());
    assert!(status.elapsed == 120_000);
    assert!(status.score > 0);
}

#[test]
fn dig_shows_nine_of_eighteen_rows_with_no_two_holes_in_line() {
    let grey_rows = |play: &Play| {
        (0..20)
            .filter(|&row| play.well().row(row).any(|tile| tile == Tile::Grey))
            .collect::<Vec<_>>()
    };
    for seed in 0..50 {
        let dig = session(Mode::DIG, seed);
        let holes: Vec<_> = (11..20)
            .map(|row| {
                dig.play()
                    .well()
                    .row(row)
                    .position(|tile| tile == Tile::Empty)
            })
            .collect();
        assert!(holes.windows(2).all(|pair| pair[0] != pair[1]), "{holes:?}");
    }
    let mut dig = session(Mode::DIG, 1);
    play_out(&mut dig, |play| {
        assert_eq!(
            grey_rows(play).len() as u64,
            9.min(18 - play.rows_towards_goal())
        )
    });
    assert!(dig.play().reached_goal());
    assert!(dig.play().rows_towards_goal() == 18);
}

#[test]
fn zen_has_no_gravity_and_no_end_and_undo_loses_no_piece() {
    let mut zen = session(Mode::ZEN, 5);
    let position = |zen: &Session| {
        (
            Report::of(zen.play()),
            zen.play().well().previews().to_vec(),
        )
    };
    let mut seen = vec![position(&zen)];
    zen.advance(600_000);
    assert_eq!(position(&zen), seen[0]);
    for piece in 0..40 {
        for _ in 0..usize::from(piece % 3 == 0) {
            zen.tap(0, Action::Hold);
        }
        zen.tap(0, Action::HardDrop);
        assert!(!zen.play().is_over());
        seen.push(position(&zen));
    }
    for (action, order) in [
        (Action::Undo, (0..40).rev().chain([0]).collect::<Vec<_>>()),
        (Action::Redo, (1..=40).chain([40]).collect()),
    ] {
        for expected in order {
            zen.tap(0, action);
            assert_eq!(position(&zen), seen[expected]);
        }
    }
    assert_eq!(zen.replay().help, None, "everything was put back");
    zen.tap(0, Action::Undo);
    zen.tap(0, Action::Left);
    assert_eq!(zen.replay().help, Some(Help::Undo));
}

#[test]
fn versus_attacks_wait_are_cancelled_and_rise() {
    let game = |rival_keys: &str| {
        let board = serde_json::json!([
            "#.........",
            "#########.",
            "#########.",
            "#########.",
            "#########."
        ]);
        let quad = r#"[[0,"T",0],[0,"R",0],[0,"R",0],[0,"R",0],[0,"R",0],[0,"H",0]]"#;
        let rival_keys =
            rival_keys.replace("quad", &quad.replace("[0,", "[5,").replace(",0]", ",5]"));
        from_line(&format!(
            r#"{{"edition":"modern","mode":"versus","pieces":"I","board":{board},"keys":{quad},"rival_keys":{rival_keys},"until":9}}"#
        ))
    };
    let waiting = |play: &Play| [0, 1].map(|seat| play.seats[seat].well.waiting_count());
    assert_eq!(waiting(&game("[]")), [0, 4]);
    assert_eq!(waiting(&game("quad")), [0, 0]);
    let risen = game(r#"[[5,"H",5]]"#);
    assert_eq!((waiting(&risen), risen.seats[1].well.top()), ([0, 0], 11));
}

#[test]
fn a_duel_row_becomes_a_strip_after_the_rivals_next_lock() {
    let game = |until: u32| {
        let drop = |at: u32| format!(r#"[[{at},"D",{}]]"#, at + 800);
        let board = serde_json::json!(["####.#####"]);
        from_line(&format!(
            r#"{{"edition":"duel","pieces":"I","board":{board},"keys":{},"rival_keys":{},"until":{until}}}"#,
            drop(0),
            drop(1000)
        ))
    };
    assert_eq!(
        (
            game(999).seats[1].well.waiting_count(),
            game(999).well().status().score
        ),
        (1, 10)
    );
    let landed = game(1900);
    let rival = |play: &Play| {
        (0..20)
            .flat_map(|row| play.seats[1].well.row(row).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [0, 1].map(|seat| landed.seats[seat].well.waiting_count()),
        [1, 0]
    );
    assert!(
        (1..=5).contains(
            &rival(&landed)
                .into_iter()
                .filter(|&tile| tile == Tile::Grey)
                .count()
        )
    );
}

#[test]
fn a_duel_lost_by_both_in_one_millisecond_is_a_draw() {
    let idle = from_line(r#"{"edition":"duel","keys":[],"rival_keys":[],"until":999999}"#);
    assert!(idle.seats.iter().all(|seat| seat.well.is_over()));
    assert!(idle.winner().is_none());
    let hasty =
        from_line(r#"{"edition":"duel","keys":[[1,"D",1]],"rival_keys":[],"until":999999}"#);
    assert_eq!(hasty.winner(), Some(1));
}

#[test]
fn a_finesse_fault_is_more_presses_than_the_fewest() {
    let faults = |pieces: &str, keys: &str| {
        from_line(&format!(
            r#"{{"edition":"modern","pieces":"{pieces}","keys":[{keys}],"until":5000}}"#
        ))
        .seats[0]
            .figures
            .finesse_faults
    };
    assert_eq!(faults("O", r#"[0,"L",400],[500,"H",500]"#), 0);
    assert_eq!(
        faults(
            "O",
            r#"[0,"L",1],[2,"L",3],[4,"L",5],[6,"L",7],[500,"H",500]"#
        ),
        1
    );
    assert_eq!(
        faults("T", r#"[0,"T",1],[2,"T",3],[4,"T",5],[500,"H",500]"#),
        1
    );
    assert_eq!(faults("S", r#"[0,"F",1],[500,"H",500]"#), 1);
    assert_eq!(
        faults(
            "S O",
            r#"[0,"H",0],[1,"R",1],[2,"L",2],[3,"R",400],[401,"D",1500],[1400,"L",1650],[1700,"H",1700]"#
        ),
        1
    );
    assert_eq!(
        faults("Z O", r#"[0,"T",0],[0,"B",0],[0,"K",0],[1,"H",1]"#),
        0,
        "presses before a hold are another piece's"
    );
}

fn between(range: std::ops::Range<Millis>, rng: &mut Rng) -> Millis {
    range.start + rng.pick((range.end - range.start) as usize) as Millis
}

fn any_setup(rng: &mut Rng) -> Setup {
    let edition = Edition::ALL[rng.pick(9).min(5)];
    let mut setup = Setup::named(edition, Some(Mode::ALL[rng.pick(8)]), rng.next());
    setup.players[0].handling = Handling {
        das: between(1..300, rng),
        arr: between(0..50, rng),
        soft_drop: [SoftDrop::Instant, SoftDrop::Times(between(1..101, rng))][rng.pick(2)],
        das_cut: [0, between(1..200, rng)][rng.pick(2)],
    };
    setup
}

/// A wait and then a seat's key, which is let go if it is down and pressed if not.
type Input = (Millis, usize, usize);

/// The same 200 games every time.
fn random_games() -> impl Iterator<Item = (Setup, Vec<Input>, Rng)> {
    (0..200).map(Rng).map(|mut rng| {
        let mut inputs = Vec::new();
        for _ in 0..rng.pick(150) {
            let waits = [0, between(1..40, &mut rng), between(40..900, &mut rng)];
            inputs.push((waits[rng.pick(3)], rng.pick(2), rng.pick(10)));
        }
        (any_setup(&mut rng), inputs, rng)
    })
}

fn play_in_frames(setup: &Setup, inputs: &[Input], frame: Millis) -> Session {
    let mut session = Session::new(setup.clone());
    let mut held = [[None; 10]; 2];
    let mut time = session.play().now();
    for &(wait, seat, action) in inputs.iter().chain(&[(2000, 0, 0)]) {
        for time in (time..time + wait).step_by(frame as usize) {
            session.advance(time);
        }
        time += wait;
        session.advance(time);
        let seat = seat % setup.players.len();
        match held[seat][action].take() {
            Some(key) => session.release(key),
            None => held[seat][action] = session.press(seat, Action::ALL[action]),
        }
    }
    session.settle();
    session
}

#[test]
fn the_same_inputs_give_the_same_game_at_any_frame_rate() {
    for (setup, inputs, mut rng) in random_games() {
        let smooth = play_in_frames(&setup, &inputs, between(1..200, &mut rng));
        let jerky = play_in_frames(&setup, &inputs, 100_000);
        assert_eq!(Report::of(smooth.play()), Report::of(jerky.play()));
        assert_eq!(smooth.replay(), jerky.replay());
    }
}

#[test]
fn a_written_replay_plays_back_as_the_same_game() {
    for (setup, inputs, _) in random_games() {
        let live = play_in_frames(&setup, &inputs, 16);
        let file = sim::write_replay(live.replay(), live.play()).unwrap();
        let report = Report::of(live.play()).to_json();
        assert_eq!(sim::play_line(&file).unwrap(), report, "{file}");
        let resumed = Session::resume(&sim::read_line(&file).unwrap().replay);
        let figures = &live.play().seats[0].figures;
        assert_eq!(&resumed.play().seats[0].figures, figures, "{file}");
    }
}

#[test]
fn a_seek_finds_what_playing_through_finds() {
    for (setup, inputs, mut rng) in random_games() {
        let replay = play_in_frames(&setup, &inputs, 16).replay().so_far();
        let mut through = Playback::new(&replay);
        let timeline = Timeline::new(replay);
        let mut times = [0; 5].map(|_| between(0..30_000, &mut rng));
        times.sort();
        for time in times {
            through.run(&timeline.replay, time);
            let (found, _) = timeline.seek(time);
            assert_eq!(Report::of(&found), Report::of(&through.play));
        }
    }
}

#[test]
fn seeking_from_snapshots_agrees_with_playing_a_long_game() {
    let timeline = Timeline::new(
        crate::bot::autoplay(
            crate::play::Setup::of_bot(Edition::Classic, crate::bot::STRONGEST, 1),
            1500,
            |_| {},
        )
        .replay()
        .so_far(),
    );
    let mut through = Playback::new(&timeline.replay);
    for time in (0..timeline.length()).step_by(7919) {
        through.run(&timeline.replay, time);
        assert_eq!(
            Report::of(&timeline.seek(time).0),
            Report::of(&through.play)
        );
    }
}
