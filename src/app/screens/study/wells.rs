//! The large well with its hold, queue, chain and waiting garbage, and the rival's well beside it.

use super::verdict::colour;
use super::{STEP_TIME, Showing, Study};
use crate::app::services::Services;
use crate::block::Block;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Point, Rect, rect};
use crate::frame::{Look, cell_rect, draw_centred, draw_study_well, draw_tile, outline_block};
use crate::game::{Action, Tile, Well};
use crate::words::Text;

/// The columns to each side of the well, and the rival's well, in the large well's cells.
const SIDE: f32 = 3.9;
const RIVAL_SCALE: f32 = 0.55;
const SMALL_RIVAL_SCALE: f32 = 0.33;
/// A side column is never too narrow for its words.
const NARROWEST_SIDE: f32 = 56.0;

/// What is drawn over the stack.
#[derive(Default)]
pub struct Overlay {
    /// With the colour of its outline, if it has one.
    piece: Option<(Block, Option<Colour>)>,
    ghost: Option<Block>,
    better: Option<Block>,
}

impl Overlay {
    fn falling(well: &dyn Well) -> Overlay {
        let block = (!well.is_over()).then(|| well.block());
        Overlay {
            piece: block.map(|block| (block, None)),
            ghost: block.map(|block| well.landing(block)),
            better: None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, (origin, size): (Point, f32), top: i32, look: Look) {
        let places = |block: Block| {
            block
                .cells()
                .filter(move |cell| cell.0 >= top)
                .map(move |cell| cell_rect(origin, size, cell))
        };
        if let Some(ghost) = self.ghost {
            places(ghost).for_each(|place| {
                canvas.hollow_tile(place, PIECES[ghost.kind as usize].alpha(0.6))
            });
        }
        if let Some((block, outline)) = self.piece {
            places(block).for_each(|place| draw_tile(canvas, place, Tile::Of(block.kind), look));
            if let Some(colour) = outline {
                outline_block(canvas, origin, size, block, colour);
            }
        }
        if let Some(better) = self.better {
            for place in places(better) {
                canvas.fill(place.inset(size / 10.0), GOOD.alpha(0.25));
                canvas.card(place.inset(size * 0.38), size, GOOD);
            }
            outline_block(canvas, origin, size, better, GOOD);
        }
    }
}

impl Study {
    pub(super) fn well_in_view(&self) -> (&dyn Well, Overlay) {
        let review = self.review();
        match (&self.showing, review.turns.get(self.piece)) {
            (Showing::Trial(trial), _) => (trial.well(), Overlay::falling(trial.well())),
            (&Showing::Line { number, time }, _) if number < self.lines.len() => {
                let line = &self.lines[number];
                let step = &line[((time / STEP_TIME) as usize).min(line.len() - 1)];
                let piece = step
                    .placement
                    .map(|placement| (placement.block, Some(TEXT)));
                (
                    &*step.well,
                    Overlay {
                        piece,
                        ..Overlay::default()
                    },
                )
            }
            (Showing::Move, Some(turn)) => {
                let verdict = review.verdicts.get(self.piece);
                let fault = verdict.filter(|verdict| verdict.grade.is_fault());
                let overlay = Overlay {
                    piece: Some((
                        turn.lock.block,
                        Some(fault.map_or(TEXT, |fault| colour(fault.grade))),
                    )),
                    ghost: None,
                    better: fault
                        .and_then(|fault| fault.better.first())
                        .map(|best| best.placement.block),
                };
                (&*turn.before, overlay)
            }
            _ => {
                let well = &*self.play.seats[self.round.seat].well;
                (well, Overlay::falling(well))
            }
        }
    }

