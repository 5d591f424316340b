//! A second well, drawn small and faint: the run that is being raced, or on a phone the other player.

use super::layout::first_row;
use super::panels::{rows_figure, wins};
use super::tiles::{cell_rect, colour};
use crate::block::Block;
use crate::frame::paint::theme::{CARD, GARBAGE, MUTED, TEXT};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::frame::{View, figure};
use crate::game::{Tile, Well};

const HEADING: f32 = 26.0;

pub fn draw(canvas: &mut Canvas, area: Rect, view: &View) {
    let (name, well, block, standing) = match view.racer {
        Some((racer, name)) => {
            let standing = if racer.run.mode.is_race() {
                rows_figure(&racer.play, 0)
            } else {
                figure(racer.score())
            };
            (
                view.text(name),
                racer.play.well(),
                racer.falling(view.play.now()),
                standing,
            )
        }
        None => {
            let well = &*view.play.seats[1].well;
            (view.seat_name(1), well, Some(well.block()), wins(1, view))
        }
    };
    canvas.card(area, 10.0, CARD);
    let heading = rect(area.x + 2.0, area.y + 2.0, area.w - 4.0, HEADING - 2.0);
    canvas.label(heading, &name, Ink::new(14.0, MUTED).bold());
    if view.shows_pieces() {
        draw_well(
            canvas,
            rect(area.x, area.y + HEADING, area.w, area.h - HEADING),
            well,
            block,
        );
    }
    let size = (area.w / 6.0).clamp(14.0, 30.0);
    let below = rect(area.x, area.bottom() + size / 2.0, area.w, size + 4.0);
    canvas.label(below, &standing, Ink::new(size, TEXT).bold());
}

fn draw_well(canvas: &mut Canvas, area: Rect, well: &dyn Well, block: Option<Block>) {
    let first_row = first_row(well.rule_set());
    let area = area.inset(5.0).fit((10.0, (20 - first_row) as f32));
    let size = area.w / 10.0;
    let place = |cell| cell_rect((area.x, area.y - size * first_row as f32), size, cell);
    for row in first_row..20 {
        for (col, tile) in (0..)
            .zip(well.row(row))
            .filter(|(_, tile)| *tile != Tile::Empty)
        {
            canvas.tile(
                place((row, col)),
                tile.kind().map_or(GARBAGE, colour).alpha(0.6),
            );
        }
    }
    if let Some(block) = block {
        for cell in block.cells().filter(|&(row, _)| row >= first_row) {
            canvas.tile(place(cell), colour(block.kind).alpha(0.8));
        }
    }
}
