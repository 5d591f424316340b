use super::*;
use crate::play::{Recording, Timeline};

#[test]
fn a_game_comes_back_from_its_fumen_a_page_a_piece() {
    let timeline = Timeline::new(
        crate::bot::autoplay(
            crate::play::Setup::of_bot(Edition::Modern, crate::bot::STRONGEST, 9),
            80,
            |_| {},
        )
        .replay()
        .so_far(),
    );
    let pages = read(&of_recording(&timeline, 0).unwrap()).unwrap();
    let mut pieces = 0;
    timeline.each_piece(0, &mut |played| {
        let mut cells = pages[pieces]
            .piece
            .unwrap()
            .cells()
            .map(|(x, y)| (19 - y, x));
        cells.sort();
        assert_eq!(
            cells.to_vec(),
            played.lock.block.cells().collect::<Vec<_>>()
        );
        assert_eq!(pages[pieces].board(), played.before.board());
        assert_eq!(
            read(&of_well(&*played.before).unwrap()).unwrap()[0].board(),
            played.before.board()
        );
        pieces += 1;
    });
    assert_eq!((pages.len(), pieces), (80, 80));
}

#[test]
fn it_is_read_however_it_is_pasted() {
    for text in [
        "v115@bhI8KeAgH",
        " m115@bh?I8 Ke\r\nAgH ",
        "https://example.org/?d=v115%40bhI8KeAgH&x=1",
        "D115@bhI8KeAgH#english",
        "Try v115@bhI8KeAgH.",
        "试试v115@bhI8KeAgH。很难",
        "v115@bhI8KeAgH is the one that I meant!",
        "(v115@bhI8KeAgH)",
        "[board](https://example.org/?v115@bhI8KeAgH)",
        "<https://example.org/?v115@bhI8KeAgH>",
        "\"v115@bhI8KeAgH\"",
        "```\nv115@bhI8KeAgH\n```",
        "> v115@bhI8\n> KeAgH\n>\n> Regards",
    ] {
        assert_eq!(
            read(text).unwrap()[0].board(),
            [[vec![Tile::Grey; 9], vec![Tile::Empty]].concat()],
            "{text}"
        );
    }
}

#[test]
fn bad_text_is_refused_with_its_page() {
    for (text, error) in [
        ("hello", "this is not a fumen: it should start with v115@"),
        ("v115@bhI8Ke. Thanks", "page 1 of the fumen is cut short"),
        (
            "v115@vhBAgH and",
            "page 2 of the fumen has a piece outside the field",
        ),
        ("v115@", "page 1 of the fumen is cut short"),
        (
            "v115@vhBxSJAAA",
            "page 1 of the fumen has a piece outside the field",
        ),
        (
            "v115@vhAAgH!vhAAgH",
            "page 2 of the fumen has '!', which fumen does not use",
        ),
        (&"v115@".repeat(300_000), "the fumen is over 1 MiB"),
    ] {
        assert_eq!(
            read(text).err().map(|error| error.to_string()).as_deref(),
            Some(error)
        );
    }
}

#[test]
fn a_quiz_gives_the_pieces_to_practise_with() {
    let pages = read("v115@vhAAgWXAFLDmClcJSAVjiSAVG88AYe88A5cdBA").unwrap();
    assert_eq!(
        practice(&pages)
            .unwrap()
            .pieces
            .iter()
            .map(|piece| piece.kind.letter())
            .collect::<String>(),
        "TOSI"
    );
}

#[test]
fn a_board_that_zen_would_empty_at_once_is_refused() {
    let practise = |rows: usize| {
        let board = vec![[vec![Tile::Grey; 9], vec![Tile::Empty]].concat(); rows];
        let well = Edition::Modern.new_well(
            &Start {
                board,
                ..Start::default()
            },
            Levels::Stay,
        );
        practice(&read(&of_well(&*well).unwrap()).unwrap())
    };
    assert_eq!(practise(19).unwrap().board.len(), 19);
    for rows in 20..=23 {
        assert_eq!(practise(rows), Err(Error::FumenTooHigh(rows)));
    }
}

#[test]
fn no_fumen_is_written_that_could_not_be_read() {
    let drops: Vec<_> = (0..=MAX_PAGES).map(|time| (time, 'H', time)).collect();
    let line = serde_json::json!({"edition": "modern", "mode": "zen", "keys": drops, "until": MAX_PAGES + 1});
    let timeline = Timeline::new(
        crate::formats::sim::read_line(&line.to_string())
            .unwrap()
            .replay,
    );
    assert_eq!(
        of_recording(&timeline, 0),
        Err(Error::TooManyPages(MAX_PAGES))
    );
}
