//! An exercise's outlines, and its caption across the top of the well.

use super::layout::CELL;
use super::tiles::{cell_rect, colour, outline_block};
use crate::frame::View;
use crate::frame::paint::theme::{RAISED, TEXT};
use crate::frame::paint::{Canvas, Ink, Rect, rect, wrap};

const PADDING: f32 = 8.0;

pub fn draw_outlines(canvas: &mut Canvas, well: Rect, view: &View) {
    let Some(teaching) = view.teaching.filter(|teaching| teaching.strength > 0.0) else {
        return;
    };
    let origin = (well.x, well.y);
    for (i, &block) in teaching.outlines.iter().enumerate().rev() {
        let (fill, line) = if i == 0 {
            (0.42, TEXT)
        } else {
            (0.14, colour(block.kind).alpha(0.6))
        };
        for cell in block.cells() {
            canvas.fill(
                cell_rect(origin, CELL, cell),
                colour(block.kind).alpha(fill * teaching.strength),
            );
        }
        outline_block(canvas, origin, CELL, block, line.alpha(teaching.strength));
    }
}

pub fn draw_caption(canvas: &mut Canvas, well: Rect, view: &View) {
    let Some(teaching) = view.teaching else {
        return;
    };
    let width = well.w - 4.0 * PADDING;
    let size = canvas.legible_size().max(15.0);
    let ink = Ink::new(size + 1.0, TEXT).bold().within(width);
    let mut lines: Vec<(&str, Ink)> = wrap(&teaching.caption, ink)
        .into_iter()
        .map(|line| (line, ink))
        .collect();
    if let Some((remark, colour)) = &teaching.remark {
        let ink = Ink::new(size, *colour).within(width);
        lines.extend(wrap(remark, ink).into_iter().map(|line| (line, ink)));
    }
    let height: f32 = lines.iter().map(|(_, ink)| ink.line_height()).sum();
    // Under the rows in which a new piece is turned.
    let mut card = rect(
        well.x + PADDING,
        well.y + 3.2 * CELL,
        well.w - 2.0 * PADDING,
        height + 2.0 * PADDING,
    );
    let stack_top = well.y + CELL * view.well().top() as f32;
    // On a high stack the play is at the top.
    if stack_top < card.bottom() + CELL {
        card.y = well.bottom() - PADDING - card.h;
    }
    canvas.card(card, 10.0, RAISED.alpha(0.9));
    let mut y = card.y + PADDING;
    for (line, ink) in lines {
        canvas.label(rect(card.x, y, card.w, ink.line_height()), line, ink);
        y += ink.line_height();
    }
}
