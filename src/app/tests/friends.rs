//! Challenges and the daily.

use super::*;
use crate::formats::challenge::Challenge;
use crate::formats::link;

const CHALLENGE: &str = include_str!("../../../tests/formats/4/challenge.json");
/// 25 December 2026, at noon UTC.
const NOON: i64 = 1_798_200_000;
const DAY: i64 = 86_400;

impl Rig {
    pub(super) fn copied(&self) -> String {
        let mut requests = self.requests.iter().rev();
        let copied = requests.find_map(|request| match request {
            Request::Copy(text) | Request::CopyLink(text) => Some(text.clone()),
            _ => None,
        });
        copied.expect("something was copied")
    }

    fn run(&mut self, each: Millis) {
        self.keys("Space");
        self.finish_race(each);
        self.wait(2000);
    }

    fn pieces(&self) -> Vec<crate::block::Kind> {
        self.play()
            .well()
            .previews()
            .iter()
            .map(|piece| piece.kind)
            .collect()
    }

    fn at(memory: &Memory, unix_time: i64) -> Rig {
        memory.0.borrow_mut().unix_time = unix_time;
        let mut rig = Rig::on(memory, "");
        rig.keys("Escape");
        rig.clicks("Play a friend, Daily");
        rig
    }
}

fn drop_file(rig: &mut Rig, bytes: impl Into<Vec<u8>>) {
    rig.give(file("run.json", bytes));
}

#[test]
fn a_challenge_is_raced_on_the_same_pieces_compared_and_answered() {
    for mode in ["sprint", "dig", "ultra"] {
        let mut sender = Rig::on_platform(
            Platform::Desktop,
            &Memory::default(),
            &format!("?mode={mode}&seed=9"),
        );
        let pieces = sender.pieces();
        sender.run(500);
        sender.click("Copy challenge");

        let mut friend = Rig::new(&sender.copied());
        assert!(friend.shows("A challenge"));
        friend.click("Race it");
        assert_eq!((friend.game(), friend.pieces()), (sender.game(), pieces));
        friend.run(400);
        assert!(friend.shows("You win by"), "{:?}", friend.texts());
        friend.click("Copy answer");

        sender.frame(
            10,
            [Input::Paste(format!(
                "Beat that! https://example.org/{} :)",
                friend.copied()
            ))],
        );
        assert!(sender.shows("An answer"));
        assert!(sender.shows("Answerer wins by"));
        assert!(!sender.shows("You lose"));
    }
}

#[test]
fn the_ghost_ends_with_the_board_of_the_run() {
    for mode in ["sprint", "dig", "ultra"] {
        let mut rig = Rig::new(&format!("?mode={mode}&seed=4"));
        rig.run(300);
        rig.click("Copy challenge");
        let challenge = Challenge::read(&link::decode(&rig.copied()).unwrap()).unwrap();
        let ghost = challenge.run.played_out().unwrap();
        assert_eq!(ghost.play.well().board(), rig.play().well().board());
    }
}

#[test]
fn a_slow_and_uneven_sprint_fits_in_a_chat_message() {
    let mut rig = Rig::new("?mode=sprint&seed=9007199254740991");
    rig.run(300);
    rig.click("Copy challenge");
    let mut challenge = Challenge::read(&link::decode(&rig.copied()).unwrap()).unwrap();
    challenge.answers = Some(challenge.run.stats);
    // The most pieces that forty rows and a full well hold, each with nothing in common with the last.
    let mut rng = Rng(1);
    let mut step = challenge.run.steps[0];
    challenge.run.steps.clear();
    for _ in 0..(400 + 9 * 22) / 4 {
        step.time += rng.pick(60_000) as Millis;
        step.hold = rng.pick(2) == 0;
        step.facing = rng.pick(4) as u8;
        step.row = rng.pick(22) as i32 - 3;
        step.col = rng.pick(10) as i32 - 1;
        challenge.run.steps.push(step);
    }
    let length = link::encode(challenge.write()).len();
    assert!(length < 1800, "{length}");
}

#[test]
fn a_race_keeps_its_ghost_through_a_reload_and_a_restart() {
    let address = link::encode(CHALLENGE);
    let mut rig = Rig::new(&address);
    rig.click("Race it");
    let pieces = rig.pieces();
    rig.keys("Space");
    rig.wait(3000);
    rig.keys("Space");
    let mut rig = rig.reload(&address);
    assert!(rig.app.over.is_empty());
    assert!(rig.is_racing());
    assert!(rig.play().pieces(0) == 1);
    rig.keys("R");
    assert!(rig.is_racing());
    assert!(rig.shows("Friend"));
    assert_eq!(rig.pieces(), pieces);
}

