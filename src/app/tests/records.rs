//! Records are honest, and what is shown is what happened.

use super::*;
use crate::app::Outcome;
use crate::formats::fumen;
use crate::frame::paint::Sprite;
use crate::play::{Recording, Timeline};

fn tiles(rig: &Rig) -> usize {
    rig.canvas()
        .quads
        .iter()
        .filter(|quad| matches!(quad.sprite, Sprite::Tile { .. }))
        .count()
}

#[test]
fn looking_at_a_game_before_its_end_costs_the_record_and_says_so() {
    for route in [
        "Replay, Go on",
        "Replay, Go on, Try it",
        "Review, Go on",
        "Copy fumen, Go on",
    ] {
        let mut rig = Rig::new("?edition=modern");
        rig.keys("Space Escape");
        rig.clicks(route);
        assert!(rig.shows("will set no record"), "{route}");
        let mut rig = Rig::on(&rig.memory, "");
        rig.lose();
        assert_eq!(rig.replays()[0].figure, None, "{route}");
    }
}

#[test]
fn a_pause_hides_a_ranked_game_which_resumes_after_a_count() {
    let mut rig = Rig::new("?mode=sprint");
    rig.wait(2000);
    rig.keys("Space P");
    let paused = rig.report();
    assert_eq!(tiles(&rig), 0);
    rig.keys("P");
    assert_eq!(tiles(&rig), 0);
    rig.wait(1000);
    assert!(tiles(&rig) > 20);
    assert!(rig.report() == paused);
    assert!(rig.texts().contains(&"1".into()));
    rig.wait(300);
    assert!(tiles(&rig) > 20);
    assert!(rig.phase() == Phase::Running);

    let mut zen = Rig::new("?mode=zen");
    zen.keys("P");
    assert!(tiles(&zen) > 20);
}

#[test]
fn a_hint_says_what_it_costs_at_once_and_at_the_end() {
    for query in ["", "?edition=console", "?edition=modern"] {
        let mut rig = Rig::new(query);
        rig.keys("H");
        assert!(rig.shows("will set no record: hint used"));
        rig.lose();
        rig.wait(4000);
        assert!(
            rig.texts()
                .concat()
                .replace(' ', "")
                .contains("Norecord:hintused"),
            "{query}"
        );
    }
}

#[test]
fn new_best_is_only_for_a_record_and_versus_has_none() {
    let mut steady = Rig::new("?mode=steady");
    steady.lose();
    assert!(!steady.shows("New best"));

    let mut loser_scores = Rig::new("?mode=versus");
    loser_scores.lose();
    assert!(!loser_scores.shows("New best"));

    // The right player scores a point, and puts one piece aside, so that the left well fills first.
    let mut winner_scores = Rig::new("?mode=versus&seed=1");
    winner_scores.wait(2000);
    winner_scores.keys("Left Left Left Left Down");
    while winner_scores.phase() != Phase::Ended {
        winner_scores.frame(500, []);
    }
    assert_eq!(winner_scores.play().winner(), Some(1));
    assert!(!winner_scores.shows("New best"));
}

#[test]
fn nothing_is_called_copied_until_it_was() {
    let mut rig = Rig::new("?mode=zen");
    rig.frame(10, [Input::Copy]);
    rig.frame(10, [Input::Done(Outcome::NotCopied)]);
    assert!(!rig.shows("Copied"));
    assert!(rig.shows("Not copied"));
    rig.frame(10, [Input::Done(Outcome::Copied)]);
    assert!(rig.shows("Copied"));
}

#[test]
fn try_again_resumes_at_its_own_piece_however_the_one_before_was_locked() {
    let mut rig = Rig::new("?seed=3");
    while rig.phase() == Phase::Running {
        rig.frame(10, [Input::Press(key("Down"))]);
        rig.wait(900);
        rig.frame(10, [Input::Release(key("Down"))]);
    }
    let timeline = Timeline::new(rig.live().session.replay().so_far());
    let mut pieces = 0;
    timeline.each_piece(0, &mut |turn| {
        let resumed = timeline.up_to(turn.appeared).outcome();
        assert_eq!(
            (resumed.pieces(0), resumed.well().board()),
            (pieces, turn.before.board())
        );
        pieces += 1;
    });
    assert!(pieces > 5);
}

#[test]
fn copying_in_the_viewer_copies_the_board_in_view() {
    let mut rig = Rig::new("?mode=zen");
    let file = include_str!("../../../tests/formats/1/save.json");
    rig.frame(10, [Input::Paste(format!("My game: ```{file}```"))]);
    rig.keys("End");
    rig.frame(10, [Input::Copy]);
    let Some(Request::Copy(copied)) = rig.requests.pop() else {
        panic!("nothing was copied")
    };
    assert_eq!(fumen::read(&copied).unwrap()[0].board().len(), 5);
}

#[test]
fn results_count_dug_rows_and_can_be_scrolled_and_reopened() {
    let mut rig = Rig::new("?mode=dig");
    rig.app.resize((844.0, 390.0), 1.0);
    rig.lose();
    rig.wait(2000);
    let shows_charts_foot = |rig: &Rig| {
        rig.canvas().quads.iter().any(|quad| {
            matches!(
                quad.sprite,
                Sprite::Glyph {
                    character: ':',
                    size: 48,
                    ..
                }
            )
        })
    };
    assert!(rig.shows("0 / 18"));
    assert!(!shows_charts_foot(&rig));
    rig.keys("Down Down");
    assert!(shows_charts_foot(&rig));
    rig.keys("Escape Escape");
    rig.click("Results");
    assert!(rig.shows("Pace"));
}

#[test]
fn the_library_gives_each_result_length_and_why_it_did_not_count() {
    let mut rig = Rig::new("?mode=sprint");
    rig.wait(4000);
    rig.keys("Space R");
    let mut rig = Rig::on(&rig.memory, "");
    rig.keys("Escape");
    rig.clicks("Records, Library");
    assert!(rig.shows("0 rows · 0:02"), "{:?}", rig.texts());
    assert!(rig.shows("PPS · not finished"), "{:?}", rig.texts());
}

#[test]
fn a_call_out_goes_with_its_undo() {
    let save = serde_json::json!({"edition": "modern", "mode": "zen", "board": ["#.........", "####..####", "####..####"], "pieces": "O", "keys": [], "until": 1});
    let mut rig = Rig::on(&Memory::with("save.json", save.to_string()), "");
    rig.keys("P Space");
    assert!(rig.shows("DOUBLE"));
    rig.keys("U");
    assert!(!rig.shows("DOUBLE"));
}

fn screen_text(rig: &Rig) -> String {
    rig.app
        .grid()
        .lines
        .iter()
        .flatten()
        .filter_map(|slot| slot.character)
        .collect()
}

#[test]
fn duels_end_leaves_both_scores_in_view() {
    let mut rig = Rig::new("?edition=duel");
    rig.lose();
    let grid = rig.app.grid();
    assert!(screen_text(&rig).contains("Right wins"));
    assert!(
        [7, 19]
            .iter()
            .all(|&line| grid.lines[line][27].character == Some('0'))
    );
}

#[test]
fn english_headlines_have_a_chinese_line_under_them() {
    let mut tall = Rig::new("?edition=tall&lang=zh");
    tall.lose();
    assert!(tall.shows("GAME OVER! 游戏结束"));
    let mut terminal = Rig::new("?edition=terminal&lang=zh");
    assert!(screen_text(&terminal).contains("开战"));
    terminal.lose();
    assert!(screen_text(&terminal).contains("游戏结束"));
}
