//! Training does not call a right answer wrong.

use super::*;
use crate::game::Action;
use crate::train::{Build, Course, State};

fn in_drill(course: Course) -> Rig {
    let mut rig = Rig::new("?seed=1");
    let game = Drill::new(course, &mut rig.app.services);
    rig.app.go(Go::play(game));
    rig.await_exercise();
    rig
}

fn faults_after(keys: &str) -> Option<u64> {
    let save = r#"{"edition":"modern","mode":"zen","pieces":"T T T","keys":[],"until":1}"#;
    let mut rig = Rig::on(&Memory::with("save.json", save), "");
    rig.keys("P");
    rig.keys(keys);
    rig.play().seats[0].figures.judged_finesse_faults()
}

#[test]
fn an_opener_may_be_built_on_whichever_side_the_bag_allows() {
    use crate::train::{EitherSide, Exercise};
    let mut allowed_both = 0;
    for seed in 0..30 {
        let build = || Build::opener(0, 4, &mut Rng(seed));
        let mut dealt = EitherSide::of(build());
        let mut built = build().other_side().unwrap();
        let start = dealt.start(true);
        let mut well = Edition::Modern.new_well(&start, crate::game::Levels::Still);
        dealt.think();
        built.think();
        allowed_both += usize::from(build().can_be_built() && built.state() == State::Going);
        while built.state() == State::Going && well.status().lines == 0 && well.board().len() < 4 {
            let block = built.answer()[0];
            let hold = block.kind != well.block().kind;
            well = crate::position::Placement {
                hold,
                block,
                spin: crate::game::Spin::None,
            }
            .made_in(&*well);
            let lock = well
                .events()
                .iter()
                .rev()
                .find_map(|event| event.lock())
                .unwrap();
            built.place(&*well, &lock, None);
            dealt.place(&*well, &lock, None);
            assert!(
                built.state() == State::Missed || dealt.state() != State::Missed,
                "seed {seed}"
            );
        }
    }
    assert!(allowed_both > 0);
}

impl Build {
    fn can_be_built(mut self) -> bool {
        use crate::train::Exercise;
        self.think();
        self.state() == State::Going
    }
}

#[test]
fn two_turns_are_a_fault_only_for_a_player_who_uses_the_half_turn() {
    assert_eq!(faults_after("Up Up Space"), Some(0));
    assert_eq!(faults_after("A Space Up Up Space"), Some(1));
}

#[test]
fn a_game_played_by_dragging_has_no_finesse_faults_anywhere() {
    let mut rig = Rig::new("?edition=modern");
    for (phase, x) in [
        (PointerPhase::Down, 400.0),
        (PointerPhase::Move, 100.0),
        (PointerPhase::Up, 100.0),
    ] {
        rig.frame(300, [finger(phase, (x, 300.0))]);
    }
    rig.lose();
    let file = rig
        .app
        .services
        .store
        .read_replay(&rig.replays()[0])
        .unwrap();
    let timeline =
        crate::play::Timeline::new(crate::formats::sim::read_file(&file).unwrap().replay);
    let first = &crate::coach::Review::new(&timeline, 0).turns[0];
    assert!(first.steering.presses > 2);
    assert!(crate::play::finesse::better_keys(&first.lock, first.steering).is_none());
    assert_eq!(rig.play().seats[0].figures.judged_finesse_faults(), None);
    assert_eq!(rig.app.services.store.training().weak_places(), 0);
}

#[test]
fn in_a_drill_only_a_hard_drop_locks() {
    let mut rig = in_drill(Course::FirstSteps);
    rig.frame(10, [Input::Press(key("Down"))]);
    rig.wait(5000);
    assert!(!rig.play().has_pieces());
    assert!(rig.play().well().landing(rig.block()) == rig.block());
    rig.keys("Space");
    assert!(rig.play().has_pieces());
}

#[test]
fn the_lesson_s_keys_are_enough_and_are_the_player_s_own() {
    let mut rig = in_drill(Course::FirstSteps);
    let down = "Down ".repeat(20);
    for keys in [
        "Space".into(),
        "Left Left Left Space".into(),
        "C Up Right Right Right Right Space".into(),
        format!("Up {down}Up Space"),
        format!("Right Z {down}Z Space"),
    ] {
        rig.await_exercise();
        let shown = rig.exercise().unwrap().actions();
        for name in keys.split(' ') {
            let (_, control) = rig.app.controls(key(name))[0];
            let is_shown = |&action: &Action| control == frame::Control::Play(action);
            assert!(shown.iter().any(is_shown), "{name} in {keys}");
        }
        assert!(!rig.app.services.settings.has_offered_lesson);
        rig.keys(&keys);
        rig.wait(1200);
    }
    assert!(rig.app.services.settings.has_offered_lesson);
    assert!(!rig.is_a::<Drill>());

    let mut rig = in_drill(Course::FirstSteps);
    rig.frame(10, [Input::Press(Source::Pad(0, Button::Left))]);
    assert!(rig.shows("Drop: ↑"), "{:?}", rig.texts());
    assert!(!rig.shows("Space"), "{:?}", rig.texts());
    rig.app.services.device.touch = true;
    rig.app.services.settings.touch_buttons = true;
    assert!(rig.shows("its button"), "{:?}", rig.texts());
    assert!(!rig.shows("flick"), "{:?}", rig.texts());
}

#[test]
fn a_direction_held_into_the_next_exercise_moves_its_piece() {
    let mut rig = in_drill(Course::FirstSteps);
    rig.keys("Space");
    rig.frame(10, [Input::Press(key("Left"))]);
    rig.wait(1600);
    assert_eq!(rig.block().cells().map(|(_, col)| col).min(), Some(0));
}

#[test]
fn a_restart_in_the_middle_of_a_try_is_a_miss_and_progress_counts_it() {
    for (keys, counts) in [("R Space", [1, 1]), ("Left R Space", [1, 0])] {
        let mut rig = in_drill(Course::FirstSteps);
        rig.keys(keys);
        assert_eq!(
            rig.app.services.store.training().drills(0..i32::MAX),
            counts
        );
        rig.keys("Escape");
        rig.clicks("Train, Progress");
        rig.app.resize((525.0, 1200.0), 1.0);
        assert!(rig.shows("(1 done)"));
    }
}

#[test]
fn a_streak_follows_the_player_s_own_days() {
    let mut training = crate::train::Training::default();
    // Monday morning and Tuesday evening in California are Monday and Wednesday in UTC.
    for (utc_day, own_day) in [(100, 100), (102, 101)] {
        training.daily_mut(utc_day).note_time(0, 60_000);
        training.daily_mut(utc_day).note_done_on(own_day);
    }
    assert_eq!(
        [101, 102, 103].map(|today| training.streak(today)),
        [2, 2, 0]
    );
}
