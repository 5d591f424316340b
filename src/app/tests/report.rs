//! The report, from dropping a season of replays to drilling a habit.

use super::library::a_year_of_files;
use super::*;

const AT_WORK: &str = "The coach is at work";

impl Rig {
    pub(super) fn finish_the_report(&mut self) {
        for _ in 0..1000 {
            self.wait(1000);
            if !self.shows(AT_WORK) {
                return;
            }
        }
        panic!("the report never ends: {:?}", self.texts());
    }

    pub(super) fn open_the_report(&mut self) {
        self.app.resize((1280.0, 1400.0), 1.0);
        self.keys("Escape");
        self.click("Your report");
        self.frame(10, []);
    }

    pub(super) fn expect(&self, texts: &[&str]) {
        for text in texts {
            assert!(self.shows(text), "{text} in {:?}", self.texts());
        }
    }
}

/// The report is open, and the coach has only begun.
fn with_matches(count: usize) -> Rig {
    let mut rig = Rig::new("");
    rig.give(a_year_of_files(count));
    rig.click("That is me");
    let mut rig = Rig::on(&rig.memory, "");
    rig.open_the_report();
    rig
}

/// Ten rounds against a ranked bot, in which the player only ever drops the piece.
pub(super) fn store_rounds_with_a_habit(rig: &Rig) {
    for seed in 0..10 {
        let mut setup = Setup::named(Edition::Modern, Some(Mode::VERSUS), seed);
        setup.players[1] = crate::play::Player::ranked("S".parse().unwrap());
        let mut rival = crate::bot::Bot::all_in(&setup).remove(0);
        let mut session = crate::play::Session::new(setup);
        while !session.play().is_over() {
            if session.play().now() > 800 * (1 + session.play().pieces(0) as i64) {
                session.tap(0, crate::Action::HardDrop);
            }
            rival.drive(&mut session, crate::bot::NODES_PER_FRAME);
            session.advance(session.play().now() + 16);
        }
        session.release_all();
        session.settle();
        let (replay, play) = (session.replay(), session.play());
        let text = crate::formats::sim::write_replay(replay, play).unwrap();
        let category = crate::store::records::Category::of(&replay.setup);
        let summary = crate::store::Summary::of(replay, play);
        rig.app
            .services
            .store
            .archive(1 + seed as u32, category, None, &text, summary);
    }
}

fn with_a_habit() -> Rig {
    let rig = Rig::new("");
    store_rounds_with_a_habit(&rig);
    let mut rig = Rig::on(&rig.memory, "");
    rig.open_the_report();
    rig
}

#[test]
fn the_figures_come_first_and_a_reload_keeps_the_coach_s_work() {
    let mut rig = with_matches(6);
    rig.expect(&[AT_WORK, "Matches: 6 · Rounds: 12"]);
    while !rig.shows("2 of 6") {
        rig.frame(16, []);
    }
    let mut rig = Rig::on(&rig.memory, "");
    rig.open_the_report();
    rig.expect(&["2 of 6"]);
    rig.finish_the_report();
    rig.expect(&["rows in 100 pieces. Opponents:"]);

    let mut again = Rig::on(&rig.memory, "");
    again.open_the_report();
    assert_eq!(again.texts(), rig.texts());
}

#[test]
fn a_habit_opens_on_the_board_and_is_drilled() {
    let mut rig = with_a_habit();
    rig.finish_the_report();
    rig.clicks("See them, vs");
    rig.wait(2000);
    rig.expect(&["Try it"]);
    rig.keys("Escape Escape");
    rig.click("Drill it");
    rig.await_exercise();
    rig.solve();
    assert!(rig.app.services.store.training().rating() > 1000);
    rig.keys("Escape");
    rig.expect(&["Your report", "Drill it", "Too few games to tell"]);
}

#[test]
fn workers_give_the_same_reviews_as_a_job_between_frames() {
    let [alone, shared] = [0, 2].map(|cores| {
        let mut rig = with_matches(6);
        rig.memory.0.borrow_mut().cores = cores;
        rig.finish_the_report();
        assert_eq!(rig.memory.0.borrow().tasks > 0, cores > 0);
        let names = rig.memory.list("reviews").into_iter();
        Vec::from_iter(names.map(|name| rig.memory.text(&format!("reviews/{name}"))))
    });
    assert_eq!(alone.len(), 7);
    assert_eq!(alone, shared);
}

