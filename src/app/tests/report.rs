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

#[test]
fn the_figures_come_first_and_a_reload_keeps_the_coach_s_work() {
    let mut rig = with_matches(6);
    rig.expect(&[AT_WORK, "Matches: 6 · Rounds: 12", "bo", "6 : 0", "0 : 6"]);
    while !rig.shows("2 of 6") {
        rig.frame(16, []);
    }
    let mut rig = Rig::on(&rig.memory, "");
    rig.open_the_report();
    rig.expect(&["2 of 6"]);
    rig.finish_the_report();
    rig.expect(&["rows lost a round", "Your opponents lose"]);

    let mut again = Rig::on(&rig.memory, "");
    again.open_the_report();
    assert_eq!(again.texts(), rig.texts());
}

#[test]
fn a_habit_opens_on_the_board_and_is_drilled() {
    let mut rig = with_matches(6);
    rig.finish_the_report();
    rig.clicks("See them, vs");
    rig.wait(2000);
    rig.expect(&["Try it"]);
    rig.keys("Escape Escape");
    rig.click("Drill it");
    rig.await_exercise();
    rig.solve();
    assert!(rig.app.services.store.training().rating() > 1000);
}

#[test]
fn too_few_rounds_are_said_to_be_and_the_page_is_exported() {
    let mut rig = with_matches(2);
    rig.finish_the_report();
    assert!(rig.shows("at least 10 rounds") && !rig.shows("Drill it"));
    rig.click("Export");
    let Some(Request::Download { name, text }) = rig.requests.pop() else {
        panic!("nothing was exported");
    };
    assert!(name.ends_with(".html") && text.to_lowercase().contains("report on ana"));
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
    rig.expect(&["Matches: 1 · Rounds: 1", "0 : 1"]);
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
