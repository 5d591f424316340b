//! Effects. Each is a picture of a recent lock and its age, so none can delay input or change the game.

use super::CELL;
use super::layout::Layout;
use super::tiles::{cell_rect, colour};
use crate::block::Kind;
use crate::frame::View;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Fade, Rect, rect};
use crate::game::{Event, Lock, Millis, Rng, Spin, Tile};

const TRAIL: Millis = 240;
const FLASH: Millis = 160;
const CLEAR: Millis = 420;

const DIP: Millis = 170;
const BURST: Millis = 650;
const FLIGHT: Millis = 480;

/// A seat's locks that are younger than `life`, with how much of it each has left, from 1 to 0.
pub fn living<'a>(
    view: &View<'a>,
    seat: usize,
    life: Millis,
) -> impl DoubleEndedIterator<Item = (&'a Lock, f32)> {
    let now = view.now;
    // What has been undone has no effects.
    let last_undo = view
        .recent
        .iter()
        .rposition(|timed| timed.event == Event::Rewound);
    view.recent[last_undo.unwrap_or(0)..]
        .iter()
        .filter_map(move |timed| match &timed.event {
            Event::Locked(lock)
                if timed.seat == seat && (0..life).contains(&(now - timed.time)) =>
            {
                Some((lock, 1.0 - (now - timed.time) as f32 / life as f32))
            }
            _ => None,
        })
}

/// How far the well is pressed down, by a hard drop and more by a big clear.
pub fn dip(seat: usize, view: &View) -> f32 {
    let dips = living(view, seat, DIP).map(|(lock, left)| {
        let weight = lock.dropped.min(16) as f32 / 4.0 + lock.reward.attack().min(6) as f32;
        weight * left * left
    });
    if view.look.reduced_motion {
        0.0
    } else {
        dips.fold(0.0, f32::max)
    }
}

/// How far a big clear lights up the sky, from 0 to 1.
pub fn cheer(seat: usize, view: &View) -> f32 {
    if view.look.reduced_motion {
        return 0.0;
    }
    let cheers = living(view, seat, BURST)
        .map(|(lock, left)| left * lock.reward.attack().min(4) as f32 / 4.0);
    cheers.fold(0.0, f32::max)
}

/// What sets a big clear apart: a quad's beams, a spin's rings, and a perfect clear's wave.
fn draw_bursts(canvas: &mut Canvas, well: Rect, seat: usize, view: &View) {
    for (lock, left) in living(view, seat, BURST) {
        let grown = 1.0 - left * left;
        if lock.lines() >= 4 {
            let bottom = well.bottom() - CELL * lock.cleared.trailing_zeros() as f32;
            for row in 0..4 {
                let y = bottom - CELL * (row as f32 + 0.5);
                let reach = (120.0 + 15.0 * row as f32) * grown;
                canvas.fill(
                    rect(
                        well.x - reach,
                        y - 5.0 * left,
                        well.w + 2.0 * reach,
                        10.0 * left,
                    ),
                    ACCENT.alpha(0.7 * left),
                );
            }
        }
        if lock.spin != Spin::None {
            let centre = cell_rect(
                (well.x, well.y),
                CELL,
                (lock.block.row + 1, lock.block.col + 1),
            );
            for ring in 1..=lock.lines().max(1) {
                // Sizes come in steps, because each is a sprite of its own.
                let reach = 6.0 * (grown * (6.0 + 5.0 * ring as f32)).round();
                canvas.outline(
                    centre.inset(-reach),
                    reach + CELL / 2.0,
                    3.0,
                    colour(Kind::T).alpha(left),
                );
            }
        }
        if lock.reward.perfect {
            let front = well.bottom() - well.h * grown;
            canvas.fade(
                rect(well.x, front, well.w, (well.bottom() - front).min(200.0)),
                Fade::Down,
                GOLD.alpha(0.7 * left),
            );
        }
    }
}

