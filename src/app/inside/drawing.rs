//! Inside's panel: the map as 0s and 1s, the block's box, and one sentence.

use super::steps::{Step, What};
use super::{Inside, Speed};
use crate::block::{Cell, Shape, Turns};
use crate::editions::Edition;
use crate::frame::paint::easyx::*;
use crate::frame::paint::{Canvas, Colour, Ink, Point, Rect, Size, rect, wrap};
use crate::frame::{Control, cell_rect};
use crate::words::{Lang, Text};

const MARGIN: f32 = 12.0;
const ALARM: Colour = crate::frame::paint::rgb(0xFF5555);

/// Black on white beside `classic`, and white on black beside the others.
#[derive(Clone, Copy)]
struct Palette {
    paper: Colour,
    ink: Colour,
    faint: Colour,
}

impl Inside {
    /// The room that it leaves for the game, at the top left.
    pub fn room_for_the_game((w, h): Size) -> Size {
        if w > h { (0.42 * w, h) } else { (w, 0.32 * h) }
    }

    pub fn draw(&self, canvas: &mut Canvas, (w, h): Size, edition: Edition, lang: Lang) {
        let (game_w, game_h) = Inside::room_for_the_game((w, h));
        let area = if w > h {
            rect(game_w, 0.0, w - game_w, h)
        } else {
            rect(0.0, game_h, w, h - game_h)
        }
        .inset(4.0);
        let palette = match edition != Edition::Classic {
            true => Palette {
                paper: BLACK,
                ink: WHITE,
                faint: LIGHTGRAY.alpha(0.7),
            },
            false => Palette {
                paper: WHITE,
                ink: BLACK,
                faint: BLACK.alpha(0.45),
            },
        };
        canvas.card(area, 5.0, palette.paper);
        canvas.outline(area, 5.0, 1.0, palette.ink);
        let area = area.inset(MARGIN);
        let step = self.step();
        let (columns, rows) = (step.map[0].len() as f32, step.map.len() as f32);
        // There is room round the map for its numbers, and for a box that reaches into the wall.
        let cell = (area.h / (rows + 2.0)).min(0.6 * area.w / (columns + 2.5));
        canvas.in_miniature(|canvas| {
            draw_map(
                canvas,
                (area.x + 1.5 * cell, area.y + cell),
                cell,
                step,
                palette,
            )
        });
        let left = area.x + (columns + 2.5) * cell + MARGIN;
        let mut side = rect(left, area.y, area.right() - left, area.h);
        if let Some(block) = step.block {
            let cell = (side.w / 4.0).min(side.h / 13.0);
            canvas.in_miniature(|canvas| {
                draw_shape(
                    canvas,
                    (side.x, side.y),
                    cell,
                    block.shape,
                    step.in_the_box,
                    palette,
                );
                if let Turns::List(table) = block.turns {
                    draw_table(
                        canvas,
                        (side.x, side.y + 4.2 * cell),
                        (side.w / 18.0).min(cell / 3.0),
                        table,
                        block.shape,
                        palette,
                    );
                }
            });
        }
        side.y += (side.w / 4.0).min(side.h / 13.0) * 5.7;
        self.draw_words(canvas, side, edition, lang, palette);
    }

    fn draw_words(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        edition: Edition,
        lang: Lang,
        palette: Palette,
    ) {
        let (sentence, ours, theirs) = match self.frame_steps {
            Some(1) => (lang.text(Text::FrameIsCleared), "clear", "cleardevice"),
            Some(2) => (lang.text(Text::FrameIsDrawn), "draw_frame", "roundrect"),
            Some(3) => (lang.text(Text::MapIsDrawn), "draw_map", "drewmap"),
            Some(_) => (lang.text(Text::InfoIsDrawn), "draw_info", "drewprompt"),
            None => words_for(self.step().what, lang),
        };
        let size = (area.w / 13.0).clamp(12.0, 18.0);
        let ink = Ink::new(size, palette.ink).within(area.w);
        canvas.paragraph((area.x, area.y), &sentence, ink);
        let mut y = area.y + wrap(&sentence, ink).len() as f32 * ink.line_height() + 6.0;
        let names = [
            ("Rust", ours),
            (
                "C++",
                if edition == Edition::Classic {
                    theirs
                } else {
                    ""
                },
            ),
        ];
        for (language, name) in names.into_iter().filter(|(_, name)| !name.is_empty()) {
            canvas.text((area.x, y), language, Ink::new(12.0, palette.faint));
            canvas.text(
                (area.x, y + 14.0),
                name,
                Ink::new(size, LIGHTBLUE).mono().within(area.w),
            );
            y += size + 20.0;
        }
        if self.speed != Speed::Full {
            let ink = Ink::new(12.0, palette.faint).within(area.w);
            canvas.paragraph((area.x, y + 4.0), &lang.text(Text::SlowedSetsNoRecord), ink);
        }
    }
}

