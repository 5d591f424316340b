//! The board editor.

use super::*;
use crate::block::Kind;
use crate::formats::fumen;
use crate::game::{Start, Tile};

#[test]
fn the_editor_paints_mirrors_copies_solves_and_remembers() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Train, Board editor");
    let stage = rig.app.top().room_for_notices(&rig.app.services).unwrap();
    let board = rect(stage.x, stage.y + 34.0, stage.w, stage.h - 34.0)
        .inset(8.0)
        .fit((10.0, 8.0));
    let cell = |x: f32, y: f32| {
        (
            board.x + board.w * (x + 0.5) / 10.0,
            board.bottom() - board.h * (y + 0.5) / 8.0,
        )
    };
    rig.wait(600);
    for (from, to) in [
        ((0.0, 0.0), (6.0, 0.0)),
        ((0.0, 1.0), (5.0, 1.0)),
        ((6.0, 0.0), (6.0, 0.0)),
    ] {
        rig.frame(
            10,
            [
                finger(PointerPhase::Down, cell(from.0, from.1)),
                finger(PointerPhase::Up, cell(to.0, to.1)),
            ],
        );
    }
    rig.keys("J S Backspace T");
    rig.clicks("J, Mirror, Copy fumen");
    let Some(Request::Copy(text)) = rig.requests.pop() else {
        panic!()
    };
    let start = fumen::Lesson::read(&text).unwrap().start;
    assert_eq!(
        start
            .pieces
            .iter()
            .map(|piece| piece.kind.letter())
            .collect::<String>(),
        "LTL"
    );
    let mut rig = rig.reload("");
    rig.keys("Escape");
    rig.clicks("Train, Board editor, Ask the coach");
    rig.wait(200);
    assert_eq!(
        crate::formats::sim::Report::of(rig.play())
            .to_json()
            .split(']')
            .next(),
        Some(r#"{"board":["....######","....######""#)
    );
    assert!(rig.play().well().board() == start.board);
    assert!(rig.hinted().is_some());
    rig.keys("Escape");
    rig.click("Perfect clear?");
    rig.solve();
    assert_eq!(rig.play().well().status().lines, 2);
    assert_eq!(
        rig.app
            .services
            .store
            .training()
            .drills(0..crate::train::Day::MAX),
        [0, 0]
    );
}

#[test]
fn the_editor_keeps_its_hold_in_a_fumen_and_its_undo_after_a_cancelled_paste() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Train, Board editor");
    for queue in ["X", "T S"] {
        rig.keys(queue);
        rig.clicks("Hold, Copy fumen");
        let Some(Request::Copy(text)) = rig.requests.pop() else {
            panic!("nothing was copied")
        };
        let board = rig.app.services.store.training().board;
        rig.clicks("Clear, Paste");
        rig.expect(&["Undo"]);
        rig.frame(10, [Input::Paste(text)]);
        assert_eq!(rig.app.services.store.training().board, board);
        rig.clicks("Mirror, Mirror");
    }
}

#[test]
fn a_mirrored_s_has_the_colour_of_a_z() {
    let row_with = |kind, column: usize| {
        let mut row = vec![Tile::Empty; 10];
        row[column] = Tile::Of(kind);
        row
    };
    let start = Start {
        board: vec![
            row_with(Kind::S, 0),
            row_with(Kind::J, 1),
            row_with(Kind::T, 2),
        ],
        ..Start::default()
    };
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Train, Board editor");
    rig.frame(10, [Input::Paste(fumen::of_position(&start).unwrap())]);
    rig.clicks("Mirror, Copy fumen");
    let Some(Request::Copy(text)) = rig.requests.pop() else {
        panic!("nothing was copied")
    };
    assert_eq!(
        fumen::Lesson::read(&text).unwrap().start.board,
        [
            row_with(Kind::Z, 9),
            row_with(Kind::L, 8),
            row_with(Kind::T, 7)
        ]
    );
}