/// Garbage flies in an arc, from the piece that sent it to the foot of the rival's meter.
pub fn draw_attacks(canvas: &mut Canvas, layouts: &[(usize, Layout)], view: &View) {
    if view.look.reduced_motion || view.is_hidden || view.setup.is_solo() {
        return;
    }
    let well_of = |seat: usize| {
        layouts
            .get(seat)
            .map(|(_, layout)| layout.well)
            .or(layouts[0].1.rival)
    };
    for seat in 0..2 {
        let (Some(from), Some(to)) = (well_of(seat), well_of(1 - seat)) else {
            continue;
        };
        for (lock, left) in living(view, seat, FLIGHT).filter(|(lock, _)| lock.rows_sent() > 0) {
            let start = cell_rect(
                (from.x, from.y),
                from.w / 10.0,
                (lock.block.row + 1, lock.block.col + 1),
            )
            .centre();
            for tail in 0..8 {
                let share = (1.0 - left - 0.025 * tail as f32).max(0.0);
                let x = start.0 + (to.x - 10.0 - start.0) * share;
                let y = start.1 + (to.bottom() - CELL - start.1) * share
                    - 700.0 * share * (1.0 - share);
                let size =
                    (12.0 + 2.0 * lock.rows_sent().min(8) as f32) * (1.0 - 0.11 * tail as f32);
                canvas.fill(
                    rect(x - size / 2.0, y - size / 2.0, size, size),
                    DANGER.alpha(1.0 - 0.12 * tail as f32),
                );
            }
        }
    }
}

/// The trail of a hard drop and the burst of a big clear, behind the stack.
pub fn draw_under(canvas: &mut Canvas, well: Rect, seat: usize, view: &View) {
    if view.look.reduced_motion {
        return;
    }
    draw_bursts(canvas, well, seat, view);
    for (lock, left) in living(view, seat, TRAIL) {
        let block = lock.block;
        let is_on_top = |&(row, col): &(i32, i32)| block.cells().all(|cell| cell != (row - 1, col));
        for (row, col) in block.cells().filter(is_on_top) {
            let top = cell_rect((well.x, well.y), CELL, (row, col));
            let length = lock.dropped.min(9).min(row) as f32 * CELL;
            let trail = rect(top.x, top.y - length, CELL, length);
            canvas.fade(trail, Fade::Up, colour(block.kind).alpha(0.4 * left));
        }
    }
}

/// The flash of a lock, and light and sparks where rows were.
pub fn draw_over(canvas: &mut Canvas, well: Rect, seat: usize, view: &View) {
    if view.look.reduced_motion {
        return;
    }
    for (lock, left) in living(view, seat, FLASH).filter(|(lock, _)| lock.cleared == 0) {
        let still_there = |&cell: &(i32, i32)| {
            cell.0 >= -1 && view.play.seats[seat].well.tile(cell) != Tile::Empty
        };
        for cell in lock.block.cells().filter(still_there) {
            canvas.tile(
                cell_rect((well.x, well.y), CELL, cell),
                TEXT.alpha(0.7 * left),
            );
        }
    }
    for (lock, left) in living(view, seat, CLEAR) {
        let tint = if lock.lines() >= 4 || lock.spin != Spin::None {
            colour(lock.block.kind)
        } else {
            TEXT
        };
        for row in (0..20).filter(|row| lock.cleared >> (19 - row) & 1 == 1) {
            let middle = well.y + CELL * (row as f32 + 0.5);
            let height = CELL * left.powi(3);
            canvas.fill(
                rect(well.x, middle - height / 2.0, well.w, height),
                tint.alpha(0.4 * left),
            );
            let mut rng = Rng(row as u64 ^ lock.cleared);
            for col in 0..10 {
                let flown = 1.0 - left * left;
                let size = 5.0 * left + 1.0;
                let x = well.x + CELL * (col as f32 + 0.5) + flown * (rng.pick(50) as f32 - 25.0);
                canvas.fill(
                    rect(x, middle - flown * rng.pick(60) as f32, size, size),
                    tint.alpha(left),
                );
            }
        }
    }
}
