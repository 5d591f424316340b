//! One slip costs nothing, and results say what happened.

use super::*;
use crate::formats::sim;

/// Spread over the well, so that a dozen do not fill it.
fn place_pieces(rig: &mut Rig, count: usize) {
    for keys in [
        "Left Left Left Left Space",
        "Space",
        "Right Right Right Right Space",
    ]
    .iter()
    .cycle()
    .take(count)
    {
        rig.keys(keys);
    }
}

fn against_the_bot() -> Rig {
    let mut rig = Rig::new("?seed=1");
    rig.keys("Escape");
    rig.clicks("Bot, Play versus");
    rig
}

#[test]
fn a_restart_can_be_undone_even_after_a_second_one() {
    let mut rig = Rig::new("?edition=modern");
    place_pieces(&mut rig, 12);
    let board = rig.play().well().board();
    rig.keys("R R");
    assert!(rig.shows("Undo restart"));
    assert!(!rig.play().has_pieces());
    rig.keys("Escape");
    rig.click("Undo restart");
    assert_eq!(
        (rig.play().well().board(), rig.phase()),
        (board, Phase::Paused)
    );
    assert!(rig.replays().is_empty());
    assert!(rig.memory.list("saves").len() == 1);
    rig.keys("P");
    rig.lose();
    assert!(rig.replays()[0].figure.is_some());
}

#[test]
fn restarting_against_the_bot_loses_the_round_and_records_list_the_match() {
    let mut rig = against_the_bot();
    for lost in [1, 2, 0] {
        rig.wait(2000);
        rig.keys("Space R");
        assert_eq!(rig.setup().tally(rig.play()), [0, lost]);
    }
    for entry in rig.replays() {
        let line = sim::read_file(&rig.app.services.store.read_replay(&entry).unwrap()).unwrap();
        let outcome = line.replay.outcome();
        assert!(line.check(&outcome).is_ok());
        assert!(outcome.winner() == Some(1));
        assert!(entry.figure.is_none());
    }
    rig.keys("Escape");
    rig.click("Records");
    assert!(rig.shows("0 : 3 Bot"), "{:?}", rig.texts());
    assert!(!rig.shows("0 : 2 Bot"), "{:?}", rig.texts());
}

#[test]
fn between_rounds_it_says_that_it_was_a_round() {
    let mut rig = against_the_bot();
    rig.lose();
    assert!(rig.shows("Round lost"));
    assert!(rig.shows("Next round"));
    assert!(!rig.shows("Game over"));
    rig.wait(1500);
    assert!(rig.shows("wins the round  0 : 1"), "{:?}", rig.texts());
}

#[test]
fn a_hint_or_a_look_that_would_cost_the_record_asks_first() {
    for (keys, click, yes) in [("H", None, "Hint"), ("Escape", Some("Review"), "Go on")] {
        for goes_on in [false, true] {
            let mut rig = Rig::new("?edition=modern");
            rig.keys("Space");
            rig.keys(keys);
            click.inspect(|label| rig.click(label));
            assert!(rig.shows("Are you sure?"));
            rig.click(if goes_on { yes } else { "Cancel" });
            assert_eq!(rig.live().session.replay().help.is_some(), goes_on);
        }
    }
}

#[test]
fn zen_ends_with_results_and_a_record() {
    let mut rig = Rig::new("?mode=zen");
    rig.keys("U Space Space U Y Escape");
    rig.click("End");
    rig.wait(1500);
    assert!(rig.shows("Number 1 of your ten best"), "{:?}", rig.texts());
    assert!(rig.shows("2 pieces"), "{:?}", rig.texts());
    let file = rig
        .app
        .services
        .store
        .read_replay(&rig.replays()[0])
        .unwrap();
    let line = sim::read_file(&file).unwrap();
    assert!(line.check(&line.replay.outcome()).is_ok());
}

#[test]
fn undo_after_a_hold_takes_back_only_the_hold() {
    let mut rig = Rig::new("?mode=zen");
    rig.keys("Space");
    let falling = rig.block().kind;
    rig.keys("C U");
    assert_eq!(
        (
            rig.play().pieces(0),
            rig.block().kind,
            rig.play().well().status().hold
        ),
        (1, falling, None)
    );
    rig.keys("U Space");
    assert_eq!(rig.play().pieces(0), 1);
    assert!(rig.shows("no record"), "{:?}", rig.texts());
}