    pub(super) fn draw_wells(&self, canvas: &mut Canvas, area: Rect, services: &Services) {
        let (well, overlay) = self.well_in_view();
        // A piece that came out of hold is in the well, so it is no longer in the hold or the queue.
        let mut after_hold = well.duplicate();
        if overlay
            .piece
            .is_some_and(|(block, _)| block.kind != well.block().kind)
        {
            after_hold.step(Action::Hold);
        }
        let well = &*after_hold;
        let rules = well.rules();
        let look = services.look();
        let rival = self
            .play
            .seats
            .get(1 - self.round.seat)
            .filter(|_| !matches!(self.showing, Showing::Trial(_)));
        // Pieces enter above the well. On an upright phone there is room for less of that, and the rival is under the queue.
        let top = -rules.spare_rows.min(if look.narrow { 1 } else { 3 });
        let (columns, rows) = (rules.width as f32, (rules.height - top) as f32);
        let (rival_scale, area) = match look.narrow {
            true => (SMALL_RIVAL_SCALE, area.inset(2.0)),
            false => (RIVAL_SCALE, area.inset(10.0)),
        };
        let rival_columns = match rival {
            Some(_) if !look.narrow => columns * rival_scale + 0.6,
            _ => 0.0,
        };
        let by_width = (area.w / (columns + rival_columns + 2.0 * SIDE))
            .min((area.w - 2.0 * NARROWEST_SIDE) / (columns + rival_columns));
        let size = by_width.min(area.h / rows).max(1.0);
        let side = (SIDE * size).max(NARROWEST_SIDE);
        let left = area.centre().0 - ((columns + rival_columns) * size + 2.0 * side) / 2.0;
        let board = rect(
            left + side,
            area.centre().1 - rows * size / 2.0,
            columns * size,
            rows * size,
        );
        let grid = draw_study_well(canvas, board, well, top, look);
        overlay.draw(canvas, grid, top, look);

        let column = |x: f32| rect(x, grid.0.1, side - 8.0, board.bottom() - grid.0.1);
        draw_left_column(canvas, column(left), well, size, services);
        draw_queue(canvas, column(board.right() + 8.0), well, size, services);
        if let Some(rival) = rival {
            let small = size * rival_scale;
            let beside = if look.narrow {
                0.6 * size
            } else {
                side + 0.5 * size
            };
            let place = rect(
                board.right() + beside,
                board.bottom() - rows * small,
                columns * small,
                rows * small,
            );
            let name = rect(place.x - 6.0, place.y - 18.0, place.w + 12.0, 16.0);
            if canvas.has_room_for(&self.round.names[1], Ink::new(12.0, MUTED), name.w) {
                canvas.label(name, &self.round.names[1], Ink::new(12.0, MUTED));
            }
            let grid = draw_study_well(canvas, place, &*rival.well, top, look);
            Overlay {
                ghost: None,
                ..Overlay::falling(&*rival.well)
            }
            .draw(canvas, grid, top, look);
            draw_waiting(canvas, place, &*rival.well, small);
        }
        draw_waiting(canvas, board, well, size);
    }
}

fn draw_waiting(canvas: &mut Canvas, board: Rect, well: &dyn Well, size: f32) {
    let height = size * well.waiting_count().min(well.rules().height as u64) as f32;
    let width = (size / 3.5).max(2.0);
    canvas.card(
        rect(
            board.x - 5.0 - width,
            board.bottom() - height,
            width,
            height,
        ),
        width / 2.0,
        DANGER,
    );
}

fn caption(canvas: &mut Canvas, column: Rect, y: f32, text: Text, services: &Services) {
    canvas.label(
        rect(column.x, y, column.w, 14.0),
        &services.text(text),
        Ink::new(12.0, MUTED).bold(),
    );
}

fn draw_left_column(
    canvas: &mut Canvas,
    column: Rect,
    well: &dyn Well,
    size: f32,
    services: &Services,
) {
    let status = well.status();
    let rules = well.rules();
    let slot = rect(column.x, column.y + 16.0, column.w, 2.4 * size);
    let number = |canvas: &mut Canvas, y: f32, value: u64, colour| {
        canvas.label(
            rect(column.x, y, column.w - 4.0, 24.0),
            &value.to_string(),
            Ink::new(20.0, colour).bold(),
        );
    };
    if !rules.has(Action::Hold) {
        caption(canvas, column, column.y, Text::Score, services);
        return canvas.label(
            Rect { h: 20.0, ..slot },
            &status.score.to_string(),
            Ink::new(14.0, TEXT).bold(),
        );
    }
    caption(canvas, column, column.y, Text::Hold, services);
    if let Some(kind) = status.hold {
        draw_centred(
            canvas,
            slot,
            0.7 * size,
            rules.preview(kind.into()),
            Tile::Of(kind),
            services.look(),
        );
    }
    if status.streak.chain > 0 {
        caption(canvas, column, slot.bottom() + 6.0, Text::Chain, services);
        number(
            canvas,
            slot.bottom() + 21.0,
            status.streak.chain.into(),
            GOLD,
        );
    }
    if well.waiting_count() > 0 {
        number(
            canvas,
            column.bottom() - 24.0,
            well.waiting_count().min(999),
            DANGER,
        );
    }
}

fn draw_queue(canvas: &mut Canvas, column: Rect, well: &dyn Well, size: f32, services: &Services) {
    caption(canvas, column, column.y, Text::Next, services);
    let height = if well.previews().len() > 1 { 2.1 } else { 3.6 } * size;
    for (number, &block) in well.previews().iter().enumerate() {
        let slot = rect(
            column.x,
            column.y + 18.0 + height * number as f32,
            column.w,
            height,
        );

        draw_centred(
            canvas,
            slot,
            0.7 * size,
            block,
            Tile::Of(block.kind),
            services.look(),
        );
    }
}
