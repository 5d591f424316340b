//! Train, as a player meets it.

use super::*;
use crate::bot::{Aim, Planner};
use crate::formats::fumen;
use crate::game::{Action, Spin};
use crate::play::finesse;
use crate::position::keys::Press;
use crate::position::{Movement, Placement, keys};
use crate::store::settings::OnFault;
use crate::train::State;

fn key_for(action: Action) -> &'static str {
    match action {
        Action::Left => "Left",
        Action::Right => "Right",
        Action::Down => "Down",
        Action::Turn => "Up",
        Action::TurnBack => "Z",
        Action::HalfTurn => "A",
        Action::Hold => "C",
        _ => "Space",
    }
}

impl Rig {
    fn training(labels: &str) -> Rig {
        let mut rig = Rig::new("?seed=3");
        rig.keys("Escape");
        rig.clicks(labels);
        rig.await_exercise();
        rig
    }

    pub(super) fn await_exercise(&mut self) {
        for _ in 0..3000 {
            self.frame(16, []);
            if self
                .exercise()
                .is_some_and(|exercise| exercise.state() == State::Going)
            {
                return;
            }
        }
        panic!("nothing was dealt: {:?}", self.texts());
    }

    fn outlined(&self) -> Option<(Block, f32)> {
        self.seen(|view| {
            let teaching = view.teaching.filter(|teaching| teaching.strength > 0.0)?;
            Some((*teaching.outlines.first()?, teaching.strength))
        })
    }

    /// With the default keys.
    pub(super) fn put(&mut self, block: Block) {
        let well = self.play().well();
        let hold = block.kind != well.block().kind;
        let mut ways = [Spin::Full, Spin::Mini, Spin::None]
            .into_iter()
            .map(|spin| Placement { hold, block, spin });
        let moves =
            ways.find_map(|way| keys::play_out(&mut *well.duplicate(), &way, Movement::STANDARD));
        let inputs = moves
            .unwrap()
            .into_iter()
            .map(|action| key(key_for(action)));
        let inputs: Vec<Input> = inputs
            .flat_map(|key| [Input::Press(key), Input::Release(key)])
            .collect();
        self.frame(10, inputs);
    }

    pub(super) fn solve(&mut self) {
        while !self.shows("Well done") {
            self.await_exercise();
            self.put(self.exercise().unwrap().answer()[0]);
        }
    }

    /// Stacks cleanly to the mode's goal, and lets each piece take this long.
    pub(super) fn finish_race(&mut self, each: Millis) {
        self.wait(2000);
        while !self.play().is_over() {
            self.put(
                Planner::new(self.play().well(), Aim::Clean, 1, 0)
                    .choice()
                    .unwrap()
                    .block,
            );
            self.frame(each, []);
        }
    }

    fn due(&mut self) -> usize {
        let store = &self.app.services.store;
        store.training().puzzles_due(store.today())
    }

    fn has_file(&self, start: &str) -> bool {
        self.memory
            .0
            .borrow()
            .files
            .keys()
            .any(|name| name.starts_with(start))
    }
}

#[test]
fn a_puzzle_hides_its_answer_until_a_miss_and_is_tried_again_at_once() {
    let mut rig = Rig::training("Train, My mistakes");
    let board = rig.play().well().board();
    assert!(rig.shows("T-spin double in one piece"));
    assert!(rig.outlined().is_none());
    rig.keys("Space Space Space");
    assert_eq!(rig.play().pieces(0), 1, "late keys go nowhere");
    rig.wait(800);
    assert!(rig.play().well().board() == board);
    assert!(rig.outlined().is_some());
    rig.solve();
    rig.await_exercise();
    assert!(rig.shows("Uncover"));
    assert!(rig.outlined().is_none());
    rig.keys("H");
    assert!(rig.outlined().is_some());
    rig.keys("Enter");
    rig.await_exercise();
    assert!(rig.shows("Clear a row with each"));
    let store = &rig.app.services.store;
    assert_eq!(
        [0, 1].map(|days| store.training().puzzles_due(store.today() + days)),
        [0, 2]
    );
    assert!(!rig.has_file("saves/"));
    assert!(!rig.has_file("replays/"));
}