/// A sentence, our function, and the tutorial's where it has one.
fn words_for(what: What, lang: Lang) -> (String, &'static str, &'static str) {
    let say = |text| lang.text(text);
    match what {
        What::Waiting => (say(Text::InsideWaits), "advance", ""),
        What::Moved(action) => (
            say(Text::InsideMoved(&say(Control::Play(action).label()))),
            "try_move",
            "checkCollision",
        ),
        What::Fell => (say(Text::InsideFell), "fall", "checkCollision"),
        What::Hurried => (say(Text::InsideHurried), "press_down", ""),
        What::Corners => (say(Text::InsideCorners), "turn_by_swapping", ""),
        What::Edges => (say(Text::InsideEdges), "turn_by_swapping", ""),
        What::ExtraPair => (say(Text::InsideExtraPair), "turn_by_swapping", ""),
        What::FromTheTable => (say(Text::InsideTable), "turned", ""),
        What::Turned => (say(Text::InsideTurned), "try_move", "checkCollision"),
        What::Refused => (say(Text::InsideRefused), "collides", "checkCollision"),
        What::Locked => (say(Text::InsideLocked), "add_to_map", "addmap"),
        What::FullRows(rows) => (
            say(Text::InsideFullRows(rows)),
            "clear_full_rows",
            "clearline",
        ),
        What::CopiedDown => (say(Text::InsideCopiedDown), "clear_full_rows", "clearline"),
        What::Scored(points) => (say(Text::InsideScored(points)), "lock", "clearline"),
        What::NewPiece => (say(Text::InsideNewPiece), "spawn", "randtype"),
        What::GameOver => (say(Text::InsideGameOver), "spawn", "checkCollision"),
    }
}

fn draw_digit(canvas: &mut Canvas, place: Rect, is_one: bool, palette: Palette) {
    let (digit, colour) = if is_one {
        ("1", BLACK)
    } else {
        ("0", palette.faint)
    };
    if is_one {
        canvas.fill(place.inset(0.5), YELLOW);
    }
    canvas.label(place, digit, Ink::new(0.78 * place.h, colour).mono());
}

fn draw_map(canvas: &mut Canvas, origin: Point, cell: f32, step: &Step, palette: Palette) {
    let place = |at: Cell| cell_rect(origin, cell, at);
    let number = Ink::new(0.62 * cell, LIGHTBLUE).mono();
    for (row, cells) in (0..).zip(&step.map) {
        canvas.label(place((row, -1)), &row.to_string(), number);
        for (col, &is_one) in (0..).zip(cells) {
            draw_digit(canvas, place((row, col)), is_one, palette);
            if row == 0 {
                canvas.label(place((-1, col)), &col.to_string(), number);
            }
        }
    }
    let size = (
        cell * step.map[0].len() as f32,
        cell * step.map.len() as f32,
    );
    canvas.outline(
        rect(origin.0, origin.1, size.0, size.1),
        0.0,
        1.0,
        palette.ink,
    );
    canvas.clipped(
        rect(origin.0, origin.1, size.0, size.1).inset(-cell),
        |canvas| {
            if let Some(block) = step.block {
                for at in block.cells() {
                    canvas.fill(place(at).inset(0.5), CYAN.alpha(0.45));
                }
                let corner = place((block.row, block.col));
                canvas.outline(
                    rect(corner.x, corner.y, 4.0 * cell, 4.0 * cell),
                    0.0,
                    2.0,
                    CYAN,
                );
            }
            for &at in &step.in_the_map {
                canvas.outline(place(at), 0.0, 2.0, ALARM);
            }
        },
    );
}

fn draw_shape(
    canvas: &mut Canvas,
    origin: Point,
    cell: f32,
    shape: Shape,
    marked: &[Cell],
    palette: Palette,
) {
    for (row, cells) in (0..).zip(shape) {
        for (col, is_one) in (0..).zip(cells) {
            let place = cell_rect(origin, cell, (row, col));
            if is_one {
                canvas.fill(place.inset(0.5), CYAN.alpha(0.45));
            }
            let (digit, colour) = if is_one {
                ("1", palette.ink)
            } else {
                ("0", palette.faint)
            };
            canvas.label(place, digit, Ink::new(0.7 * cell, colour).mono());
        }
    }
    canvas.outline(
        rect(origin.0, origin.1, 4.0 * cell, 4.0 * cell),
        0.0,
        (cell / 10.0).clamp(1.0, 2.0),
        CYAN,
    );
    for &at in marked {
        canvas.outline(cell_rect(origin, cell, at), 0.0, 2.0, ALARM);
    }
}

/// Every shape that the block turns through. The one in use is marked.
fn draw_table(
    canvas: &mut Canvas,
    (x, y): Point,
    cell: f32,
    table: &[Shape],
    current: Shape,
    palette: Palette,
) {
    for (number, &shape) in table.iter().enumerate() {
        let left = x + 4.5 * cell * number as f32;
        draw_shape(canvas, (left, y), cell, shape, &[], palette);
        if shape == current {
            canvas.outline(rect(left, y, 4.0 * cell, 4.0 * cell), 0.0, 2.0, ALARM);
        }
    }
}
