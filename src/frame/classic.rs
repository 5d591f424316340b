//! The EasyX original: a rounded rectangle, filled rectangles, and text at a place.

use super::paint::easyx::*;
use super::paint::{Canvas, Colour, Ink, rect};
use super::{Control, Opening, Phase, Skin, Style, View};
use crate::block::{Block, Cell, Kind};
use crate::words::Text;

pub const STYLE: Style = Style {
    title: Text::Classic,
    about: Text::AboutClassic,
    size: |_, _| (350.0, 440.0),
    cell: 20.0,
    window_scale: 1.5,
    opening: Opening::None,
    resumes_on_any_key: false,
    hides_when_paused: false,
    has_text_form: false,
    has_sound: false,
    has_results: false,
    has_gesture_help: false,
    has_ghost: false,
};
const WELL: (f32, f32) = (20.0, 20.0);
const NEXT: (f32, f32) = (240.0, 60.0);

pub struct Classic;

impl Skin<Canvas> for Classic {
    fn clear(&self, canvas: &mut Canvas, _: &View) {
        canvas.clear(WHITE);
    }

    fn draw_frame(&self, canvas: &mut Canvas, _: &View) {
        canvas.roundrect([10.0, 10.0, 340.0, 430.0], 5.0, BLACK);
        canvas.rectangle([20.0, 20.0, 220.0, 420.0], BLACK);
    }

    fn draw_map(&self, canvas: &mut Canvas, view: &View) {
        let well = view.well();
        draw_outline(canvas, view.ghost_in(well), LIGHTGRAY);
        draw_outline(canvas, view.hint, GREEN);
        for row in 0..20 {
            for col in 0..10 {
                if well.is_blocked((row, col)) {
                    canvas.fillrectangle(corners(WELL, (row, col)), YELLOW);
                }
            }
        }
        if let Some(block) = view.block_in(well) {
            draw_block(canvas, WELL, block, view);
        }
    }

    fn draw_info(&self, canvas: &mut Canvas, view: &View) {
        let status = view.well().status();
        let ink = |size: f32| Ink::new(size, BLACK).within(100.0);
        canvas.text((235.0, 20.0), &view.text(Text::NextPiece), ink(25.0));
        draw_block(canvas, NEXT, view.next_in(view.well()), view);
        let score = view.text(Text::ScoreIs(status.score));
        canvas.text((235.0, 180.0), &score, ink(15.0));
        let time = view.text(Text::SecondsPlayed(status.elapsed / 1000));
        canvas.text((235.0, 220.0), &time, ink(15.0));

        draw_keys(canvas, view);
        match view.phase {
            Phase::Paused => draw_dialog(canvas, &view.text(Text::Paused), view),
            Phase::Ended => draw_dialog(canvas, &view.text(Text::GameOver), view),
            Phase::Opening | Phase::Running => {}
        }
    }
}

fn colour(kind: Kind) -> Colour {
    match kind {
        Kind::I => BLUE,
        Kind::J => GREEN,
        Kind::L => CYAN,
        Kind::O => MAGENTA,
        Kind::S => LIGHTCYAN,
        Kind::T => RED,
        Kind::Z => BROWN,
    }
}

/// A cell's left, top, right and bottom.
fn corners((x, y): (f32, f32), (row, col): Cell) -> [f32; 4] {
    let left = x + 20.0 * col as f32;
    let top = y + 20.0 * row as f32;
    [left, top, left + 20.0, top + 20.0]
}

fn draw_block(canvas: &mut Canvas, origin: (f32, f32), block: Block, view: &View) {
    for cell in block.cells() {
        let [left, top, ..] = corners(origin, cell);
        canvas.fillrectangle(corners(origin, cell), colour(block.kind));
        if view.look.colour_blind {
            let ink = if block.kind == Kind::S { BLACK } else { WHITE };
            canvas.pattern(rect(left, top, 21.0, 21.0), block.kind, ink);
        }
    }
}

fn draw_outline(canvas: &mut Canvas, block: Option<Block>, colour: Colour) {
    let Some(block) = block else { return };
    for cell in block.cells() {
        let [left, top, ..] = corners(WELL, cell);
        canvas.outline(rect(left + 2.0, top + 2.0, 17.0, 17.0), 0.0, 2.0, colour);
    }
}

fn draw_keys(canvas: &mut Canvas, view: &View) {
    let mut lines = view.help(0, &Control::MOVES, 2);
    lines.extend(view.help(0, &Control::OTHERS, 2));
    for (i, line) in lines.iter().enumerate() {
        let y = 424.0 - 20.0 * (lines.len() - i) as f32;
        canvas.text((235.0, y), &line.keys, Ink::new(12.0, BLACK).within(47.0));
        canvas.text((284.0, y), &line.label, Ink::new(12.0, BLACK).within(50.0));
    }
}

fn draw_dialog(canvas: &mut Canvas, title: &str, view: &View) {
    let prompts = view.prompts();
    let bottom = 214.0 + 20.0 * prompts.len() as f32;
    canvas.card(rect(41.0, 161.0, 159.0, bottom - 161.0), 4.0, WHITE);
    canvas.roundrect([40.0, 160.0, 200.0, bottom], 5.0, BLACK);
    canvas.text((120.0, 175.0), title, Ink::new(22.0, BLACK).centred());
    for (line, prompt) in prompts.iter().enumerate() {
        let colour = if view.new_best && line == 0 {
            RED
        } else {
            BLACK
        };
        let top = 208.0 + 20.0 * line as f32;
        canvas.link(rect(41.0, top - 3.0, 159.0, 20.0), prompt.link);
        canvas.text(
            (120.0, top),
            &prompt.text,
            Ink::new(13.0, colour).centred().within(150.0),
        );
    }
}