#[test]
fn a_review_leaves_puzzles_once_and_progress_drills_the_most_costly_mistake() {
    let mut rig = Rig::new("?mode=endless&seed=4");
    for piece in 0..60 {
        let choice = Planner::new(rig.play().well(), Aim::Attack, 1000, 0)
            .finished()
            .choice()
            .unwrap();
        if choice.spin == Spin::Full && !choice.hold && piece > 7 {
            let aside = Planner::new(rig.play().well(), Aim::Clean, 0, 0).options;
            let is_tidy = |option: &&Placement| {
                !option.hold
                    && option.spin == Spin::None
                    && !option
                        .block
                        .is_tucked(|cell| rig.play().well().is_blocked(cell))
            };
            rig.put(aside.iter().find(is_tidy).unwrap().block);
        } else {
            rig.put(choice.block);
        }
    }
    rig.keys("Escape");
    rig.clicks("Review, Go on");
    rig.wait(4000);
    let due = rig.due();
    assert!(due > 0, "{:?}", rig.texts());
    rig.keys("Escape");
    rig.click("Review");
    rig.wait(4000);
    assert_eq!(
        (rig.due(), rig.memory.text("log.jsonl").lines().count()),
        (due, 1)
    );
    rig.keys("Escape");
    rig.clicks("Train, Progress");
    assert!(rig.shows("Your most costly mistake"), "{:?}", rig.texts());
    rig.keys("Enter");
    rig.await_exercise();
    assert!(rig.shows("From a game of yours"), "{:?}", rig.texts());
    rig.solve();
    assert_eq!(rig.due(), due - 1);
}

#[test]
fn three_minutes_end_with_a_best_score_that_is_kept() {
    let mut rig = Rig::training("Train, Three minutes");
    rig.solve();
    rig.wait(1000);
    rig.await_exercise();
    rig.wait(170_000);
    assert!(!rig.shows("Time is up"));
    rig.wait(10_000);
    assert!(
        rig.shows("You solved 1, and your best is 1"),
        "{:?}",
        rig.texts()
    );
    let mut later = Rig::on(&rig.memory, "?seed=1");
    later.keys("Escape");
    later.click("Train");
    assert!(later.shows("Your best: 1"), "{:?}", later.texts());
}

#[test]
fn a_puzzle_s_link_opens_it_and_survives_a_reload() {
    let mut rig = Rig::training("Train, T-spin");
    let board = rig.play().well().board();
    rig.click_at((500.0, 20.0));
    rig.click("Copy link");
    let Some(Request::CopyLink(link)) = rig.requests.pop() else {
        panic!()
    };
    let mut friend = Rig::new(&link).reload(&link);
    friend.await_exercise();
    assert_eq!(friend.play().well().board(), board);
    friend.solve();
    let mut pasted = Rig::on_platform(Platform::Desktop, &Memory::default(), "");
    pasted.frame(10, [Input::Paste(format!("try this: {link} !"))]);
    pasted.await_exercise();
    assert_eq!(pasted.play().well().board(), board);
}

#[test]
fn an_opener_takes_back_a_stray_piece_and_its_outlines_fade() {
    let mut rig = Rig::training("Train, Openers, DT cannon");
    rig.put(rig.outlined().unwrap().0);
    let board = rig.play().well().board();
    rig.keys("Up Right Right Right Right Right Space");
    assert!(rig.shows("not part of the shape"), "{:?}", rig.texts());
    rig.wait(800);
    assert_eq!(rig.play().well().board(), board);
    for strength in [1.0, 0.75] {
        rig.solve();
        rig.await_exercise();
        assert_eq!(rig.outlined().unwrap().1, strength);
    }
}

#[test]
fn the_game_that_training_interrupts_is_there_afterwards() {
    let mut rig = Rig::new("?mode=zen&seed=1");
    rig.keys("Space Space Escape");
    rig.clicks("Train, An empty well");
    rig.await_exercise();
    rig.solve();
    let rig = Rig::on(&rig.memory, "");
    assert_eq!((rig.game().1, rig.play().pieces(0)), (Mode::ZEN, 2));
}

#[test]
fn finesse_shows_the_shortest_keys_and_asks_again() {
    let mut rig = Rig::training("Train, Finesse");
    for _ in 0..10 {
        let (target, _) = rig.outlined().unwrap();
        let keys = finesse::shortest_keys(target, false).unwrap();
        rig.keys("Up Z Up Z");
        rig.put(target);
        rig.await_exercise();
        assert!(
            rig.shows(&finesse::advice(4 + keys.len() as u64, keys, Lang::En)[2..]),
            "{:?}",
            rig.texts()
        );
        assert!(rig.outlined().unwrap().0 == target, "{:?}", rig.texts());
        for press in keys {
            let (Press::Tap(action) | Press::Hold(action)) = *press;
            rig.frame(10, [Input::Press(key(key_for(action)))]);
            rig.wait(if *press == Press::Tap(action) { 0 } else { 600 });
            rig.frame(10, [Input::Release(key(key_for(action)))]);
        }
        rig.keys("Space");
        rig.await_exercise();
        assert!(!rig.shows("shortest"));
    }
}

