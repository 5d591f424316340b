//! Replays from other games, in the app.

use super::*;

pub const MATCH: &str = include_str!("../../../tests/imports/match.ttrm");
pub const JSTRIS: &str = include_str!("../../../tests/imports/jstris.txt");

pub fn dropped(text: &str) -> Input {
    file("a.bin", text)
}

pub fn a_match() -> Input {
    dropped(MATCH)
}

#[test]
fn a_match_opens_on_the_board_and_is_kept_once_with_no_record() {
    let mut rig = Rig::new("");
    rig.frame(10, [a_match(), Input::Paste(format!("look: `{MATCH}`"))]);
    assert!(rig.shows("Round 1"), "{:?}", rig.texts());
    assert!(rig.shows("ana 2 : 0 bo"), "{:?}", rig.texts());
    assert_eq!(
        rig.replays()
            .iter()
            .map(|entry| entry.figure)
            .collect::<Vec<_>>(),
        [None]
    );

    let mut rig = Rig::on(&rig.memory, "");
    rig.keys("Escape");
    rig.clicks("Records, Library, ana · bo, Watching, Share");
    assert!(rig.shows("bo 0 : 2 ana"), "{:?}", rig.texts());
    assert!(rig.shows("Delete"), "{:?}", rig.texts());
}

#[test]
fn an_import_can_be_stepped_copied_reviewed_and_taken_over() {
    let mut rig = Rig::new("");
    rig.frame(10, [a_match()]);
    rig.keys("Home Period");
    rig.clicks("Share, Copy fumen");
    assert!(matches!(rig.requests.last(), Some(Request::Copy(fumen)) if fumen.contains("v115@")));
    rig.wait(200);
    assert!(rig.shows("Accuracy"));
    rig.keys("Escape");
    rig.click("Take over");
    assert!(rig.setup().is_solo());
    assert!(!rig.play().well().board().is_empty());
    rig.keys("P");
    rig.lose();
    assert!(rig.replays().iter().all(|entry| entry.figure.is_none()));
}

#[test]
fn a_drifted_round_says_so_on_every_screen_and_a_name_that_the_font_lacks_can_be_read() {
    let mut rig = Rig::new("");
    rig.frame(
        10,
        [dropped(
            &MATCH
                .replace("\"piecesplaced\":3", "\"piecesplaced\":9")
                .replace("\"bo\"", "\"봄7\""),
        )],
    );
    for label in ["Watching", "Figures"] {
        assert!(rig.shows("Not the real game"), "{:?}", rig.texts());
        rig.click(label);
    }
    assert!(rig.shows("Not the real game"));
}

#[test]
fn a_jstris_string_pasted_among_words_opens_in_the_viewer() {
    let mut rig = Rig::new("");
    rig.frame(
        10,
        [Input::Paste(format!("my run: {}. Nice?", JSTRIS.trim()))],
    );
    assert!(rig.shows("Take over"));
    assert!(rig.notices().is_empty());
}
