use super::*;
use crate::play::{Recording, Timeline};

#[test]
fn a_game_comes_back_from_its_fumen_a_page_a_piece() {
    let timeline = Timeline::new(
        crate::bot::autoplay(Edition::Modern, 9, 80, |_| {})
            .replay()
            .so_far(),
    );
    let pages = read(&of_recording(&timeline, 0).unwrap()).unwrap();
    let mut pieces = 0;
    timeline.each_turn(0, &mut |turn| {
        let mut cells = pages[pieces]
            .piece
            .unwrap()
            .cells()
            .map(|(x, y)| (19 - y, x));
        cells.sort();
        assert_eq!(cells.to_vec(), turn.lock.block.cells().collect::<Vec<_>>());
        assert_eq!(pages[pieces].board(), turn.before.board());
        assert_eq!(
            read(&of_well(&*turn.before).unwrap()).unwrap()[0].board(),
            turn.before.board()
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
        ("v115@", "page 1 of the fumen is cut short"),
        (
            "v115@vhBxSJAAA",
            "page 1 of the fumen has a piece outside the field",
        ),
        (
            "v115@vhAAgH!!",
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
            .pieces
            .iter()
            .map(|piece| piece.kind.letter())
            .collect::<String>(),
        "TOSI"
    );
}
