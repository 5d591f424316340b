//! Tiles, pieces made of them, and a plain well of any size.

use crate::block::{Block, Cell, Kind};
use crate::frame::Look;
use crate::frame::paint::{Canvas, Colour, Point, Rect, rect, theme};
use crate::game::{Tile, Well};

pub fn colour(kind: Kind) -> Colour {
    theme::PIECES[kind as usize]
}

pub fn cell_rect((x, y): Point, size: f32, (row, col): Cell) -> Rect {
    rect(x + size * col as f32, y + size * row as f32, size, size)
}

pub fn draw_tile(canvas: &mut Canvas, place: Rect, tile: Tile, look: Look) {
    match tile {
        Tile::Empty => {}
        Tile::Grey => canvas.tile(place, theme::GARBAGE),
        Tile::Of(kind) => {
            canvas.tile(place, colour(kind));
            if look.colour_blind {
                canvas.pattern(place, kind, theme::NIGHT.alpha(0.8));
            }
        }
    }
}

/// A line round the outside of a block.
pub fn outline_block(canvas: &mut Canvas, origin: Point, size: f32, block: Block, colour: Colour) {
    let line = size / 10.0;
    for (row, col) in block.cells() {
        let Rect { x, y, .. } = cell_rect(origin, size, (row, col));
        let sides = [
            ((row - 1, col), rect(x, y, size, line)),
            ((row + 1, col), rect(x, y + size - line, size, line)),
            ((row, col - 1), rect(x, y, line, size)),
            ((row, col + 1), rect(x + size - line, y, line, size)),
        ];
        for (_, side) in sides
            .into_iter()
            .filter(|(beyond, _)| block.cells().all(|cell| cell != *beyond))
        {
            canvas.rule(side, colour);
        }
    }
}

/// Any edition's well from row `top` down, in grey, with one block in colour. Returns where row 0 is, and a cell's size.
pub fn draw_plain_well(
    canvas: &mut Canvas,
    area: Rect,
    well: &dyn Well,
    top: i32,
    block: Option<Block>,
    look: Look,
) -> (Point, f32) {
    let rules = well.rules();
    let area = area
        .inset(4.0)
        .fit((rules.width as f32, (rules.height - top) as f32));
    let size = area.w / rules.width as f32;
    let origin = (area.x, area.y - size * top as f32);
    canvas.card(area.inset(-4.0), 6.0, theme::CARD);
    for row in top..rules.height {
        for (col, _) in (0..)
            .zip(well.row(row))
            .filter(|(_, tile)| *tile != Tile::Empty)
        {
            draw_tile(
                canvas,
                cell_rect(origin, size, (row, col)),
                Tile::Grey,
                look,
            );
        }
    }
    if let Some(block) = block {
        for cell in block.cells().filter(|&(row, _)| row >= top) {
            draw_tile(
                canvas,
                cell_rect(origin, size, cell),
                Tile::Of(block.kind),
                look,
            );
        }
    }
    (origin, size)
}

/// The same in colour, with its grid. The stack is a little dim, so that the piece stands out.
pub fn draw_study_well(
    canvas: &mut Canvas,
    area: Rect,
    well: &dyn Well,
    top: i32,
    look: Look,
) -> (Point, f32) {
    let rules = well.rules();
    let size = area.w / rules.width as f32;
    let origin = (area.x, area.y - size * top as f32);
    let inside = rect(
        area.x,
        origin.1.max(area.y),
        area.w,
        area.bottom() - origin.1.max(area.y),
    );
    canvas.card(inside.inset(-3.0), 6.0, theme::CARD.alpha(0.55));
    canvas.outline(inside.inset(-3.0), 6.0, 1.0, theme::EDGE);
    for row in top.max(well.top())..rules.height {
        for (col, tile) in (0..)
            .zip(well.row(row))
            .filter(|(_, tile)| *tile != Tile::Empty)
        {
            let place = cell_rect(origin, size, (row, col));
            draw_tile(canvas, place, tile, look);
            canvas.fill(place, theme::NIGHT.alpha(0.3));
        }
    }
    (origin, size)
}

/// A block in the middle of `slot`, with cells of this size.
pub fn draw_centred(
    canvas: &mut Canvas,
    slot: Rect,
    size: f32,
    block: Block,
    tile: Tile,
    look: Look,
) {
    let middle = |places: Vec<i32>| {
        let ends = places.iter().min().zip(places.iter().max());
        ends.map_or(0.0, |(first, last)| (first + last + 1) as f32 / 2.0)
    };
    let (rows, cols) = block.cells().unzip();
    let (x, y) = slot.centre();
    let origin = (x - size * middle(cols), y - size * middle(rows));
    for cell in block.cells() {
        draw_tile(canvas, cell_rect(origin, size, cell), tile, look);
    }
}