#[test]
fn the_board_reads_the_report_s_reviews_and_a_backup_carries_them() {
    let mut rig = with_a_habit();
    rig.finish_the_report();
    rig.wait(3000);
    let report = rig.texts();
    rig.keys("Escape");
    rig.clicks("Records, Export everything");
    rig.finish_working();
    let Some(Request::Download { text, .. }) = rig.requests.pop() else {
        panic!("nothing was exported")
    };
    let mut other = Rig::new("");
    other.give(file("backup.json", text));
    let mut other = Rig::on(&other.memory, "");
    other.memory.0.borrow_mut().cores = 2;
    other.wait(3000);
    other.open_the_report();
    assert_eq!(other.texts(), report);
    other.clicks("See them, vs");
    other.wait(4000);
    other.expect(&["Accuracy"]);
    assert_eq!(other.memory.0.borrow().tasks, 0);
}

#[test]
fn the_coach_goes_on_while_a_game_is_played() {
    let mut rig = with_matches(6);
    rig.memory.0.borrow_mut().cores = 2;
    rig.keys("Escape Escape");
    rig.wait(20_000);
    assert!(!rig.app.services.reviewing.is_busy());
    rig.open_the_report();
    assert!(!rig.shows(AT_WORK));
}

#[test]
fn a_reload_keeps_the_place_on_the_board() {
    let mut rig = with_matches(1);
    rig.keys("Escape");
    rig.click("Study the last game");
    rig.wait(2000);
    rig.keys("Home Period Period");
    rig.expect(&["Piece 2"]);
    let mut rig = rig.reload("");
    rig.wait(200);
    rig.expect(&["Piece 2", "Try it"]);
}

#[test]
fn too_few_rounds_are_said_to_be_and_the_page_is_exported() {
    let mut rig = with_matches(2);
    rig.finish_the_report();
    assert!(rig.shows("at least 10 rounds"));
    assert!(!rig.shows("Drill it"));
    rig.click("Export");
    let Some(Request::Download { name, text }) = rig.requests.pop() else {
        panic!("nothing was exported");
    };
    assert!(name.ends_with(".html"));
    assert!(text.to_lowercase().contains("report on ana"));
}

#[test]
fn a_round_against_a_bot_is_in_the_report() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Bot, Ladder, Play rank");
    rig.lose();
    let mut rig = Rig::on(&rig.memory, "?edition=classic");
    rig.open_the_report();
    rig.finish_the_report();
    rig.click("Opponents");
    rig.expect(&["Matches: 1 · Rounds: 1", "0 : 1"]);
    rig.click("Bot D");
    rig.expect(&["Your rounds against them: 0 won, 1 lost"]);
}

#[test]
fn a_span_whose_games_are_gone_is_forgotten() {
    let mut rig = with_matches(2);
    rig.finish_the_report();
    // The first day steps on to the last.
    rig.click("From");
    rig.expect(&["Matches: 1"]);
    rig.clicks("Add replays, …, Delete");
    rig.keys("Escape");
    rig.expect(&["Matches: 1", "2026-03-01"]);
}

#[test]
fn style_comes_at_once_and_an_opponent_can_be_scouted() {
    let mut rig = with_matches(6);
    rig.click("Style");
    rig.expect(&[AT_WORK, "Attack from", "Garbage cancelled"]);
    rig.click("Opponents");
    rig.expect(&["bo", "6 : 0", "0 : 6"]);
    rig.click("bo");
    rig.finish_the_report();
    rig.expect(&["Matches: 3 · Rounds: 6", "Your rounds against them"]);
    assert!(!rig.shows("Drill it"));
    rig.keys("Escape");
    rig.expect(&["Your report"]);
}

#[test]
fn sparring_with_an_imitation_survives_a_reload_and_leaves_the_ladder_alone() {
    use crate::play::Driver;
    let mut rig = with_matches(6);
    rig.clicks("Opponents, bo, Spar with an imitation");
    let rival = rig.setup().players[1].driver;
    assert!(matches!(rival, Driver::Imitation(_)));
    rig.wait(4000);
    rig.keys("Space");
    let mut rig = rig.reload("");
    assert_eq!(rig.setup().players[1].driver, rival);
    rig.keys("P");
    rig.expect(&["IMITATION"]);
    rig.lose();
    assert_eq!(rig.app.services.settings.ladder, None);
}
