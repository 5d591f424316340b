//! The small pictures on cards and banners.

use crate::block::Kind;
use crate::frame::paint::theme::{ACCENT, EDGE, NIGHT, TEXT};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::frame::{Look, cell_rect, draw_tile};
use crate::game::Tile;
use crate::openers::Opener;

/// A piece that is about to cover a shaft.
pub const MISTAKE: &[&str] = &[
    "......", "..ZZ..", "...ZZ.", "LL...J", "#L.JJJ", "#L.###", "##.###", "##.###",
];

/// A piece over its ghost.
pub const LESSON: &[&str] = &["..T...", ".TTT..", "......", "..t...", ".ttt.."];
pub const DIG: &[&str] = &["....L.", "....L.", "####LL", "#.####", "####.#"];
pub const PAINTED: &[&str] = &["......", ".OO...", ".OO.#.", "##..##", "##.###"];
pub const QUAD: &[&str] = &[".....I", "LL.ZZI", "OOLJZI", "OOLJJI", "SSTTT."];
pub const SPIN: &[&str] = &["......", "##....", "#TTT##", "##T###", "##.###"];
pub const STAIRS: &[&str] = &["....Z", "...LZ", "..OLZ", ".SOLZ", "ISOLZ"];

/// A letter is a piece's cell, faint if it is a small letter, and `#` is grey.
fn draw_rows(canvas: &mut Canvas, area: Rect, rows: &[&str], look: Look) {
    let size = area.h / rows.len() as f32;
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..)
            .zip(row.chars())
            .filter(|(_, mark)| !". ".contains(*mark))
        {
            let place = cell_rect((area.x, area.y), size, (y, x));
            let kind = Kind::from_letter(mark);
            draw_tile(canvas, place, kind.map_or(Tile::Grey, Tile::Of), look);
            if mark.is_lowercase() {
                canvas.fill(place, NIGHT.alpha(0.7));
            }
        }
    }
}

/// A part of a well, on the well's own background.
pub fn of_rows(rows: &'static [&str], look: Look) -> impl Fn(&mut Canvas, Rect) + use<> {
    move |canvas, area| {
        canvas.card(area, 6.0, NIGHT);
        let board = area
            .inset(4.0)
            .fit((rows[0].len() as f32, rows.len() as f32));
        draw_rows(canvas, board, rows, look);
    }
}

/// The four arrow keys.
pub fn draw_keys(canvas: &mut Canvas, area: Rect) {
    canvas.card(area, 6.0, NIGHT);
    let keys = area.inset(5.0).fit((3.0, 2.0));
    let size = keys.w / 3.0;
    for (cell, arrow) in [((0, 1), "↑"), ((1, 0), "←"), ((1, 1), "↓"), ((1, 2), "→")] {
        let key = cell_rect((keys.x, keys.y), size, cell).inset(1.0);
        canvas.card(key, 4.0, EDGE);
        canvas.label(key, arrow, Ink::new(0.6 * size, TEXT));
    }
}

const PICTURE_ROWS: i32 = 8;

/// At its first T-spin.
pub fn draw_opener(canvas: &mut Canvas, area: Rect, opener: &Opener, look: Look) {
    let with_a_spin = opener.stages.iter().find(|stage| !stage.spin.is_empty());
    let stage = with_a_spin.unwrap_or(&opener.stages[0]);
    canvas.fill(area, NIGHT);
    let area = area.inset(3.0).fit((10.0, PICTURE_ROWS as f32));
    let size = area.w / 10.0;
    for (cells, tile) in [(stage.stack, Tile::Grey), (stage.spin, Tile::Of(Kind::T))] {
        for (x, column) in (0..).zip(cells.0) {
            for y in (0..PICTURE_ROWS).filter(|y| column >> y & 1 == 1) {
                let place = cell_rect((area.x, area.y), size, (PICTURE_ROWS - 1 - y, x));
                draw_tile(canvas, place, tile, look);
            }
        }
    }
}

/// One well sending garbage to another.
pub fn draw_two_wells(canvas: &mut Canvas, area: Rect, look: Look) {
    let rows = [
        "....  ....",
        "..T.  ....",
        ".TTT  .OO.",
        "....  .OO.",
        "J...  SS.L",
        "JJJ.  ##.#",
        "IIII  ##.#",
    ];
    let area = area.inset(5.0).fit((10.0, rows.len() as f32));
    let size = area.w / 10.0;
    for left in [area.x, area.x + 6.0 * size] {
        canvas.outline(
            rect(left, area.y, 4.0 * size, area.h).inset(-2.0),
            2.0,
            1.0,
            ACCENT,
        );
    }
    draw_rows(canvas, area, &rows, look);
}