#[test]
fn results_give_the_level_and_the_place_and_no_score_is_no_record() {
    let mut rig = Rig::new("?mode=marathon&level=7");
    place_pieces(&mut rig, 15);
    rig.lose();
    rig.keys("R");
    rig.lose();
    rig.wait(1500);
    assert!(rig.shows("Number 2 of"), "{:?}", rig.texts());
    assert!(rig.shows("7 level"), "{:?}", rig.texts());
    let mut rig = Rig::new("?seed=1");
    rig.lose();
    assert_eq!(rig.replays()[0].figure, None);
}

#[test]
fn the_count_after_a_pause_shows_the_well_for_its_last_second() {
    let mut rig = Rig::new("?edition=modern");
    rig.keys("Space P P");
    rig.wait(100);
    let hidden = rig.canvas().quads.len();
    rig.wait(140);
    assert!(rig.phase() == Phase::Paused);
    assert!(rig.canvas().quads.len() > hidden + 8);
}

#[test]
fn handling_changed_in_one_tab_reaches_the_other() {
    let mut one = Rig::new("?mode=zen");
    let mut other = Rig::on(&one.memory, "?mode=zen");
    one.app.services.settings.handling.das = 80;
    one.frame(10, []);
    other.frame(10, [Input::Focus]);
    assert_eq!(other.play().handling(0).das, 80);
}

#[test]
fn a_reload_comes_back_to_the_puzzle_and_to_a_race_s_results() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Train, My mistakes");
    rig.await_exercise();
    let puzzle = |rig: &Rig| rig.exercise().unwrap().puzzle().unwrap().id();
    let mut reloaded = rig.reload("");
    reloaded.await_exercise();
    assert_eq!(puzzle(&reloaded), puzzle(&rig));

    let mut rig = Rig::new("?mode=sprint20&seed=5");
    rig.finish_race(300);
    rig.wait(1500);
    rig.click("Race my best");
    rig.finish_race(400);
    let reloaded = rig.reload("?mode=sprint20&seed=5");
    assert!(reloaded.shows("You lose by"), "{:?}", reloaded.texts());
    assert!(reloaded.replays().len() == 2, "{:?}", reloaded.texts());
}

#[test]
fn a_tap_on_the_arrow_scrolls_and_back_keeps_the_touch_buttons() {
    let mut rig = Rig::new("?edition=modern");
    rig.app.resize((390.0, 640.0), 1.0);
    rig.keys("Space Escape");
    rig.wait(600);
    let before = rig.canvas().quads;
    assert!(rig.shows("▼"));
    rig.tap((195.0, 625.0));
    let top = |quads: &[crate::frame::paint::Quad]| {
        quads.iter().map(|quad| quad.place.y).fold(0.0, f32::min)
    };
    assert!(rig.app.depth() == 1);
    assert!(!rig.shows("Resume") || top(&rig.canvas().quads) < top(&before));
    rig.frame(10, [Input::Back]);
    assert!(rig.app.depth() == 0);
    assert!(rig.shows("Menu"));
    assert!(rig.app.services.device.touch);
}

#[test]
fn a_paste_fills_the_editor_and_clear_can_be_undone() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Train, Board editor");
    rig.give(Input::Paste("v115@bhI8KeAgH".into()));
    let has_row = |rig: &mut Rig| {
        rig.app
            .services
            .store
            .training()
            .board
            .contains("#########.")
    };
    assert!(has_row(&mut rig));
    assert!(rig.shows("Mirror"));
    rig.keys("T");
    rig.click("Clear");
    assert!(!has_row(&mut rig));
    rig.click("Undo");
    assert!(has_row(&mut rig));
}

#[test]
fn a_link_that_would_not_open_says_what_will() {
    let mut rig = Rig::new("");
    rig.app.services.device.lacks_address = true;
    let long = String::from_iter((0..3000).map(|number| Rng(number).next().to_string()));
    for (file, told, is_saved) in [
        ("{}", "paste it into their own", false),
        (&long, "Send the saved file", true),
    ] {
        sharing::copy_link(file, &mut rig.app.services);
        rig.frame(10, []);
        assert!(rig.notices().last().unwrap().contains(told));
        assert_eq!(
            rig.requests
                .iter()
                .any(|request| matches!(request, Request::Download { .. })),
            is_saved
        );
    }
}
