//! The played move and the better one, side by side, each under its hold and queue.

use super::{Review, graph};
use crate::app::services::Services;
use crate::coach::Step;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::frame::{draw_plain_well, draw_queue_strip, outline_block};
use crate::game::Well;
use crate::play::Placement;
use crate::words::Text;

const GAP: f32 = 12.0;
const CAPTION: f32 = 24.0;
const QUEUE: f32 = 26.0;
const NOTE: f32 = 22.0;

pub struct Pane<'a> {
    well: &'a dyn Well,
    placement: Option<Placement>,
    caption: Text<'static>,
    colour: Colour,
    /// How many pieces after the move in question it is.
    ahead: usize,
    /// The highest row that it will need, so that it keeps its size as it is played forward.
    top: i32,
}

fn top_row(well: &dyn Well, placement: Option<Placement>) -> i32 {
    let cells = placement
        .into_iter()
        .flat_map(|placement| placement.block.cells());
    cells.map(|(row, _)| row).fold(well.top().max(0), i32::min)
}

impl<'a> Pane<'a> {
    fn forward(self, line: &'a [Step], step: usize) -> Pane<'a> {
        let ahead = step.min(line.len().saturating_sub(1));
        let Some(step) = line.get(ahead) else {
            return self;
        };
        let tops = line.iter().map(|step| top_row(&*step.well, step.placement));
        Pane {
            well: &*step.well,
            placement: step.placement,
            ahead,
            top: tops.fold(self.top, i32::min),
            ..self
        }
    }

    fn caption(&self, services: &Services) -> String {
        let caption = services.text(self.caption);
        match self.placement {
            None => services.text(Text::PiecesLater {
                line: &caption,
                pieces: self.ahead,
            }),
            Some(_) if self.ahead > 0 => format!("{caption} +{}", self.ahead),
            Some(placement) if placement.hold => services.text(Text::WithHold(&caption)),
            Some(_) => caption,
        }
    }
}

impl Review {
    pub(super) fn panes(&self) -> Vec<Pane<'_>> {
        let turn = &self.review.turns[self.selected()];
        let verdict = self.review.verdicts.get(self.selected());
        let pane = |placement, caption, colour| Pane {
            well: &*turn.before,
            placement: Some(placement),
            caption,
            colour,
            ahead: 0,
            top: top_row(&*turn.before, Some(placement)),
        };
        let colour = verdict.map_or(MUTED, |verdict| graph::colour(verdict.grade));
        let mut panes = vec![pane(turn.placement(), Text::YourMove, colour)];
        panes.extend(
            verdict
                .and_then(|verdict| verdict.better.first())
                .map(|better| pane(better.placement, Text::Better, GOOD)),
        );
        let Some(lines) = &self.lines else {
            return panes;
        };
        let with_lines = panes.into_iter().zip([&lines.played, &lines.better]);
        with_lines
            .map(|(pane, line)| pane.forward(line, lines.step()))
            .collect()
    }
}

/// `note` goes under the boards.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    panes: &[Pane],
    note: Option<(String, Colour)>,
    services: &Services,
) {
    // Empty rows are cut off, down to a well as high as it is wide, so that the stack is drawn large.
    let rules = panes[0].well.rules();
    let highest = panes.iter().map(|pane| pane.top).min().unwrap_or(0);
    let top = (highest.min(rules.height - rules.width + 2) - 2).max(highest.min(0));
    let heading = CAPTION + QUEUE + 8.0;
    let width = (area.w - 3.0 * GAP) / 2.0;
    let room = rect(0.0, area.y + heading, width, area.h - heading - NOTE);
    let board = room.fit((rules.width as f32, (rules.height - top) as f32));
    // A tall, narrow board still needs room for its queue.
    let width = board.w.max(170.0).min(width);
    let mut left = area.centre().0 - ((width + GAP) * panes.len() as f32 - GAP) / 2.0;
    for pane in panes {
        let caption = rect(left - 4.0, board.y - QUEUE - CAPTION, width + 8.0, CAPTION);
        canvas.label(
            caption,
            &pane.caption(services),
            Ink::new(15.0, pane.colour).bold(),
        );
        draw_queue_strip(
            canvas,
            rect(left, board.y - QUEUE, width, QUEUE - 4.0),
            pane.well,
            services.look(),
        );
        let place = Rect {
            x: left + (width - board.w) / 2.0,
            ..board
        };
        let block = pane.placement.map(|placement| placement.block);
        let (origin, cell) = draw_plain_well(canvas, place, pane.well, top, block, services.look());
        if let Some(block) = block {
            outline_block(canvas, origin, cell, block, TEXT);
        }
        let waiting = (pane.well.waiting_count().min(99) as f32 * cell).min(place.h - 4.0);
        canvas.fill(
            rect(place.x - 4.0, place.bottom() - 4.0 - waiting, 3.0, waiting),
            DANGER,
        );
        left += width + GAP;
    }
    if let Some((note, colour)) = note {
        canvas.label(
            rect(
                area.x + GAP,
                board.bottom() + 2.0,
                area.w - 2.0 * GAP,
                NOTE - 2.0,
            ),
            &note,
            Ink::new(13.0, colour),
        );
    }
}