#[test]
fn a_finesse_fault_redoes_the_piece_or_restarts_as_the_setting_says() {
    for (mode, answer, pieces) in [
        ("zen", OnFault::Redo, 1),
        ("sprint", OnFault::Redo, 1),
        ("sprint20", OnFault::Restart, 0),
        ("ultra", OnFault::Redo, 2),
        ("zen", OnFault::Nothing, 2),
    ] {
        let mut rig = Rig::new(&format!("?mode={mode}"));
        rig.app.services.settings.on_finesse_fault = answer;
        rig.wait(2000);
        rig.keys("Space Left Right Space");
        rig.wait(100);
        assert_eq!(rig.play().pieces(0), pieces, "{mode} {answer:?}");
        assert_eq!(
            rig.reload("").app.services.settings.on_finesse_fault,
            answer
        );
    }
}

#[test]
fn a_real_game_s_finesse_faults_are_remembered() {
    let mut rig = Rig::new("?mode=zen");
    rig.keys("Left Right Space Space R");
    assert_eq!(rig.app.services.store.training().weak_places(), 1);
}

#[test]
fn a_fumen_s_own_pages_are_shown_and_then_the_coach_s_moves() {
    let mut author = Rig::new("?mode=zen&seed=9");
    author.keys("Left Left Left Space Up Space C Right Right Right Space Up Right Space");
    let timeline = crate::play::Timeline::new(author.live().session.replay().so_far());
    let text = fumen::of_recording(&timeline, 0).unwrap();
    let mut rig = Rig::new("");
    rig.frame(10, [Input::Paste(text)]);
    rig.put(rig.outlined().unwrap().0);
    rig.keys("Right Right Right Space");
    assert!(rig.shows("not the fumen's board"));
    assert!(rig.outlined().is_none());
    rig.keys("U");
    let mut rig = rig.reload("");
    rig.keys("Enter");
    for page in 2..=4 {
        assert!(rig.shows(&format!("Page {page} of 4")), "{:?}", rig.texts());
        rig.put(rig.outlined().unwrap().0);
    }
    assert_eq!(rig.play().well().board(), author.play().well().board());
    rig.wait(200);
    assert!(rig.outlined().is_none());
    assert!(rig.hinted().is_some());
}

#[test]
fn a_fumen_whose_board_is_redrawn_goes_on_from_the_new_board() {
    let mut author = Rig::new("?mode=dig&seed=2");
    author.finish_race(10);
    let timeline = crate::play::Timeline::new(author.live().session.replay().so_far());
    let mut rig = Rig::new("");
    rig.frame(
        10,
        [Input::Paste(fumen::of_recording(&timeline, 0).unwrap())],
    );
    for _ in 0..author.play().pieces(0) {
        rig.put(rig.outlined().unwrap().0);
    }
    assert_eq!(rig.play().well().board(), author.play().well().board());
}

#[test]
fn each_length_of_race_has_its_own_record_and_a_sprint_shows_its_splits() {
    let mut rig = Rig::new("?seed=5");
    rig.keys("Escape");
    rig.clicks("Modern, 20");
    rig.finish_race(300);
    rig.keys("R");
    rig.finish_race(200);
    assert!(rig.shows("20: -"), "{:?}", rig.texts());
    rig.wait(1500);
    assert!(rig.shows("New best"), "{:?}", rig.texts());
    assert!(rig.shows("5: -"), "{:?}", rig.texts());
    assert!(rig.shows("15: -"), "{:?}", rig.texts());
    rig.clicks("Menu, Modern");
    assert!(!rig.shows("best 0:"), "{:?}", rig.texts());
    let mut rig = Rig::on(&rig.memory, "?mode=dig10&seed=5");
    rig.finish_race(10);
    let mut names: Vec<_> = rig
        .replays()
        .iter()
        .filter(|entry| entry.figure.is_some())
        .map(|entry| entry.category.mode.name)
        .collect();
    names.sort();
    assert_eq!(
        (rig.play().rows_towards_goal(), names),
        (10, vec!["dig10", "sprint20", "sprint20"])
    );
}

fn samples(version: u32) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{version}"))
}

#[test]
fn version_1_s_replays_seed_the_log_and_deleting_a_replay_leaves_its_line() {
    let memory = Memory::default();
    for file in std::fs::read_dir(samples(1).join("replays"))
        .unwrap()
        .map(Result::unwrap)
    {
        let name = format!("replays/{}", file.file_name().display());
        memory
            .0
            .borrow_mut()
            .files
            .insert(name, std::fs::read(file.path()).unwrap());
    }
    let mut rig = Rig::on(&memory, "?mode=dig");
    for _ in 0..9 {
        rig.wait(2000);
        rig.lose();
        rig.keys("R");
    }
    for entry in rig.replays() {
        rig.app.services.store.delete_replay(&entry);
    }
    assert_eq!(rig.app.services.store.log().games(), 13);
}

