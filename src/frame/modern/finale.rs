//! The end of a game: confetti for a win, and for a loss the colour drains from the stack.

use super::layout::CELL;
use super::tiles::cell_rect;
use crate::frame::paint::theme::{GARBAGE, PIECES};
use crate::frame::paint::{Canvas, Rect, rect};
use crate::frame::{Phase, View};
use crate::game::{Rng, Tile};

const LENGTH: f32 = 1100.0;
const CONFETTI: u64 = 70;

pub fn draw(canvas: &mut Canvas, well: Rect, seat: usize, view: &View) {
    if view.phase != Phase::Ended || view.look.reduced_motion {
        return;
    }
    let share = ((view.now - view.play.now()) as f32 / LENGTH).clamp(0.0, 1.0);
    if view.play.reached_goal()
        || view.play.mode.wipes_when_full
        || view.play.winner() == Some(seat)
    {
        return draw_confetti(canvas, well, share);
    }
    let stack = &view.play.seats[seat].well;
    for row in (20 - (32.0 * share) as i32).max(-1)..20 {
        for (col, _) in (0..)
            .zip(stack.row(row))
            .filter(|(_, tile)| matches!(tile, Tile::Of(_)))
        {
            canvas.tile(cell_rect((well.x, well.y), CELL, (row, col)), GARBAGE);
        }
    }
}

/// Thrown up from both corners.
fn draw_confetti(canvas: &mut Canvas, well: Rect, share: f32) {
    for number in (0..CONFETTI).filter(|_| share > 0.0) {
        let mut rng = Rng(number);
        let (corner, way) = if number % 2 == 0 {
            (well.x, 1.0)
        } else {
            (well.right(), -1.0)
        };
        let x = corner + way * share * (rng.pick(340) as f32 - 40.0);
        let y = well.bottom() - share * (700 + rng.pick(800)) as f32 + 900.0 * share * share;
        let colour = PIECES[rng.pick(7)].alpha(4.0 * (1.0 - share));
        canvas.fill(
            rect(
                x,
                y,
                8.0,
                3.0 + 6.0 * (20.0 * share + number as f32).sin().abs(),
            ),
            colour,
        );
    }
}
