//! Our own skin: a dark, calm field.

mod effects;
mod layout;
mod panels;
mod tiles;

pub use layout::{CELL, size};
pub use tiles::{draw_plain_well, outline_block};

use super::paint::theme::*;
use super::paint::{Canvas, Fade, Ink, rect, rgb};
use super::{Phase, Skin, View};
use crate::game::{Tile, Well};
use crate::play::Goal;
use layout::Layout;
use tiles::{cell_rect, colour, draw_tile};

/// A stack that reaches this row is in danger.
const HIGH: i32 = 4;

pub struct Modern;

impl Skin<Canvas> for Modern {
    fn clear(&self, canvas: &mut Canvas, _: &View) {
        canvas.clear(NIGHT);
    }

    fn draw_frame(&self, canvas: &mut Canvas, view: &View) {
        for (seat, layout) in Layout::each(view) {
            let well = &*view.play.seats[seat].well;
            let area = layout.well;
            for col in 1..10 {
                canvas.rule(
                    rect(area.x + CELL * col as f32 - 1.0, area.y, 1.0, area.h),
                    rgb(0x171B29),
                )
            }
            for row in 1..20 {
                canvas.rule(
                    rect(area.x, area.y + CELL * row as f32 - 1.0, area.w, 1.0),
                    rgb(0x171B29),
                )
            }
            let in_danger = (well.top() as i64 - well.waiting_count().min(40) as i64)
                <= HIGH.into()
                && !view.play.reached_goal();
            if in_danger {
                let pulse = if view.look.reduced_motion {
                    0.0
                } else {
                    (view.now as f32 / 220.0).sin()
                };
                let glow = rect(area.x, area.y, area.w, 4.0 * CELL);
                canvas.fade(glow, Fade::Down, DANGER.alpha(0.28 + 0.08 * pulse));
            }
            // The frame is open at the top, where pieces come in.
            let frame = rect(area.x - 4.0, area.y - 20.0, area.w + 7.0, area.h + 23.0);
            canvas.clipped(rect(frame.x, area.y, frame.w, area.h + 4.0), |canvas| {
                canvas.outline(frame, 7.0, 2.0, if in_danger { DANGER } else { EDGE });
            });
            draw_meters(canvas, &layout, well, view);
        }
    }

    fn draw_map(&self, canvas: &mut Canvas, view: &View) {
        for (seat, Layout { well: area, .. }) in Layout::each(view) {
            let well = &*view.play.seats[seat].well;
            let place = |cell| cell_rect((area.x, area.y), CELL, cell);
            let in_view = |&(row, _): &(i32, i32)| row >= -1;
            effects::draw_under(canvas, area, seat, view);
            for row in -1..20 {
                for (col, tile) in (0..).zip(well.row(row)) {
                    draw_tile(canvas, place((row, col)), tile, view.look);
                }
            }
            if let Some(ghost) = view.ghost_in(well) {
                for cell in ghost.cells().filter(in_view) {
                    canvas.hollow_tile(place(cell), colour(ghost.kind).alpha(0.65))
                }
            }
            if let Some(hint) = view.hint.filter(|_| seat == 0) {
                for cell in hint.cells() {
                    canvas.fill(place(cell), colour(hint.kind).alpha(0.3));
                }
                outline_block(canvas, (area.x, area.y), CELL, hint, TEXT);
            }
            if let Some(block) = view.block_in(well) {
                for cell in block.cells().filter(in_view) {
                    draw_tile(canvas, place(cell), Tile::Of(block.kind), view.look)
                }
            }
            effects::draw_over(canvas, area, seat, view);
        }
    }

    fn draw_info(&self, canvas: &mut Canvas, view: &View) {
        for (seat, layout) in Layout::each(view) {
            panels::draw(canvas, &layout, seat, view);
            effects::draw_call_outs(canvas, layout.call_outs, seat, view);
            draw_banner(canvas, &layout, seat, view);
        }
    }
}

/// Waiting garbage on the well's left, and the way to the goal on its right.
fn draw_meters(canvas: &mut Canvas, layout: &Layout, well: &dyn Well, view: &View) {
    let status = well.status();
    let progress = match view.play.mode.goal() {
        Goal::None => 0.0,
        Goal::Rows(rows) => status.lines as f32 / rows as f32,
        Goal::Time(end) => status.elapsed as f32 / end as f32,
        Goal::Garbage(rows) => view.play.dug() as f32 / rows as f32,
    };
    let area = layout.well;
    let waiting = well.waiting_count() as f32 / 20.0;
    for (x, width, share, colour) in [
        (area.x - 13.0, 7.0, waiting, DANGER),
        (area.right() + 1.0, 3.0, progress, ACCENT),
    ] {
        let height = area.h * share.min(1.0);
        canvas.card(rect(x, area.bottom() - height, width, height), 2.0, colour);
    }
}

/// The countdown, the pause or the end, across the well.
fn draw_banner(canvas: &mut Canvas, layout: &Layout, seat: usize, view: &View) {
    let lang = view.lang;
    let play = view.play;
    let area = layout.well;
    let (title, colour) = match view.phase {
        Phase::Paused => (lang.pick("暂停", "Paused"), TEXT),
        Phase::Ended if play.reached_goal() => (lang.pick("完成！", "Finished!"), GOOD),
        Phase::Ended if play.winner() == Some(seat) => (lang.pick("获胜！", "Winner!"), GOLD),
        Phase::Ended if play.seats.len() == 2 && play.winner().is_none() => {
            (lang.pick("平局", "Draw"), TEXT)
        }
        Phase::Ended => (lang.pick("游戏结束", "Game over"), DANGER),
        _ if play.now() < 0 => {
            let count = play.count();
            return canvas.label(
                rect(area.x, area.y + 110.0, area.w, 100.0),
                &count.to_string(),
                Ink::new(96.0, TEXT).bold(),
            );
        }
        Phase::Opening | Phase::Running => return,
    };
    let prompts = view.prompts();
    let banner = rect(
        area.x + 24.0,
        area.y + 200.0,
        area.w - 48.0,
        76.0 + 24.0 * prompts.len() as f32,
    );
    canvas.card(banner, 12.0, RAISED.alpha(0.95));
    canvas.label(
        rect(banner.x, banner.y + 12.0, banner.w, 50.0),
        title,
        Ink::new(32.0, colour).bold(),
    );
    for (line, prompt) in prompts.iter().enumerate() {
        canvas.label(
            rect(
                banner.x,
                banner.y + 62.0 + 24.0 * line as f32,
                banner.w,
                24.0,
            ),
            prompt,
            Ink::new(15.0, TEXT),
        );
    }
}