#[test]
fn damaged_or_newer_training_is_set_aside_and_a_damaged_log_line_stays() {
    let sample = std::fs::read_to_string(samples(3).join("training.json")).unwrap();
    for bad in [
        sample[..200].to_owned(),
        sample.replacen("\"version\":1", "\"version\":9", 1),
        sample.replace("\"due\":", "\"due\":-0.5,\"x\":"),
    ] {
        let memory = Memory::with("training.json", bad.clone());
        memory
            .0
            .borrow_mut()
            .files
            .insert("log.jsonl".into(), b"{\"id\xff".into());
        let mut rig = Rig::on(&memory, "?mode=zen");
        rig.keys("Space R Escape");
        rig.clicks("Train, Progress");
        assert!(
            rig.notices()
                .iter()
                .any(|notice| notice.contains("training.json"))
        );
        assert!(rig.shows("Games: 1"));
        assert!(rig.shows("at line 1"));
        let files = &memory.0.borrow().files;
        assert!(
            files
                .iter()
                .any(|(name, bytes)| name.ends_with(".kept") && *bytes == bad.as_bytes())
        );
        assert!(files["log.jsonl"].starts_with(b"{\"id\xff\n"));
    }
}

#[test]
fn the_samples_of_training_open_whole_and_go_with_the_export() {
    let memory = Memory::default();
    for name in ["training.json", "log.jsonl"] {
        memory
            .0
            .borrow_mut()
            .files
            .insert(name.into(), std::fs::read(samples(3).join(name)).unwrap());
    }
    let exported = Rig::on(&memory, "").backup();
    for backup in [
        exported.into_bytes(),
        std::fs::read(samples(3).join("backup.json")).unwrap(),
    ] {
        let mut rig = Rig::training("Train, Finesse");
        rig.keys("Up Z Up Z Space");
        for _ in 0..2 {
            rig.give(file("backup.json", backup.clone()));
        }
        let store = &rig.app.services.store;
        let (training, log) = (store.training(), store.log());
        assert!(training.next_puzzle(None, store.today(), &[]).is_some());
        assert!(training.run("TKI") == 1);
        assert!(training.weak_places() > 1);
        assert!(log.games() == 1);
        assert!(log.costliest_fault().is_some());
        assert!(log.damaged.is_empty());
    }
    let mut rig = Rig::new(&std::fs::read_to_string(samples(3).join("puzzle-link.txt")).unwrap());
    rig.solve();
}

#[test]
fn two_tabs_lose_none_of_each_other_s_training() {
    let mut first = Rig::training("Train, Openers, TKI");
    let mut second = Rig::on(&first.memory, "");
    second.keys("Escape");
    second.clicks("Train, Openers, MKO");
    second.solve();
    first.solve();
    let training = second.app.services.store.training();
    assert_eq!([training.run("TKI"), training.run("MKO")], [1, 1]);
}

#[test]
fn a_reload_keeps_a_run_of_three_minutes() {
    let mut rig = Rig::training("Train, Three minutes");
    rig.solve();
    rig.wait(1000);
    rig.await_exercise();
    rig.wait(30_000);
    let figures = |rig: &Rig| rig.seen(|view| view.teaching.unwrap().figures.clone().unwrap());
    let before = figures(&rig);
    let mut rig = rig.reload("");
    rig.await_exercise();
    assert_eq!(figures(&rig)[..2], before[..2]);
    assert!(figures(&rig)[2].1.starts_with("2:2"), "{:?}", figures(&rig));
}

#[test]
fn the_reason_for_a_miss_stays_until_the_next_move_and_the_rating_is_not_behind() {
    for course in ["Train, My mistakes", "Train, Three minutes"] {
        let mut rig = Rig::training(course);
        let remark = |rig: &Rig| rig.seen(|view| view.teaching.unwrap().remark.clone());
        while remark(&rig).is_none() {
            rig.keys("Space");
        }
        let (reason, _) = remark(&rig).unwrap();
        rig.wait(3000);
        rig.await_exercise();
        assert!(remark(&rig).unwrap().0.starts_with(&reason), "{course}");
        let rating = rig.app.services.store.training().rating();
        assert_eq!(rating == 1000, course.ends_with("minutes"));
        assert_eq!(rig.shows(&rating.to_string()), course.ends_with("mistakes"));
    }
}
