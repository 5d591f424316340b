//! Inside's panel: the map as 0s and 1s, the block's box, and one sentence.

use super::steps::{Step, What};
use super::{Inside, Speed};
use crate::block::{Block, Cell, Shape, Turns};
use crate::editions::Edition;
use crate::frame::paint::easyx::*;
use crate::frame::paint::{Canvas, Colour, Ink, Point, Rect, Size, rect};
use crate::frame::{Control, cell_rect};
use crate::words::{Lang, Text};

const MARGIN: f32 = 12.0;
const ALARM: Colour = crate::frame::paint::rgb(0xFF5555);

#[derive(Clone, Copy)]
struct Palette {
    paper: Colour,
    ink: Colour,
    faint: Colour,
}

const ON_WHITE: Palette = Palette {
    paper: WHITE,
    ink: BLACK,
    faint: BLACK.alpha(0.45),
};
const ON_BLACK: Palette = Palette {
    paper: BLACK,
    ink: WHITE,
    faint: LIGHTGRAY.alpha(0.7),
};

/// Squared paper, on which the map and the box are drawn.
#[derive(Clone, Copy)]
struct Squares {
    origin: Point,
    size: f32,
    palette: Palette,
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
        let palette = match edition {
            Edition::Classic => ON_WHITE,
            _ => ON_BLACK,
        };
        canvas.card(area, 5.0, palette.paper);
        canvas.outline(area, 5.0, 1.0, palette.ink);
        let area = area.inset(MARGIN);
        let step = self.step();
        let (columns, rows) = (step.map[0].len() as f32, step.map.len() as f32);
        // There is room round the map for its numbers, and for a box that reaches into the wall.
        let size = (area.h / (rows + 2.0)).min(0.6 * area.w / (columns + 2.5));
        let origin = (area.x + 1.5 * size, area.y + size);
        let map = Squares {
            origin,
            size,
            palette,
        };
        canvas.in_miniature(|canvas| map.draw_map(canvas, step));

        let left = area.x + (columns + 2.5) * size + MARGIN;
        let mut side = rect(left, area.y, area.right() - left, area.h);
        let size = (side.w / 4.0).min(side.h / 13.0);
        let origin = (side.x, side.y);
        let large = Squares {
            origin,
            size,
            palette,
        };
        if let Some(block) = step.block {
            canvas.in_miniature(|canvas| large.draw_block(canvas, block, step.in_the_box, side.w));
        }
        side.y += 5.7 * size;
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
        let mut y = area.y + ink.height_of(&sentence) + 6.0;
        let mut names = vec![("Rust", ours)];
        if edition == Edition::Classic && !theirs.is_empty() {
            names.push(("C++", theirs));
        }
        for (language, name) in names {
            canvas.text((area.x, y), language, Ink::new(12.0, palette.faint));
            let ink = Ink::new(size, LIGHTBLUE).mono().within(area.w);
            canvas.text((area.x, y + 14.0), name, ink);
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

impl Squares {
    fn at(self, cell: Cell) -> Rect {
        cell_rect(self.origin, self.size, cell)
    }

    fn area(self, corner: Cell, rows: usize, columns: usize) -> Rect {
        Rect {
            w: self.size * columns as f32,
            h: self.size * rows as f32,
            ..self.at(corner)
        }
    }

    fn draw_digit(self, canvas: &mut Canvas, cell: Cell, is_one: bool, ink_of_one: Colour) {
        let (digit, colour) = match is_one {
            true => ("1", ink_of_one),
            false => ("0", self.palette.faint),
        };
        let ink = Ink::new(0.75 * self.size, colour).mono();
        canvas.label(self.at(cell), digit, ink);
    }

    fn mark(self, canvas: &mut Canvas, cells: &[Cell]) {
        for &cell in cells {
            canvas.outline(self.at(cell), 0.0, 2.0, ALARM);
        }
    }

    fn draw_map(self, canvas: &mut Canvas, step: &Step) {
        let number = Ink::new(0.62 * self.size, LIGHTBLUE).mono();
        for (row, cells) in (0..).zip(&step.map) {
            canvas.label(self.at((row, -1)), &row.to_string(), number);
            for (col, &is_one) in (0..).zip(cells) {
                if row == 0 {
                    canvas.label(self.at((-1, col)), &col.to_string(), number);
                }
                if is_one {
                    canvas.fill(self.at((row, col)).inset(0.5), YELLOW);
                }
                self.draw_digit(canvas, (row, col), is_one, BLACK);
            }
        }
        let whole = self.area((0, 0), step.map.len(), step.map[0].len());
        canvas.outline(whole, 0.0, 1.0, self.palette.ink);
        canvas.clipped(whole.inset(-self.size), |canvas| {
            if let Some(block) = step.block {
                for cell in block.cells() {
                    canvas.fill(self.at(cell).inset(0.5), CYAN.alpha(0.45));
                }
                canvas.outline(self.area((block.row, block.col), 4, 4), 0.0, 2.0, CYAN);
            }
            self.mark(canvas, &step.in_the_map);
        });
    }

    /// Its box, and under that any table that it turns through.
    fn draw_block(self, canvas: &mut Canvas, block: Block, marked: &[Cell], width: f32) {
        self.draw_shape(canvas, block.shape, marked);
        if let Turns::List(table) = block.turns {
            let small = Squares {
                origin: (self.origin.0, self.origin.1 + 4.2 * self.size),
                size: (width / 18.0).min(self.size / 3.0),
                ..self
            };
            small.draw_table(canvas, table, block.shape);
        }
    }

    fn draw_shape(self, canvas: &mut Canvas, shape: Shape, marked: &[Cell]) {
        for (row, cells) in (0..).zip(shape) {
            for (col, is_one) in (0..).zip(cells) {
                if is_one {
                    canvas.fill(self.at((row, col)).inset(0.5), CYAN.alpha(0.45));
                }
                self.draw_digit(canvas, (row, col), is_one, self.palette.ink);
            }
        }
        let thickness = (self.size / 10.0).clamp(1.0, 2.0);
        canvas.outline(self.area((0, 0), 4, 4), 0.0, thickness, CYAN);
        self.mark(canvas, marked);
    }

    /// Every shape that the block turns through. The one in use is marked.
    fn draw_table(mut self, canvas: &mut Canvas, table: &[Shape], current: Shape) {
        for &shape in table {
            self.draw_shape(canvas, shape, &[]);
            if shape == current {
                canvas.outline(self.area((0, 0), 4, 4), 0.0, 2.0, ALARM);
            }
            self.origin.0 += 4.5 * self.size;
        }
    }
}
