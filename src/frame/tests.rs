//! Each skin's frame against its snapshot. `UPDATE_SNAPSHOTS=1 cargo test snapshot` remakes them: look before you commit.

mod moments;

use super::paint::{Canvas, has_glyph, rasterise, rect, save_png};
use super::*;
use crate::game::{Action, Event};
use crate::play::{Mode, SeatEvent, Session, Setup};
use crate::words::Lang;
use macroquad::prelude::Image;
use std::path::PathBuf;

fn root() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

fn render(view: &View) -> Image {
    rasterise(&canvas_of(view))
}

fn canvas_of(view: &View) -> Canvas {
    let (w, h) = view.size();
    let mut canvas = Canvas::default();
    canvas.begin((w, h));
    draw(&mut canvas, rect(0.0, 0.0, w, h), view);
    canvas
}

/// Six pieces, spread out from the left wall.
fn scene(edition: Edition) -> (Session, Vec<SeatEvent>) {
    let mut session = Session::new(Setup::named(edition, Some(Mode::MARATHON), 7));
    for piece in 0..6 {
        for _ in 0..4 {
            session.tap(0, Action::Down);
        }
        for _ in 0..12 {
            session.tap(0, Action::Left);
        }
        for _ in 0..piece % 3 * 3 {
            session.tap(0, Action::Right);
        }
        session.tap(0, Action::HardDrop);
        while session.play().seats[0].figures.pieces == piece {
            session.tap(0, Action::Down);
            session.advance(session.play().now() + 20);
        }
        session.advance(session.play().now() + if piece == 5 { 90 } else { 400 });
    }
    session.tap(0, Action::Hold);
    for _ in 0..4 {
        session.tap(0, Action::Down);
    }
    let locks = session
        .take_events()
        .into_iter()
        .filter(|timed| matches!(timed.event, Event::Locked(_)))
        .collect();
    (session, locks)
}

#[test]
fn each_skin_matches_its_snapshot() {
    let updating = std::env::var_os("UPDATE_SNAPSHOTS").is_some();
    for (edition, lang) in Edition::ALL
        .into_iter()
        .flat_map(|edition| [Lang::Zh, Lang::En].map(|lang| (edition, lang)))
    {
        let (session, recent) = scene(edition);
        let view = View {
            recent: &recent,
            keys: &|_, _| vec!["K".into()],
            ..View::of(session.setup(), session.play(), lang)
        };
        let image = render(&view);
        let path = root().join(format!(
            "tests/snapshots/{}-{}.png",
            edition.name(),
            lang.name()
        ));
        if updating {
            save_png(&canvas_of(&view), path.to_str().unwrap());
        }
        let snapshot = Image::from_file_with_format(&std::fs::read(&path).unwrap(), None).unwrap();
        let differing = image
            .bytes
            .iter()
            .zip(&snapshot.bytes)
            .filter(|(a, b)| a.abs_diff(**b) > 4)
            .count();
        assert_eq!(
            (image.bytes.len(), differing),
            (snapshot.bytes.len(), 0),
            "{}",
            path.display()
        );
    }
}

#[test]
fn classic_has_the_originals_pixels() {
    let (session, _) = scene(Edition::Classic);
    let image = render(&View::of(session.setup(), session.play(), Lang::Zh));
    let pixel = |x: i32, y: i32| image.get_image_data()[(y * 350 + x) as usize];
    let black = [0, 0, 0, 255];
    let white = [255; 4];
    for (x, y) in [
        (10, 200),
        (340, 200),
        (100, 10),
        (100, 430),
        (20, 100),
        (220, 100),
        (200, 20),
        (215, 420),
    ] {
        assert_eq!(
            [pixel(x - 1, y - 1), pixel(x, y), pixel(x + 1, y + 1)],
            [white, black, white],
            "a line at {x}, {y}"
        );
    }
    assert_eq!(
        (image.width, image.height, pixel(10, 10)),
        (350, 440, white),
        "the corner is rounded off"
    );
    let col = (0..10)
        .find(|&col| session.play().well().is_blocked((19, col)))
        .unwrap();
    assert_eq!(
        [0, 1, 19, 20].map(|x| pixel(20 + 20 * col + x, 410)),
        [black, [255, 255, 85, 255], [255, 255, 85, 255], black]
    );
}

#[test]
fn terminal_cells_are_where_the_tutorial_puts_them() {
    let (session, _) = scene(Edition::Terminal);
    let grid = grid(&View::of(session.setup(), session.play(), Lang::En));
    for (row, col) in session.play().well().block().cells() {
        let line = row as usize + 2;
        let column = 2 * col as usize + 3;
        assert_eq!(
            [0, 1].map(|half| grid.lines[line - 1][column - 1 + half].character),
            [Some('['), Some(']')]
        );
    }
}

#[test]
fn the_font_has_every_character_in_the_source() {
    let files = crate::words::tests::sources(&root().join("src"));
    let source = String::from_iter(files.into_iter().map(|(_, code)| code));
    let missing: String = source
        .chars()
        .filter(|&character| !has_glyph(character))
        .collect();
    assert!(source.contains('方'));
    assert!(!has_glyph('\u{9f98}'));
    assert_eq!(missing, "", "run tools/fonts.py");
}
