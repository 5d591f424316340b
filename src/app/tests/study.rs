//! The board on which a game is studied.

use super::*;

/// A game of zen whose second piece covers cells of the first.
fn after_a_slip() -> Rig {
    after_a_slip_at("")
}

fn after_a_slip_at(address: &str) -> Rig {
    let game = r#"{"edition":"modern","mode":"zen","pieces":"O I T L J S Z O I",
        "keys":[[100,"H",110],[500,"H",510],[900,"H",910]],"until":1000}"#;
    let mut rig = Rig::new(address);
    rig.give(imports::dropped(game));
    rig.wait(1200);
    rig.keys("Home Period");
    rig
}

fn verdict(rig: &Rig) -> Vec<String> {
    let is_of_the_verdict = |text: &String| text.ends_with(" rows") || text.contains("holes");
    rig.texts()
        .into_iter()
        .filter(is_of_the_verdict)
        .take(2)
        .collect()
}

#[test]
fn a_chinese_verdict_has_no_space_between_its_sentences() {
    let rig = after_a_slip_at("?lang=zh");
    assert!(rig.shows("个空洞。更好的放法"), "{:?}", rig.texts());
}

#[test]
fn a_move_that_is_tried_is_graded_and_can_be_taken_back() {
    let mut rig = after_a_slip();
    let in_the_game = verdict(&rig);
    assert!(rig.shows("Piece 2"), "{:?}", rig.texts());
    assert!(rig.shows("Covers four holes"), "{:?}", rig.texts());
    rig.keys("T");
    let waiting = rig.canvas().quads;
    rig.wait(5000);
    assert!(rig.shows("Nothing falls"));
    assert!(rig.canvas().quads == waiting);
    assert!(rig.app.wake().is_none());
    rig.keys("Space");
    assert!(rig.shows("Your move"));
    assert!(verdict(&rig) == in_the_game);
    rig.keys("U");
    assert!(rig.canvas().quads == waiting);
    rig.clicks("←, ←, ←, Drop");
    assert!(rig.shows("Your move"), "{:?}", rig.texts());
    assert!(!rig.shows("holes"), "{:?}", rig.texts());
    rig.keys("Escape");
    assert!(rig.shows("Piece 2"));
    assert!(verdict(&rig) == in_the_game);
}

#[test]
fn every_edition_can_be_tried_with_its_own_keys() {
    for edition in ["classic", "tall", "console", "terminal"] {
        let mut rig = Rig::new(&format!("?edition={edition}&seed=1"));
        rig.keys("X");
        rig.lose();
        rig.keys("V Home T");
        rig.wait(3000);
        assert!(rig.shows("Nothing falls"), "{edition}");
        rig.keys(&["Down"; 34].join(" "));
        assert!(rig.shows("Your move"), "{edition}");
    }
}

#[test]
fn back_goes_one_step() {
    let mut rig = after_a_slip();
    for opened in ["Share", "Show me", "Try it"] {
        rig.click(opened);
        rig.keys("Escape");
        assert!(rig.app.depth() == 1, "{opened}");
        assert!(rig.shows("Piece 2"), "{opened}");
    }
    rig.keys("Escape");
    assert_eq!(rig.app.depth(), 0);
}

#[test]
fn a_link_to_a_position_is_short_and_carries_its_verdict() {
    let mut rig = after_a_slip();
    let shown = verdict(&rig);
    rig.clicks("Share, Copy a link to this position");
    let Some(Request::CopyLink(link)) = rig.requests.pop() else {
        panic!("no link was copied");
    };
    assert!(link.len() < 600, "{link}");
    let friend = Rig::new(&link);
    assert!(shown.len() == 2);
    assert!(verdict(&friend) == shown);
    assert!(friend.notices().is_empty());
    assert!(Memory::list(&friend.memory, "reviews").is_empty());
}

#[test]
fn a_lost_round_opens_on_its_cause_and_is_not_judged_again_the_next_time() {
    let mut rig = Rig::new("?mode=versus&seed=1");
    rig.lose();
    rig.keys("V");
    assert!(rig.shows("Thinking"));
    assert!(!rig.shows("Why it was lost"));
    rig.wait(1000);
    let first = verdict(&rig);
    assert!(rig.shows("Why it was lost"));
    assert!(!first.is_empty());

    let mut rig = Rig::on(&rig.memory, "?edition=classic");
    rig.keys("Escape");
    rig.memory.0.borrow_mut().cores = 2;
    rig.click("Study the last game");
    rig.wait(400);
    assert!(rig.shows("Accuracy"), "{:?}", rig.texts());
    assert_eq!(verdict(&rig), first);
    assert_eq!(rig.memory.0.borrow().tasks, 0);
}

#[test]
fn the_timeline_goes_to_where_it_is_pressed() {
    let mut rig = after_a_slip();
    let timeline = rig
        .screen()
        .targets
        .into_iter()
        .find(|target| target.label.is_empty())
        .unwrap()
        .place;
    for (share, piece) in [(0.7, "Piece 3"), (0.05, "Piece 1")] {
        rig.click_at((timeline.x + share * timeline.w, timeline.centre().1));
        assert!(rig.shows(piece), "{:?}", rig.texts());
    }
}

#[test]
fn a_notice_covers_no_figure() {
    let mut rig = Rig::new("?mode=marathon");
    rig.app.services.device.touch = true;
    rig.app.resize((390.0, 664.0), 1.0);
    rig.keys("Space H H");
    let places = rig.canvas().text_places;
    let notice = places
        .iter()
        .find(|(text, ..)| text.contains("no record"))
        .unwrap()
        .1
        .inset(-8.0);
    let covered = places
        .iter()
        .filter(|(_, place, _)| place.overlap(notice).w > 0.0 && place.overlap(notice).h > 0.0);
    assert_eq!(covered.count(), 1);
}

#[test]
fn playing_back_and_playing_a_game_are_two_words_in_chinese() {
    let mut rig = after_a_slip_at("?lang=zh");
    assert!(rig.shows("播放"));
    rig.app.resize((1280.0, 720.0), 1.0);
    rig.keys("Escape Escape");
    assert!(rig.shows("开始玩"), "{:?}", rig.texts());
    assert!(!rig.shows("播放"), "{:?}", rig.texts());
}

#[test]
fn escape_goes_back_from_take_over_to_the_move_even_after_a_restart() {
    let mut rig = after_a_slip();
    let before = verdict(&rig);
    rig.click("Take over");
    assert!(rig.app.over.is_empty());
    rig.keys("Enter Space R Escape");
    rig.expect(&["Piece 2"]);
    assert_eq!(verdict(&rig), before);
}