#[test]
fn the_players_own_best_can_be_raced() {
    let mut rig = Rig::new("?mode=sprint");
    let pieces = rig.pieces();
    rig.run(300);
    let mut rig = Rig::on(&rig.memory, "");
    rig.keys("Escape");
    rig.clicks("Play a friend, Sprint");
    assert_eq!(rig.pieces(), pieces);
    rig.run(400);
    assert!(rig.shows("Your best"));
    assert!(rig.shows("You lose by"));
}

#[test]
fn a_challenge_opens_from_a_file_however_it_was_saved_and_a_false_one_is_refused() {
    let value: serde_json::Value = serde_json::from_str(CHALLENGE).unwrap();
    let indented = format!("\u{feff}\r\n{value:#}\r\n").replace('\n', "\r\n");
    let mut rig = Rig::new("");
    drop_file(&mut rig, indented);
    assert!(rig.shows("A challenge"));
    for (field, changed, cause) in [
        ("/fangkuai_challenge", 2, "newer"),
        ("/marks/result", 5, "result"),
        ("/rows/0", 3, "from piece 1"),
        ("/facings/7", 4, "facings"),
        ("/seed", 1, "is impossible"),
    ] {
        let mut value = value.clone();
        *value.pointer_mut(field).unwrap() = changed.into();
        let mut rig = Rig::new("");
        drop_file(&mut rig, value.to_string());
        assert!(rig.app.over.is_empty(), "{:?}", rig.notices());
        assert!(rig.notices()[0].contains(cause), "{:?}", rig.notices());
    }
}

#[test]
fn the_daily_is_the_same_for_everyone_until_midnight_utc() {
    let dealt = |unix_time, ticks, entry| {
        let memory = Memory::default();
        memory.0.borrow_mut().ticks = ticks;
        let mut rig = Rig::at(&memory, unix_time);
        rig.click(entry);
        if entry == "Puzzle" {
            rig.await_exercise();
        }
        (rig.pieces(), rig.play().well().board())
    };
    for entry in ["Sprint", "Dig", "Puzzle"] {
        let first = dealt(NOON - DAY / 2, 0, entry);
        assert_eq!(first, dealt(NOON + DAY / 2 - 1, 77, entry));
        assert_ne!(first, dealt(NOON + DAY / 2, 0, entry));
    }
}

/// A change to the dealer or the coach that changed these would give players of two releases different dailies.
#[test]
fn a_week_of_dailies_is_as_it_was_released() {
    let mut days = String::new();
    for day in 0..7 {
        for entry in ["Sprint", "Dig", "Puzzle"] {
            let mut rig = Rig::at(&Memory::default(), NOON + day * DAY);
            rig.click(entry);
            if entry == "Puzzle" {
                rig.await_exercise();
            }
            let board = crate::formats::fumen::of_well(rig.play().well()).unwrap();
            let pieces: String = rig
                .pieces()
                .iter()
                .map(|kind| format!("{kind:?}"))
                .collect();
            days += &format!("{board} {:?}{pieces}\n", rig.block().kind);
        }
    }
    assert_eq!(
        days,
        include_str!("../../../tests/formats/4/dailies.txt").replace('\r', "")
    );
}

#[test]
fn any_of_the_three_keeps_the_streak_and_a_missed_day_ends_it() {
    let memory = Memory::default();
    let mut rig = Rig::at(&memory, NOON);
    rig.click("Sprint");
    rig.run(300);
    let time = crate::words::clock(rig.play().now(), 3);
    rig.click("Daily");
    rig.click("Puzzle");
    rig.solve();
    rig.wait(3000);
    rig.click("Copy my result");
    assert_eq!(
        rig.copied(),
        format!("Fangkuai Daily 2026-12-25\nSprint: {time}\nDig: -\nPuzzle: first try\nStreak: 1")
    );

    let mut rig = Rig::at(&memory, NOON + DAY);
    rig.click("Dig");
    rig.run(300);
    rig.clicks("Daily, Copy my result");
    assert!(rig.copied().ends_with("Streak: 2"));

    let file = rig.backup();
    let mut elsewhere = Rig::at(&Memory::default(), NOON + 2 * DAY);
    drop_file(&mut elsewhere, file);
    let streak = |rig: &mut Rig| {
        let store = &rig.app.services.store;
        store.training().streak(store.today_in_utc())
    };
    assert_eq!(streak(&mut elsewhere), 2);
    assert_eq!(streak(&mut Rig::at(&memory, NOON + 3 * DAY)), 0);
}

#[test]
fn a_streak_as_it_was_released_opens_whole() {
    let memory = Memory::with(
        "training.json",
        include_str!("../../../tests/formats/4/training.json"),
    );
    let rig = Rig::at(&memory, NOON);
    assert!(rig.shows("first try"));
    assert!(rig.notices().is_empty());
    assert_eq!(
        rig.app
            .services
            .store
            .training()
            .streak(crate::train::daily::day_at(NOON + DAY)),
        2
    );
}
